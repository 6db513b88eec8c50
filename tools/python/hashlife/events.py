"""Waiting for something to happen, to the exact generation."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import pairwise

from . import _core, results
from .cells import Cells, P
from .errors import Error, InputError
from .values import Count, Path, Window, control, count, rect, relayed, seconds


class Events(results.Events):
    """What `Pattern.when` found: one event or more."""

    @property
    def generation(self) -> int:
        """That of the first event."""
        return self.generations[0]

    @property
    def pattern(self) -> results.Pattern:
        """The pattern at the first event."""
        return self._before._derive(_core.Pattern.advance, self.generation - self._before.generation, control())

    @property
    def gaps(self) -> tuple[int, ...]:
        """The generations from each event to the next."""
        return tuple(later - sooner for sooner, later in pairwise(self.generations))

    def bits(self, spacing: Count) -> str:
        """A character for every `spacing` generations from the first event: "1" where there is one, else "0"."""
        return _core.as_bits(self.generations, count(spacing, "spacing", 1))


def when(
    self: P,
    *,
    touches: Window | None = None,
    changes: Window | None = None,
    leaves: Window | None = None,
    population_above: Count | None = None,
    population_below: Count | None = None,
    repeats: bool = False,
    appears: Cells | None = None,
    any_orientation: bool = False,
    any_phase: bool = False,
    within: Window | None = None,
    limit: Count | None = None,
    events: Count = 1,
    found: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    progress: Callable[[P], object] | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
) -> Events | None:
    """The first generation at which one condition holds, or None if it does not within `limit` generations.

    touches, changes, leaves: a window (x, y, width, height) holds a live cell; a cell in it changes; a live cell is
        outside it. On the open plane these are found by jumps, and `limit` is 10**18 unless given.
    population_above, population_below: followed generation by generation, for 10**7 unless `limit` is given.
    repeats: the pattern starts to repeat, in place or moving.
    appears: `find` finds this pattern, with `any_orientation` and `any_phase`, and wholly `within` a window if one
        is given. It is followed for 10**5 generations unless `limit` is given.
    events: find up to this many successive events. `found` is told the generation of each as it comes. An error
        that ends the search has those so far, as `generations`.
    The rest are as for `advance`, up to the first event.
    """
    windows = [touches, changes, leaves]
    bounds = [population_above, population_below]
    kinds = [kind for kind, given in enumerate([*windows, *bounds, repeats or None, appears]) if given is not None]
    if len(kinds) != 1:
        raise InputError("give one condition, such as touches=(x, y, width, height) or repeats=True")
    if appears is None and (any_orientation or any_phase or within is not None):
        raise InputError("any_orientation, any_phase and within go only with appears")
    so_far: list[int] = []

    def note(generation: int) -> None:
        so_far.append(generation)
        if found is not None:
            found(generation)

    try:
        return self._call(
            _core.when,
            kinds[0],
            next((rect(window) for window in [*windows, within] if window is not None), (0, 0, 0, 0)),
            next((count(bound, "the population") for bound in bounds if bound is not None), 0),
            None if appears is None else self._beside(appears),
            bool(any_orientation),
            bool(any_phase),
            None if limit is None else count(limit, "limit"),
            count(events, "events", 1, _core.most_events),
            note,
            None if checkpoint is None else os.fsencode(checkpoint),
            seconds(checkpoint_every, "checkpoint_every"),
            control(time_limit, relayed(self._like, progress)),
        )
    except Error as error:
        error.generations = so_far
        raise
