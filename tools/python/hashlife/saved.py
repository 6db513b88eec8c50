"""What results share that are kept: in a pickle, or in a search's own file."""

from __future__ import annotations

import dataclasses
import os
from typing import Any, ClassVar, TypeVar

from .values import Path, Point

_Saved = TypeVar("_Saved", bound="Saved")


class Pickled:
    """A result that opens from an earlier release's pickle. A field that it lacked is worked out, or is None."""

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        known = dict(state)
        if state.get("displacement"):
            known["dx"], known["dy"] = state["displacement"]
        elif state.get("dx") is not None:
            known["displacement"] = Point(state["dx"], state["dy"])
        for field in dataclasses.fields(self):
            part = state.get("ash", state.get("bounds"))
            vars(self)[field.name] = known[field.name] if field.name in known else getattr(part, field.name, None)


class Saved:
    """What a search has found: an immutable value, which does not depend on how the work was shared.

    `a + b` merges two parts of one search, and raises `InputError` if they differ or overlap; `sum` merges many.
    """

    _kind: ClassVar[Any]

    def __init__(self, text: str | bytes) -> None:
        """Read the text of a saved file."""
        self._native = self._kind.from_text(os.fsencode(text))

    @classmethod
    def _of(cls: type[_Saved], native: Any) -> _Saved:
        saved = object.__new__(cls)
        saved._native = native
        return saved

    def _field(self, name: str) -> Any:
        return self._native.field(name).taken()

    @classmethod
    def load(cls: type[_Saved], path: Path) -> _Saved:
        """Read a file that `save`, a search or the command wrote."""
        os.stat(path)  # a missing file is a FileNotFoundError, as everywhere in Python
        return cls._of(cls._kind.load(os.fsencode(path)))

    def save(self, path: Path) -> None:
        """Write it in the command's format, whole or not at all."""
        self._native.save(os.fsencode(path))

    def __add__(self: _Saved, other: _Saved) -> _Saved:
        if not isinstance(other, Saved) or other._kind is not self._kind:
            return NotImplemented
        return self._of(self._native.merged(other._native))

    def __radd__(self: _Saved, start: int) -> _Saved:
        if start != 0:  # `sum` starts with 0
            return NotImplemented
        return self

    def __eq__(self, other: object) -> bool:
        return self._native.to_text() == other._native.to_text() if isinstance(other, Saved) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.to_text())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._native.to_text(),)
