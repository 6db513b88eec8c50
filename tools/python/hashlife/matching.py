"""Patterns against patterns: finding, replacing, comparing and tiling."""

from __future__ import annotations

from collections.abc import Iterator

from . import _core, results
from .cells import Cells, P
from .results import Course, Form as Form
from .values import Count, Window, control, count, rect


class Match(results.Match):
    """One copy of a needle, by the top left corner of its bounds."""

    _form: Form | None = None

    @property
    def course(self) -> Course | None:
        """Its direction, lane, timing and colour, if it is a spaceship."""
        if self._form is None or self._form.corners.rule.grid != "infinite":
            return None
        return self._form.shape.with_generation(self._form.corners.generation).shift(self.x, self.y).course()


class Found(results.Found):
    """The copies of a needle; true if there are any. Iterating lists each `Match`, up to 50 million of a form."""

    def __bool__(self) -> bool:
        return self.count > 0

    def __iter__(self) -> Iterator[Match]:
        for form in self.forms:
            for x, y in form.corners:
                match = Match(x, y, form.orientation, form.phase)
                match._form = form
                yield match


def find(
    self: P,
    needle: Cells,
    *,
    any_orientation: bool = False,
    any_phase: bool = False,
    margin: int = 1,
    time_limit: float | None = None,
) -> Found:
    """The copies of `needle` that have no other cell within `margin`. The cost does not follow their number."""
    options = _core.FindOptions(any_orientation, any_phase, count(margin, "margin", 0, 64), control(time_limit))
    return self._call(_core.find, self._beside(needle), options)


def replace(
    self: P,
    needle: Cells,
    replacement: Cells | None,
    *,
    any_orientation: bool = False,
    any_phase: bool = False,
    margin: int = 1,
    time_limit: float | None = None,
) -> P:
    """With each copy that `find` finds taken out, and `replacement`, unless that is None, put in.

    The replacement is laid over the needle by their own coordinates, and is advanced and turned like each copy.
    """
    options = _core.FindOptions(any_orientation, any_phase, count(margin, "margin", 0, 64), control(time_limit))
    new = self.crop((0, 0, 0, 0))._native if replacement is None else self._beside(replacement)
    return self._derive(_core.replace, self._beside(needle), new, options)


class Move(results.Move):
    """An orientation about the cell (0, 0), and then a shift. Call it on a pattern to apply it."""

    def __call__(self, pattern: P) -> P:
        return pattern.orient(self.orientation).shift(*self.shift)


def find_move(self: Cells, other: Cells, *, any_orientation: bool = False) -> Move | None:
    """The shift, after a turn or flip if those are allowed, that maps this pattern onto `other`; None if none does."""
    return self._call(_core.find_move, self._beside(other), bool(any_orientation))


def metafy(
    self: P,
    off: Cells,
    on: Cells,
    *,
    area: Window | None = None,
    side: Count | None = None,
    times: int = 1,
) -> P:
    """Each cell of `area` replaced by the tile `off` or `on`, `times` over. The result has the tiles' rule.

    By default the area is the grid or the least square round the pattern, and a tile's `side` the least that holds
    both tiles, among powers of two. Tiles that act out another rule than the pattern's are refused.
    """
    return self._derive(
        _core.metafy,
        self._beside(off),
        self._beside(on),
        None if area is None else rect(area),
        None if side is None else count(side, "side", 1),
        count(times, "times", 0, 8192),
    )


def demetafy(self: P, off: Cells, on: Cells, *, side: Count | None = None) -> P:
    """The small pattern that this one stands for: a cell for each tile, alive if that is like `on`.

    Tiles that act out a rule are read after a whole number of their periods, which is the result's generation.
    """
    return self._derive(
        _core.demetafy, self._beside(off), self._beside(on), None if side is None else count(side, "side", 1)
    )
