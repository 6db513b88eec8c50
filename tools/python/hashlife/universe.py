"""Universes, which hold the nodes, the memo and the threads that patterns share.

Calls into one universe take turns. They wait on a Python lock rather than on the library's own, so that Ctrl-C ends
the wait as well as the work.
"""

from __future__ import annotations

import os
import threading
import weakref
from typing import Any

from . import _core
from .results import DeviceInfo as DeviceInfo, DeviceStats as DeviceStats, LevelStats as LevelStats, Stats as Stats
from .values import count


class Universe:
    """Where patterns live and evolve. No setting changes a result.

    Patterns go to `default_universe()` unless they are given another. Calls into one universe take turns, and its
    memo serves one rule at a time, so make more for threads that should run side by side, or rules that alternate.

    threads: at most this many; by default every usable core.
    memory: the cap, in bytes or as "4G"; by default three quarters of what the machine allows now.
    engine: "auto", "hashlife", "tiles", "stream", "metacell" or "plain".
    kernel: one of `available_kernels()`; by default the fastest.
    base: 32 or 64, to fix the side of the squares that the kernel steps.
    beat: the period of a machine, so that it is seen in one phase; 1 for none. By default the run finds it.
    device: "auto" takes a GPU during a long jump if that is quicker, and "cpu" never does. "gpu" demands the best GPU,
        "opencl" the best device of any kind, and "opencl:N" that one of `devices()`.
    device_memory: the cap on what the device holds; by default three quarters of its memory.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        engine: str = "auto",
        kernel: str = "auto",
        base: int | None = None,
        beat: int | None = None,
        device: str = "auto",
        device_memory: int | str | None = None,
    ) -> None:
        self._settings = (
            thread_count(threads),
            memory_size(memory),
            engine,
            kernel,
            0 if base is None else count(base, "base", 32, 64),
            0 if beat is None else count(beat, "beat", 1, 10**9),
            device,
            memory_size(device_memory),
        )
        self._start()
        _universes.add(self)

    def _start(self) -> None:
        self._native = _core.Universe(*self._settings)
        self._turn = threading.RLock()

    def stats(self) -> Stats:
        """Nodes, look-ups and collections by level, and the memory in use."""
        with self._turn:
            return self._native.stats().taken()

    def collect(self) -> None:
        """Drop the memo and every node that no pattern holds, and give their memory back."""
        with self._turn:
            self._native.collect()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Universe cannot be pickled or copied, though its patterns can")


def available_kernels() -> list[str]:
    """The SIMD kernels that this processor can run, fastest first."""
    return _core.available_kernels()


def devices() -> list[DeviceInfo]:
    """The OpenCL devices, the best first."""
    return _core.devices().taken()


def thread_count(threads: int | None) -> int:
    return 0 if threads is None else count(threads, "threads", 1, 1_000_000)


def memory_size(memory: int | str | None) -> int:
    if memory is None:
        return 0
    return count(_core.parse_size(memory) if isinstance(memory, str) else memory, "memory", 1, 2**63)


_universes: weakref.WeakSet[Universe] = weakref.WeakSet()
_default: dict[str, Universe] = {}
#: Native universes that another thread was changing when this process was forked.
torn: list[_core.Universe] = []


def default_universe() -> Universe:
    """The universe of patterns that are given no other. It is made on first use."""
    return _default.get("universe") or _default.setdefault("universe", Universe())


def set_default_universe(universe: Universe) -> None:
    """Choose the universe for patterns made from now on: `set_default_universe(Universe(memory="4G"))`."""
    if not isinstance(universe, Universe):
        raise TypeError(f"expected a Universe, not {type(universe).__name__}")
    _default["universe"] = universe


def _restart_universes() -> None:
    _core.set_main_thread(threading.get_ident())
    # A forked child has none of the engine's threads. Each universe starts afresh, and patterns move in when used.
    for universe in _universes:
        universe._native.abandon()
        if not universe._turn.acquire(blocking=False):
            torn.append(universe._native)
        universe._settings = (*universe._settings[:6], "auto", 0)  # a driver's threads are gone too
        universe._start()


_core.set_main_thread(threading.main_thread().ident or 0)
os.register_at_fork(after_in_child=_restart_universes)
