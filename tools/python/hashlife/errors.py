"""What can go wrong. No error changes an existing pattern, and its universe stays usable."""

from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """The base of every error that hashlife raises on purpose."""

    generations: Sequence[int] = ()  #: from `when`: the events that were found
    rows: Sequence[dict[str, Any]] = ()  #: from `batch`: the rows that were finished
    census: Any = None  #: from `search_soups`: the `Census` of the soups that were finished
    findings: Any = None  #: from `collide` or `take_census`: the `Findings` so far, once the search has begun
    catalyses: Any = None  #: from `catalyse`: the `Catalyses` so far, once the search has begun


class InputError(Error, ValueError):
    """A pattern, rule, number or request is wrong, or is beyond a stated limit."""


class OutOfMemoryError(Error, MemoryError):
    """The work does not fit under the universe's memory cap."""


class WriteError(Error, OSError):
    """A file could not be written. The old one, if there was one, still stands."""


class DeviceError(Error):
    """There is no such device as was asked for."""


class TimeLimitError(Error, TimeoutError):
    """The work was stopped at its `time_limit`."""


class PatternWarning(UserWarning):
    """Something was dropped or had to be assumed in reading, writing or turning a pattern."""


class DeviceWarning(UserWarning):
    """A device has failed, or cannot run the rule, and the processor has done the work."""
