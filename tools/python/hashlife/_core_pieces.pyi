from ._core import Control, Pattern

class Piece:
    pattern: Pattern
    bounds: tuple[int, int, int, int]
    period: int | None
    displacement: tuple[int, int]
    apgcode: str
    name: str

def split(pattern: Pattern, halo: int | None, control: Control, /) -> list[Piece]: ...
def split_ash(ash: Pattern, lifespan: int, control: Control, /) -> list[Piece]: ...
