"""Spreading work over Dask's workers. Dask is imported only here, and only when it is asked for.

A piece of work is a pure function of its arguments, and its result is taken once, here. So when a worker dies Dask
may run its pieces again elsewhere, and nothing is lost or counted twice.
"""

from __future__ import annotations

import importlib
import math
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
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
        self._client = client
        self._deadline = math.inf if time_limit is None else time.monotonic() + seconds(time_limit, "time_limit")
        self._threads: int = max(1, sum(client.nthreads().values()))

    def piece_size(self, total: int, most: int) -> int:
        """Small enough for every thread to get several pieces, so that they all finish at about the same time."""
        return max(1, min(most, total // (8 * self._threads)))

    def spread(
        self, work: Callable[[_Piece], _Result], pieces: Iterable[_Piece], take: Callable[[_Result], None]
    ) -> None:
        """Gives `take` the result of each piece as it comes. However it ends, no piece is left waiting."""
        # A bounded queue keeps a vast search from flooding the scheduler, yet has work for workers that join later.
        most_pending = 200 + 4 * self._threads
        waiting = iter(pieces)
        pending: set[Any] = set()
        done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            while True:
                for piece in islice(waiting, most_pending - len(pending)):
                    future = self._client.submit(work, piece, pure=False)
                    pending.add(future)
                    future.add_done_callback(done.put)
                if not pending:
                    return
                try:
                    future = done.get(timeout=self._seconds_left())
                    # This waits too, if the worker has died since and the piece must be run again.
                    result = future.result(timeout=self._seconds_left())
                except Exception:
                    self._seconds_left()  # either wait may have run out
                    raise
                pending.remove(future)
                take(result)
        finally:
            if pending:
                self._client.cancel(list(pending))

    def _seconds_left(self) -> float | None:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise TimeLimitError("stopped at the time limit") from None
        return left if left < threading.TIMEOUT_MAX else None


@contextmanager
def connected(client: Any, time_limit: float | None) -> Iterator[Cluster]:
    """From a client, which is left open, or a scheduler's address."""
    if not isinstance(client, str):
        if not hasattr(client, "nthreads"):
            raise TypeError(f"client must be a Dask client or a scheduler's address, not {type(client).__name__}")
        yield Cluster(client, time_limit)
        return
    try:
        distributed = importlib.import_module("distributed")
    except ImportError as missing:
        raise ImportError("a cluster needs Dask: install hashlife[dask], or leave out `client`") from missing
    with distributed.Client(client, set_as_default=False) as own:
        yield Cluster(own, time_limit)


def memory_for_piece(memory: int) -> int:
    """A piece has one thread, and unless the caller chose, one core's share of its worker's machine."""
    return memory or _core.default_memory() // _core.usable_cores()
