from ._core import Control, Pattern

class Panel:
    pattern: Pattern

class CellPeriod:
    period: int
    cells: Pattern

class Style:
    def __init__(self, light: bool, colours: dict[str, str], grid_lines: bool, hexagonal: bool, /) -> None: ...

class Framing:
    def __init__(
        self,
        window: tuple[int, int, int, int] | None,
        size: tuple[int, int] | None,
        zoom: str,
        room: tuple[int, int],
        most_zoom: int,
        follows: bool,
        /,
    ) -> None: ...

class Figure:
    def size(self) -> list[int]: ...
    def window(self) -> tuple[int, int, int, int]: ...
    def encoded(self, format: str, delay: int, control: Control, /) -> bytes: ...

def panels(
    pattern: Pattern,
    frames: int,
    step: int,
    follow: bool,
    caption: str,
    generation: bool,
    highlight: Pattern | None,
    envelope: int | None,
    periods: bool,
    control: Control,
    /,
) -> list[Panel]: ...
def figure(panels: list[Panel], style: Style, framing: Framing, layout: str, columns: int, /) -> Figure: ...
def cell_periods(pattern: Pattern, control: Control, /) -> list[CellPeriod]: ...
def envelope_of(pattern: Pattern, generations: int, control: Control, /) -> Pattern: ...
def text_picture(pattern: Pattern, framing: Framing, /) -> bytes: ...
