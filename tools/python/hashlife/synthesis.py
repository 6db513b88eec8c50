"""The check of a glider synthesis."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from . import _core
from .analyses import Settled, counter_of
from .pattern import Pattern
from .values import Count, Point, control, count


class Clash(NamedTuple):
    """Two parts of a recipe, each by its first cell, that would have met on the way in."""

    ship: Point
    other: Point
    is_target: bool
    generations_ago: int


@dataclass(frozen=True)
class Synthesis:
    """What a recipe costs and makes. It is true if the recipe is valid."""

    fault: str | None  #: why it is not valid
    gliders: int
    cost: int  #: the ships of every kind
    ships: Counter[str]
    target: Pattern  #: all other cells
    rewindable: bool  #: the target is periodic, and the ships can have come from infinitely far
    clash: Clash | None
    product: Settled[Pattern] | None  #: None if it has not settled, or is wider than `limit`
    apgcode: str | None  #: of the whole product, if that is periodic

    def __bool__(self) -> bool:
        return self.fault is None


def check_synthesis(
    recipe: Pattern | str, *, expect: Pattern | str | None = None, limit: Count = 10**6, time_limit: float | None = None
) -> Synthesis:
    """Find the ships of a recipe, rewind them for ever, and run it for up to `limit` generations.

    expect: all that it must leave, in any place, orientation and phase; "0" for nothing.
    """
    start = recipe if isinstance(recipe, Pattern) else Pattern(recipe)
    goal = Pattern("!" if expect == "0" else expect) if isinstance(expect, str) else expect
    native = None if goal is None else start._beside(goal)
    found = start._call(_core.check_synthesis, native, count(limit, "limit"), control(time_limit))
    met, end = found.clash, found.product
    return Synthesis(
        found.fault or None,
        found.gliders,
        found.cost,
        counter_of(found.ships),
        start._like(found.target),
        found.rewindable,
        None if met is None else Clash(Point(*met.ship), Point(*met.other), met.is_target, met.generations_ago),
        None if end is None else Settled(end.lifespan, start._like(end.ash), counter_of(end.census)),
        found.apgcode or None,
    )
