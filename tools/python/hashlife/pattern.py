"""The pattern, put together from the modules that hold its methods."""

from __future__ import annotations

import io
from typing import Any, SupportsIndex, overload

from . import _core, algebra, analyses, arrays, events, files, identity, jumps, matching, pictures, pieces
from .cells import Cells
from .errors import InputError
from .handle import chosen
from .rule import Rule
from .universe import Universe
from .values import ORIENTATIONS, Count, Orientation, integer

_PICKLE_VERSION = 1
# Golly's and lifelib's names beside our own.
_TURNS: dict[str, Orientation] = {name: name for name in ORIENTATIONS} | {
    "rcw": "rotate 90",
    "flip": "rotate 180",
    "rot180": "rotate 180",
    "rccw": "rotate 270",
    "flip_x": "flip x",
    "flip_y": "flip y",
    "swap_xy": "flip diagonal",
    "transpose": "flip diagonal",
    "swap_xy_flip": "flip antidiagonal",
}


class Pattern(Cells):
    """Cells, with their rule, generation and comments: an immutable value, cheap to keep however large.

    `Pattern(text)` reads any format: `Pattern("bo$2bo$3o!")`, `Pattern("xq4_153")`. See also `load`, `from_cells`
    and `from_array`. `rule` and `grid` replace the text's own.

    a | b, a & b, a ^ b, a - b   set operations; all else, and the state of a cell in both, comes from `a`
    a == b, hash(a)              the same states in the same places, whatever the rules and generations
    a[x, y], (x, y) in a         one cell's state, and whether it is alive
    a[x0:x1, y0:y1]              a crop, left in place; negative numbers are coordinates too
    a + b, a <= b, a >= b        the union; whether one has every cell of the other
    a[4], a[-4]                  advanced, and rewound
    a(3, 4), a("rcw", 3, 4)      shifted, after a turn if one is named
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
        loaded = files.read(stream, rule, grid, (), Pattern, home)
        files.warn(loaded.notes)
        self._hold(loaded.pattern._native, home)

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
    identify = identity.identify
    rule_range = identity.rule_range
    apgcode = property(identity.apgcode)
    settle = analyses.settle
    when = events.when
    split = pieces.split
    course = pieces.course
    series = analyses.series
    verify = analyses.verify
    find = matching.find
    replace = matching.replace
    find_move = matching.find_move
    metafy = matching.metafy
    demetafy = matching.demetafy
    convolve = algebra.convolve
    match = algebra.match
    components = algebra.components
    component_containing = algebra.component_containing
    octodigest = algebra.octodigest
    wechsler = property(algebra.wechsler)
    rewind = algebra.rewind
    stream = algebra.stream
    destream = algebra.destream
    render = pictures.render
    animate = pictures.animate
    to_text = pictures.to_text

    def __add__(self, other: Cells) -> Pattern:
        return self.__or__(other)

    def __le__(self, other: Cells) -> bool:
        return algebra.is_subset(self, other) if isinstance(other, Cells) else NotImplemented

    def __ge__(self, other: Cells) -> bool:
        return algebra.is_subset(other, self) if isinstance(other, Cells) else NotImplemented

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, slice | int] | tuple[int, slice] | SupportsIndex) -> Pattern: ...
    def __getitem__(self, key: Any) -> Pattern | int:
        if not isinstance(key, SupportsIndex):
            part: Pattern | int = super().__getitem__(key)
            return part
        generations = integer(key, "generations")
        moved = self.advance(generations) if generations >= 0 else self.rewind(-generations)
        if moved is None:
            raise InputError(f"the pattern's objects would have met in the last {-generations:,} generations")
        return moved

    def __call__(self, *move: Count) -> Pattern:
        """Turned, if the first argument names an orientation, and then shifted by (dx, dy), if they follow."""
        if len(move) > 3:
            raise TypeError("call a pattern with (dx, dy), (orientation) or (orientation, dx, dy)")
        turned = self
        if len(move) % 2:
            if (name := str(move[0])) not in _TURNS:
                raise InputError(f"{name!r} is not one of {', '.join(_TURNS)}")
            turned = self.orient(_TURNS[name])
        return turned.shift(*move[-2:]) if len(move) > 1 else turned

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
    return files.read(io.BytesIO(tree), rule, None, (), Pattern, chosen(None)).pattern
