"""Rules, and the grids that they run on."""

from __future__ import annotations

from typing import Any

from . import _core
from .values import ORIENTATIONS, Orientation


class Rule:
    """A rule and its grid, from any usual spelling: `Rule("B36/S23")`, `Rule("Life:T64,64")`.

    Rules are immutable, and equal if they act alike. Wherever a rule is asked for, its text will do.
    """

    __slots__ = ("_native",)
    _native: _core.Rule

    def __init__(self, text: Rule | str = "B3/S23") -> None:
        if not isinstance(text, Rule | str):
            raise TypeError(f"a rule is a Rule or its text, not {type(text).__name__}")
        self._native = text._native if isinstance(text, Rule) else _core.Rule(text)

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
    def symmetries(self) -> tuple[Orientation, ...]:
        """The orientations under which the rule is the same: all eight if it is isotropic."""
        return tuple(ORIENTATIONS[index] for index in self._native.symmetries())

    def on(self, grid: str) -> Rule:
        """The same rule on another grid: "infinite", "P30,20", "T64,64", "K30*,20", "C30,20" or "S30"."""
        return Rule._of(self._native.on(grid))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return self._native.equals(other._native)

    def __hash__(self) -> int:
        return hash((self._native.table(), self.grid))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rule, (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rule({self.name!r})"
