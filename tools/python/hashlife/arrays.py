"""Cells as nested lists and NumPy arrays. NumPy is imported only when it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from .cells import Cells
from .errors import InputError
from .values import Rect, Window, control, rect

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_MOST_CELLS = 2**32


def to_numpy(self: Cells, window: Window | None = None) -> NDArray[numpy.uint8]:
    """The states in (x, y, width, height) as `array[y, x]`; by default, in the grid or else the extent."""
    import numpy

    states, box = _states(self, window)
    return numpy.frombuffer(states, numpy.uint8).reshape(box.height, box.width).copy()


def to_list(self: Cells, window: Window | None = None) -> list[list[int]]:
    """As `to_numpy`, but as a list of rows."""
    states, box = _states(self, window)
    return [list(states[y * box.width : (y + 1) * box.width]) for y in range(box.height)]


def _states(pattern: Cells, window: Window | None) -> tuple[bytes, Rect]:
    box = rect(pattern.rule._native.area(pattern.extent or (0, 0, 0, 0)) if window is None else window)
    if max(box.width, 1) * max(box.height, 1) > _MOST_CELLS:
        raise InputError(f"an array holds at most {_MOST_CELLS:,} cells: give a smaller window")
    return pattern._call(_core.Pattern.to_rows, box, control()), box


def state_bytes(array: ArrayLike, states: int) -> tuple[bytes, int, int]:
    """A byte for each cell, and the width and height."""
    return (_array_bytes if hasattr(array, "__array__") else _list_bytes)(array, states)


def _bad_state(x: int, y: int, value: object, states: int) -> InputError:
    return InputError(f"the array holds {value!r} at [{y}][{x}], and the rule's states are 0 to {states - 1}")


def _array_bytes(array: ArrayLike, states: int) -> tuple[bytes, int, int]:
    import numpy

    given = numpy.asarray(array)
    if given.ndim != 2 or given.dtype.kind not in "biuf":
        raise InputError(f"expected numbers in 2 dimensions, not {given.dtype} in {given.ndim}")
    with numpy.errstate(invalid="ignore"):
        cells = given.astype(numpy.uint8)
    wrong = (cells != given) | (cells > states - 1)
    if wrong.any():
        y, x = divmod(int(wrong.argmax()), given.shape[1])
        raise _bad_state(x, y, given[y, x].item(), states)
    return cells.tobytes(), given.shape[1], given.shape[0]


def _list_bytes(array: Any, states: int) -> tuple[bytes, int, int]:
    try:
        rows = [list(row) for row in array]
    except TypeError:
        raise InputError("expected a list of rows, each a list of states") from None
    width = len(rows[0]) if rows else 0
    allowed = range(states)
    for y, row in enumerate(rows):
        if len(row) != width:
            raise InputError(f"the array is ragged: row {y} has {len(row)} values, and row 0 has {width}")
        for x, value in enumerate(row):
            if value not in allowed:
                raise _bad_state(x, y, value, states)
    return bytes(int(value) for row in rows for value in row), width, len(rows)
