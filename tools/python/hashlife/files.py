"""Reading and writing patterns."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from . import _core
from .cells import Cells
from .errors import InputError, PatternWarning
from .results import Loaded
from .rule import Rule, folder_names
from .universe import Universe
from .values import Path


def read(
    source: Path | IO[Any],
    rule: Rule | str | None,
    grid: str | None,
    rule_folders: Path | Iterable[Path],
    kind: type[Cells],
    home: Universe,
) -> Loaded:
    if isinstance(source, str | os.PathLike):
        beside = [os.path.dirname(source) or ".", *map(os.fsdecode, folder_names(rule_folders))]
        with open(source, "rb") as file:
            return read(file, rule, grid, beside, kind, home)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    name = os.fsencode(str(getattr(source, "name", "the pattern text")))
    folders = folder_names(rule_folders)
    native_rule = None if rule is None else Rule(rule, folders=map(os.fsdecode, folders))._native
    if isinstance(source, io.TextIOBase):
        source = io.BytesIO(source.read().encode())
    with home._turn:
        return home._native.read(source.read, name, native_rule, grid, folders).taken(partial(kind._of, universe=home))


def save(self: Cells, target: Path | IO[Any], format: str | None = None) -> None:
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


def to_string(self: Cells, format: str = "rle") -> str:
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
