"""Patterns from files, lists of cells and arrays."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any

from . import files
from .arrays import state_bytes
from .errors import InputError, PatternWarning
from .handle import chosen
from .pattern import Pattern
from .results import Loaded as Loaded
from .rule import Rule
from .universe import Universe
from .values import Path, Rect, Window, control, count, point, rect

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def read(
    source: Path | IO[Any],
    *,
    rule: Rule | str | None = None,
    grid: str | None = None,
    rule_folders: Path | Iterable[Path] = (),
    universe: Universe | None = None,
) -> Loaded:
    """As `load`, but return the format and the notes as well, and warn of nothing."""
    return files.read(source, rule, grid, rule_folders, Pattern, chosen(universe))


def load(
    source: Path | IO[Any],
    *,
    rule: Rule | str | None = None,
    grid: str | None = None,
    rule_folders: Path | Iterable[Path] = (),
    universe: Universe | None = None,
) -> Pattern:
    """Read a pattern in any format, packed or not, from a path or an open file. For text, call `Pattern(text)`.

    `rule` replaces the file's rule; the file's grid stays unless `rule` has one. `grid` replaces the grid.
    A .rule file is sought beside the pattern, then in `rule_folders`, and then among those of an installed Golly.
    Whatever is dropped or assumed is told in a `PatternWarning`.
    """
    loaded = read(source, rule=rule, grid=grid, rule_folders=rule_folders, universe=universe)
    files.warn(loaded.notes)
    return loaded.pattern


def from_cells(
    cells: Iterable[tuple[int, int]] | Mapping[tuple[int, int], int],
    *,
    rule: Rule | str = "B3/S23",
    universe: Universe | None = None,
) -> Pattern:
    """A pattern of the live cells (x, y), in any order and perhaps repeated; or of a mapping from cells to states."""
    home = chosen(universe)
    if isinstance(cells, Mapping):
        states = [(point(cell), count(state, "a state", 0, 255)) for cell, state in cells.items()]
        with home._turn:
            return _checked(Pattern._of(home._native.from_states(states, Rule(rule)._native), home))
    points = [point(cell) for cell in cells]
    with home._turn:
        return _checked(Pattern._of(home._native.from_cells(points, Rule(rule)._native), home))


def filled(window: Window, *, rule: Rule | str = "B3/S23", universe: Universe | None = None) -> Pattern:
    """A pattern with every cell of (x, y, width, height) alive. It may be of any size."""
    home = chosen(universe)
    with home._turn:
        return _checked(Pattern._of(home._native.filled(rect(window), Rule(rule)._native), home))


def from_array(
    array: ArrayLike,
    *,
    origin: tuple[int, int] | None = None,
    rule: Rule | str = "B3/S23",
    bounded: bool = False,
    universe: Universe | None = None,
) -> Pattern:
    """A pattern from rows of states, `array[y][x]`: a NumPy array or nested lists.

    `origin` is where `array[0][0]` goes: by default (0, 0), or the corner of the rule's grid if it has one.
    With `bounded`, the array is a board: a grid of its own size, with dead cells beyond the edges.
    """
    home = chosen(universe)
    rule = Rule(rule)
    states, width, height = state_bytes(array, rule.states)
    if bounded and rule.grid != "infinite":
        raise InputError(f"the rule has a grid already, {rule.grid}, so leave out `bounded`")
    if bounded and states:
        rule = rule.on(f"P{width},{height}")
        if rule.grid != f"P{width},{height}":
            raise InputError(f"the board is too small for a rule of this range, whose least like it is {rule.grid}")
    area = Rect(*rule._native.area((0, 0, width, height)))
    if origin is None and (width > area.width or height > area.height):
        raise InputError(f"the array is {width:,} by {height:,} cells and does not fit the grid {rule.grid}")
    corner = (area.x, area.y) if origin is None else point(origin)
    with home._turn:
        return _checked(Pattern._of(home._native.from_rows(states, width, corner, rule._native, control()), home))


def _checked(pattern: Pattern) -> Pattern:
    grid = pattern.rule.grid
    if grid != "infinite" and (box := pattern.extent) and pattern.crop(pattern.rule._native.area(box)) != pattern:
        warnings.warn(f"some cells lie outside the grid {grid}; the first step drops them", PatternWarning, 3)
    return pattern
