"""The rules that suit a pattern, here or on a cluster, and a first look at one rule."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from . import _core, results
from .errors import InputError, TimeLimitError
from .handle import chosen
from .pattern import Pattern
from .ranges import RuleRange
from .results import CommonObject as CommonObject, SpeedTotal as SpeedTotal
from .rule import Rule
from .searching import MOST, Items, Means
from .sweeps import Between, _between
from .universe import Universe
from .values import Count, Path, control, count

_MOST_UNITS_IN_PIECE = 16


class Solution(results.Solution):
    """One evolution in which the pattern comes back."""

    @property
    def rule_range(self) -> RuleRange:
        """The rules from `min_rule` to `max_rule`, all of which give it."""
        return RuleRange(self.min_rule, self.max_rule)

    @property
    def pattern(self) -> Pattern:
        """Its smallest phase, in `min_rule`."""
        return Pattern(self.rle, rule=self.min_rule)


class RuleSpace(results.RuleSpace):
    """What `search_rules` has found. `a + b` merges two parts of a search; `sum` merges many."""

    _kind = _core.RuleSpace

    def __repr__(self) -> str:
        return f"<RuleSpace: {self.solutions:,} solutions for {self.rle}, {self.terms}>"


class RuleSurvey(results.RuleSurvey):
    """What became of a few random soups. `str()` gives the sentence."""

    def __str__(self) -> str:
        return self.sentence


def search_rules(
    pattern: Pattern | str,
    box: tuple[Count, Count],
    *,
    max_period: Count | None = None,
    period: Between = "0..",
    population: Between = "0..",
    speed: str | Iterable[str] = (),
    within: RuleRange | None = None,
    totalistic: bool = False,
    seed: str | None = None,
    rounds: Count | None = None,
    each: Callable[[Solution], object] | None = None,
    output: Path | None = None,
    format: Literal["csv", "jsonl", "5s"] | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
    part: tuple[int, int] = (0, 1),
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
    progress: Callable[[RuleSpace], object] | None = None,
) -> RuleSpace:
    """Find every evolution in which the pattern comes back, in all isotropic rules without B0.

    box: (width, height), which every generation must fit in.
    max_period: by default 10,000, or the end of `period`.
    period, population: a number, a range, or text such as "5..9". The population is that of every generation.
    speed: any of "c/4", "2c/5o", "c/3d", "(2,1)c/6", "orthogonal", "diagonal", "oblique", "ships", "stationary".
    within, totalistic: try only such rules.
    seed: search at random, for so many `rounds` of 1,000 tries, or else until `time_limit`, which is then no error.
    each: is given every solution as it is found, always in the same order. The result has only one for each speed.
    output, format: a file for the same, as .csv, .jsonl or .5s.
    checkpoint, part, client, threads, memory, progress: as for `search_soups`.

    If it is stopped, the exception's `space` holds what was finished.
    """
    if isinstance(box, str) or len(box) != 2:
        raise TypeError("a box is (width, height)")
    if not isinstance(within, RuleRange | None):
        raise TypeError(f"within must be a RuleRange, not {type(within).__name__}")
    if output is None and format is not None:
        raise InputError("a format needs an output")
    terms = (
        count(box[0], "the width", 1, 10**6),
        count(box[1], "the height", 1, 10**6),
        None if max_period is None else count(max_period, "max_period", 1, MOST),
        period,
        population,
        [speed] if isinstance(speed, str) else list(speed),
        within or RuleRange(),
        bool(totalistic),
        None if seed is None else os.fsencode(seed),
        None if rounds is None else count(rounds, "rounds", 1, MOST),
    )
    path = b"" if output is None else os.fsencode(os.path.abspath(output))
    job = _RuleJob(pattern if isinstance(pattern, Pattern) else Pattern(pattern), terms, each, path, format or "")
    means = Means(client, threads, memory, time_limit, checkpoint, checkpoint_every, part)
    try:
        return means.run(job, [], "space", RuleSpace._of, most_in_piece=_MOST_UNITS_IN_PIECE, progress=progress)
    except TimeLimitError as stop:
        if seed is None or rounds is not None:
            raise
        return vars(stop)["space"]


@dataclass(frozen=True)
class _RuleJob:
    pattern: Pattern
    terms: tuple[Any, ...]
    each: Callable[[Solution], object] | None
    path: bytes = b""
    format: str = ""

    def __call__(self, _: Items, options: _core.SearchOptions) -> _core.Search:
        width, height, most, period, population, speeds, within, *rest = self.terms
        ranges = _between(period, "period"), _between(population, "population")
        query = _core.RuleQuery(width, height, most, *ranges, speeds, within._native, *rest)
        each = self.each
        tell = None if each is None else lambda solution: each(solution.taken())
        return self.pattern._call(_core.rule_search, query, options, self.path, self.format, tell)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker only sends solutions back, and any listener makes it do that.
        return _RuleJob, (self.pattern, self.terms, None if self.each is None and not self.path else id)


def survey(
    rule: Rule | str,
    soups: Count | None = None,
    *,
    seed: str = "survey",
    universe: Universe | None = None,
    time_limit: float | None = None,
) -> RuleSurvey:
    """A first look at a rule: whether random soups die, settle or explode, and the commonest objects.

    soups: how many to run; by default 1,000, or as many as take 3 seconds.
    """
    home = chosen(universe)
    most = None if soups is None else count(soups, "soups", 1, MOST)
    with home._turn:
        return _core.survey(home._native, Rule(rule)._native, most, os.fsencode(seed), control(time_limit)).taken()
