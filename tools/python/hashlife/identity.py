"""What a pattern is or becomes, and the rules in which it does the same."""

from __future__ import annotations

from . import _core, results
from .cells import Cells
from .errors import InputError
from .ranges import RuleRange as RuleRange  # pickles of release 0.1 name it here
from .results import Stream as Stream
from .values import Count, control, count


class Identity(results.Identity):
    """What a pattern is, or becomes. `str()` gives the sentence."""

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
    return self._call(_core.identify, most, hint, bool(rules), control(time_limit))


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
    return self._call(_core.rule_range, count(generations, "generations"), control(time_limit))
