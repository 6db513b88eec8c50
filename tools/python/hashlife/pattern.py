"""The pattern, put together from the modules that hold its methods."""

from __future__ import annotations

import io
from typing import Any

from . import _core, analyses, arrays, events, files, jumps, matching, pictures
from .cells import Cells
from .errors import InputError
from .handle import chosen
from .rule import Rule
from .universe import Universe

_PICKLE_VERSION = 1


class Pattern(Cells):
    """Cells, with their rule, generation and comments: an immutable value, cheap to keep however large.

    `Pattern(text)` reads any format: `Pattern("bo$2bo$3o!")`, `Pattern("xq4_153")`. See also `load`, `from_cells`
    and `from_array`. `rule` and `grid` replace the text's own.

    a | b, a & b, a ^ b, a - b   set operations; all else, and the state of a cell in both, comes from `a`
    a == b, hash(a)              the same states in the same places, whatever the rules and generations
    a[x, y], (x, y) in a         one cell's state, and whether it is alive
    a[x0:x1, y0:y1]              a crop, left in place; negative numbers are coordinates too
    """

    __slots__ = ()

    def __init__(
        self,
        text: str | bytes = "!",
        *,
        rule: Rule | str | None = None,
        grid: str | None = None,
        universe: Universe | None = None,
    ) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError("Pattern() reads text; see hashlife.load, hashlife.from_cells and hashlife.from_array")
        stream = io.BytesIO(text.encode() if isinstance(text, str) else text)
        home = chosen(universe)
        loaded = files.read(stream, rule, grid, (), home)
        files.warn(loaded.notes())
        self._hold(loaded.pattern, home)

    @classmethod
    def _plain(cls) -> type[Pattern]:
        return Pattern  # never a subclass, whose own state would be missing

    advance = jumps.advance
    advance_to = jumps.advance_to
    save = files.save
    to_string = files.to_string
    to_numpy = arrays.to_numpy
    to_list = arrays.to_list
    period = analyses.period
    settle = analyses.settle
    when = events.when
    series = analyses.series
    verify = analyses.verify
    find = matching.find
    replace = matching.replace
    find_move = matching.find_move
    metafy = matching.metafy
    render = pictures.render
    animate = pictures.animate
    to_text = pictures.to_text

    def __reduce__(self) -> tuple[Any, ...]:
        tree = io.BytesIO()
        self._call(_core.Pattern.write, tree.write, "mc")
        return _unpickle, (_PICKLE_VERSION, tree.getvalue(), self.rule)

    def __repr__(self) -> str:
        return f"<Pattern: population {self.population:,}, generation {self.generation:,}, rule {self.rule}>"

    def _repr_png_(self) -> bytes:
        return pictures.thumbnail(self).data


def _unpickle(version: int, tree: bytes, rule: Rule) -> Pattern:
    if version != _PICKLE_VERSION:
        raise InputError(f"the pattern was pickled in format {version}, by a later version of hashlife")
    home = chosen(None)
    return Pattern._of(files.read(io.BytesIO(tree), rule, None, (), home).pattern, home)
