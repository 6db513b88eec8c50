"""The check of a glider synthesis."""

from __future__ import annotations

from . import _core, results
from .pattern import Pattern
from .results import Clash as Clash
from .values import Count, control, count


class Synthesis(results.Synthesis):
    """What a recipe costs and makes. It is true if the recipe is valid."""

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
    return start._call(_core.check_synthesis, native, count(limit, "limit"), control(time_limit))
