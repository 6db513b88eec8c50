"""Advancing a pattern, with progress and checkpoints."""

from __future__ import annotations

import os
from collections.abc import Callable

from . import _core
from .cells import P
from .values import Count, Path, control, count, relayed, seconds


def advance(
    self: P,
    generations: Count = 1,
    *,
    time_limit: float | None = None,
    progress: Callable[[P], object] | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
) -> P:
    """The pattern exactly `generations` later. Work that is interrupted stays in the memo, so a second try gains by it.

    time_limit: raise `TimeLimitError` after this many seconds.
    progress: is given whole generations on the way, every second or so. What it raises ends the jump.
    checkpoint: a file, the same as the command's, that holds the latest whole generation. It is saved every
        `checkpoint_every` seconds and however the jump ends, and the same call resumes from it.
    """
    steps = count(generations, "generations")
    watch = control(time_limit, relayed(self._like, progress))
    if checkpoint is None:
        return self._derive(_core.Pattern.advance, steps, watch)
    interval = seconds(checkpoint_every, "checkpoint_every")
    return self._derive(_core.advance_keeping, steps, os.fsencode(checkpoint), interval, watch)


def advance_to(self: P, generation: Count, *, time_limit: float | None = None) -> P:
    """The pattern at a generation, which must not be behind its own."""
    return advance(self, count(generation, "the generation", self.generation) - self.generation, time_limit=time_limit)
