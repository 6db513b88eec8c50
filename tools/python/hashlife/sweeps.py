"""A census of any patterns, or of all the collisions of some ships, here or on a cluster."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

from . import _core
from .errors import InputError
from .findings import Findings
from .pattern import Pattern
from .rule import Rule
from .searching import MOST, Items, Means, items_of
from .universe import Universe
from .values import Count, Path, count

#: A number, a `range`, or text such as "5..9", "5.." or "..9", of which both ends are included.
Between = int | range | str

_MOST_ITEMS_IN_PIECE = 20_000
_MOST_UNITS_IN_PIECE = 32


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

    items: a folder, a zip archive, a list file, or an iterable of patterns, paths and pattern texts.
    rule: replaces that of every item. Without it they must be in Life.
    want: apgcodes or RLE, all of which must be among the products. clean: and nothing else is.
    ships_out, lifespan: a number, a range, or text such as "5..9", "5.." or "..9".
    checkpoint: a file that holds the findings so far, and from which the same call resumes.
    index: the same, with all that `find_spark` needs.
    part: (k, n) does only share k of n, counting from 0.
    client, threads, memory: as for `search_soups`.

    If it is stopped, the exception's `findings` hold what was finished.
    """
    job = partial(
        _sweep,
        None if rule is None else Rule(rule),
        _terms(max_lifespan, max_population, want, clean, "any"),
        (ships_out, lifespan),
        index is not None,
        None,
    )
    means = Means(client, threads, memory, time_limit, _file(checkpoint, index), checkpoint_every, part)
    return means.run(job, items_of(items), "findings", Findings._of, most_in_piece=_MOST_ITEMS_IN_PIECE)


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
        until what came before has settled. The result's `cut_short` and `open_ended` say what that leaves out.
    target_fate: whether the target must be in its place at the end, elsewhere, or gone.

    The rest are as for `take_census`.
    """
    plan = (
        count(gliders, "gliders", 0, 6),
        [_pattern(ship) for ship in ([ships] if isinstance(ships, str | Pattern) else ships)],
        None if target is None else _pattern(target),
        lanes,
        timings,
    )
    terms = _terms(max_lifespan, max_population, want, clean, target_fate)
    job = partial(_sweep, None if rule is None else Rule(rule), terms, (ships_out, lifespan), index is not None, plan)
    means = Means(client, threads, memory, time_limit, _file(checkpoint, index), checkpoint_every, part)
    return means.run(job, [], "findings", Findings._of, most_in_piece=_MOST_UNITS_IN_PIECE)


def _pattern(given: Pattern | str) -> Pattern:
    return given if isinstance(given, Pattern) else Pattern(given)


def _terms(lifespan: Count, population: Count, want: Any, clean: bool, fate: str) -> tuple[Any, ...]:
    products = [want] if isinstance(want, str | Pattern) else want
    texts = [product.to_string() if isinstance(product, Pattern) else product for product in products]
    return (
        count(lifespan, "max_lifespan", 0, MOST),
        count(population, "max_population", 0, MOST),
        texts,
        bool(clean),
        fate,
    )


def _file(checkpoint: Path | None, index: Path | None) -> Path | None:
    if checkpoint is not None and index is not None:
        raise InputError("an index is a checkpoint too, so give only one of them")
    return index or checkpoint


def _between(given: Between, name: str) -> _core.Between:
    if isinstance(given, range) and (given.step != 1 or not given):
        raise InputError(f"{name}: a range must hold something, and go in steps of 1")
    try:
        return _core.Between(f"{given[0]}..{given[-1]}" if isinstance(given, range) else str(given))
    except InputError as cause:
        raise InputError(f"{name}: {cause}") from None


def _sweep(rule: Any, terms: Any, ranges: Any, index: bool, plan: Any, items: Items, options: Any) -> _core.Search:
    if plan is not None:
        gliders, ships, target, lanes, timings = plan
        home = Universe(threads=1)  # so that a long search takes no turn in the caller's
        plan = _core.CollisionPlan(
            gliders,
            [ship.in_universe(home)._native for ship in ships],
            None if target is None else target.in_universe(home)._native,
            _between(lanes, "lanes"),
            None if timings is None else _between(timings, "timings"),
        )
    between = _between(ranges[0], "ships_out"), _between(ranges[1], "lifespan")
    return _core.sweep(_core.SweepJob(rule and rule._native, *terms, *between, index, plan), items, options)
