from collections.abc import Sequence

from ._core import CensusEntry, Control, Pattern, Rule, Settled, Universe

_Ends = tuple[int, int]
_Listed = tuple[bytes, bytes, bytes]

def parse_range(text: str, /) -> _Ends: ...

class Finding:
    rle: str
    lifespan: int | None
    move: tuple[int, int] | None
    def name(self) -> str: ...
    def census(self, rule: Rule, /) -> list[CensusEntry]: ...
    def caption(self, rule: Rule, /) -> str: ...
    def products(self, rule: Rule, /) -> str: ...

class Findings:
    rule: Rule
    job: str
    patterns: int
    longest_lived: list[Finding]
    @staticmethod
    def from_text(text: bytes, /) -> Findings: ...
    @staticmethod
    def load(path: bytes, /) -> Findings: ...
    def save(self, path: bytes, /) -> None: ...
    def to_text(self) -> bytes: ...
    def is_complete(self) -> bool: ...
    def census(self) -> list[CensusEntry]: ...
    def samples(self, apgcode: str, /) -> list[str]: ...
    def unsettled(self) -> tuple[int, list[str]]: ...
    def errors(self) -> tuple[int, list[str]]: ...
    def kept(self) -> int: ...
    def results(self, most: int, /) -> list[Finding]: ...
    def laid_out(self, universe: Universe, /) -> Pattern: ...
    def merged(self, other: Findings, /) -> Findings: ...

class SweepJob:
    def __init__(
        self,
        rule: Rule | None,
        most_lifespan: int,
        most_population: int,
        wanted: Sequence[str],
        clean: bool,
        target: str,
        ships_out: _Ends,
        lifespan: _Ends,
        index: bool,
        /,
    ) -> None: ...
    def set_collisions(
        self, gliders: int, ships: Sequence[Pattern], target: Pattern | None, lanes: _Ends, timings: _Ends | None, /
    ) -> None: ...

class Sweep:
    def __init__(
        self,
        job: SweepJob,
        items: bytes | Sequence[_Listed],
        file: bytes,
        seconds: float,
        part: _Ends,
        threads: int,
        memory: int,
        control: Control,
        /,
    ) -> None: ...
    def run(self, control: Control, /) -> None: ...
    def next(self, most: int, /) -> tuple[int, int, list[_Listed]] | None: ...
    def work(self, first: int, count: int, items: Sequence[_Listed], /) -> Findings: ...
    def add(self, piece: Findings, /) -> None: ...
    def finish(self) -> Findings: ...

class SparkSource:
    finding: Finding
    corner: tuple[int, int]
    generation: int

class SparkSources:
    rule: Rule
    is_complete: bool
    sources: list[SparkSource]

def find_spark(spark: Pattern, index: bytes, control: Control, /) -> SparkSources: ...

class RecipeClash:
    ship: tuple[int, int]
    other: tuple[int, int]
    is_target: bool
    generations_ago: int

class SynthesisCheck:
    ships: list[CensusEntry]
    gliders: int
    cost: int
    target: Pattern
    rewindable: bool
    clash: RecipeClash | None
    product: Settled | None
    apgcode: str
    fault: str

def check_synthesis(recipe: Pattern, expected: Pattern | None, most: int, control: Control, /) -> SynthesisCheck: ...
