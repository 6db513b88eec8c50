"""Recipes of gliders: reading, building and firing them, and the search for slow salvos."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

from . import _core, results
from .errors import InputError
from .findings import laid_out, sent_out
from .pattern import Pattern
from .pictures import Picture, contact_sheet
from .results import Course, Lane as Lane, Recipe as Recipe
from .rule import Rule
from .searching import Items, Means
from .sweeps import _pattern
from .universe import Universe
from .values import Count, Path, control, count, integer

_BLOCK = "2o$2o!"
_MOST_UNITS_IN_PIECE = 32


class Salvo(results.Salvo):
    """A recipe with its target, and what came of running it."""

    @property
    def pattern(self) -> Pattern:
        """The target and the ships, in its rule."""
        return Pattern(self.rle, rule=self.rule)

    @property
    def ships(self) -> list[Course]:
        """The courses of the ships that it sends out."""
        return sent_out(self.pattern, self.lifespan)


class Salvos(results.Salvos):
    """The cheapest slow salvo for each outcome. `a + b` merges two parts of a search; `sum` merges many."""

    _kind = _core.Salvos

    def to_pattern(self) -> Pattern:
        """The results in rows, well apart, as one pattern that can be pasted."""
        return laid_out(self._native)

    def contact_sheet(self, most: Count = 100, **style: Any) -> Picture:
        """The first results side by side, each above its recipe. `style` is as for `hashlife.contact_sheet`."""
        first = self.results[: count(most, "most", 1, 10**6)]
        return contact_sheet([salvo.pattern for salvo in first], [salvo._caption for salvo in first], **style)

    def __repr__(self) -> str:
        return f"<Salvos: {self.found:,} found, rule {self.rule}>"


def read_recipe(
    pattern: Pattern, lane: str = "", *, ship: Pattern | str | None = None, time_limit: float | None = None
) -> Recipe:
    """The gliders of one lane, such as "NW31", as a single-channel recipe; of a direction, "NW", as a slow salvo.

    With no `lane` it takes the one that there is. If there are several, `text` is None and `lanes` lists them.
    """
    native = None if ship is None else pattern._beside(_pattern(ship))
    return pattern._call(_core.read_recipe, lane, native, control(time_limit))


def build_recipe(
    recipe: str | Iterable[int | str],
    lane: str = "",
    *,
    spacing: Count = 512,
    ship: Pattern | str | None = None,
    rule: Rule | str | None = None,
    time_limit: float | None = None,
) -> Pattern:
    """The gliders of a recipe, alone.

    lane: that of a single channel, perhaps with the first glider's timing: "NW0T0" unless given. For a slow salvo,
        whose gliders come `spacing` generations apart, it is a direction.
    """
    like, fired = _pieces("!", ship, rule)
    native = None if fired is None else like._beside(fired)
    gap = count(spacing, "spacing", 1)
    return like._derive(_core.build_recipe, _text(recipe), lane, native, gap, control(time_limit))


def run_salvo(
    recipe: str | Iterable[int | str],
    target: Pattern | str = _BLOCK,
    *,
    channel: int | str = -3,
    ship: Pattern | str | None = None,
    rule: Rule | str | None = None,
    max_lifespan: Count = 100_000,
    time_limit: float | None = None,
) -> Salvo:
    """Build a slow salvo, "E5 O-7", or a single-channel recipe, "109,91,(90)", and run it against a target.

    channel: the lane of a single-channel recipe, perhaps with its first glider's parity: "O-3".
    """
    hit, fired = _pieces(target, ship, rule)
    native = None if fired is None else hit._beside(fired)
    most = count(max_lifespan, "max_lifespan", 1, 10**7)
    return hit._call(_core.run_salvo, _text(recipe), native, str(channel), most, control(time_limit))


def search_salvos(
    target: Pattern | str = _BLOCK,
    *,
    most: Count = 4,
    move: tuple[int, int] | None = None,
    want: Pattern | str | Iterable[Pattern | str] = (),
    clean: bool = False,
    keep_all: bool = False,
    colour: Literal[0, 1] | None = None,
    parity: Literal["E", "O"] | None = None,
    period: Literal[1, 2] = 2,
    ship: Pattern | str | None = None,
    rule: Rule | str | None = None,
    max_lifespan: Count = 512,
    max_population: Count = 52,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
    part: tuple[int, int] = (0, 1),
    client: Any = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Salvos:
    """The cheapest slow salvos, of up to `most` gliders, that `move` the target or make what you `want`.

    With neither, the cheapest for every move. clean: they leave nothing else. keep_all: also give the outcomes that
    cost more than the cheapest.
    colour, parity: every lane is this modulo 2; every glider has this parity.
    period, max_population: the most that a target between gliders may have. max_lifespan: of one reaction.

    The rest are as for `take_census`. If it is stopped, the exception's `salvos` hold what was finished.
    """
    if parity not in (None, "E", "O"):
        raise InputError(f"a parity is 'E' or 'O', not {parity!r}")
    products = [want] if isinstance(want, str | Pattern) else want
    terms = (
        count(most, "most", 1, 32),
        None if move is None else (integer(move[0], "x"), integer(move[1], "y")),
        [product.to_string() if isinstance(product, Pattern) else product for product in products],
        bool(clean),
        bool(keep_all),
        None if colour is None else count(colour, "colour", 0, 1),
        None if parity is None else parity == "O",
        count(period, "period", 1, 2),
        count(max_population, "max_population", 1, 100_000),
        count(max_lifespan, "max_lifespan", 1, 10**7),
    )
    job = partial(_search, *_pieces(target, ship, rule), terms)
    means = Means(client, threads, memory, time_limit, checkpoint, checkpoint_every, part)
    return means.run(job, [], "salvos", Salvos._of, most_in_piece=_MOST_UNITS_IN_PIECE)


def _pieces(
    target: Pattern | str, ship: Pattern | str | None, rule: Rule | str | None
) -> tuple[Pattern, Pattern | None]:
    hit, fired = _pattern(target), None if ship is None else _pattern(ship)
    if rule is None and fired is not None and hit.rule == Rule("Life"):
        rule = fired.rule  # an apgcode cannot name its rule
    return hit if rule is None else hit.with_rule(rule), fired


def _text(recipe: str | Iterable[int | str]) -> str:
    return recipe if isinstance(recipe, str) else " ".join(map(str, recipe))


def _search(target: Pattern, ship: Pattern | None, terms: Any, _items: Items, options: Any) -> _core.Search:
    home = Universe(threads=1)  # so that a long search takes no turn in the caller's
    native = None if ship is None else ship.in_universe(home)._native
    return _core.salvo_search(_core.SalvoJob(target.in_universe(home)._native, native, *terms), options)
