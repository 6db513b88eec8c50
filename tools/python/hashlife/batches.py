"""One question asked of many patterns, here or on a cluster."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from . import _core
from .cluster import connected, memory_for_piece
from .errors import InputError
from .pattern import Pattern
from .row_file import Record, RowFile, row_of
from .rule import Rule
from .universe import memory_size, thread_count
from .values import Count, Path, control, count, seconds

_MOST_ITEMS_IN_PIECE = 200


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

    def run(
        self,
        items: dict[int, _Item],
        threads: int,
        memory: int,
        watch: _core.Control,
        take: Callable[[int, Record], None],
    ) -> None:
        native = self.native()
        positions = list(items)

        def finished(index: int, row: _core._Row) -> None:
            error, values, census, notes = row
            record: Record = {"item": items[positions[index]].name.decode(errors="replace")}
            record |= {"error": error} if error else dict.fromkeys(native.columns()) | dict(values)
            if self.task == "settle" and not error:
                record["census"] = {apgcode: str(number) for apgcode, number in census}
            take(positions[index], (record | {"notes": notes}) if notes else record)

        native.run(list(items.values()), threads, memory, finished, watch)


def batch(
    task: Literal["run", "period", "settle"],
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
    """Advance, find the period of, or settle many patterns on all cores, and return a row for each, in order.

    A row has the command's columns, with numbers as ints, and `error`, which is None unless the item was bad, endless
    or too large.

    items: a folder, a list file, or an iterable of patterns, paths and pattern texts.
    generations: how far to go, for "run". limit: as for `Pattern.period` and `Pattern.settle`.
    output: a file of JSON lines, the same as the command's. Rows that it holds are not made again, unless they are
        errors and `retry` is set.
    client: a Dask client, or a scheduler's address. Files are sent to its workers, unless a .rule file is beside them.
    threads, memory: as for a `Universe`. On a cluster each task has one thread, and `memory` is for each.
    """
    if (generations is None or limit is not None) if task == "run" else generations is not None:
        raise InputError('a batch takes `generations` for "run", and `limit` for "period" and "settle"')
    reach = limit if generations is None else generations
    job = _Job(
        task,
        None if reach is None else count(reach, "generations" if task == "run" else "limit"),
        None if rule is None else Rule(rule),
        grid,
        0 if item_time_limit is None else seconds(item_time_limit, "item_time_limit"),
    )
    native = job.native()
    resources = thread_count(threads), memory_size(memory)
    listed = _items_of(items, output)
    keys = [] if output is None else [native.key(item) for item in listed]
    file = None if output is None else RowFile(output, native.key((b"", b"", b"")), keys)
    saved = {position: file.saved[key] for position, key in enumerate(keys) if file and key in file.saved}
    records = {position: record for position, record in saved.items() if not (retry and "error" in record)}

    def take(position: int, record: Record) -> None:
        records[position] = record
        if file:
            file.add(record | {"key": keys[position]})

    def take_all(answers: dict[int, Record]) -> None:
        for position, record in answers.items():
            take(position, record)

    left = [position for position in range(len(listed)) if position not in records]
    try:
        if client is None:
            job.run({position: listed[position] for position in left}, *resources, control(time_limit), take)
        else:
            with connected(client, time_limit) as cluster:
                size = cluster.piece_size(len(left), _MOST_ITEMS_IN_PIECE)
                parts = (left[at : at + size] for at in range(0, len(left), size))
                has_rules = cache(_has_rule_files)
                pieces = (
                    {position: _with_contents(listed[position], has_rules) for position in part} for part in parts
                )
                cluster.spread(partial(_run_piece, job, resources[1]), pieces, take_all)
    finally:
        if file:
            file.tidy()
    columns = native.columns()
    return [row_of(records[position], columns, task == "settle") for position in range(len(listed))]


def _items_of(items: Path | Iterable[Pattern | Path], output: Path | None) -> list[_Item]:
    if not isinstance(items, str | os.PathLike):
        return [_item_of(item, position) for position, item in enumerate(items)]
    os.stat(items)  # a missing one is a FileNotFoundError, as everywhere in Python
    listed = map(_Item._make, _core.items_at(os.fsencode(items)))
    if output is None:
        return list(listed)
    target = os.path.realpath(os.fsencode(output))  # which may lie among the patterns
    return [item for item in listed if os.path.realpath(item.file) != target]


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
            return _Item(*_core.items_in(text)[0])
    return _Item(b"%d" % position, b"", text)


def _has_rule_files(folder: bytes) -> bool:
    with suppress(OSError):
        return any(name.lower().endswith(b".rule") for name in os.listdir(folder or b"."))
    return False


def _with_contents(item: _Item, has_rules: Callable[[bytes], bool]) -> _Item:
    if item.file and has_rules(os.path.dirname(item.file)):
        return item._replace(file=os.path.abspath(item.file))  # away from its folder it might run in another rule
    with suppress(OSError), open(item.file, "rb") as file:  # if it cannot be read, the worker's row says so
        return item._replace(text=file.read())
    return item


def _run_piece(job: _Job, memory: int, items: dict[int, _Item]) -> dict[int, Record]:
    answers: dict[int, Record] = {}
    sent = {position: item for position, item in items.items() if item.file and item.text}
    as_text = {position: item._replace(file=b"") for position, item in sent.items()}
    job.run(items | as_text, 1, memory_for_piece(memory), control(), answers.__setitem__)
    for position, item in sent.items():
        if error := answers[position].get("error"):
            answers[position]["error"] = error.replace("the pattern text", item.file.decode(errors="replace"), 1)
    return answers
