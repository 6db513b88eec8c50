"""One question asked of many patterns, here or on a cluster."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

from . import _core
from .errors import InputError
from .pattern import Pattern
from .rule import Rule
from .searching import Items, Means, items_of
from .values import Count, Path, count, seconds

_MOST_ITEMS_IN_PIECE = 200


def batch(
    task: Literal["run", "period", "settle", "identify"],
    items: Path | Iterable[Pattern | Path],
    *,
    generations: Count | None = None,
    limit: Count | None = None,
    rule: Rule | str | None = None,
    grid: str | None = None,
    item_time_limit: float | None = 60,
    output: Path | None = None,
    retry: bool = False,
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> list[dict[str, Any]]:
    """Advance, find the period of, settle or identify many patterns on all cores; a row for each, in order.

    A row has the command's columns, with numbers as ints, and `error`, which is None unless the item was bad, endless
    or too large.

    items: a folder, a zip archive, a list file, or an iterable of patterns, paths and pattern texts.
    generations: how far to go, for "run". limit: as for `Pattern.period`, `settle` and `identify`.
    output: a file of JSON lines or, if its name ends in ".csv", CSV, the same as the command's. Rows that it holds are
        not made again, unless they are errors and `retry` is set.
    client: a Dask client, or a scheduler's address. Files are sent to its workers, unless a .rule file is beside them.
    threads, memory: as for a `Universe`. On a cluster each task has one thread, and `memory` is for each.

    If it is stopped, the exception's `rows` are those that were finished.
    """
    if (generations is None or limit is not None) if task == "run" else generations is not None:
        raise InputError('a batch takes `generations` for "run", and `limit` for the other tasks')
    reach = limit if generations is None else generations
    job = partial(
        _batch,
        task,
        None if reach is None else count(reach, "generations" if task == "run" else "limit"),
        None if rule is None else Rule(rule),
        (grid, 0 if item_time_limit is None else seconds(item_time_limit, "item_time_limit"), bool(retry)),
    )
    means = Means(client, threads, memory, time_limit, output)
    return means.run(job, items_of(items), "rows", _core.Value.taken, most_in_piece=_MOST_ITEMS_IN_PIECE)


def _batch(
    task: str, reach: int | None, rule: Rule | None, rest: tuple[Any, ...], items: Items, options: _core.SearchOptions
) -> _core.Search:
    return _core.Batch(items, options, task, reach, rule and rule._native, *rest)
