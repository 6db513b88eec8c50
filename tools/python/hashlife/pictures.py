"""Pictures of patterns: PNG, animated GIF and text."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from . import _core
from .errors import InputError
from .files import replacing
from .values import Count, Path, Rect, Window, control, count, rect

if TYPE_CHECKING:
    from .pattern import Pattern

Size = tuple[int, int]
Zoom = int | float | Fraction


@dataclass(frozen=True)
class Picture:
    """A PNG or GIF image, which a notebook shows."""

    data: bytes = field(repr=False)
    media_type: str  #: "image/png" or "image/gif"
    size: Size  #: in pixels
    window: Rect  #: the cells in view

    def save(self, path: Path) -> None:
        """Write the image to a file, whole or not at all."""
        with replacing(path) as write:
            write(self.data)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        import base64

        encoded = base64.b64encode(self.data).decode()
        # Not every notebook shows image/gif.
        return {self.media_type: encoded, "text/html": f'<img src="data:{self.media_type};base64,{encoded}">'}


def render(
    self: Pattern, *, window: Window | None = None, size: Size | None = None, zoom: Zoom | None = None
) -> Picture:
    """A PNG of (x, y, width, height), or of everything. The cost follows the pixels, not the cells.

    size: (width, height) in pixels; by default what the window needs, up to 1280 by 960.
    zoom: whole pixels to a cell, or 1/N for a power of two N; by default the most that fits.
    """
    return _png(self, _viewport([self.extent], window, size, zoom, (1280, 960)))


def thumbnail(pattern: Pattern) -> Picture:
    return _png(pattern, _viewport([pattern.extent], None, None, None, (640, 480), most_zoom=16))


def to_text(self: Pattern, *, window: Window | None = None, size: Size | None = None, zoom: Zoom | None = None) -> str:
    """As `render`, but in Unicode half blocks for a terminal: two pixels to a character, by default up to 80 by 48."""
    view = _viewport([self.extent], window, size, zoom, (80, 48), most_zoom=1)
    return self._call(_core.draw, view, True).decode()


def animate(
    self: Pattern,
    frames: int = 30,
    *,
    step: Count = 1,
    follow: bool = False,
    delay: int = 80,
    window: Window | None = None,
    size: Size | None = None,
    zoom: Zoom | None = None,
    time_limit: float | None = None,
) -> Picture:
    """A looping GIF of frames that are `step` generations and `delay` milliseconds apart.

    With `follow` the view moves at the pattern's mean speed. The rest is as for `render`, up to 640 by 480.
    """
    watch = control(time_limit)
    milliseconds = count(delay, "delay", 20, 600_000)
    with self.universe._turn:
        shots = _core.frames(self._native, count(frames, "frames", 1, 10_000), count(step, "step"), bool(follow), watch)
        # A ship that is followed leaves its History trail behind.
        boxes = [shot.bounds() if follow else shot.extent() for shot in shots]
        view = _viewport(boxes, window, size, zoom, (640, 480))
        return _picture(_core.gif(shots, view, milliseconds, watch), "image/gif", view)


def _png(pattern: Pattern, view: _core.Viewport) -> Picture:
    return _picture(pattern._call(_core.draw, view, False), "image/png", view)


def _picture(data: bytes, media_type: str, view: _core.Viewport) -> Picture:
    return Picture(data, media_type, (view.width, view.height), Rect(*view.area()))


def _round_all(boxes: list[Window | None]) -> Rect:
    edges = [(x, y, x + width, y + height) for x, y, width, height in filter(None, boxes)] or [(0, 0, 1, 1)]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def _viewport(
    bounds: list[Window | None],
    window: Window | None,
    size: Size | None,
    zoom: Zoom | None,
    room: Size,
    most_zoom: int = 32,
) -> _core.Viewport:
    area = _round_all(bounds) if window is None else rect(window)
    if not (area.width and area.height):
        raise InputError("the window's width and height must be 1 or more")
    margin = max(area.width, area.height) // 40 + 1 if window is None and most_zoom > 1 else 0
    shown = area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin
    width, height = (count(side, "a side of the picture", 1, 16_384) for side in size or room)
    view = _core.Viewport(shown, width, height, most_zoom)
    if zoom is not None:
        pixels, cells = Fraction(zoom).as_integer_ratio()
        if not (1 <= pixels <= 1024 if cells == 1 else pixels == 1 and cells.bit_count() == 1):
            raise InputError("zoom: give pixels to a cell, from 1 to 1024, or 1/N for a power of two N")
        view.magnify, view.shrink = pixels, cells.bit_length() - 1
    return view.centred_on(area) if size else view.sized_to(shown)
