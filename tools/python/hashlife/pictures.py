"""Pictures of patterns: PNG, SVG, animated GIF, contact sheets and text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeVar

from . import _core
from .cells import Cells
from .errors import InputError
from .files import replacing
from .values import Count, Path, Rect, Window, control, count, point, rect

Size = tuple[int, int]
Zoom = int | float | Fraction
Theme = Literal["dark", "light"]
StillFormat = Literal["png", "svg"]
Colours = Mapping[int | str, str]
Texts = Mapping[tuple[int, int], object]
Arrows = Iterable[tuple[tuple[int, int], tuple[int, int]]]

_MEDIA_TYPES = {"png": "image/png", "gif": "image/gif", "svg": "image/svg+xml"}
_Cells = TypeVar("_Cells", bound=Cells)


@dataclass(frozen=True)
class Picture:
    """A PNG, GIF or SVG image, which a notebook shows."""

    data: bytes = field(repr=False)
    media_type: str  #: "image/png", "image/gif" or "image/svg+xml"
    size: Size  #: in pixels
    window: Rect  #: the cells in view

    def save(self, path: Path) -> None:
        """Write the image to a file, whole or not at all."""
        named = _MEDIA_TYPES.get(os.path.splitext(path)[1][1:].lower(), self.media_type)
        if named != self.media_type and _MEDIA_TYPES["svg"] in (named, self.media_type):
            raise InputError(f"the picture is {self.media_type}, not {named}: choose with format= when it is drawn")
        with replacing(path) as write:
            write(self.data)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        import base64

        if self.media_type == _MEDIA_TYPES["svg"]:
            return {self.media_type: self.data.decode()}
        encoded = base64.b64encode(self.data).decode()
        # Not every notebook shows image/gif.
        return {self.media_type: encoded, "text/html": f'<img src="data:{self.media_type};base64,{encoded}">'}


def render(
    self: Cells,
    *,
    window: Window | None = None,
    size: Size | None = None,
    zoom: Zoom | None = None,
    format: StillFormat = "png",
    theme: Theme = "dark",
    colours: Colours | None = None,
    grid_lines: bool = False,
    hexagonal: bool = False,
    label: bool = False,
    caption: str = "",
    highlight: Cells | None = None,
    envelope: Count | None = None,
    periods: bool = False,
    time_limit: float | None = None,
    texts: Texts | None = None,
    arrows: Arrows = (),
) -> Picture:
    """A picture of (x, y, width, height), or of everything. The cost follows the pixels, not the cells.

    size: (width, height) in pixels, without any label; by default what the window needs, up to 1280 by 960.
    zoom: whole pixels to a cell, or 1/N for a power of two N; by default the most that fits.
    theme: "light" is black on white.
    colours: such as {0: "white", 1: "#036"}; keys are states, "highlight", "envelope", "lines" and "text".
    label, caption: the generation, and text of your own, below the picture.
    highlight: a pattern whose cells are marked in another colour.
    envelope: tint every cell that is alive during this many generations from now.
    periods: colour each cell of an oscillator by its own period.
    texts: words at cells, such as {(20, -3): "eater"}.
    arrows: each from one cell to another, such as [((20, -3), (14, 2))].
    """
    watch = control(time_limit)
    style = _style(theme, colours, grid_lines, hexagonal)
    framing = _framing(window, size, zoom, (1280, 960))
    panels = _panels(
        self,
        watch,
        caption=caption,
        label=label,
        highlight=highlight,
        envelope=envelope,
        periods=periods,
        texts=texts,
        arrows=arrows,
    )
    return _drawn(self, panels, style, framing, watch, _still(format))


def thumbnail(pattern: Cells) -> Picture:
    watch = control()
    framing = _framing(None, None, None, (640, 480), most_zoom=16)
    return _drawn(pattern, _panels(pattern, watch), _style("dark", None, False, False), framing, watch, "png")


def to_text(self: Cells, *, window: Window | None = None, size: Size | None = None, zoom: Zoom | None = None) -> str:
    """As `render`, but in Unicode half blocks for a terminal: two pixels to a character, by default up to 80 by 48."""
    return self._call(_core.text_picture, _framing(window, size, zoom, (80, 48), most_zoom=1)).decode()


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
    theme: Theme = "dark",
    colours: Colours | None = None,
    grid_lines: bool = False,
    hexagonal: bool = False,
    label: bool = False,
    caption: str = "",
    highlight: Cells | None = None,
    envelope: Count | None = None,
    texts: Texts | None = None,
    arrows: Arrows = (),
) -> Picture:
    """A looping GIF of frames that are `step` generations and `delay` milliseconds apart.

    With `follow` the view moves at the pattern's mean speed. The rest is as for `render`, up to 640 by 480.
    """
    watch = control(time_limit)
    milliseconds = count(delay, "delay", 20, 600_000)
    style = _style(theme, colours, grid_lines, hexagonal)
    framing = _framing(window, size, zoom, (640, 480), follow=bool(follow))
    shots = count(frames, "frames", 1, 10_000), count(step, "step"), bool(follow)
    panels = _panels(
        self,
        watch,
        shots=shots,
        caption=caption,
        label=label,
        highlight=highlight,
        envelope=envelope,
        texts=texts,
        arrows=arrows,
    )
    return _drawn(self, panels, style, framing, watch, "gif", delay=milliseconds)


def contact_sheet(
    patterns: Iterable[Cells],
    labels: Iterable[object] | None = None,
    *,
    columns: int | None = None,
    centre: bool = True,
    window: Window | None = None,
    size: Size | None = None,
    zoom: Zoom | None = None,
    format: StillFormat = "png",
    theme: Theme = "dark",
    colours: Colours | None = None,
    grid_lines: bool = False,
    hexagonal: bool = False,
    label: bool = False,
    highlight: Cells | None = None,
    envelope: Count | None = None,
    time_limit: float | None = None,
) -> Picture:
    """Patterns side by side at one scale, each above its entry in `labels`.

    Each is centred on its own cells; with `centre=False` or a `window`, all show the same place. The rest is as for
    `Pattern.render`, with `size` for each panel: by default up to 240 by 240.
    """
    watch = control(time_limit)
    style = _style(theme, colours, grid_lines, hexagonal)
    framing = _framing(window, size, zoom, (240, 240), most_zoom=12)
    across = 0 if columns is None else count(columns, "columns", 1, 10_000)
    if isinstance(patterns, Cells):
        raise TypeError("a contact sheet takes a list of patterns, not one")
    patterns = list(patterns)
    if not all(isinstance(each, Cells) for each in patterns):
        raise TypeError("a contact sheet takes a list of patterns")
    if not patterns:
        raise InputError("a contact sheet needs at least one pattern")
    captions = [""] * len(patterns) if labels is None else [str(each) for each in labels]
    if len(captions) != len(patterns):
        raise InputError(f"there are {len(patterns)} patterns but {len(captions)} labels")
    panels = []
    for pattern, caption in zip(patterns, captions, strict=True):
        beside = pattern.in_universe(patterns[0].universe)
        panels += _panels(beside, watch, caption=caption, label=label, highlight=highlight, envelope=envelope)
    layout = "gallery" if centre else "sheet"
    return _drawn(patterns[0], panels, style, framing, watch, _still(format), layout=layout, columns=across)


def envelope(pattern: _Cells, generations: Count, *, time_limit: float | None = None) -> _Cells:
    """Every cell that is alive now or in the next `generations`, as a two-state pattern."""
    return pattern._derive(_core.envelope_of, count(generations, "generations"), control(time_limit))


def cell_periods(pattern: _Cells, *, time_limit: float | None = None) -> dict[int, _Cells]:
    """The cells of an oscillator, by their own periods. Those with period 1 are its stator."""
    return {period: pattern._like(cells) for period, cells in pattern._call(_core.cell_periods, control(time_limit))}


def _still(format: str) -> str:
    if format not in ("png", "svg"):
        raise InputError(f'format must be "png" or "svg", not {format!r}')
    return format


def _style(theme: str, colours: Colours | None, grid_lines: bool, hexagonal: bool) -> _core.Style:
    if theme not in ("dark", "light"):
        raise InputError(f'theme must be "dark" or "light", not {theme!r}')
    chosen = {str(key): str(value) for key, value in dict(colours or {}).items()}
    return _core.Style(theme == "light", chosen, bool(grid_lines), bool(hexagonal))


def _framing(
    window: Window | None, size: Size | None, zoom: Zoom | None, room: Size, most_zoom: int = 32, follow: bool = False
) -> _core.Framing:
    if size is not None:
        width, height = (count(side, "a side of the picture", 1, 16_384) for side in size)
        size = width, height
    area = None if window is None else rect(window)
    return _core.Framing(area, size, "" if zoom is None else str(Fraction(zoom)), room, most_zoom, follow)


def _panels(
    pattern: Cells,
    watch: _core.Control,
    *,
    shots: tuple[int, int, bool] = (1, 1, False),
    caption: str = "",
    label: bool = False,
    highlight: Cells | None = None,
    envelope: Count | None = None,
    periods: bool = False,
    texts: Texts | None = None,
    arrows: Arrows = (),
) -> list[_core.Panel]:
    if isinstance(label, str):
        raise TypeError("label=True shows the generation; give text of your own as caption=")
    marked = None if highlight is None else pattern._beside(highlight)
    span = None if envelope is None else count(envelope, "envelope")
    words = [(point(cell), str(text)) for cell, text in dict(texts or {}).items()]
    ends = [(point(tail), point(head)) for tail, head in arrows]
    return pattern._call(
        _core.panels, *shots, str(caption), bool(label), marked, span, bool(periods), words, ends, watch
    )


def _drawn(
    pattern: Cells,
    panels: list[_core.Panel],
    style: _core.Style,
    framing: _core.Framing,
    watch: _core.Control,
    format: str,
    *,
    layout: str = "frames",
    columns: int = 0,
    delay: int = 0,
) -> Picture:
    with pattern.universe._turn:
        figure = _core.figure(panels, style, framing, layout, columns)
        width, height = figure.size()
        data = figure.encoded(format, delay, watch)
        return Picture(data, _MEDIA_TYPES[format], (width, height), Rect(*figure.window()))
