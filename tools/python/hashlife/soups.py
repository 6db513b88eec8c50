"""Soup searches, here or on a cluster."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from . import _core, values
from .census import Census
from .cluster import connected, memory_for_piece
from .rule import Rule
from .universe import memory_size, thread_count
from .values import Count, Path, control, relayed, seconds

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
    search = _core.SoupSearch(os.fsencode(seed), Rule(rule)._native, symmetry, *limits)
    blank = Census._of(_core.Census(search))
    path = b"" if checkpoint is None else os.fsencode(checkpoint)
    keeper = _core.CensusKeeper(path, search, seconds(checkpoint_every, "checkpoint_every"))
    report = relayed(Census._of, progress)

    def take(piece: Census) -> None:
        keeper.add(piece._native)
        if report:
            report(keeper.census())

    with closing(keeper):
        if client is None:
            keeper.extend(first, total, *resources, report, _SECONDS_BETWEEN_REPORTS, control(time_limit))
            return Census._of(keeper.census())
        gaps = [range(*gap) for gap in keeper.census().missing(first, total)]
        try:
            with connected(client, time_limit) as cluster:
                size = cluster.piece_size(sum(map(len, gaps)), _MOST_SOUPS_IN_PIECE)
                pieces = (gap[at : at + size] for gap in gaps for at in range(0, len(gap), size))
                cluster.spread(partial(_search_piece, blank, resources[1]), pieces, take)
        finally:
            keeper.save()
    return Census._of(keeper.census())


def _search_piece(blank: Census, memory: int, numbers: range) -> Census:
    keeper = _core.CensusKeeper(b"", blank._native.search(), math.inf)
    keeper.extend(numbers.start, len(numbers), 1, memory_for_piece(memory), None, math.inf, control())
    return Census._of(keeper.census())
