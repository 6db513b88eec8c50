"""Patterns against patterns: finding, replacing, comparing and tiling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple

from . import _core
from .cells import Cells, P
from .values import ORIENTATIONS, Count, Orientation, Point, Window, control, count, rect


class Match(NamedTuple):
    """One copy of a needle, by the top left corner of its bounds."""

    x: int
    y: int
    orientation: Orientation
    phase: int


@dataclass(frozen=True)
class Form(Generic[P]):
    """The copies of a needle in one orientation and phase."""

    orientation: Orientation
    phase: int
    shape: P  #: the needle in that form, with its bounds starting at (0, 0)
    corners: P  #: a live cell at the top left corner of each copy


@dataclass(frozen=True)
class Found(Generic[P]):
    """The copies of a needle; true if there are any. Iterating lists each `Match`, up to 50 million of a form."""

    count: int
    forms: tuple[Form[P], ...]

    def __bool__(self) -> bool:
        return self.count > 0

    def __iter__(self) -> Iterator[Match]:
        return (Match(x, y, form.orientation, form.phase) for form in self.forms for x, y in form.corners)


def find(
    self: P,
    needle: Cells,
    *,
    any_orientation: bool = False,
    any_phase: bool = False,
    margin: int = 1,
    time_limit: float | None = None,
) -> Found[P]:
    """The copies of `needle` that have no other cell within `margin`. The cost does not follow their number."""
    found = _search(self, needle, any_orientation, any_phase, margin, control(time_limit))
    forms = (
        Form(ORIENTATIONS[form.orientation], form.phase, self._like(form.shape), self._like(form.corners))
        for form in found.by_form
    )
    return Found(found.count, tuple(forms))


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
    watch = control(time_limit)
    new = self.crop((0, 0, 0, 0))._native if replacement is None else self._beside(replacement)
    found = _search(self, needle, any_orientation, any_phase, margin, watch)
    return self._derive(_core.replace, found, self._beside(needle), new, watch)


def _search(
    pattern: Cells, needle: Cells, any_orientation: bool, any_phase: bool, margin: int, watch: _core.Control
) -> _core.Found:
    clear = count(margin, "margin", 0, 64)
    return pattern._call(_core.find, pattern._beside(needle), bool(any_orientation), bool(any_phase), clear, watch)


@dataclass(frozen=True)
class Move:
    """An orientation about the cell (0, 0), and then a shift. Call it on a pattern to apply it."""

    orientation: Orientation
    shift: Point

    def __call__(self, pattern: P) -> P:
        return pattern.orient(self.orientation).shift(*self.shift)


def find_move(self: Cells, other: Cells, *, any_orientation: bool = False) -> Move | None:
    """The shift, after a turn or flip if those are allowed, that maps this pattern onto `other`; None if none does."""
    move = self._call(_core.find_move, self._beside(other), bool(any_orientation))
    return None if move is None else Move(ORIENTATIONS[move.orientation], Point(*move.shift))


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

    By default the area is the least square round the pattern, and a tile's `side` the least that holds both tiles,
    among powers of two.
    """
    return self._derive(
        _core.metafy,
        self._beside(off),
        self._beside(on),
        None if area is None else rect(area),
        None if side is None else count(side, "side", 1),
        count(times, "times", 0, 8192),
    )
