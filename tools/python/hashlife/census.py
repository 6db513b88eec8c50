"""The result of a soup search."""

from __future__ import annotations

import os

from . import _core, results
from .handle import chosen
from .pattern import Pattern
from .results import LongLived as LongLived
from .rule import Rule
from .universe import Universe
from .values import Count, count


def make_soup(
    id: str, *, symmetry: str = "C1", rule: Rule | str = "B3/S23", universe: Universe | None = None
) -> Pattern:
    """The soup with this id, which is a seed followed by a number, as apgsearch makes it."""
    home = chosen(universe)
    with home._turn:
        return Pattern._of(_core.make_soup(home._native, os.fsencode(id), symmetry, Rule(rule)._native), home)


class Census(results.Census):
    """What became of a set of soups, from `search_soups` or `Census.load`. `a + b` merges two; `sum` merges many."""

    _kind = _core.Census

    def soup(self, number: Count) -> Pattern:
        """The soup of this search that has this number, as it was run."""
        home = chosen(None)
        with home._turn:
            native = _core.soup_of(home._native, self._native, count(number, "the number", 0, 2**64 - 1))
            return Pattern._of(native, home)

    def __repr__(self) -> str:
        return f"<Census: {self.soups:,} soups of seed {self.seed!r}, rule {self.rule}, symmetry {self.symmetry}>"
