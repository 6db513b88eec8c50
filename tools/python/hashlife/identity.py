"""What a pattern is or becomes, and the rules in which it does the same."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from . import _core
from .analyses import counter_of
from .cells import Cells
from .errors import InputError
from .values import Count, Point, control, count, filled_from


class RuleRange(NamedTuple):
    """The isotropic rules that have every transition of `min_rule`, and none that `max_rule` lacks."""

    min_rule: str
    max_rule: str
    free_transitions: int  #: of the 102; there are 2 to this power of such rules
    generations: int  #: how many were looked at


class Stream(NamedTuple):
    """Objects of one sort that an engine puts out, all going one way."""

    apgcode: str | None
    name: str | None
    each_period: int | None  #: how many; None if they have no code
    direction: str | None  #: "north", "south-east" and so on; None if they stay
    speed: str | None
    eaten: bool  #: something at the far end destroys them, more slowly than they come


@dataclass(frozen=True)
class Identity:
    """What a pattern is, or becomes. `str()` gives the sentence."""

    #: "empty", "still life", "oscillator", "spaceship", "ash", "gun", "puffer", "rake", "wickstretcher" or
    #: "linear growth"; and, not proved, "growing" or "unknown"
    kind: str
    proved: bool
    sentence: str
    period: int | None  #: the least, of the pattern or of its engine
    dx: int | None
    dy: int | None
    speed: str | None
    onset: int | None  #: the generation at which it has become that
    apgcode: str | None  #: with "yl" or "zz" for one that grows
    name: str | None
    output: Counter[str]  #: in one period, by apgcode
    streams: tuple[Stream, ...]  #: the same, by direction
    census: Counter[str]  #: of a pattern that settles
    exponent: float | None  #: of a "growing" one: a fit of its population to a power of time
    min_rule: str | None
    max_rule: str | None

    @property
    def displacement(self) -> Point | None:
        """`dx` and `dy` together."""
        return None if self.dx is None or self.dy is None else Point(self.dx, self.dy)

    def __str__(self) -> str:
        return self.sentence


def identify(
    self: Cells,
    *,
    limit: Count | None = None,
    period: Count | None = None,
    rules: bool = True,
    time_limit: float | None = None,
) -> Identity:
    """What the pattern is or becomes: an oscillator, a ship, ash, a gun, a puffer, a rake and so on.

    limit: search for periods and starts up to this, however long it takes; by default, for some seconds.
    period: one to try first. It is proved like any other.
    rules: False leaves out the rule range, which takes a second jump.
    """
    most = None if limit is None else count(limit, "limit")
    hint = None if period is None else count(period, "period", 1)
    found = self._call(_core.identify, most, hint, bool(rules), control(time_limit))
    dx, dy = (None, None) if found.period is None else found.displacement
    streams = (
        Stream(s.apgcode or None, s.name or None, s.count or None, s.direction or None, s.speed or None, s.eaten)
        for s in found.output
    )
    return filled_from(
        found,
        Identity,
        dx=dx,
        dy=dy,
        speed=found.speed or None,
        apgcode=found.apgcode or None,
        name=found.name or None,
        output=Counter(found.output_counts()),
        streams=tuple(streams),
        census=counter_of(found.census),
        min_rule=found.rules.min_rule if found.rules else None,
        max_rule=found.rules.max_rule if found.rules else None,
    )


def apgcode(self: Cells) -> str:
    """The code of a small periodic pattern, or the "yl" or "zz" code of one that grows, as `identify` finds it."""
    found = identify(self, rules=False)
    if found.apgcode is None or (
        found.kind in ("still life", "oscillator", "spaceship") and found.onset != self.generation
    ):
        raise InputError(f"the pattern as it stands has no apgcode. {found}")
    return found.apgcode


def rule_range(self: Cells, generations: Count, *, time_limit: float | None = None) -> RuleRange:
    """The rules in which the next `generations` are the same. `identify` gives those in which all of them are."""
    return filled_from(self._call(_core.rule_range, count(generations, "generations"), control(time_limit)), RuleRange)
