"""The pattern as a value: its measures, its moves and its operators. Longer methods come from the other modules."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, overload

from . import _core, analyses, arrays, files, jumps, matching, pictures
from .errors import InputError, PatternWarning
from .handle import Handle
from .rule import Rule
from .universe import Universe
from .values import ORIENTATIONS, Count, Orientation, Point, Rect, Window, count, integer, point, rect

_PICKLE_VERSION = 1


class Pattern(Handle):
    """Cells, with their rule, generation and comments: an immutable value, cheap to keep however large.

    `Pattern(text)` reads any format: `Pattern("bo$2bo$3o!")`, `Pattern("xq4_153")`. See also `load`, `from_cells`
    and `from_array`. `rule` and `grid` replace the text's own.

    a | b, a & b, a ^ b, a - b   set operations; all else, and the state of a cell in both, comes from `a`
    a == b, hash(a)              the same states in the same places, whatever the rules and generations
    a[x, y], (x, y) in a         one cell's state, and whether it is alive
    a[x0:x1, y0:y1]              a crop, left in place; negative numbers are coordinates too
    """

    __slots__ = ()

    def __init__(
        self,
        text: str | bytes = "!",
        *,
        rule: Rule | str | None = None,
        grid: str | None = None,
        universe: Universe | None = None,
    ) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError("Pattern() reads text; see hashlife.load, hashlife.from_cells and hashlife.from_array")
        stream = io.BytesIO(text.encode() if isinstance(text, str) else text)
        loaded = files.read(stream, rule=rule, grid=grid, universe=universe)
        files.warn(loaded.notes)
        self._hold(loaded.pattern._native, loaded.pattern.universe)

    advance = jumps.advance
    advance_to = jumps.advance_to
    save = files.save
    to_string = files.to_string
    to_numpy = arrays.to_numpy
    to_list = arrays.to_list
    period = analyses.period
    settle = analyses.settle
    series = analyses.series
    verify = analyses.verify
    find = matching.find
    replace = matching.replace
    find_move = matching.find_move
    metafy = matching.metafy
    render = pictures.render
    animate = pictures.animate
    to_text = pictures.to_text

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
        box = self._call(_core.Pattern.bounds)
        return Rect(*box) if box else None

    @property
    def extent(self) -> Rect | None:
        """As `bounds`, for every cell that is not in state 0. The two differ only in History rules."""
        box = self._call(_core.Pattern.extent)
        return Rect(*box) if box else None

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

    def live_cells(self) -> Pattern:
        """The live cells as a two-state pattern: in the rule's own two-state form if it has one, or else in Life."""
        return self._derive(_core.Pattern.live_cells)

    def in_state(self, state: int) -> Pattern:
        """As `live_cells`, for the cells in one state."""
        return self._derive(_core.Pattern.in_state, count(state, "the state", 1, self.rule.states - 1))

    def with_rule(self, rule: Rule | str) -> Pattern:
        """The same cells under another rule, and on its grid."""
        return self._derive(_core.Pattern.with_rule, Rule(rule)._native)

    def with_generation(self, generation: Count) -> Pattern:
        """The same cells, said to be at another generation."""
        return self._derive(_core.Pattern.with_generation, count(generation, "the generation"))

    def with_comments(self, comments: str | Iterable[str]) -> Pattern:
        """The same cells with other comments. A line that starts with none of "#N", "#O" and "#C" is given "#C"."""
        lines = comments.splitlines() if isinstance(comments, str) else list(comments)
        return self._derive(_core.Pattern.with_comments, lines)

    def shift(self, dx: Count, dy: Count) -> Pattern:
        """Moved right by `dx` and down by `dy`."""
        return self._derive(_core.Pattern.shifted, (integer(dx, "dx"), integer(dy, "dy")))

    def orient(self, orientation: Orientation) -> Pattern:
        """Turned or mirrored about the cell (0, 0), by one of `ORIENTATIONS`."""
        if orientation not in ORIENTATIONS:
            raise InputError(f"{orientation!r} is not one of {', '.join(ORIENTATIONS)}")
        if orientation not in self.rule.symmetries:
            note = f"the rule is not the same after {orientation}, so the pattern will evolve differently"
            warnings.warn(note, PatternWarning, stacklevel=2)
        return self._derive(_core.Pattern.oriented, ORIENTATIONS.index(orientation))

    def rotate(self, degrees: int = 90) -> Pattern:
        """Turned clockwise about the cell (0, 0), by a multiple of 90 degrees."""
        quarters, rest = divmod(integer(degrees, "degrees"), 90)
        if rest:
            raise InputError(f"{degrees} degrees is not a multiple of 90")
        return self.orient(ORIENTATIONS[quarters % 4])

    def flip(self, axis: Literal["x", "y", "diagonal", "antidiagonal"]) -> Pattern:
        """Mirrored: "x" negates x, "y" negates y, "diagonal" swaps them, and "antidiagonal" does all three."""
        for orientation in ORIENTATIONS:
            if orientation == f"flip {axis}":
                return self.orient(orientation)
        raise InputError(f"{axis!r} is not x, y, diagonal or antidiagonal")

    def crop(self, window: Window) -> Pattern:
        """Only the cells within (x, y, width, height), left in place."""
        return self._derive(_core.Pattern.cropped, rect(window))

    def erase(self, window: Window) -> Pattern:
        """Without the cells within (x, y, width, height)."""
        return self - self.crop(window)

    def centred(self) -> Pattern:
        """Moved so that its bounds are centred on (0, 0), as those of a bounded grid are."""
        return self._derive(_core.centred)

    def at_origin(self) -> Pattern:
        """Moved so that the top left corner of its bounds is (0, 0)."""
        box = self.bounds
        return self.shift(-box.x, -box.y) if box else self

    def _combine(self, other: Pattern, operation: Callable[[_core.Pattern, _core.Pattern], _core.Pattern]) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        rule = self.rule
        if not rule._native.acts_like(other.rule._native):
            raise InputError(f"the patterns have different rules, {rule} and {other.rule}: choose one by with_rule()")
        if rule._native.background(self.generation) != rule._native.background(other.generation):
            raise InputError(f"in {rule} the background flips each generation, so odd and even ones cannot be combined")
        return self._derive(operation, self._beside(other))

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine(other, _core.Pattern.union)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine(other, _core.Pattern.intersection)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine(other, _core.Pattern.xor)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine(other, _core.Pattern.difference)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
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
    def __getitem__(self, key: tuple[slice, slice | int] | tuple[int, slice]) -> Pattern: ...
    def __getitem__(self, key: tuple[Any, Any]) -> Pattern | int:
        if not isinstance(key, tuple) or len(key) != len(Point._fields):
            raise TypeError("index a pattern as [x, y] or [x0:x1, y0:y1]")
        if not any(isinstance(part, slice) for part in key):
            return self._call(_core.Pattern.state, point(key))
        box = self.extent or Rect(0, 0, 0, 0)
        x, width = _span(key[0], box.x, box.width)
        y, height = _span(key[1], box.y, box.height)
        return self.crop((x, y, width, height))

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        tree = io.BytesIO()
        self._call(_core.Pattern.write, tree.write, "mc")
        return _unpickle, (_PICKLE_VERSION, tree.getvalue(), self.rule)

    def __repr__(self) -> str:
        return f"<Pattern: population {self.population:,}, generation {self.generation:,}, rule {self.rule}>"

    def _repr_png_(self) -> bytes:
        return pictures.thumbnail(self).data


def _span(index: slice | int, first: int, length: int) -> tuple[int, int]:
    """The start and length of what an index takes from `length` cells that start at `first`."""
    if not isinstance(index, slice):
        index = slice(index, integer(index, "an index") + 1)
    if index.step not in (None, 1):
        raise InputError("a slice of a pattern cannot have a step")
    start = first if index.start is None else max(first, integer(index.start, "a slice's start"))
    stop = first + length if index.stop is None else min(first + length, integer(index.stop, "a slice's stop"))
    return (start, stop - start) if start < stop else (0, 0)


def _unpickle(version: int, tree: bytes, rule: Rule) -> Pattern:
    if version != _PICKLE_VERSION:
        raise InputError(f"the pattern was pickled in format {version}, by a later version of hashlife")
    return files.read(io.BytesIO(tree), rule=rule).pattern
