"""Spreading work over Dask's workers. Dask is imported only here, and only when it is asked for.

A piece of work is a pure function of its arguments, and its result is taken once, here. So when a worker dies Dask
may run its pieces again elsewhere, and nothing is lost or counted twice.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from . import _core
from .errors import TimeLimitError
from .values import seconds

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")


class Cluster:
    """The workers behind a Dask client."""

    def __init__(self, client: Any, time_limit: float | None) -> None:
        self._executor = client.get_executor(pure=False)
        self._deadline = None if time_limit is None else time.monotonic() + seconds(time_limit, "time_limit")
        self._threads = max(1, sum(client.nthreads().values()))

    def piece_size(self, total: int, most: int) -> int:
        """Small enough for every thread to get several pieces, so that they all finish at about the same time."""
        return max(1, min(most, total // (8 * self._threads)))

    def spread(self, work: Callable[[_Piece], _Result], pieces: Iterable[_Piece], take: Callable[[_Result], None]) -> None:
        """Gives `take` the result of each piece as it comes. However it ends, no piece is left waiting."""
        # A bounded queue keeps a vast search from flooding the scheduler, yet has work for workers that join later.
        most_pending = 200 + 4 * self._threads
        waiting = iter(pieces)
        pending: set[Future[_Result]] = set()
        try:
            while True:
                for piece in islice(waiting, most_pending - len(pending)):
                    pending.add(self._executor.submit(work, piece))
                if not pending:
                    return
                left = None if self._deadline is None else self._deadline - time.monotonic()
                if left is not None and left <= 0:
                    raise TimeLimitError("stopped at the time limit")
                done, pending = wait(pending, left, FIRST_COMPLETED)
                for future in done:
                    take(future.result())
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def connected(client: Any, time_limit: float | None) -> Iterator[Cluster]:
    """From a client, which is left open, or a scheduler's address."""
    if not isinstance(client, str):
        if not hasattr(client, "get_executor"):
            raise TypeError(f"client must be a Dask client or a scheduler's address, not {type(client).__name__}")
        yield Cluster(client, time_limit)
        return
    try:
        from distributed import Client
    except ImportError as missing:
        raise ImportError("a cluster needs Dask: install hashlife[dask], or leave out `client`") from missing
    with Client(client, set_as_default=False) as own:
        yield Cluster(own, time_limit)


def memory_for_piece(memory: int) -> int:
    """A piece has one thread, and unless the caller chose, one core's share of its worker's machine."""
    return memory or _core.default_memory() // _core.usable_cores()
