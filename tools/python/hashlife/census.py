"""The result of a soup search."""

from __future__ import annotations

import os
from collections import Counter
from typing import Any, NamedTuple

from . import _core
from .files import replacing
from .handle import chosen
from .pattern import Pattern
from .rule import Rule
from .universe import Universe
from .values import Count, Path, count, filled_from


def make_soup(
    id: str, *, symmetry: str = "C1", rule: Rule | str = "B3/S23", universe: Universe | None = None
) -> Pattern:
    """The soup with this id, which is a seed followed by a number, as apgsearch makes it."""
    home = chosen(universe)
    with home._turn:
        return Pattern._of(_core.make_soup(home._native, os.fsencode(id), symmetry, Rule(rule)._native), home)


class LongLived(NamedTuple):
    """A soup, by its number, and the generations that it took to settle."""

    number: int
    lifespan: int


class Census:
    """What became of a set of soups: an immutable value, from `search_soups` or `Census.load`.

    It depends on the search and on that set alone, not on how the work was shared. `a + b` merges two censuses, and
    raises `InputError` if their searches differ or any soup is in both; `sum` merges many.
    """

    __slots__ = ("_native",)
    _native: _core.Census

    def __init__(self, text: str | bytes) -> None:
        """Read the text of a saved census."""
        self._native = _core.Census.from_text(os.fsencode(text))

    @classmethod
    def _of(cls, native: _core.Census) -> Census:
        census = object.__new__(cls)
        census._native = native
        return census

    @classmethod
    def load(cls, path: Path) -> Census:
        """Read a census that `save` or the command wrote."""
        os.stat(path)  # a missing file is a FileNotFoundError, as everywhere in Python
        return cls._of(_core.Census.load(os.fsencode(path)))

    def save(self, path: Path) -> None:
        """Write the census in the command's format, whole or not at all."""
        with replacing(path) as write:
            write(self._native.to_text())

    @property
    def seed(self) -> str:
        """The text that comes before the number in each soup's id."""
        return os.fsdecode(self._native.search().seed)

    @property
    def rule(self) -> Rule:
        """The rule that the soups ran in."""
        return Rule._of(self._native.search().rule)

    @property
    def symmetry(self) -> str:
        """The soups' symmetry, in Catagolue's notation."""
        return self._native.search().symmetry

    @property
    def soups(self) -> int:
        """How many soups it covers, unsettled ones included."""
        return self._native.soups()

    @property
    def ranges(self) -> list[range]:
        """The numbers of the soups that it covers."""
        return [range(*span) for span in self._native.ranges()]

    @property
    def objects(self) -> Counter[str]:
        """The count of each object by apgcode, the commonest first, with Catagolue's rows for notable soups."""
        return Counter({found.apgcode: found.count for found in self._native.objects()})

    @property
    def samples(self) -> dict[str, list[int]]:
        """For each apgcode, the numbers of the first few soups that gave it."""
        return {found.apgcode: found.samples for found in self._native.objects()}

    @property
    def longest_lived(self) -> list[LongLived]:
        """The soups that took longest to settle, the longest first."""
        return [filled_from(soup, LongLived) for soup in self._native.longest_lived()]

    @property
    def unsettled(self) -> list[int]:
        """The numbers of the soups that passed a limit of the search. Only those that grow have rows in `objects`."""
        return [number for span in self._native.unsettled() for number in range(*span)]

    @property
    def out_of_memory(self) -> list[int]:
        """The numbers of the soups that did not fit in memory. Resuming the search runs them again."""
        return [number for span in self._native.out_of_memory() for number in range(*span)]

    @property
    def of_version_1(self) -> list[range]:
        """The soups that come from a census of version 1, which had no rows for growth or notable soups."""
        return [range(*span) for span in self._native.of_version_1()]

    def soup(self, number: Count) -> Pattern:
        """The soup of this search that has this number, as it was run."""
        home = chosen(None)
        with home._turn:
            native = _core.soup_of(home._native, self._native, count(number, "the number", 0, 2**64 - 1))
            return Pattern._of(native, home)

    def __add__(self, other: Census) -> Census:
        if not isinstance(other, Census):
            return NotImplemented
        merged = self._native.copy()
        merged.merge(other._native)
        return Census._of(merged)

    def __radd__(self, start: int) -> Census:
        if start != 0:  # with which `sum` starts
            return NotImplemented
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Census):
            return NotImplemented
        return self._native.to_text() == other._native.to_text()

    def __hash__(self) -> int:
        return hash(self._native.to_text())

    def __reduce__(self) -> tuple[Any, ...]:
        return Census, (self._native.to_text(),)

    def __repr__(self) -> str:
        return f"<Census: {self.soups:,} soups of seed {self.seed!r}, rule {self.rule}, symmetry {self.symmetry}>"
