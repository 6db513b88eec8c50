from collections.abc import Sequence

from ._core import CensusEntry, Control, Pattern

class RuleRange:
    min_rule: str
    max_rule: str
    free_transitions: int
    generations: int

class Output:
    apgcode: str
    name: str
    count: int
    direction: str
    speed: str
    eaten: bool

class Identity:
    kind: str
    proved: bool
    sentence: str
    period: int | None
    displacement: tuple[int, int]
    speed: str
    onset: int | None
    apgcode: str
    name: str
    output: list[Output]
    census: list[CensusEntry]
    exponent: float | None
    rules: RuleRange | None
    def output_counts(self) -> dict[str, int]: ...

def identify(pattern: Pattern, most: int | None, hint: int | None, rules: bool, control: Control, /) -> Identity: ...
def rule_range(pattern: Pattern, generations: int, control: Control, /) -> RuleRange: ...
def rewind(pattern: Pattern, generations: int, control: Control, /) -> Pattern | None: ...
def ship_stream(ship: Pattern, gaps: Sequence[int], control: Control, /) -> Pattern: ...
def stream_gaps(stream: Pattern, ship: Pattern, control: Control, /) -> list[int]: ...
def convolve(a: Pattern, b: Pattern, exclusive: bool, /) -> Pattern: ...
def match(pattern: Pattern, live: Pattern, dead: Pattern, /) -> Pattern: ...
def component_containing(pattern: Pattern, seed: Pattern, halo: Pattern, /) -> Pattern: ...
def components(pattern: Pattern, halo: Pattern, /) -> list[Pattern]: ...
def is_subset(part: Pattern, whole: Pattern, /) -> bool: ...
def octodigest(pattern: Pattern, /) -> str: ...
def wechsler(pattern: Pattern, /) -> str: ...
