"""Workers that die, join late or have little memory. They are threads of this process, so that they start at once."""

import asyncio
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import distributed
import loopback
import pytest

import hashlife
from hashlife import searching


class Farm:
    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        self.workers = []
        self.scheduler = self.start(lambda: distributed.Scheduler(allowed_failures=1, **loopback.WHERE))
        assert self.scheduler.address.startswith("tcp://127.0.0.1:")

    def wait(self, job):
        return asyncio.run_coroutine_threadsafe(job, self.loop).result(60)

    def start(self, make):
        async def started():
            return await make()

        return self.wait(started())

    def hire(self, memory_limit=0):
        address = self.scheduler.address
        where = loopback.WHERE
        self.workers.append(
            self.start(lambda: distributed.Worker(address, nthreads=1, memory_limit=memory_limit, **where))
        )

    def lose_own_worker(self):
        """From within a task: the scheduler sees its worker die, and another takes its place."""
        self.wait(self.scheduler.remove_worker(distributed.get_worker().address, stimulus_id="death"))
        self.hire()

    def close(self):
        for node in [*self.workers, self.scheduler]:
            self.wait(node.close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


@pytest.fixture
def farm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    farm = Farm()
    yield farm
    farm.close()


def before_each_piece(monkeypatch, action):
    """Tasks are pickled by name, and workers remember what a name gave, so each stand-in gets a new one."""
    module, name = searching, "_work"
    original = getattr(module, name)

    def piece(*arguments):
        action(range(arguments[-1].start, arguments[-1].start + arguments[-1].units))
        return original(*arguments)

    piece.__module__, piece.__qualname__ = module.__name__, f"piece_{uuid.uuid4().hex}"
    monkeypatch.setattr(module, piece.__qualname__, piece, raising=False)
    monkeypatch.setattr(module, name, piece)


def test_an_item_that_kills_its_workers_gets_an_error_row(farm, monkeypatch):
    before_each_piece(monkeypatch, lambda items: 5 in items and farm.lose_own_worker())
    monkeypatch.setattr(hashlife.cluster.Cluster, "piece_size", lambda *_: 2)
    farm.hire()
    rows = hashlife.batch("period", ["3o!"] * 8, client=farm.scheduler.address, time_limit=100)
    assert [row["period"] for row in rows] == [2] * 5 + [None] + [2] * 2
    assert "worker died" in rows[5]["error"]


def test_soups_that_kill_their_workers_are_left_to_resume(farm, monkeypatch, tmp_path):
    before_each_piece(monkeypatch, lambda numbers: 2 in numbers and farm.lose_own_worker())
    farm.hire()
    with pytest.raises(hashlife.Error, match=r"workers died .* units 2 to 2"):
        hashlife.search_soups("k", 6, client=farm.scheduler.address, checkpoint="census", time_limit=100)
    assert hashlife.Census.load(tmp_path / "census").ranges == [range(2), range(3, 6)]
    assert hashlife.search_soups("k", 6, checkpoint="census") == hashlife.search_soups("k", 6)


def test_workers_that_join_late_all_get_work(farm, monkeypatch):
    # No piece can end until a dozen workers have one each.
    busy, all_busy = set(), threading.Event()

    def hold(_):
        busy.add(threading.get_ident())
        if len(busy) == 12:
            all_busy.set()
        assert all_busy.wait(30)

    before_each_piece(monkeypatch, hold)
    with ThreadPoolExecutor() as caller:
        rows = caller.submit(hashlife.batch, "period", ["3o!"] * 64, client=farm.scheduler.address, time_limit=100)
        while not farm.scheduler.tasks and not rows.done():
            time.sleep(0.01)
        for _ in range(12):
            farm.hire()
        assert [row["period"] for row in rows.result()] == [2] * 64


def test_a_piece_keeps_within_its_worker_s_memory(farm, monkeypatch):
    given = []
    share = hashlife.cluster.memory_for_piece
    monkeypatch.setattr(searching, "memory_for_piece", lambda memory: given.append(share(memory)) or given[-1])
    farm.hire(memory_limit=2**31)
    for memory in ("100G", "64M"):
        assert hashlife.batch("period", ["3o!"], client=farm.scheduler.address, memory=memory)[0]["period"] == 2
    assert given == [2**30, 2**26]
