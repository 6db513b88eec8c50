"""The algebra of patterns: convolution, matching, components, running backwards and streams."""

from __future__ import annotations

import io
from collections.abc import Iterable

from . import _core, files
from .cells import Cells, P
from .errors import InputError
from .rule import Rule
from .values import Count, control, count, integer, point

#: Which cells are near: all within this distance; a pattern of the steps from (0, 0); or RLE of them, centred.
Halo = int | str | Cells


def _drawn(pattern: Cells, other: Cells | str) -> Cells:
    """A pattern, or its text, in the universe of the first."""
    if isinstance(other, str):
        return files.read(io.BytesIO(other.encode()), None, None, (), pattern._plain(), pattern.universe).pattern
    return pattern._like(pattern._beside(other))


def _steps(pattern: Cells, halo: Halo) -> _core.Pattern:
    if isinstance(halo, Cells):
        return pattern._beside(halo)
    home = pattern.universe
    if not isinstance(halo, str):
        reach = count(halo, "the halo")
        with home._turn:
            return home._native.filled((-reach, -reach, 2 * reach + 1, 2 * reach + 1), Rule()._native)
    drawn = _drawn(pattern, halo).centred()
    if drawn != drawn.rotate(180):
        raise InputError("a halo given as text must be the same after a half turn about its middle cell")
    return drawn._native


def convolve(self: P, other: Cells | str, *, exclusive: bool = False) -> P:
    """The union of copies of this pattern, moved by each cell of `other`; if `exclusive`, their exclusive union."""
    return self._derive(_core.convolve, _drawn(self, other)._native, bool(exclusive))


def match(self: P, live: Cells | str, dead: Cells | str | None = None, *, halo: Halo | None = None) -> P:
    """A cell at each shift that puts all of `live` on live cells, and the rest of `dead` on dead ones.

    A `halo` replaces `dead` by the cells that are near `live`. `live.convolve(result)` is the copies themselves.
    """
    wanted = _drawn(self, live)
    if halo is not None:
        clear = wanted._derive(_core.convolve, _steps(self, halo), False)
    else:
        clear = wanted if dead is None else _drawn(self, dead)
    return self._derive(_core.match, wanted._native, clear._native)


def component_containing(self: P, seed: Cells | tuple[int, int] | None = None, halo: Halo = 1) -> P:
    """The cells that are linked, through cells that are near each other, to those under `seed`.

    The seed is a pattern or a cell; by default, some live cell.
    """
    if not isinstance(seed, Cells):
        cells = self.cells(1) if seed is None else [point(seed)]
        seed = self.crop((*cells[0], 1, 1)) if cells else self
    return self._derive(_core.component_containing, self._beside(seed), _steps(self, halo))


def components(self: P, halo: Halo = 1) -> list[P]:
    """The parts whose cells are linked through cells that are near each other, left in place. See also `split`."""
    return [self._like(part) for part in self._call(_core.components, _steps(self, halo))]


def is_subset(part: Cells, whole: Cells) -> bool:
    return part._call(_core.is_subset, part._beside(whole))


def octodigest(self: Cells) -> str:
    """A digest that is the same wherever the pattern is, and in all eight orientations."""
    return self._call(_core.octodigest)


def wechsler(self: Cells) -> str:
    """What follows the underscore of an apgcode, for this one phase, periodic or not."""
    return self._call(_core.wechsler)


def rewind(self: P, generations: Count = 1, *, time_limit: float | None = None) -> P | None:
    """A periodic pattern, or separate periodic objects, run backwards; None if the objects would have met.

    The generation count stops at 0.
    """
    earlier = self._call(_core.rewind, count(generations, "generations"), control(time_limit))
    return None if earlier is None else self._like(earlier)


def stream(self: P, gaps: Iterable[Count], *, time_limit: float | None = None) -> P:
    """Copies of this spaceship on its own lane, each as many generations behind the one before as its gap says.

    The first gap counts from the ship itself, so it is usually 0. A later 0 adds no ship; lifelib ends a list with one.
    """
    lags = [integer(gap, "a gap") for gap in gaps]
    return self._derive(_core.ship_stream, lags[:1] + [lag for lag in lags[1:] if lag], control(time_limit))


def destream(self: Cells, stream: Cells, *, time_limit: float | None = None) -> list[int]:
    """The gaps between the copies of this spaceship that are on its lane in `stream`, whatever else is there.

    As in lifelib, the list starts and ends with 0.
    """
    limit = control(time_limit)
    ships = _drawn(self, stream)._derive(_core.ships_on_lane, self._native, limit)
    if not ships:
        raise InputError("the stream has no such ship on this one's lane")
    return [0, *ships._call(_core.stream_gaps, self._native, limit)[1:], 0]
