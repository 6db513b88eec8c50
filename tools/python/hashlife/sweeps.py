"""A census of any patterns, or of all the collisions of some ships, here or on a cluster."""

from __future__ import annotations

import math
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, Literal, NamedTuple

from . import _core
from .batches import _has_rule_files, _Item, _items_of, _with_contents
from .cluster import Cluster, connected, memory_for_piece
from .errors import Error, InputError
from .findings import Findings
from .pattern import Pattern
from .rule import Rule
from .universe import Universe, memory_size, thread_count
from .values import Count, Path, control, count, seconds

#: A number, a `range`, or text such as "5..9", "5.." or "..9", of which both ends are included.
Between = int | range | str
_Ends = tuple[int, int]

_MOST = 2**63 - 1
_MOST_ITEMS_IN_PIECE = 20_000
_MOST_UNITS_IN_PIECE = 32


class _Plan(NamedTuple):
    gliders: int
    ships: list[Pattern]
    target: Pattern | None
    lanes: _Ends
    timings: _Ends | None


@dataclass(frozen=True)
class _Job:
    rule: Rule | None
    limits: tuple[int, int]
    sieve: tuple[list[str], bool, str, _Ends, _Ends]
    index: bool
    plan: _Plan | None = None

    def native(self) -> _core.SweepJob:
        rule = None if self.rule is None else self.rule._native
        most_lifespan, most_population = self.limits
        job = _core.SweepJob(rule, most_lifespan, most_population, *self.sieve, self.index)
        if self.plan is not None:
            gliders, ships, target, lanes, timings = self.plan
            home = Universe(threads=1)  # so that a long search takes no turn in the caller's
            struck = None if target is None else target.in_universe(home)._native
            job.set_collisions(gliders, [ship.in_universe(home)._native for ship in ships], struck, lanes, timings)
        return job


class _Lot(NamedTuple):
    first: int
    units: int
    items: list[_Item]

    def __str__(self) -> str:
        return f"units {self.first:,} to {self.first + self.units - 1:,}"


@dataclass(frozen=True)
class _Means:
    checkpoint: Path | None
    index: Path | None
    checkpoint_every: float
    part: tuple[int, int]
    client: Any
    threads: int | None
    memory: int | str | None
    time_limit: float | None


def take_census(
    items: Path | Iterable[Pattern | Path],
    *,
    rule: Rule | str | None = None,
    want: Pattern | str | Iterable[Pattern | str] = (),
    clean: bool = False,
    ships_out: Between = "0..",
    lifespan: Between = "0..",
    max_lifespan: Count = 100_000,
    max_population: Count = 100_000,
    checkpoint: Path | None = None,
    index: Path | None = None,
    checkpoint_every: float = 60,
    part: tuple[int, int] = (0, 1),
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Findings:
    """Settle many patterns, count what they leave, and keep those that pass the filters.

    items: a folder, a list file, or an iterable of patterns, paths and pattern texts.
    rule: replaces that of every item. Without it they must be in Life.
    want: apgcodes or RLE, all of which must be among the products. clean: and nothing else is.
    ships_out, lifespan: a number, a range, or text such as "5..9", "5.." or "..9".
    checkpoint: a file that holds the findings so far, and from which the same call resumes.
    index: the same, with all that `find_spark` needs.
    part: (k, n) does only share k of n, counting from 0.
    client, threads, memory: as for `search_soups`.

    If it is stopped, the exception's `findings` hold what was finished.
    """
    sieve = _wanted(want), bool(clean), "any", _ends(ships_out, "ships_out"), _ends(lifespan, "lifespan")
    job = _Job(None if rule is None else Rule(rule), _limits(max_lifespan, max_population), sieve, index is not None)
    means = _Means(checkpoint, index, checkpoint_every, part, client, threads, memory, time_limit)
    return _sweep(job, _items_of(items), means)


def collide(
    gliders: Count = 0,
    *,
    ships: Iterable[Pattern | str] = (),
    target: Pattern | str | None = None,
    lanes: Between = "0..",
    timings: Between | None = None,
    rule: Rule | str | None = None,
    want: Pattern | str | Iterable[Pattern | str] = (),
    clean: bool = False,
    target_fate: Literal["any", "stays", "moves", "gone"] = "any",
    ships_out: Between = "0..",
    lifespan: Between = "0..",
    max_lifespan: Count = 100_000,
    max_population: Count = 100_000,
    checkpoint: Path | None = None,
    index: Path | None = None,
    checkpoint_every: float = 60,
    part: tuple[int, int] = (0, 1),
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Findings:
    """Every distinct collision of so many gliders, any other ships and a target. With no filter all are kept.

    lanes: how far from the middle of what it hits a ship may be; 0 is dead centre.
    timings: the generations from one piece's first contact to the next's, after the first two. By default they go on
        until what came before has settled.
    target_fate: whether the target must be in its place at the end, elsewhere, or gone.

    The rest are as for `take_census`.
    """
    plan = _Plan(
        count(gliders, "gliders", 0, 6),
        [_pattern(ship) for ship in ([ships] if isinstance(ships, str | Pattern) else ships)],
        None if target is None else _pattern(target),
        _ends(lanes, "lanes"),
        None if timings is None else _ends(timings, "timings"),
    )
    sieve = _wanted(want), bool(clean), target_fate, _ends(ships_out, "ships_out"), _ends(lifespan, "lifespan")
    limits = _limits(max_lifespan, max_population)
    job = _Job(None if rule is None else Rule(rule), limits, sieve, index is not None, plan)
    return _sweep(job, [], _Means(checkpoint, index, checkpoint_every, part, client, threads, memory, time_limit))


def _pattern(given: Pattern | str) -> Pattern:
    return given if isinstance(given, Pattern) else Pattern(given)


def _wanted(want: Pattern | str | Iterable[Pattern | str]) -> list[str]:
    products: Iterable[Pattern | str] = [want] if isinstance(want, str | Pattern) else want
    return [product.to_string() if isinstance(product, Pattern) else product for product in products]


def _limits(max_lifespan: Count, max_population: Count) -> tuple[int, int]:
    return count(max_lifespan, "max_lifespan", 0, _MOST), count(max_population, "max_population", 0, _MOST)


def _ends(given: Between, name: str) -> _Ends:
    if isinstance(given, range) and (given.step != 1 or not given):
        raise InputError(f"{name}: a range must hold something, and go in steps of 1")
    try:
        return _core.parse_range(f"{given[0]}..{given[-1]}" if isinstance(given, range) else str(given))
    except InputError as cause:
        raise InputError(f"{name}: {cause}") from None


def _sweep(job: _Job, items: bytes | list[_Item], means: _Means) -> Findings:
    if means.checkpoint is not None and means.index is not None:
        raise InputError("an index is a checkpoint too, so give only one of them")
    file = means.index or means.checkpoint
    part = count(means.part[0], "the part", 0, _MOST), count(means.part[1], "the number of parts", 1, _MOST)
    memory = memory_size(means.memory)
    watch = control(means.time_limit)
    sweep = _core.Sweep(
        job.native(),
        items,
        b"" if file is None else os.fsencode(os.path.abspath(file)),
        seconds(means.checkpoint_every, "checkpoint_every"),
        part,
        thread_count(means.threads),
        memory if means.client is None else 0,
        watch,
    )
    try:
        if means.client is None:
            sweep.run(watch)
        else:
            with connected(means.client, means.time_limit) as cluster:
                work: Callable[[_Lot], Findings] = partial(_sweep_lot, pickle.dumps(job), memory)
                cluster.spread(work, _lots(sweep, job, cluster), partial(_add_piece, sweep))
    except BaseException as stop:
        so_far = Findings._of(sweep.finish())
        if isinstance(stop, Error | KeyboardInterrupt):
            vars(stop)["findings"] = so_far
        raise
    return Findings._of(sweep.finish())


def _add_piece(sweep: _core.Sweep, piece: Findings) -> None:
    sweep.add(piece._native)


def _lots(sweep: _core.Sweep, job: _Job, cluster: Cluster) -> Iterator[_Lot]:
    # A list's length is not known until its end, so pieces grow with what has been handed out.
    most = _MOST_UNITS_IN_PIECE if job.plan else _MOST_ITEMS_IN_PIECE
    has_rules = cache(_has_rule_files)
    handed = 0
    while lot := sweep.next(cluster.piece_size(4 * handed, most)):
        first, units, items = lot
        handed += units
        yield _Lot(first, units, [_with_contents(_Item(*item), has_rules) for item in items])


@lru_cache(maxsize=1)  # a worker lists the stems of a search once
def _worker_sweep(job: bytes, memory: int) -> _core.Sweep:
    return _core.Sweep(pickle.loads(job).native(), [], b"", math.inf, (0, 1), 1, memory, control())


def _sweep_lot(job: bytes, memory: int, lot: _Lot) -> Findings:
    items = [item._replace(file=b"") if item.text else item for item in lot.items]
    return Findings._of(_worker_sweep(job, memory_for_piece(memory)).work(lot.first, lot.units, items))
