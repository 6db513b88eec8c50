import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import hashlife


@contextmanager
def soon(handler):
    """Runs a signal handler shortly, from a timer that can fire only while the GIL is free."""
    old = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, old)


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=100, check=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda pattern: pattern.advance(10**9),
        lambda pattern: pattern.period(),
        lambda pattern: hashlife.search_soups("seed", 10**12),
        lambda pattern: hashlife.batch("run", [pattern], generations=10**9, item_time_limit=None),
        lambda pattern: pattern.series(10**6),
        lambda pattern: pattern.verify(10**9, spot=True),
        lambda pattern: pattern.animate(step=10**6),
        lambda pattern: hashlife.filled((0, 0, 30_000, 30_000)).save(os.devnull, "life106"),
    ],
)
def test_ctrl_c(endless, call):
    before = endless.advance(20)
    with soon(signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        call(endless)
    assert endless.advance(20) == before


def test_ctrl_c_ends_a_wait_for_another_thread(endless):
    started, finish = threading.Event(), threading.Event()

    def hold(_):
        started.set()
        finish.wait()
        raise LookupError

    with ThreadPoolExecutor() as pool:
        jump = pool.submit(endless.advance, 10**9, progress=hold)
        started.wait()
        with soon(signal.default_int_handler), pytest.raises(KeyboardInterrupt):
            endless.advance(1)
        finish.set()
        assert isinstance(jump.exception(), LookupError)


def test_a_signal_handler_cannot_come_back_in(endless):
    with soon(lambda *_: endless.advance(1)), pytest.raises(hashlife.Error, match="signal handler"):
        endless.advance(10**9)


def test_checkpoints_are_the_command_s(endless, tmp_path, command):
    path = tmp_path / "run.mc"
    with pytest.raises(hashlife.TimeLimitError):
        endless.advance(10**9, time_limit=0.1, checkpoint=path)
    end = hashlife.load(path).generation + 10
    command("run", endless.to_string(), "--gens", end, "--checkpoint", path)
    assert endless.advance(end + 10, checkpoint=path) == endless.advance(end + 10) == hashlife.load(path)
    with pytest.raises(hashlife.InputError, match="beyond"):
        endless.advance(1, checkpoint=path)
    with pytest.raises(hashlife.InputError):
        endless.shift(1, 0).advance(end + 20, checkpoint=path)


def test_threads_share_patterns(acorn):
    homes = [acorn, acorn.in_universe(hashlife.Universe(memory="4M"))]

    def work(turn):
        mine, other = homes[turn % 2], homes[1 - turn % 2]
        if turn % 5 == 0:
            mine.universe.collect()
        return (mine.advance(50 * turn, progress=hash) | other).digest

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(60))) == [work(turn) for turn in range(60)]


def test_forked_children_use_inherited_patterns():
    done = python("""
import multiprocessing, hashlife
lidka = hashlife.Pattern("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!")
lidka.advance(30000)
def population(generations): return lidka.advance(generations).population
with multiprocessing.get_context("fork").Pool(2) as pool: print(pool.map(population, [0, 29055]))
""")
    assert done.stdout == "[13, 1625]\n"


def test_python_exits_while_a_daemon_thread_works():
    done = python("""
import threading, time, hashlife
def work():
    while True: hashlife.Pattern("3o!").advance(3)
threading.Thread(target=work, daemon=True).start()
threading.Thread(target=hashlife.Pattern("2o!", rule="B2/S", universe=hashlife.Universe()).period, daemon=True).start()
time.sleep(0.1)
""")
    assert done.stderr == ""
