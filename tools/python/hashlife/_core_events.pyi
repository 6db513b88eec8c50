from collections.abc import Callable, Sequence

from ._core import Control, Pattern

most_events: int

class EventsFound:
    generations: list[int]
    before: Pattern
    period: int | None
    displacement: tuple[int, int] | None

def when(
    start: Pattern,
    kind: int,
    window: tuple[int, int, int, int],
    population: int,
    most: int | None,
    count: int,
    found: Callable[[int], object] | None,
    checkpoint: bytes | None,
    interval: float,
    control: Control,
) -> EventsFound: ...
def as_bits(generations: Sequence[int], spacing: int) -> str: ...
