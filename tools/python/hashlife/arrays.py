"""Patterns from and to lists of cells, nested lists and NumPy arrays. NumPy is imported only when it is asked for."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from .errors import InputError, PatternWarning
from .handle import chosen, wrap
from .rule import Rule
from .universe import Universe
from .values import Rect, Window, control, count, point, rect

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

    from .pattern import Pattern

_MOST_CELLS = 2**32


def from_cells(
    cells: Iterable[tuple[int, int]] | Mapping[tuple[int, int], int],
    *,
    rule: Rule | str = "B3/S23",
    universe: Universe | None = None,
) -> Pattern:
    """A pattern of the live cells (x, y), in any order and perhaps repeated; or of a mapping from cells to states."""
    home = chosen(universe)
    if isinstance(cells, Mapping):
        states = [(point(cell), count(state, "a state", 0, 255)) for cell, state in cells.items()]
        with home._turn:
            return _checked(wrap(home._native.from_states(states, Rule(rule)._native), home))
    points = [point(cell) for cell in cells]
    with home._turn:
        return _checked(wrap(home._native.from_cells(points, Rule(rule)._native), home))


def filled(window: Window, *, rule: Rule | str = "B3/S23", universe: Universe | None = None) -> Pattern:
    """A pattern with every cell of (x, y, width, height) alive. It may be of any size."""
    home = chosen(universe)
    with home._turn:
        return _checked(wrap(home._native.filled(rect(window), Rule(rule)._native), home))


def from_array(
    array: ArrayLike,
    *,
    origin: tuple[int, int] | None = None,
    rule: Rule | str = "B3/S23",
    bounded: bool = False,
    universe: Universe | None = None,
) -> Pattern:
    """A pattern from rows of states, `array[y][x]`: a NumPy array or nested lists.

    `origin` is where `array[0][0]` goes: by default (0, 0), or the corner of the rule's grid if it has one.
    With `bounded`, the array is a board: a grid of its own size, with dead cells beyond the edges.
    """
    home = chosen(universe)
    rule = Rule(rule)
    states, width, height = (_array_bytes if hasattr(array, "__array__") else _list_bytes)(array, rule.states)
    if bounded and rule.grid != "infinite":
        raise InputError(f"the rule has a grid already, {rule.grid}, so leave out `bounded`")
    if bounded and states:
        rule = rule.on(f"P{width},{height}")
    area = Rect(*rule._native.area((0, 0, width, height)))
    if origin is None and (width > area.width or height > area.height):
        raise InputError(f"the array is {width:,} by {height:,} cells and does not fit the grid {rule.grid}")
    corner = (area.x, area.y) if origin is None else point(origin)
    with home._turn:
        return _checked(wrap(home._native.from_rows(states, width, corner, rule._native, control()), home))


def _checked(pattern: Pattern) -> Pattern:
    grid = pattern.rule.grid
    if grid != "infinite" and (box := pattern.extent) and pattern.crop(pattern.rule._native.area(box)) != pattern:
        warnings.warn(f"some cells lie outside the grid {grid}; the first step drops them", PatternWarning, 3)
    return pattern


def to_numpy(self: Pattern, window: Window | None = None) -> NDArray[numpy.uint8]:
    """The states in (x, y, width, height) as `array[y, x]`; by default, in the grid or else the extent."""
    import numpy

    states, box = _states(self, window)
    return numpy.frombuffer(states, numpy.uint8).reshape(box.height, box.width).copy()


def to_list(self: Pattern, window: Window | None = None) -> list[list[int]]:
    """As `to_numpy`, but as a list of rows."""
    states, box = _states(self, window)
    return [list(states[y * box.width : (y + 1) * box.width]) for y in range(box.height)]


def _states(pattern: Pattern, window: Window | None) -> tuple[bytes, Rect]:
    box = rect(pattern.rule._native.area(pattern.extent or (0, 0, 0, 0)) if window is None else window)
    if max(box.width, 1) * max(box.height, 1) > _MOST_CELLS:
        raise InputError(f"an array holds at most {_MOST_CELLS:,} cells: give a smaller window")
    return pattern._call(_core.Pattern.to_rows, box, control()), box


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
