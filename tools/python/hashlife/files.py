"""Reading and writing patterns."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any

from . import _core
from .errors import InputError, PatternWarning
from .handle import chosen, wrap
from .rule import Rule, folder_names
from .universe import Universe
from .values import Path

if TYPE_CHECKING:
    from .pattern import Pattern


@dataclass(frozen=True)
class Loaded:
    """A pattern, and what was learnt in reading it."""

    pattern: Pattern
    format: str
    has_position: bool  #: False if the file does not say where its cells are
    notes: tuple[str, ...]  #: whatever was dropped or had to be assumed


def read(
    source: Path | IO[Any],
    *,
    rule: Rule | str | None = None,
    grid: str | None = None,
    rule_folders: Path | Iterable[Path] = (),
    universe: Universe | None = None,
) -> Loaded:
    """As `load`, but return the format and the notes as well, and warn of nothing."""
    if isinstance(source, str | os.PathLike):
        beside = [os.path.dirname(source) or ".", *map(os.fsdecode, folder_names(rule_folders))]
        with open(source, "rb") as file:
            return read(file, rule=rule, grid=grid, rule_folders=beside, universe=universe)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    home = chosen(universe)
    name = os.fsencode(str(getattr(source, "name", "the pattern text")))
    folders = folder_names(rule_folders)
    native_rule = None if rule is None else Rule(rule, folders=map(os.fsdecode, folders))._native
    if isinstance(source, io.TextIOBase):
        source = io.BytesIO(source.read().encode())
    with home._turn:
        native, format, has_position, notes = home._native.read(source.read, name, native_rule, grid, folders)
    return Loaded(wrap(native, home), format, has_position, tuple(notes))


def load(
    source: Path | IO[Any],
    *,
    rule: Rule | str | None = None,
    grid: str | None = None,
    rule_folders: Path | Iterable[Path] = (),
    universe: Universe | None = None,
) -> Pattern:
    """Read a pattern in any format, packed or not, from a path or an open file. For text, call `Pattern(text)`.

    `rule` replaces the file's rule; the file's grid stays unless `rule` has one. `grid` replaces the grid.
    A .rule file is sought beside the pattern, then in `rule_folders`, and then among those of an installed Golly.
    Whatever is dropped or assumed is told in a `PatternWarning`.
    """
    loaded = read(source, rule=rule, grid=grid, rule_folders=rule_folders, universe=universe)
    warn(loaded.notes)
    return loaded.pattern


def save(self: Pattern, target: Path | IO[Any], format: str | None = None) -> None:
    """Write the pattern to a path, whole or not at all, or to an open file.

    `format` is "rle", "mc", "cells", "life106", "json", "csv" or "tsv": by default as the name says, and RLE for an
    open file. A name that ends in ".gz" is packed. What the format cannot hold is told in a `PatternWarning`.
    """
    if isinstance(target, io.TextIOBase):
        target.write(to_string(self, format or "rle"))
        return
    if not isinstance(target, str | os.PathLike):
        warn(self._call(_core.Pattern.write, target.write, format or "rle"))
        return
    format = format or _core.format_of_path(os.fsencode(target))
    if format is None:
        raise InputError(f"cannot tell a format from the name {target}: end it in .rle or .mc, or give a format")
    with replacing(target) as write:
        notes = self._call(_core.Pattern.write, write, format)
    warn(notes)


def to_string(self: Pattern, format: str = "rle") -> str:
    """The pattern as text, in any format that `save` writes."""
    text = io.BytesIO()
    warn(self._call(_core.Pattern.write, text.write, format))
    return text.getvalue().decode(errors="replace")


@contextmanager
def replacing(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that writes to a file, which takes the place of `path` only if all goes well."""
    files = [_core.OutputFile(os.fsencode(path))]
    try:
        yield lambda data: files[0].write(data)  # noqa: PLW0108 (a bound method would keep the file open)
        files[0].commit()
    finally:
        files.clear()  # removes an unfinished file now, however long a traceback lives


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, PatternWarning, stacklevel=3)
