"""Jump Life patterns any number of generations, exactly, and ask questions about them.

    >>> import hashlife
    >>> acorn = hashlife.Pattern("bo$3bo$2o2b3o!")
    >>> acorn.advance(10**12).population
    633
    >>> acorn.settle().lifespan
    5206

Start with `load` or `Pattern`. Long calls release the GIL and obey Ctrl-C, and everything may be used from several
threads. x grows rightwards and y downwards.
"""

from . import _core
from .analyses import Coverage, Mismatch, Period, Sample, Series, Settled, Verdict, common_name
from .batches import batch
from .catalysts import Absence, Catalyses, Catalysis, Catalyst, PlacedCatalyst, Sighting, catalyse
from .census import Census, LongLived, make_soup
from .circuits import Circuit, CircuitOutput, measure_circuit
from .commands import Viewer, bench, view
from .errors import (
    DeviceError,
    DeviceWarning,
    Error,
    InputError,
    OutOfMemoryError,
    PatternWarning,
    TimeLimitError,
    WriteError,
)
from .events import Events
from .findings import Finding, Findings, SparkSource, find_spark
from .identity import Identity, Stream
from .making import Loaded, filled, from_array, from_cells, load, read
from .matching import Form, Found, Match, Move
from .pattern import Pattern
from .pictures import Picture, cell_periods, contact_sheet, envelope
from .pieces import Course, Piece
from .ranges import RuleRange
from .rule import Rule
from .rule_space import CommonObject, RuleSpace, RuleSurvey, Solution, SpeedTotal, search_rules, survey
from .salvos import Lane, Recipe, Salvo, Salvos, build_recipe, read_recipe, run_salvo, search_salvos
from .soups import search_soups
from .sweeps import collide, take_census
from .synthesis import Clash, Synthesis, check_synthesis
from .universe import (
    DeviceInfo,
    DeviceStats,
    LevelStats,
    Stats,
    Universe,
    available_kernels,
    default_universe,
    devices,
    set_default_universe,
)
from .values import ORIENTATIONS, Orientation, Point, Rect

__version__: str = _core.version

__all__ = [
    "ORIENTATIONS",
    "Absence",
    "Catalyses",
    "Catalysis",
    "Catalyst",
    "Census",
    "Circuit",
    "CircuitOutput",
    "Clash",
    "CommonObject",
    "Course",
    "Coverage",
    "DeviceError",
    "DeviceInfo",
    "DeviceStats",
    "DeviceWarning",
    "Error",
    "Events",
    "Finding",
    "Findings",
    "Form",
    "Found",
    "Identity",
    "InputError",
    "Lane",
    "LevelStats",
    "Loaded",
    "LongLived",
    "Match",
    "Mismatch",
    "Move",
    "Orientation",
    "OutOfMemoryError",
    "Pattern",
    "PatternWarning",
    "Period",
    "Picture",
    "Piece",
    "PlacedCatalyst",
    "Point",
    "Recipe",
    "Rect",
    "Rule",
    "RuleRange",
    "RuleSpace",
    "RuleSurvey",
    "Salvo",
    "Salvos",
    "Sample",
    "Series",
    "Settled",
    "Sighting",
    "Solution",
    "SparkSource",
    "SpeedTotal",
    "Stats",
    "Stream",
    "Synthesis",
    "TimeLimitError",
    "Universe",
    "Verdict",
    "Viewer",
    "WriteError",
    "available_kernels",
    "batch",
    "bench",
    "build_recipe",
    "catalyse",
    "cell_periods",
    "check_synthesis",
    "collide",
    "common_name",
    "contact_sheet",
    "default_universe",
    "devices",
    "envelope",
    "filled",
    "find_spark",
    "from_array",
    "from_cells",
    "load",
    "make_soup",
    "measure_circuit",
    "read",
    "read_recipe",
    "run_salvo",
    "search_rules",
    "search_salvos",
    "search_soups",
    "set_default_universe",
    "survey",
    "take_census",
    "view",
]
