"""Advancing a pattern, with progress and checkpoints."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _core
from .errors import InputError, WriteError
from .handle import wrap
from .values import Count, Path, control, count, seconds

if TYPE_CHECKING:
    from .pattern import Pattern


def advance(
    self: Pattern,
    generations: Count = 1,
    *,
    time_limit: float | None = None,
    progress: Callable[[Pattern], object] | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
) -> Pattern:
    """The pattern exactly `generations` later. Work that is interrupted stays in the memo, so a second try gains by it.

    time_limit: raise `TimeLimitError` after this many seconds.
    progress: is given whole generations on the way, every second or so. What it raises ends the jump.
    checkpoint: a file, the same as the command's, that holds the latest whole generation. It is saved every
        `checkpoint_every` seconds and however the jump ends, and the same call resumes from it.
    """
    steps = count(generations, "generations")
    keeper = None if checkpoint is None else _Keeper(checkpoint, self, seconds(checkpoint_every, "checkpoint_every"))

    def reached(native: _core.Pattern) -> None:
        pattern = wrap(native, self.universe)
        if keeper:
            keeper.reach(pattern)
        if progress:
            progress(pattern)

    watch = control(time_limit, reached if keeper or progress else None)
    if not keeper:
        return self._derive(_core.Pattern.advance, steps, watch)
    left = self.generation + steps - keeper.latest.generation
    if left < 0:
        raise InputError(f"the checkpoint is at generation {keeper.latest.generation:,}, beyond the one asked for")
    try:
        keeper.latest = keeper.latest._derive(_core.Pattern.advance, left, watch)
    except WriteError:
        raise  # the checkpoint itself failed
    except BaseException:
        keeper.save()
        raise
    keeper.save()
    return keeper.latest


def advance_to(self: Pattern, generation: Count, *, time_limit: float | None = None) -> Pattern:
    """The pattern at a generation, which must not be behind its own."""
    return advance(self, count(generation, "the generation", self.generation) - self.generation, time_limit=time_limit)


class _Keeper:
    """Holds a jump's latest whole generation, starting with the checkpoint's, and saves it at intervals."""

    def __init__(self, path: Path, start: Pattern, interval: float) -> None:
        _core.OutputFile.check(os.fsencode(path))
        self._file = _core.Checkpoint(os.fsencode(path), start._native)
        with start.universe._turn:
            saved = self._file.resume()
        self.latest = start if saved is None else wrap(saved, start.universe)
        self._saved = None if saved is None else saved.generation()
        self._interval = interval
        self._due = time.monotonic() + interval

    def reach(self, pattern: Pattern) -> None:
        self.latest = pattern
        before = time.monotonic()
        if before >= self._due:
            self.save()
            # However large the pattern, saving takes at most a fifth of the run.
            self._due = time.monotonic() + max(self._interval, 4 * (time.monotonic() - before))

    def save(self) -> None:
        if self._saved != self.latest.generation:
            self.latest._call(self._file.save)
            self._saved = self.latest.generation
