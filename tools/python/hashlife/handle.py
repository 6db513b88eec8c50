"""The tie between a pattern and its universe, through which every native call takes its turn."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any, TypeVar

from . import _core
from .errors import DeviceWarning, Error
from .universe import Universe, default_universe, torn

_Self = TypeVar("_Self", bound="Handle")


class Handle:
    """The part of `Pattern` that holds its cells."""

    __slots__ = ("__weakref__", "_held", "_universe")

    def _hold(self, native: _core.Pattern, universe: Universe) -> None:
        self._universe = universe
        self._held = native, universe._native

    @classmethod
    def _plain(cls: type[_Self]) -> type[_Self]:
        """The class of whatever is made from a pattern."""
        raise NotImplementedError

    @classmethod
    def _of(cls: type[_Self], native: _core.Pattern, universe: Universe) -> _Self:
        pattern = object.__new__(cls._plain())
        pattern._hold(native, universe)
        return pattern

    def _like(self: _Self, native: _core.Pattern) -> _Self:
        return self._of(native, self._universe)

    @property
    def _native(self) -> _core.Pattern:
        native, home = self._held
        if home is not self._universe._native:  # the process has been forked
            if home in torn:
                raise Error("this pattern's universe was busy in another thread when the process was forked")
            with self._universe._turn:
                self._hold(self._universe._native.adopt(native), self._universe)
        return self._held[0]

    @property
    def universe(self) -> Universe:
        """The universe that holds this pattern, and whatever is made from it."""
        return self._universe

    def in_universe(self: _Self, universe: Universe) -> _Self:
        """The same pattern in another universe."""
        # Locks are taken in one order, so that two threads that copy opposite ways do not deadlock.
        first, second = sorted((self._universe, chosen(universe)), key=id)
        with first._turn, second._turn:
            return self._of(universe._native.adopt(self._native), universe)

    def _beside(self, other: Handle) -> _core.Pattern:
        """The other pattern, fit to be an argument of a call on this one."""
        if not isinstance(other, Handle):
            raise TypeError(f"expected a Pattern, not {type(other).__name__}")
        return (other if other._universe is self._universe else other.in_universe(self._universe))._native

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._universe._turn:
            result = function(self._native, *arguments)
            for note in self._universe._native.take_notes():
                warnings.warn(note, DeviceWarning, stacklevel=4)
            return result.taken(self._like) if isinstance(result, _core.Value) else result

    def _derive(self: _Self, function: Callable[..., Any], *arguments: Any) -> _Self:
        return self._like(self._call(function, *arguments))


def chosen(universe: Universe | None) -> Universe:
    if not isinstance(universe, Universe | None):
        raise TypeError(f"expected a Universe, not {type(universe).__name__}")
    return universe or default_universe()
