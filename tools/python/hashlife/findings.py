"""The result of `take_census` or `collide`, and the look-up of sparks in one that was saved as an index."""

from __future__ import annotations

import os
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _core, files
from .analyses import counter_of
from .handle import chosen
from .pattern import Pattern
from .pictures import Picture, contact_sheet
from .rule import Rule
from .values import Count, Path, Point, control, count


@dataclass(frozen=True)
class Finding:
    """One pattern, and what became of it."""

    name: str  #: a list's name for it, or else its RLE
    rle: str  #: on one line, with no header
    lifespan: int | None  #: None if it does not settle
    census: Counter[str]
    products: str  #: the census in words
    move: Point | None  #: of the target, if it is there at the end
    rule: Rule = field(repr=False)

    @property
    def pattern(self) -> Pattern:
        """Its cells, in its rule."""
        return Pattern(self.rle, rule=self.rule)


def _finding(native: _core.Finding, rule: Rule) -> Finding:
    move = None if native.move is None else Point(*native.move)
    census = counter_of(native.census(rule._native))
    return Finding(native.name(), native.rle, native.lifespan, census, native.products(rule._native), move, rule)


class Findings:
    """A census of many patterns, with those that were kept: an immutable value.

    It does not depend on how the work was shared. `a + b` merges two parts of one search; `sum` merges many.
    """

    __slots__ = ("_native",)
    _native: _core.Findings

    def __init__(self, text: str | bytes) -> None:
        """Read the text of saved findings."""
        self._native = _core.Findings.from_text(os.fsencode(text))

    @classmethod
    def _of(cls, native: _core.Findings) -> Findings:
        findings = object.__new__(cls)
        findings._native = native
        return findings

    @classmethod
    def load(cls, path: Path) -> Findings:
        """Read a checkpoint or an index, from Python or from the command."""
        os.stat(path)  # a missing file is a FileNotFoundError, as everywhere in Python
        return cls._of(_core.Findings.load(os.fsencode(path)))

    def save(self, path: Path) -> None:
        """Write them in the command's format, whole or not at all."""
        self._native.save(os.fsencode(path))

    @property
    def rule(self) -> Rule:
        """The rule that the patterns ran in."""
        return Rule._of(self._native.rule)

    @property
    def count(self) -> int:
        """How many patterns were tried, whether or not they were kept."""
        return self._native.patterns

    @property
    def complete(self) -> bool:
        """False for one part of a search, or one that was stopped."""
        return self._native.is_complete()

    @property
    def objects(self) -> Counter[str]:
        """The count of each object by apgcode, over all that were tried, the commonest first."""
        return counter_of(self._native.census())

    @property
    def samples(self) -> dict[str, list[str]]:
        """For each apgcode, the names of the first few patterns that gave it."""
        return {apgcode: self._native.samples(apgcode) for apgcode in self.objects}

    @property
    def results(self) -> list[Finding]:
        """Those that were kept: of a list in its order, and of collisions the simplest first."""
        rule = self.rule
        return [_finding(found, rule) for found in self._native.results(self._native.kept())]

    @property
    def longest_lived(self) -> list[Finding]:
        """The ten that took longest to settle."""
        return [_finding(found, self.rule) for found in self._native.longest_lived]

    @property
    def unsettled(self) -> list[str]:
        """The names of the first 10,000 that passed a limit."""
        return self._native.unsettled()[1]

    @property
    def errors(self) -> list[str]:
        """The first 10,000 items that could not be run, each with the cause."""
        return self._native.errors()[1]

    def to_pattern(self) -> Pattern:
        """The results in rows, well apart, as one pattern that can be pasted."""
        home = chosen(None)
        with home._turn:
            return Pattern._of(self._native.laid_out(home._native), home)

    def contact_sheet(self, most: Count = 100, **style: Any) -> Picture:
        """The first results side by side, each above its products. `style` is as for `hashlife.contact_sheet`."""
        rule = self.rule
        first = self._native.results(count(most, "most", 1, 10**6))
        patterns = [Pattern(found.rle, rule=rule) for found in first]
        return contact_sheet(patterns, [found.caption(rule._native) for found in first], **style)

    def __add__(self, other: Findings) -> Findings:
        if not isinstance(other, Findings):
            return NotImplemented
        return Findings._of(self._native.merged(other._native))

    def __radd__(self, start: int) -> Findings:
        if start != 0:  # with which `sum` starts
            return NotImplemented
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Findings):
            return NotImplemented
        return self._native.to_text() == other._native.to_text()

    def __hash__(self) -> int:
        return hash(self._native.to_text())

    def __reduce__(self) -> tuple[Any, ...]:
        return Findings, (self._native.to_text(),)

    def __repr__(self) -> str:
        return f"<Findings: {self._native.kept():,} kept of {self.count:,}, rule {self.rule}>"


class SparkSource(NamedTuple):
    """A collision that passes through a spark."""

    finding: Finding  #: turned so that it makes the spark as that was given
    corner: Point
    generation: int

    @property
    def pattern(self) -> Pattern:
        """The collision, placed so that after `generation` generations it is the spark."""
        return self.finding.pattern.shift(*self.corner)


def find_spark(spark: Pattern | str, index: Path, *, time_limit: float | None = None) -> list[SparkSource]:
    """The patterns that pass through `spark`, in any orientation, the soonest first.

    index: the file that `collide` or `take_census` saved with `index=`.
    """
    os.stat(index)
    cells = spark if isinstance(spark, Pattern) else Pattern(spark)
    found = cells._call(_core.find_spark, os.fsencode(index), control(time_limit))
    if not found.is_complete:
        files.warn(["the index holds only a part of its search"])
    rule = Rule._of(found.rule)
    return [SparkSource(_finding(one.finding, rule), Point(*one.corner), one.generation) for one in found.sources]
