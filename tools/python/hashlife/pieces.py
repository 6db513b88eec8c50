"""The separate objects of a pattern."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic

from . import _core
from .cells import P
from .values import Point, Rect, control, count

_MOST_HALO = 1000


@dataclass(frozen=True)
class Piece(Generic[P]):
    """One object of a pattern. It has the fields from `period` on only if, left alone, it comes back."""

    pattern: P  #: its cells, where they are in the whole
    bounds: Rect
    period: int | None = None
    displacement: Point | None = None
    apgcode: str | None = None
    name: str | None = None

    @property
    def x(self) -> int:
        """Its leftmost column."""
        return self.bounds.x

    @property
    def y(self) -> int:
        """Its top row."""
        return self.bounds.y


def piece_of(whole: P, found: _core.Piece) -> Piece[P]:
    cells, bounds = whole._like(found.pattern), Rect(*found.bounds)
    if found.period is None:
        return Piece(cells, bounds)
    return Piece(cells, bounds, found.period, Point(*found.displacement), found.apgcode or None, found.name or None)


def split(self: P, *, halo: int | None = None, time_limit: float | None = None) -> list[Piece[P]]:
    """The separate objects with their places, in reading order, as `settle` parts them.

    Whatever meets within 4,096 generations stays in one piece. With a `halo`, cells are parted by distance alone:
    two that are at most that far apart along both axes stay together.
    """
    reach = None if halo is None else count(halo, "halo", 1, _MOST_HALO)
    return [piece_of(self, found) for found in self._call(_core.split, reach, control(time_limit))]
