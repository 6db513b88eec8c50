"""Pictures of patterns: PNG, animated GIF and text."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from . import _core
from .cells import Cells
from .files import replacing
from .values import Count, Path, Rect, Window, control, count, rect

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


def render(self: Cells, *, window: Window | None = None, size: Size | None = None, zoom: Zoom | None = None) -> Picture:
    """A PNG of (x, y, width, height), or of everything. The cost follows the pixels, not the cells.

    size: (width, height) in pixels; by default what the window needs, up to 1280 by 960.
    zoom: whole pixels to a cell, or 1/N for a power of two N; by default the most that fits.
    """
    return _png(self, _viewport(self, window, size, zoom, (1280, 960)))


def thumbnail(pattern: Cells) -> Picture:
    return _png(pattern, _viewport(pattern, None, None, None, (640, 480), most_zoom=16))


def to_text(self: Cells, *, window: Window | None = None, size: Size | None = None, zoom: Zoom | None = None) -> str:
    """As `render`, but in Unicode half blocks for a terminal: two pixels to a character, by default up to 80 by 48."""
    view = _viewport(self, window, size, zoom, (80, 48), most_zoom=1)
    return self._call(_core.draw, view, True).decode()


def animate(
    self: Cells,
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
        view = _viewport(self, window, size, zoom, (640, 480), frames=shots, follow=bool(follow))
        return _picture(_core.gif(shots, view, milliseconds, watch), "image/gif", view)


def _png(pattern: Cells, view: _core.Viewport) -> Picture:
    return _picture(pattern._call(_core.draw, view, False), "image/png", view)


def _picture(data: bytes, media_type: str, view: _core.Viewport) -> Picture:
    return Picture(data, media_type, (view.width, view.height), Rect(*view.area()))


def _viewport(
    pattern: Cells,
    window: Window | None,
    size: Size | None,
    zoom: Zoom | None,
    room: Size,
    most_zoom: int = 32,
    frames: list[_core.Pattern] | None = None,
    follow: bool = False,
) -> _core.Viewport:
    if size is not None:
        width, height = (count(side, "a side of the picture", 1, 16_384) for side in size)
        size = width, height
    area = None if window is None else rect(window)
    scale = "" if zoom is None else str(Fraction(zoom))
    with pattern.universe._turn:
        return _core.viewport(frames or [pattern._native], area, size, scale, room, most_zoom, follow)
