"""Ranges of isotropic rules, as sets."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from . import _core, results, values
from .rule import Rule
from .values import Count


class RuleRange(results.RuleRange):
    """The isotropic rules with every transition of `min_rule`, and none that `max_rule` lacks.

    `rule in a` tests for one. `a & b` is the range that two share, or None. Iterating gives each `Rule`, from
    `min_rule` to `max_rule`, and `a[n]` gives one by its number. Ranges are equal if they hold the same rules.
    """

    _native: _core.RuleRange

    # It is made here, and takes all four fields, since release 0.1 pickled it as a named tuple.
    def __new__(
        cls,
        min_rule: Rule | str = "B/S",
        max_rule: Rule | str = "B12345678/S012345678",
        _free_transitions: int | None = None,
        generations: int = 0,
    ) -> RuleRange:
        own = object.__new__(cls)
        native = _core.RuleRange(Rule(min_rule)._native, Rule(max_rule)._native)
        least, most, free = native.ends()
        vars(own).update(min_rule=least, max_rule=most, free_transitions=free, generations=generations, _native=native)
        return own

    def __init__(self, *_given: object, **_named: object) -> None:
        """It is whole already."""

    @property
    def size(self) -> int:
        """How many rules it holds, which is often too many for `len`."""
        return 1 << self.free_transitions

    def sample(self, count: Count = 1, *, seed: str | int | None = None) -> list[Rule]:
        """So many different rules, all equally likely. The same seed gives the same ones."""
        text = os.urandom(16).hex() if seed is None else str(seed)
        natives = self._native.sample(values.count(count, "count", 0, 10**6), os.fsencode(text), values.control())
        return [Rule._of(native) for native in natives]

    def __contains__(self, rule: Rule | str) -> bool:
        return self._native.contains(Rule(rule)._native)

    def __and__(self, other: RuleRange) -> RuleRange | None:
        if not isinstance(other, RuleRange):
            return NotImplemented
        shared = self._native.shared_with(other._native)
        return None if shared is None else RuleRange(*shared.ends())

    def __getitem__(self, number: int) -> Rule:
        return Rule._of(self._native.at(range(self.size)[number]))

    def __iter__(self) -> Iterator[Rule]:
        return map(self.__getitem__, range(self.size))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RuleRange):
            return NotImplemented
        return (self.min_rule, self.max_rule) == (other.min_rule, other.max_rule)

    def __hash__(self) -> int:
        return hash((self.min_rule, self.max_rule))

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleRange, (self.min_rule, self.max_rule, self.free_transitions, self.generations)
