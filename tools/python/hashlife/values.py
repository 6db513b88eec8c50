"""Points, rectangles and numbers, and the checks that arguments go through."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from typing import Literal, NamedTuple, SupportsIndex, TypeVar, get_args

from . import _core
from .errors import InputError

#: A whole number: an int, text such as "1e30" or "2^40", or a float small enough to be exact.
Count = SupportsIndex | str | float
Path = str | os.PathLike[str]
Window = tuple[int, int, int, int]

#: The eight symmetries of a square, about the cell (0, 0). Turns are clockwise.
Orientation = Literal[
    "identity", "rotate 90", "rotate 180", "rotate 270", "flip x", "flip y", "flip diagonal", "flip antidiagonal"
]
ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)

_Native = TypeVar("_Native")
_Result = TypeVar("_Result")


class Point(NamedTuple):
    """A cell or a displacement. x grows rightwards and y downwards."""

    x: int
    y: int


class Rect(NamedTuple):
    """`width` by `height` cells, of which (x, y) is the top left one."""

    x: int
    y: int
    width: int
    height: int


def integer(value: Count, name: str) -> int:
    if isinstance(value, str):
        try:
            return _core.parse_integer(value)
        except InputError as cause:
            raise InputError(f"{name}: {cause}") from None
    if isinstance(value, float):
        if not value.is_integer():
            raise InputError(f"{name}: {value} is not a whole number")
        if abs(value) >= 2**53:
            raise InputError(f"{name}: the float {value} may have been rounded; give an int, like 10**30")
        return int(value)
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None


def count(value: Count, name: str, least: int = 0, most: int | None = None) -> int:
    number = integer(value, name)
    if number < least or (most is not None and number > most):
        raise InputError(f"{name} must be " + (f"{least} or more" if most is None else f"from {least} to {most:,}"))
    return number


def point(value: tuple[int, int]) -> tuple[int, int]:
    try:
        x, y = value
        return operator.index(x), operator.index(y)
    except (TypeError, ValueError):
        raise TypeError(f"a cell is a pair of integers, (x, y), not {value!r}") from None


def rect(window: Window) -> Rect:
    if len(window) != len(Rect._fields):
        raise TypeError("a window is (x, y, width, height)")
    x, y, width, height = window
    return Rect(integer(x, "x"), integer(y, "y"), count(width, "the width"), count(height, "the height"))


def seconds(value: float, name: str) -> float:
    if not value >= 0:  # NaN too
        raise InputError(f"{name} must be 0 seconds or more")
    return float(value)


def control(time_limit: float | None = None, reached: Callable[[_core.Pattern], object] | None = None) -> _core.Control:
    """Stops native work at Ctrl-C or the time limit, counted from now."""
    return _core.Control(None if time_limit is None else seconds(time_limit, "time_limit"), reached)


def relayed(
    convert: Callable[[_Native], _Result], listener: Callable[[_Result], object] | None
) -> Callable[[_Native], object] | None:
    """A function for native code to call, which gives the user's `listener` the package's own kind of value."""
    if listener is None:
        return None
    tell = listener
    return lambda native: tell(convert(native))
