"""Questions about how a pattern evolves: its period, its end, its growth, and whether the engine has it right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from . import _core
from .cells import Cells, P
from .errors import InputError
from .pieces import Piece, piece_of
from .values import Count, Point, Rect, Window, control, count, filled_from, rect

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Period(Generic[P]):
    """A pattern's least period. Only a small object has the fields from `apgcode` on."""

    period: int
    displacement: Point
    kind: str  #: "still life", "oscillator", "spaceship" or "empty"
    speed: str | None  #: "c/4 diagonal"; None if it stays in place
    first: P  #: the pattern at the first generation from which it is periodic
    apgcode: str | None = None
    name: str | None = None
    symmetry: str | None = None
    mod: int | None = None
    heat: float | None = None
    volatility: float | None = None  #: this and the rest only if it stays in place
    strict_volatility: float | None = None
    rotor: int | None = None
    stator: int | None = None

    @property
    def dx(self) -> int:
        """How far it moves rightwards in a period."""
        return self.displacement.x

    @property
    def dy(self) -> int:
        """How far it moves downwards in a period."""
        return self.displacement.y


def period(
    self: P, *, limit: Count = 10**7, expect: Count | None = None, time_limit: float | None = None
) -> Period[P] | None:
    """The least period, or None if there is none up to `limit` that sets in within as many generations.

    A gun or a puffer has none: see `identify`.

    With `expect` nothing is searched: the answer is None unless the pattern as it stands comes back after that many
    generations. It may then have a shorter period, so to prove a claim use `has_period`.
    """
    watch = control(time_limit)
    if expect is None:
        found = self._call(_core.find_period, count(limit, "limit"), watch)
    else:
        found = self._call(_core.check_period, count(expect, "expect", 1), watch)
    if found is None:
        return None
    with self.universe._turn:
        facts = _core.describe_object(found, watch)
        motion = found.period, Point(*found.displacement), found.kind(), found.speed() or None, self._like(found.first)
    if facts is None:
        return Period(*motion)
    described = facts.apgcode or None, facts.name or None, facts.symmetry, facts.mod, facts.heat
    if (cells := facts.rotor) is None:
        return Period(*motion, *described)
    return Period(*motion, *described, cells.volatility, cells.strict_volatility, cells.rotor, cells.stator)


def has_period(self: Cells, claim: Count, *, time_limit: float | None = None) -> bool:
    """True only if `claim` is the least period of the pattern as it stands, as `period --expect` proves it."""
    generations = count(claim, "the period", 1)
    found = self._call(_core.check_period, generations, control(time_limit))
    return found is not None and found.period == generations


def counter_of(census: list[_core.CensusEntry]) -> Counter[str]:
    return Counter({entry.apgcode: entry.count for entry in census})


@dataclass(frozen=True)
class Settled(Generic[P]):
    """How a pattern ends."""

    lifespan: int  #: generations until it is only still lifes, oscillators and spaceships that never interact
    ash: P  #: the pattern then
    census: Counter[str]  #: its objects by apgcode, the commonest first; see `common_name`

    @property
    def population(self) -> int:
        """The population of the ash."""
        return self.ash.population

    @property
    def generation(self) -> int:
        """The generation of the ash: that of the pattern, plus the lifespan."""
        return self.ash.generation

    @cached_property
    def objects(self) -> list[Piece[P]]:
        """Each object of the census, with its place in the ash."""
        return [piece_of(self.ash, found) for found in self.ash._call(_core.split_ash, self.lifespan, control())]


def settle(self: P, *, limit: Count = 10**6, time_limit: float | None = None) -> Settled[P] | None:
    """The lifespan and final census, or None if the pattern has not settled within `limit` generations.

    A gun or a puffer never does: see `identify`.
    """
    found = self._call(_core.settle, count(limit, "limit"), control(time_limit))
    return None if found is None else Settled(found.lifespan, self._like(found.ash), counter_of(found.census))


class Sample(NamedTuple):
    """A pattern's size at one generation."""

    generation: int
    population: int
    bounds: Rect | None


@dataclass(frozen=True)
class Series:
    """Samples in order of time. It can be iterated and indexed, and a notebook shows it as a plot."""

    samples: tuple[Sample, ...] = field(repr=False)
    exponent: float | None  #: the slope of log population against log time, over the last factor of ten
    svg: str = field(repr=False)  #: the plot

    def __iter__(self) -> Iterator[Sample]:
        return iter(self.samples)

    def __len__(self) -> int:
        return len(self.samples)

    def __getitem__(self, index: int) -> Sample:
        return self.samples[index]

    def _repr_svg_(self) -> str:
        return self.svg

    @property
    def generations(self) -> list[int]:
        """The generation of each sample."""
        return [sample.generation for sample in self.samples]

    @property
    def populations(self) -> list[int]:
        """The population of each sample."""
        return [sample.population for sample in self.samples]

    def columns(self) -> dict[str, list[int | None]]:
        """The columns of the command's CSV, as `pandas.DataFrame` takes them. An empty pattern has None for bounds."""
        rows = [(time, size, *(box or (None,) * 4)) for time, size, box in self.samples]
        return {name: [row[i] for row in rows] for i, name in enumerate(("generation", "population", *Rect._fields))}

    def to_numpy(self) -> NDArray[Any]:
        """The same as an array of records: `array["population"]`. An empty pattern has 0 for bounds.

        A column holds 64-bit integers, or Python's own if it has one that is too large.
        """
        import numpy

        columns = {name: [value or 0 for value in column] for name, column in self.columns().items()}
        kinds = [
            (name, "i8" if all(abs(value) < 2**63 for value in column) else "O") for name, column in columns.items()
        ]
        return numpy.array(list(zip(*columns.values(), strict=True)), kinds)


def series(
    self: Cells,
    generations: Count,
    *,
    every: Count = 1,
    log: bool = False,
    window: Window | None = None,
    time_limit: float | None = None,
) -> Series:
    """Population and bounds from now to `generations` later: `every` so often, or with `log` ten times a decade.

    Both ends are among the samples, of which there may be 10 million. With a `window`, only its cells count.
    """
    steps, stride = count(generations, "generations"), count(every, "every", 1)
    if log and stride != 1:
        raise InputError("give every or log, not both")
    if not log and steps // stride > 10**7:
        raise InputError("that is over 10 million samples: give a larger `every`, or `log=True`")
    taken = self._call(
        _core.series, steps, stride, bool(log), None if window is None else rect(window), control(time_limit)
    )
    samples = tuple(Sample(time, size, Rect(*box) if box else None) for time, size, box in taken.samples)
    return filled_from(taken, Series, samples=samples)


class Mismatch(NamedTuple):
    """A cell on which the plain stepper disagrees."""

    generation: int
    cell: Point
    plain_state: int
    other_state: int


class Coverage(NamedTuple):
    """What a spot check covered."""

    samples: int
    windows: int
    live_cells: int
    window_side: int
    generations_each: int


@dataclass(frozen=True)
class Verdict:
    """The result of `Pattern.verify`; true if nothing disagreed."""

    mismatch: Mismatch | None
    coverage: Coverage | None  #: None if every cell was compared

    def __bool__(self) -> bool:
        return self.mismatch is None


def verify(
    self: Cells,
    generations: Count,
    *,
    against: Cells | None = None,
    spot: bool = False,
    samples: int = 16,
    seed: int = 1,
    time_limit: float | None = None,
) -> Verdict:
    """Check a jump, or another program's result given as `against`, with the plain stepper.

    With `spot`, busy windows at `samples` points in time are checked instead of every cell, so the jump may be of
    any length. Without it or a time limit, a jump that would take the plain stepper hours is refused.
    """
    steps = count(generations, "generations")
    result = None if against is None else self._beside(against)
    points = count(samples, "samples", 2, 1_000_000)
    verdict = self._call(
        _core.verify, steps, result, bool(spot), points, count(seed, "seed"), time_limit is None, control(time_limit)
    )
    wrong, covered = verdict.mismatch, verdict.coverage
    return Verdict(
        None if wrong is None else filled_from(wrong, Mismatch, cell=Point(*wrong.cell)),
        None if covered is None else filled_from(covered, Coverage),
    )


def common_name(apgcode: str) -> str | None:
    """The common name of an object of Life, such as "glider" for "xq4_153"; None if it has none here."""
    return _core.common_name(apgcode) or None
