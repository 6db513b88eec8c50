"""The separate objects of a pattern."""

from __future__ import annotations

from . import _core
from .cells import P
from .results import Course as Course, Piece as Piece
from .values import control, count

_MOST_HALO = 1000


def course(self: P, *, time_limit: float | None = None) -> Course | None:
    """Its direction, lane, timing and colour; None unless it is a spaceship, with a period of up to 1,024."""
    return self._call(_core.course, control(time_limit))


def split(self: P, *, halo: int | None = None, time_limit: float | None = None) -> list[Piece]:
    """The separate objects with their places, in reading order, as `settle` parts them.

    Whatever meets within 4,096 generations stays in one piece. With a `halo`, cells are parted by distance alone:
    two that are at most that far apart along both axes stay together.
    """
    reach = None if halo is None else count(halo, "halo", 1, _MOST_HALO)
    return self._call(_core.split, reach, control(time_limit))
