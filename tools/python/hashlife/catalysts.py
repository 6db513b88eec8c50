"""The ways to place catalysts round a reaction, here or on a cluster."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import _core, results
from .findings import laid_out, sheet_of_first
from .pattern import Pattern
from .pictures import Picture
from .results import Absence as Absence, PlacedCatalyst as PlacedCatalyst, Sighting as Sighting
from .searching import Items, Means
from .sweeps import Between, _between, _pattern
from .universe import Universe
from .values import Count, Path, Window, count, point, rect

_MOST_UNITS_IN_PIECE = 1024
_MOST_NUMBER = 2**32 - 1


@dataclass(frozen=True)
class Catalyst:
    """A built-in catalyst's name or any still life, with limits of its own."""

    shape: Pattern | str
    recovery: Count | None = None  #: its longest absence
    most: Count | None = None  #: copies of it in one result


class Catalysis(results.Catalysis):
    """One way to place catalysts so that all recover."""

    @property
    def pattern(self) -> Pattern:
        """The reaction, where it was, with its catalysts."""
        return Pattern(self.rle, rule=self.rule).shift(self.x, self.y)


class Catalyses(results.Catalyses):
    """What `catalyse` has found. `a + b` merges two parts of a search; `sum` merges many."""

    _kind = _core.Catalyses

    def to_pattern(self) -> Pattern:
        """The results in rows, well apart, as one pattern that can be pasted."""
        return laid_out(self._native)

    def contact_sheet(self, most: Count = 100, **style: Any) -> Picture:
        """The first results side by side, each above its products. `style` is as for `hashlife.contact_sheet`."""
        return sheet_of_first(self._native, self.rule, most, style)

    def __repr__(self) -> str:
        return f"<Catalyses: {self.found:,} found, {'complete' if self.complete else 'not complete'}, rule {self.rule}>"


def catalyse(
    reaction: Pattern | str,
    catalysts: Catalyst | Pattern | str | Iterable[Catalyst | Pattern | str] = (),
    *,
    window: Between,
    most: Count = 1,
    length: Count | None = None,
    by: Count | None = None,
    recovery: Count | None = None,
    rest: Count = 10,
    transparent: Between = "0..",
    area: Window | None = None,
    want: Pattern | str | None = None,
    want_at: tuple[int, int] | None = None,
    want_when: Between | None = None,
    makes: Pattern | str | Iterable[Pattern | str] = (),
    ships_out: Between = "0..",
    clean: bool = False,
    quick: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
    part: tuple[int, int] = (0, 1),
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Catalyses:
    """Every way to put up to `most` catalysts round a reaction so that it disturbs each, and all recover.

    catalysts: names such as "eater1", or still lifes. By default, all the built-in ones.
    window: when the first contact comes, such as "1..40"; and without a `length`, that of every catalyst.
    length, by: all are back so long after the first contact, or by that generation.
    recovery: the longest that one may be absent. rest: for how long all are then present together.
    transparent: at most so many are, or a range. area: (x, y, width, height), which holds them all.
    want: must appear; as drawn with its corner at `want_at`, and at a generation in `want_when`, if those are given.
    makes, ships_out, clean: are asked of the products, like `want`, `ships_out` and `clean` in `take_census`.
    quick: take shortcuts that can lose solutions. A deep search needs them.
    checkpoint, part, client, threads, memory: as for `take_census`.

    If it is stopped, the exception's `catalyses` hold what was finished.
    """
    given = [catalysts] if isinstance(catalysts, Catalyst | Pattern | str) else catalysts
    products = [makes] if isinstance(makes, Pattern | str) else makes
    job = partial(
        _search,
        _pattern(reaction),
        [_checked(one if isinstance(one, Catalyst) else Catalyst(one)) for one in given],
        (_number(most, "most"), window, _number(length, "length"), _number(by, "by")),
        (_number(recovery, "recovery"), _number(rest, "rest"), transparent, None if area is None else rect(area)),
        (None if want is None else _pattern(want), None if want_at is None else point(want_at), want_when),
        ([one.to_string() if isinstance(one, Pattern) else one for one in products], bool(clean), ships_out),
        bool(quick),
    )
    means = Means(client, threads, memory, time_limit, checkpoint, checkpoint_every, part)
    return means.run(job, [], "catalyses", Catalyses._of, most_in_piece=_MOST_UNITS_IN_PIECE)


def _number(given: Count | None, name: str) -> int | None:
    return None if given is None else count(given, name, 1, _MOST_NUMBER)


def _checked(catalyst: Catalyst) -> Catalyst:
    shape = catalyst.shape
    is_name = isinstance(shape, str) and shape.replace("-", "").replace(" ", "").isalnum()
    return Catalyst(
        shape if is_name else _pattern(shape), _number(catalyst.recovery, "recovery"), _number(catalyst.most, "most")
    )


def _search(
    reaction: Pattern,
    catalysts: list[Catalyst],
    extent: Any,
    limits: Any,
    wanted: Any,
    products: Any,
    quick: bool,
    _items: Items,
    options: Any,
) -> _core.Search:
    home = Universe(threads=1)  # so that a long search takes no turn in the caller's

    def native(thing: Pattern | str | None) -> Any:
        return thing.in_universe(home)._native if isinstance(thing, Pattern) else thing

    most, window, length, by = extent
    recovery, rest, transparent, area = limits
    want, want_at, want_when = wanted
    makes, clean, ships_out = products
    several = _between(transparent, "transparent")
    job = _core.CatalystJob(
        native(reaction),
        [_core.Catalyst(native(one.shape), one.recovery, one.most) for one in catalysts],
        most,
        _between(window, "window"),
        length,
        by,
        recovery,
        rest,
        several if isinstance(transparent, range) else _core.CatalystJob.up_to(str(transparent)),
        area,
        native(want),
        want_at,
        None if want_when is None else _between(want_when, "want_when"),
        _core.Sieve(makes, clean, _between(ships_out, "ships_out")),
        quick,
    )
    return _core.catalyse(job, options)
