"""Questions about how a pattern evolves: its period, its end, its growth, and whether the engine has it right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core, results
from .cells import Cells, P
from .errors import InputError
from .pieces import Course, Piece
from .results import Coverage as Coverage, Mismatch as Mismatch, Period as Period, Sample as Sample
from .rule import Rule
from .values import Count, Rect, Window, control, count, rect, seconds

if TYPE_CHECKING:
    from numpy.typing import NDArray


def period(
    self: P, *, limit: Count = 10**7, expect: Count | None = None, time_limit: float | None = None
) -> Period | None:
    """The least period, or None if there is none up to `limit` that sets in within as many generations.

    A gun or a puffer has none: see `identify`.

    With `expect` nothing is searched: the answer is None unless that is the least period of the pattern as it stands.
    """
    claim = None if expect is None else count(expect, "expect", 1)
    return self._call(_core.period, count(limit, "limit"), claim, control(time_limit))


class Settled(results.Settled):
    """How a pattern ends."""

    @cached_property
    def objects(self) -> list[Piece]:
        """Each object of the census, with its place in the ash."""
        return self.ash._call(_core.split_ash, self.lifespan)

    @property
    def ships(self) -> list[Course]:
        """The course of each spaceship, by direction, lane and timing."""
        return sorted((piece.course for piece in self.objects if piece.course), key=lambda course: course[1:4])


def settle(self: P, *, limit: Count = 10**6, time_limit: float | None = None) -> Settled | None:
    """The lifespan and final census, or None if the pattern has not settled within `limit` generations.

    A gun or a puffer never does: see `identify`.
    """
    return self._call(_core.settle, count(limit, "limit"), control(time_limit))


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
    taken, exponent, svg = self._call(
        _core.series, steps, stride, bool(log), None if window is None else rect(window), control(time_limit)
    )
    samples = tuple(Sample(time, size, Rect(*box) if box else None) for time, size, box in taken)
    return Series(samples, exponent, svg)


class Verdict(results.Verdict):
    """The result of `Pattern.verify`; true if nothing disagreed."""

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
    limit = None if time_limit is None else seconds(time_limit, "time_limit")
    return self._call(_core.verify, steps, result, bool(spot), points, count(seed, "seed"), limit)


def common_name(apgcode: str, rule: Rule | str = "B3/S23") -> str | None:
    """The common name of an object, such as "glider" for "xq4_153"; None if it has none here.

    rule: that in which it has this apgcode. It has a name only if it behaves there as it does in Life.
    """
    return _core.name_in_rule(apgcode, Rule(rule)._native) or None
