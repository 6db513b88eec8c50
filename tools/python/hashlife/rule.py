"""Rules, and the grids that they run on."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from . import _core
from .values import ORIENTATIONS, Orientation, Path


class Rule:
    """A rule and its grid, from any usual spelling: `Rule("B36/S23")`, `Rule("Life:T64,64")`, `Rule("345/2/4")`.

    Any other name is sought as a .rule file in `folders`, and then among those of an installed Golly, and then among
    the common names of rules, such as "DryLife". A path, or text that ends in ".rule", is the file itself.

    Rules are immutable, and equal if they act alike. Wherever a rule is asked for, its text will do.
    """

    __slots__ = ("_native",)
    _native: _core.Rule

    def __init__(self, text: Rule | Path = "B3/S23", *, folders: Path | Iterable[Path] = ()) -> None:
        if isinstance(text, Rule):
            self._native = text._native
        elif isinstance(text, str) and not text.endswith(".rule"):
            self._native = _core.Rule(os.fsencode(text), folder_names(folders))
        elif isinstance(text, str | os.PathLike):
            self._native = _core.Rule.from_file(os.fsencode(text))
        else:
            raise TypeError(f"a rule is a Rule or its text, not {type(text).__name__}")

    @classmethod
    def from_definition(cls, text: str | bytes) -> Rule:
        """From the text of a .rule file."""
        return cls._of(_compiled(os.fsencode(text)))

    @classmethod
    def from_transitions(cls, transitions: Iterable[str]) -> Rule:
        """The isotropic rule with just these. Each is like "B3a", or stands for several, like "S2" or "S4-k"."""
        if isinstance(transitions, str):
            raise TypeError('transitions are a collection of names, like {"B3", "S2", "S3"}')
        return cls._of(_core.rule_with(list(transitions)))

    @classmethod
    def _of(cls, native: _core.Rule) -> Rule:
        rule = object.__new__(cls)
        rule._native = native
        return rule

    @property
    def name(self) -> str:
        """Golly's canonical spelling, grid included."""
        return self._native.name()

    @property
    def grid(self) -> str:
        """The grid in Golly's notation, such as "T64,64"; "infinite" for the open plane."""
        return self._native.grid() or "infinite"

    @property
    def states(self) -> int:
        """How many states a cell may have, 0 included."""
        return self._native.states()

    @property
    def colours(self) -> list[tuple[int, int, int]]:
        """Red, green and blue, from 0 to 255, for each state."""
        return self._native.colours()

    @property
    def definition(self) -> str | None:
        """The text of the rule's .rule file; None if it has none."""
        return self._native.definition().decode(errors="replace") or None

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        """The orientations under which the rule is the same: all eight if it is isotropic."""
        return tuple(ORIENTATIONS[index] for index in self._native.symmetries())

    @property
    def transitions(self) -> frozenset[str]:
        """The births and survivals of an isotropic two-state rule, in Hensel's letters: "B3a", "S2c" and so on."""
        return frozenset(_core.transitions_of(self._native))

    def on(self, grid: str) -> Rule:
        """The same rule on another grid: "infinite", "P30,20", "T64,64", "K30*,20", "C30,20" or "S30"."""
        return Rule._of(self._native.on(grid))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return self._native.acts_like(other._native) and self.grid == other.grid

    def __hash__(self) -> int:
        return hash((self._native.table(), self.states, self.grid))

    def __reduce__(self) -> tuple[Any, ...]:
        definition = self._native.definition()
        return (_defined, (definition, self.grid)) if definition else (Rule, (self.name,))

    def _portable(self) -> Rule:
        """The same rule, such that a pattern's file carries its definition, for a reader who lacks the .rule file."""
        definition = self._native.definition()
        return _defined(definition, self.grid) if definition else self

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rule({self.name!r})"


def folder_names(folders: Path | Iterable[Path]) -> list[bytes]:
    return [os.fsencode(folder) for folder in ([folders] if isinstance(folders, str | os.PathLike) else folders)]


@lru_cache(maxsize=8)  # many pickles may bring the same table, which can be slow to compile
def _compiled(definition: bytes) -> _core.Rule:
    return _core.Rule.from_definition(definition)


def _defined(definition: bytes, grid: str) -> Rule:
    return Rule.from_definition(definition).on(grid)
