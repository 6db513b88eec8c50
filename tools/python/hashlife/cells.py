"""The pattern as a value: its measures, its moves and its operators."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeVar, overload

from . import _core
from .errors import InputError, PatternWarning
from .handle import Handle
from .rule import Rule
from .values import ORIENTATIONS, Count, Orientation, Point, Rect, Window, count, integer, point, rect

#: `Pattern`, to the modules that it is made from.
P = TypeVar("P", bound="Cells")


class Cells(Handle):
    """The part of `Pattern` that needs no other module."""

    __slots__ = ()

    @property
    def rule(self) -> Rule:
        """The rule, with its grid."""
        return Rule._of(self._native.rule())

    @property
    def generation(self) -> int:
        """The generation that the pattern has reached."""
        return self._native.generation()

    @property
    def comments(self) -> tuple[str, ...]:
        """Whole lines, each starting "#N" (name), "#O" (author) or "#C"."""
        return tuple(self._native.comments())

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._call(_core.Pattern.population)

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle round the live cells; None if there are none."""
        return self._call(_core.Pattern.bounds)

    @property
    def extent(self) -> Rect | None:
        """As `bounds`, for every cell that is not in state 0. The two differ only in History rules."""
        return self._call(_core.Pattern.extent)

    @property
    def state_counts(self) -> dict[int, int]:
        """The number of cells in each state that occurs, other than 0."""
        return {state: cells for state, cells in enumerate(self._call(_core.Pattern.state_counts)) if cells}

    @property
    def digest(self) -> str:
        """32 hexadecimal digits that depend on the cells and their positions alone, as the command prints them."""
        return self._call(_core.Pattern.digest)

    def cells(self, limit: int | None = None) -> list[tuple[int, int]]:
        """The live cells as (x, y), in reading order: all, up to 50 million, or a quick `limit` of them."""
        if limit is None:
            return self._call(_core.Pattern.cells)
        return self._call(_core.Pattern.some_cells, count(limit, "limit", 0, 50_000_000))

    def states(self) -> dict[tuple[int, int], int]:
        """The state of each cell that is not in state 0, by (x, y), in reading order."""
        return dict(self._call(_core.Pattern.state_cells))

    def live_cells(self: P) -> P:
        """The live cells as a two-state pattern: in the rule's own two-state form if it has one, or else in Life."""
        return self._derive(_core.Pattern.live_cells)

    def in_state(self: P, state: int) -> P:
        """As `live_cells`, for the cells in one state."""
        return self._derive(_core.Pattern.in_state, count(state, "the state", 1, self.rule.states - 1))

    def with_rule(self: P, rule: Rule | str) -> P:
        """The same cells under another rule, and on its grid, which must hold them."""
        return self._derive(_core.refitted, Rule(rule)._native)

    def with_generation(self: P, generation: Count) -> P:
        """The same cells, said to be at another generation."""
        return self._derive(_core.Pattern.with_generation, count(generation, "the generation"))

    def with_comments(self: P, comments: str | Iterable[str]) -> P:
        """The same cells with other comments. A line that starts with none of "#N", "#O" and "#C" is given "#C"."""
        lines = comments.splitlines() if isinstance(comments, str) else list(comments)
        return self._derive(_core.Pattern.with_comments, lines)

    def shift(self: P, dx: Count, dy: Count) -> P:
        """Moved right by `dx` and down by `dy`. Cells go round a torus, and may not leave any other grid."""
        return self._derive(_core.moved, (integer(dx, "dx"), integer(dy, "dy")))

    def orient(self: P, orientation: Orientation) -> P:
        """Turned or mirrored by one of `ORIENTATIONS`: about the cell (0, 0), or the middle of a bounded grid."""
        if orientation not in ORIENTATIONS:
            raise InputError(f"{orientation!r} is not one of {', '.join(ORIENTATIONS)}")
        if note := _core.turn_warning(self.rule._native, ORIENTATIONS.index(orientation)):
            warnings.warn(note, PatternWarning, stacklevel=2)
        return self._derive(_core.turned, ORIENTATIONS.index(orientation))

    def rotate(self: P, degrees: int = 90) -> P:
        """Turned clockwise by a multiple of 90 degrees, as `orient` does it."""
        quarters, rest = divmod(integer(degrees, "degrees"), 90)
        if rest:
            raise InputError(f"{degrees} degrees is not a multiple of 90")
        return self.orient(ORIENTATIONS[quarters % 4])

    def flip(self: P, axis: Literal["x", "y", "diagonal", "antidiagonal"]) -> P:
        """Mirrored: "x" negates x, "y" negates y, "diagonal" swaps them, and "antidiagonal" does all three."""
        for orientation in ORIENTATIONS:
            if orientation == f"flip {axis}":
                return self.orient(orientation)
        raise InputError(f"{axis!r} is not x, y, diagonal or antidiagonal")

    def crop(self: P, window: Window) -> P:
        """Only the cells within (x, y, width, height), left in place."""
        return self._derive(_core.Pattern.cropped, rect(window))

    def erase(self: P, window: Window) -> P:
        """Without the cells within (x, y, width, height)."""
        return self - self.crop(window)

    def centred(self: P) -> P:
        """Moved so that its bounds are centred on (0, 0), as those of a bounded grid are."""
        return self._derive(_core.centred)

    def at_origin(self: P) -> P:
        """Moved so that the top left corner of its `extent` is (0, 0)."""
        return self._derive(_core.at_origin)

    def _combine(self: P, other: Cells, operation: Callable[[_core.Pattern, _core.Pattern], _core.Pattern]) -> P:
        if not isinstance(other, Cells):
            return NotImplemented
        _core.check_combinable(self._native, other._native)
        return self._derive(operation, self._beside(other))

    def __or__(self: P, other: Cells) -> P:
        return self._combine(other, _core.Pattern.union)

    def __and__(self: P, other: Cells) -> P:
        return self._combine(other, _core.Pattern.intersection)

    def __xor__(self: P, other: Cells) -> P:
        return self._combine(other, _core.Pattern.xor)

    def __sub__(self: P, other: Cells) -> P:
        return self._combine(other, _core.Pattern.difference)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells):
            return NotImplemented
        return self._call(_core.Pattern.equals, self._beside(other))

    def __hash__(self) -> int:
        return hash(int(self.digest, 16))

    def __bool__(self) -> bool:
        return not self._call(_core.Pattern.empty)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self.cells())

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return self._call(_core.Pattern.alive, point(cell))

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self: P, key: tuple[slice, slice | int] | tuple[int, slice]) -> P: ...
    def __getitem__(self: P, key: tuple[Any, Any]) -> P | int:
        if not isinstance(key, tuple) or len(key) != len(Point._fields):
            raise TypeError("index a pattern as [x, y], [x0:x1, y0:y1] or [generations]")
        if not any(isinstance(part, slice) for part in key):
            return self._call(_core.Pattern.state, point(key))
        box = self.extent or Rect(0, 0, 0, 0)
        x, width = _span(key[0], box.x, box.width)
        y, height = _span(key[1], box.y, box.height)
        return self.crop((x, y, width, height))

    def __copy__(self: P) -> P:
        return self

    def __deepcopy__(self: P, memo: object) -> P:
        return self


def _span(index: slice | int, first: int, length: int) -> tuple[int, int]:
    """The start and length of what an index takes from `length` cells that start at `first`."""
    if not isinstance(index, slice):
        index = slice(index, integer(index, "an index") + 1)
    if index.step not in (None, 1):
        raise InputError("a slice of a pattern cannot have a step")
    start = first if index.start is None else max(first, integer(index.start, "a slice's start"))
    stop = first + length if index.stop is None else min(first + length, integer(index.stop, "a slice's stop"))
    return (start, stop - start) if start < stop else (0, 0)
