"""Soup searches, here or on a cluster."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from . import _core, values
from .census import Census
from .rule import Rule
from .searching import MOST, Items, Means
from .values import Count, Path

# Each piece must learn the common objects anew and time its longest-lived soups, as costly as hundreds of soups.
_MOST_SOUPS_IN_PIECE = 50_000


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
    part: tuple[int, int] = (0, 1),
) -> Census:
    """Run `count` random soups, numbered from `start`, and count what they settle into.

    max_lifespan, max_population: a soup that passes either is listed as unsettled.
    client: a Dask client, or a scheduler's address, to run on its workers instead of this machine.
    threads, memory: as for a `Universe`. On a cluster each task has one thread, and `memory` is for each.
    progress: is given the census so far, every few seconds or as each piece comes back.
    checkpoint: a file that holds the census so far. It is saved every `checkpoint_every` seconds and however the
        search ends. Soups that it holds are not run again, and are all in the result, even if outside the range.
    part: (k, n) runs only the kth of n equal stretches of the range, counting from 0.

    If it is stopped, the exception's `census` holds what was finished.
    """
    first = values.count(start, "start", 0, MOST)
    total = values.count(count, "count", 0, MOST - first)
    limits = (
        values.count(max_lifespan, "max_lifespan", 0, MOST),
        values.count(max_population, "max_population", 0, MOST),
    )
    job = partial(_soups, (os.fsencode(seed), Rule(rule), symmetry, *limits), first, total)
    means = Means(client, threads, memory, time_limit, checkpoint, checkpoint_every, part)
    return means.run(job, [], "census", Census._of, most_in_piece=_MOST_SOUPS_IN_PIECE, size=total, progress=progress)


def _soups(search: tuple[Any, ...], start: int, count: int, _: Items, options: _core.SearchOptions) -> _core.Search:
    seed, rule, *rest = search
    return _core.soups(_core.SoupSearch(seed, rule._native, *rest), start, count, options)
