"""Running any search, here or on a cluster."""

from __future__ import annotations

import io
import math
import os
import pathlib
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from . import _core
from .cluster import connected, memory_for_piece
from .errors import Error, InputError
from .pattern import Pattern
from .universe import memory_size, thread_count
from .values import Path, control, count, seconds

MOST = 2**63 - 1


class Item(NamedTuple):
    name: bytes
    file: bytes
    text: bytes


#: The name of a folder or a list, or the items themselves.
Items = bytes | list[Item]
#: Makes the native search from its items and options. It is pickled for workers.
Job = Callable[[Items, _core.SearchOptions], _core.Search]


class Lot(NamedTuple):
    start: int
    units: int
    items: list[Item]

    def __str__(self) -> str:
        return f"units {self.start:,} to {self.start + self.units - 1:,}"

    def singly(self) -> Iterator[Lot]:
        return (Lot(self.start + at, 1, [item]) for at, item in enumerate(self.items))


@dataclass(frozen=True)
class Means:
    """All that a search is given besides its job."""

    client: Any
    threads: int | None
    memory: int | str | None
    time_limit: float | None
    file: Path | None
    every: float = 60
    part: tuple[int, int] = (0, 1)

    def run(
        self,
        job: Job,
        items: Items,
        name: str,
        result: Callable[[Any], Any],
        *,
        most_in_piece: int,
        size: int = 0,
        progress: Callable[[Any], object] | None = None,
    ) -> Any:
        """Returns `result(native)`. If it is stopped, the exception has that much under `name`."""
        memory, watch = memory_size(self.memory), control(self.time_limit)
        options = _core.SearchOptions(
            thread_count(self.threads),
            memory if self.client is None else 0,
            b"" if self.file is None else os.fsencode(os.path.abspath(self.file)),
            seconds(self.every, "checkpoint_every"),
            count(self.part[0], "the part", 0, MOST),
            count(self.part[1], "the number of parts", 1, MOST),
            watch,
        )
        search = job(items, options)

        def report() -> None:
            if progress:
                progress(result(search.so_far()))

        try:
            if self.client is None:
                search.run(watch, report if progress else None)
            else:
                self._spread(
                    search, partial(_work, pickle.dumps(job), memory), report, size or len(items), most_in_piece
                )
        except (Error, KeyboardInterrupt) as stop:
            vars(stop)[name] = result(search.so_far())
            raise
        finally:
            search.finish()
        return result(search.so_far())

    def _spread(
        self, search: Any, work: Callable[[Lot], bytes], report: Callable[[], None], size: int, most: int
    ) -> None:
        def lots() -> Iterator[Lot]:
            # A list's length is not known until its end, so pieces grow with what has been handed out.
            has_rules = cache(_has_rule_files)
            handed = 0
            while lot := search.next(cluster.piece_size(max(size, 4 * handed), most)):
                handed += lot[1]
                yield Lot(lot[0], lot[1], [_with_contents(Item(*item), has_rules) for item in lot[2]])

        def take(piece: bytes) -> None:
            search.add(piece)
            report()

        def give_up(lot: Lot) -> None:
            take(search.work(*lot, "its worker died each time that it was run"))

        with connected(self.client, self.time_limit) as cluster:
            if isinstance(search, _core.Batch):
                cluster.spread(work, lots(), take, parts=Lot.singly, give_up=give_up)
            else:
                cluster.spread(work, lots(), take)


@lru_cache(maxsize=1)  # a worker prepares a search once
def _worker_search(job: bytes, memory: int) -> _core.Search:
    return pickle.loads(job)([], _core.SearchOptions(1, memory, b"", math.inf, 0, 1, control()))


def _work(job: bytes, memory: int, lot: Lot) -> bytes:
    return _worker_search(job, memory_for_piece(memory)).work(*lot, "")


def items_of(items: Path | Iterable[Pattern | Path]) -> Items:
    if not isinstance(items, str | os.PathLike):
        return [_item_of(item, position) for position, item in enumerate(items)]
    os.stat(items)  # a missing one is a FileNotFoundError, as everywhere in Python
    return b"./-" if items == "-" else os.fsencode(items)


def _item_of(item: Pattern | Path, position: int) -> Item:
    if isinstance(item, Pattern):
        tree = io.BytesIO()
        # Only RLE can carry a rule's definition.
        item.with_rule(item.rule._portable()).save(tree, "rle" if item.rule.definition else "mc")
        return Item(b"%d" % position, b"", tree.getvalue())
    text = os.fsencode(item)
    if isinstance(item, os.PathLike):
        return Item(text, text, b"")
    if b"\n" not in text and (line := text.strip()) and not line.startswith(b"#"):
        with suppress(InputError):
            return Item(*_core.item_of_line(line))
    return Item(b"%d" % position, b"", text)


def _has_rule_files(folder: bytes) -> bool:
    with suppress(OSError):
        return any(name.lower().endswith((b".rule", b".table", b".tree")) for name in os.listdir(folder or b"."))
    return False


def _with_contents(item: Item, has_rules: Callable[[bytes], bool]) -> Item:
    is_packed = any(parent.is_file() for parent in pathlib.Path(os.fsdecode(item.file)).parents)
    if item.file and (b"\t" in item.name or is_packed or has_rules(os.path.dirname(item.file))):
        return item._replace(file=os.path.abspath(item.file))  # away from its folder it might run in another rule
    with suppress(OSError), open(item.file, "rb") as file:  # if it cannot be read, the worker's row says so
        return item._replace(text=file.read())
    return item
