"""The result of `take_census` or `collide`, and the look-up of sparks in one that was saved as an index."""

from __future__ import annotations

import os
from typing import Any

from . import _core, files, results
from .handle import chosen
from .pattern import Pattern
from .pictures import Picture, contact_sheet
from .results import Course
from .rule import Rule
from .values import Count, Path, control, count


def sent_out(pattern: Pattern, lifespan: int | None) -> list[Course]:
    end = None if lifespan is None else pattern.settle(limit=lifespan)
    return end.ships if end else []


def laid_out(found: Any) -> Pattern:
    home = chosen(None)
    with home._turn:
        return Pattern._of(found.laid_out(home._native), home)


def sheet_of_first(found: Any, rule: Rule | str, most: Count, style: dict[str, Any]) -> Picture:
    first = found.first(count(most, "most", 1, 10**6))
    return contact_sheet([Pattern(rle, rule=rule) for rle, _ in first], [text for _, text in first], **style)


class Finding(results.Finding):
    """One pattern, and what became of it."""

    @property
    def pattern(self) -> Pattern:
        """Its cells, in its rule."""
        return Pattern(self.rle, rule=self.rule)

    @property
    def ships(self) -> list[Course]:
        """The courses of the ships that `pattern` sends out."""
        return sent_out(self.pattern, self.lifespan)


class Findings(results.Findings):
    """A census of many patterns, with those that were kept. `a + b` merges two parts of a search; `sum` merges many."""

    _kind = _core.Findings

    def to_pattern(self) -> Pattern:
        """The results in rows, well apart, as one pattern that can be pasted."""
        return laid_out(self._native)

    def contact_sheet(self, most: Count = 100, **style: Any) -> Picture:
        """The first results side by side, each above its products. `style` is as for `hashlife.contact_sheet`."""
        return sheet_of_first(self._native, self.rule, most, style)

    def __repr__(self) -> str:
        return f"<Findings: {self.kept:,} kept of {self.count:,}, rule {self.rule}>"


class SparkSource(results.SparkSource):
    """A collision that passes through a spark."""

    @property
    def pattern(self) -> Pattern:
        """The collision, placed so that after `generation` generations it is the spark."""
        return Pattern(self.finding.rle, rule=self.finding.rule).shift(*self.corner)


def find_spark(spark: Pattern | str, index: Path, *, time_limit: float | None = None) -> list[SparkSource]:
    """The patterns that pass through `spark`, in any orientation, the soonest first.

    index: the file that `collide` or `take_census` saved with `index=`.
    """
    os.stat(index)
    cells = spark if isinstance(spark, Pattern) else Pattern(spark)
    sources, is_complete = cells._call(_core.find_spark, os.fsencode(index), control(time_limit))
    if not is_complete:
        files.warn(["the index holds only a part of its search"])
    return sources
