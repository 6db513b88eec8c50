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
from .errors import Error, TimeLimitError
from .values import seconds

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")

# Work is cut as if for at least this many threads, so that there is some for workers that join later.
_FEWEST_THREADS = 8
_SECONDS_BETWEEN_COUNTS = 1
# Dask pauses a worker at 80% of its limit, and Python and the pieces' results need some of that.
_SHARE_OF_WORKER_MEMORY = 0.5


class Cluster:
    """The workers behind a Dask client."""

    def __init__(self, client: Any, time_limit: float | None) -> None:
        self._client = client
        self._deadline = math.inf if time_limit is None else time.monotonic() + seconds(time_limit, "time_limit")
        self._threads = 0
        self._counted_at = -math.inf

    def threads(self) -> int:
        """How many to plan for. Workers come and go, so they are counted again now and then."""
        if time.monotonic() - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
            self._threads = max(_FEWEST_THREADS, sum(self._client.nthreads().values()))
            self._counted_at = time.monotonic()
        return self._threads

    def piece_size(self, total: int, most: int) -> int:
        """Small enough for every thread to get several pieces, so that they all finish at about the same time."""
        return max(1, min(most, total // (8 * self.threads())))

    def spread(
        self,
        work: Callable[[_Piece], _Result],
        pieces: Iterable[_Piece],
        take: Callable[[_Result], None],
        *,
        parts: Callable[[_Piece], Iterable[_Piece]] = lambda piece: [piece],
        give_up: Callable[[_Piece], None] | None = None,
    ) -> None:
        """Gives `take` the result of each piece as it comes. However it ends, no piece is left waiting.

        When workers keep dying, Dask blames every piece that they held. So at the end the `parts` of those pieces are
        run one at a time. One that fails even then goes to `give_up`; without that, it is an error, after all else.
        """
        blamed = self._run(work, pieces, take, lambda: 200 + 4 * self.threads())
        fatal = self._run(work, (part for piece in blamed for part in parts(piece)), take, lambda: 1)
        if give_up:
            for piece in fatal:
                give_up(piece)
        elif fatal:
            raise Error(
                f"workers died each time that they ran {fatal[0]} (pieces like it: {len(fatal)}); all the rest is "
                "done, and with a checkpoint the same call runs only what is missing"
            )

    def _run(
        self,
        work: Callable[[_Piece], _Result],
        pieces: Iterable[_Piece],
        take: Callable[[_Result], None],
        most_pending: Callable[[], int],  # a bounded queue keeps a vast search from flooding the scheduler
    ) -> list[_Piece]:
        """Returns the pieces that Dask gave up, because their workers died."""
        killed_worker = importlib.import_module("distributed").KilledWorker
        waiting = iter(pieces)
        pending: dict[Any, _Piece] = {}
        blamed: list[_Piece] = []
        done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            while True:
                for piece in islice(waiting, max(0, most_pending() - len(pending))):
                    future = self._client.submit(work, piece, pure=False)
                    pending[future] = piece
                    future.add_done_callback(done.put)
                if not pending:
                    return blamed
                try:
                    future = done.get(timeout=min(self._seconds_left() or math.inf, _SECONDS_BETWEEN_COUNTS))
                    # This waits too, if the worker has died since and the piece must be run again.
                    result = future.result(timeout=self._seconds_left())
                except queue.Empty:
                    continue
                except killed_worker:
                    blamed.append(pending.pop(future))
                    continue
                except Exception:
                    self._seconds_left()  # the wait may have run out
                    raise
                del pending[future]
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
        raise ImportError("a cluster needs Dask: install hashlife-engine[dask], or leave out `client`") from missing
    with distributed.Client(client, set_as_default=False) as own:
        yield Cluster(own, time_limit)


def memory_for_piece(memory: int) -> int:
    """A piece has one thread, and unless the caller chose, one core's share of its worker's machine.

    It never has more than its thread's share of the worker's own memory limit.
    """
    worker = importlib.import_module("distributed").get_worker()
    wanted = memory or _core.default_memory() // _core.usable_cores()
    limit = worker.memory_manager.memory_limit
    return min(wanted, int(limit * _SHARE_OF_WORKER_MEMORY / worker.state.nthreads)) if limit else wanted
