"""One question asked of many patterns, here or on a cluster."""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any, Literal, NamedTuple

from . import _core
from .cluster import Cluster, connected, memory_for_piece
from .errors import Error, InputError
from .pattern import Pattern
from .rule import Rule
from .universe import memory_size, thread_count
from .values import Count, Path, control, count, seconds

_MOST_ITEMS_IN_PIECE = 200
_TEXT_COLUMNS = {"rule", "digest", "kind", "speed", "apgcode", "name", "output", "min_rule", "max_rule", "sentence"}


class _Item(NamedTuple):
    name: bytes
    file: bytes  # if empty, the pattern is in `text`
    text: bytes


@dataclass(frozen=True)
class _Job:
    task: str
    generations: int | None
    rule: Rule | None
    grid: str | None
    item_seconds: float

    def native(self) -> _core.BatchJob:
        rule = None if self.rule is None else self.rule._native
        return _core.BatchJob(self.task, self.generations, rule, self.grid, self.item_seconds)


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

    items: a folder, a list file, or an iterable of patterns, paths and pattern texts.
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
    job = _Job(
        task,
        None if reach is None else count(reach, "generations" if task == "run" else "limit"),
        None if rule is None else Rule(rule),
        grid,
        0 if item_time_limit is None else seconds(item_time_limit, "item_time_limit"),
    )
    native = job.native()
    cores, cap = thread_count(threads), memory_size(memory)
    path = b"" if output is None else os.fsencode(os.path.abspath(output))
    work = _core.Batch(native, _items_of(items), path, bool(retry), cap if client is None else 0)
    try:
        if client is None:
            work.run(cores, control(time_limit))
        else:
            _spread(job, work, client, cap, time_limit)
    except (Error, KeyboardInterrupt) as stop:
        vars(stop)["rows"] = _rows_of(work, native)
        raise
    finally:
        work.finish()
    return _rows_of(work, native)


def _rows_of(work: _core.Batch, job: _core.BatchJob) -> list[dict[str, Any]]:
    rows = []
    blank = dict.fromkeys(job.columns())
    for item, error, values, census, notes in work.rows.values():
        row: dict[str, Any] = {"item": item, **blank}
        row |= {column: text if column in _TEXT_COLUMNS else _core.parse_integer(text) for column, text in values}
        if "output" in row:
            entries = (entry.split(":") for entry in (row["output"] or "").split())
            row["output"] = Counter({apgcode: int(objects) for apgcode, objects in entries})
        row |= {"census": Counter(dict(census))} if job.has_census() else {}
        rows.append(row | {"notes": notes, "error": error or None})
    return rows


def _spread(job: _Job, work: _core.Batch, client: Any, memory: int, time_limit: float | None) -> None:
    def take(rows: dict[int, _core._Row]) -> None:
        for position, row in rows.items():
            work.add(position, row)

    def give_up(piece: dict[int, _Item]) -> None:
        cause = "its worker died each time that it was run"
        take({at: (item.name.decode(errors="replace"), cause, [], [], []) for at, item in piece.items()})

    def singly(piece: dict[int, _Item]) -> Iterator[dict[int, _Item]]:
        return ({position: item} for position, item in piece.items())

    def pieces(cluster: Cluster) -> Iterator[dict[int, _Item]]:
        rest = iter(left)
        while part := list(islice(rest, cluster.piece_size(len(left), _MOST_ITEMS_IN_PIECE))):
            yield {position: _with_contents(item, has_rules) for position, item in part}

    has_rules = cache(_has_rule_files)
    left = [(position, _Item(*item)) for position, item in iter(work.next, None)]
    with connected(client, time_limit) as cluster:
        cluster.spread(partial(_run_piece, job, memory), pieces(cluster), take, parts=singly, give_up=give_up)


def _items_of(items: Path | Iterable[Pattern | Path]) -> bytes | list[_Item]:
    if not isinstance(items, str | os.PathLike):
        return [_item_of(item, position) for position, item in enumerate(items)]
    os.stat(items)  # a missing one is a FileNotFoundError, as everywhere in Python
    return b"./-" if items == "-" else os.fsencode(items)


def _item_of(item: Pattern | Path, position: int) -> _Item:
    if isinstance(item, Pattern):
        tree = io.BytesIO()
        # Only RLE can carry a rule's definition.
        item.with_rule(item.rule._portable()).save(tree, "rle" if item.rule.definition else "mc")
        return _Item(b"%d" % position, b"", tree.getvalue())
    text = os.fsencode(item)
    if isinstance(item, os.PathLike):
        return _Item(text, text, b"")
    if b"\n" not in text:
        with suppress(InputError, IndexError):  # what is no line of a list gets its error as a pattern
            return _Item(*_core.item_of_line(text))
    return _Item(b"%d" % position, b"", text)


def _has_rule_files(folder: bytes) -> bool:
    with suppress(OSError):
        return any(name.lower().endswith(b".rule") for name in os.listdir(folder or b"."))
    return False


def _with_contents(item: _Item, has_rules: Callable[[bytes], bool]) -> _Item:
    if item.file and (b"\t" in item.name or has_rules(os.path.dirname(item.file))):
        return item._replace(file=os.path.abspath(item.file))  # away from its folder it might run in another rule
    with suppress(OSError), open(item.file, "rb") as file:  # if it cannot be read, the worker's row says so
        return item._replace(text=file.read())
    return item


def _run_piece(job: _Job, memory: int, items: dict[int, _Item]) -> dict[int, _core._Row]:
    as_text = [item._replace(file=b"") if item.text else item for item in items.values()]
    work = _core.Batch(job.native(), as_text, b"", False, memory_for_piece(memory))
    work.run(1, control())
    rows = {}
    for (position, item), (name, error, values, census, notes) in zip(items.items(), work.rows.values(), strict=True):
        place = item.file.decode(errors="replace") if item.file else "the pattern text"
        rows[position] = name, error.replace("the pattern text", place, 1), values, census, notes
    return rows
