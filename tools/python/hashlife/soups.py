"""Soup searches, here or on a cluster."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from . import _core, values
from .census import Census
from .cluster import connected, memory_for_piece
from .errors import InputError, WriteError
from .rule import Rule
from .universe import memory_size, thread_count
from .values import Count, Path, control, seconds

_MOST = 2**63 - 1
# Each piece must learn the common objects anew and time its longest-lived soups, as costly as hundreds of soups.
_MOST_SOUPS_IN_PIECE = 50_000
_SECONDS_BETWEEN_REPORTS = 2


def search_soups(
    seed: str,
    count: Count,
    *,
    start: Count = 0,
    rule: Rule | str = "B3/S23",
    symmetry: str = "C1",
    max_lifespan: Count = 100_000,
    max_population: Count = 100_000,
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
    progress: Callable[[Census], object] | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
) -> Census:
    """Run `count` random soups, numbered from `start`, and count what they settle into.

    max_lifespan, max_population: a soup that passes either is listed as unsettled.
    client: a Dask client, or a scheduler's address, to run on its workers instead of this machine.
    threads, memory: as for a `Universe`. On a cluster each task has one thread, and `memory` is for each.
    progress: is given the census so far, every few seconds or as each piece comes back.
    checkpoint: a file that holds the census so far. It is saved every `checkpoint_every` seconds and however the
        search ends. Soups that it holds are not run again, and are all in the result, even if outside the range.
    """
    first = values.count(start, "start", 0, _MOST)
    total = values.count(count, "count", 0, _MOST - first)
    limits = (
        values.count(max_lifespan, "max_lifespan", 0, _MOST),
        values.count(max_population, "max_population", 0, _MOST),
    )
    resources = thread_count(threads), memory_size(memory)
    blank = Census._of(_core.Census(os.fsencode(seed), Rule(rule)._native, symmetry, *limits))
    tally = _Tally(blank, checkpoint, seconds(checkpoint_every, "checkpoint_every"), progress)
    try:
        if client is None:
            period = min(_SECONDS_BETWEEN_REPORTS if progress else math.inf, checkpoint_every)
            tally.census.extend(first, total, *resources, tally.grown, period, control(time_limit))
        else:
            gaps = [range(*gap) for gap in tally.census.missing(first, total)]
            with connected(client, time_limit) as cluster:
                size = cluster.piece_size(sum(map(len, gaps)), _MOST_SOUPS_IN_PIECE)
                pieces = (gap[at : at + size] for gap in gaps for at in range(0, len(gap), size))
                cluster.spread(partial(_search_piece, blank, resources[1]), pieces, tally.add)
    except WriteError:
        raise  # the checkpoint itself failed
    except BaseException:
        tally.save()
        raise
    tally.save()
    return Census._of(tally.census)


def _search_piece(blank: Census, memory: int, numbers: range) -> Census:
    census = blank._native.copy()
    census.extend(numbers.start, len(numbers), 1, memory_for_piece(memory), None, math.inf, control())
    return Census._of(census)


class _Tally:
    """The census so far, which starts as the checkpoint's and is saved there at intervals."""

    def __init__(
        self, blank: Census, path: Path | None, interval: float, progress: Callable[[Census], object] | None
    ) -> None:
        self.census = blank._native.copy()
        self._path = path
        self._interval = interval
        self._due = time.monotonic() + interval
        self._progress = progress
        if path is not None:
            _core.OutputFile.check(os.fsencode(path))
        if path is not None and os.path.exists(path):
            saved = Census.load(path)
            try:
                self.census.merge(saved._native)
            except InputError as cause:
                raise InputError(f"cannot resume from {path}: {cause}") from None

    def add(self, piece: Census) -> None:
        self.census.merge(piece._native)
        self.grown()

    def grown(self) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + self._interval
            self.save()
        if self._progress:
            self._progress(Census._of(self.census.copy()))

    def save(self) -> None:
        if self._path is not None:
            Census._of(self.census).save(self._path)
