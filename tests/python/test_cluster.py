import subprocess
import sys
from contextlib import ExitStack

import distributed
import loopback
import pytest

import hashlife


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address, and the processes of its two workers."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def start(*arguments):
            process = subprocess.Popen(
                [sys.executable, "-B", loopback.__file__, *arguments], stdout=subprocess.PIPE, text=True, cwd=folder
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        address = start().stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        workers = [start(address), start(address)]
        assert all(worker.stdout.readline().startswith("tcp://127.0.0.1:") for worker in workers)
        yield address, workers


def test_a_batch_takes_an_archive(cluster, root, monkeypatch):
    monkeypatch.chdir(root / "tests/cases/searches")
    for items in ("batch.zip", ["batch.zip/a.rle", "batch.zip/b.rle"]):
        assert [row["period"] for row in hashlife.batch("period", items, client=cluster[0], time_limit=100)] == [2, 1]


def test_a_batch_sends_its_files(cluster, root, monkeypatch, drifting):
    monkeypatch.chdir(root)  # the workers are elsewhere, and cannot find these paths
    items = [
        "patterns/spaceships/loafer.rle",
        "tests/cases/refuse/cut-short.rle",
        "missing.rle",
        drifting,
        hashlife.load(drifting),
    ] * 4
    rows = hashlife.batch("period", items, client=cluster[0], time_limit=100)
    assert [row["period"] for row in rows[:5]] == [7, None, None, 10, 10]
    assert rows == hashlife.batch("period", items)


def test_sweeps_are_the_same_on_a_cluster(cluster, root, monkeypatch):
    monkeypatch.chdir(root)
    items = ["patterns/methuselahs/r-pentomino.rle", "3o!", "nonsense"] * 5
    assert hashlife.take_census(items, client=cluster[0], time_limit=100) == hashlife.take_census(items)
    search = {"target": "xs5_253", "rule": "B36/S23", "target_fate": "gone"}
    assert hashlife.collide(1, **search, client=cluster[0], time_limit=100) == hashlife.collide(1, **search)


def test_a_search_of_rules_lists_the_same_solutions(cluster):
    for terms in ({"max_period": 4}, {"seed": "a", "rounds": 3}):
        here, there = [], []
        space = hashlife.search_rules("xq4_153", (4, 4), each=there.append, client=cluster[0], time_limit=100, **terms)
        assert space == hashlife.search_rules("xq4_153", (4, 4), each=here.append, **terms)
        assert there == here
        assert len(here) == space.solutions > 0


def test_salvos_are_the_same_on_a_cluster(cluster):
    assert hashlife.search_salvos(most=3, client=cluster[0], time_limit=100) == hashlife.search_salvos(most=3)


def test_a_stopped_search_resumes(cluster, tmp_path):
    def stop(_):
        raise KeyboardInterrupt

    search = {"seed": "resume", "count": 16, "start": 10**15, "rule": "B36/S23"}
    with distributed.Client(cluster[0]) as client:
        with pytest.raises(hashlife.TimeLimitError):
            hashlife.search_soups("late", 4, client=client, time_limit=0)
        with pytest.raises(KeyboardInterrupt):
            hashlife.search_soups(
                **search, client=client, progress=stop, checkpoint=tmp_path / "census", time_limit=100
            )
        assert 0 < hashlife.Census.load(tmp_path / "census").soups < 16
        resumed = hashlife.search_soups(**search, client=client, checkpoint=tmp_path / "census", time_limit=100)
    assert resumed == hashlife.search_soups(**search)


def test_a_worker_dies_midway(cluster):
    address, workers = cluster
    lost = []

    with distributed.Client(address) as client:

        def kill_one(census):
            if not lost:
                lost.append(min(map(len, client.processing().values())))
                workers[0].kill()

        census = hashlife.search_soups("k_", 800, client=client, progress=kill_one, time_limit=200)
        assert len(client.nthreads()) == 1
    assert lost[0] > 0
    assert census.ranges == [range(800)]
    assert census == hashlife.search_soups("k_", 800, threads=1)


def test_without_dask_or_numpy():
    program = """
import sys
sys.modules.update(dask=None, distributed=None, numpy=None)
import hashlife
print(hashlife.search_soups("a", 2).soups, hashlife.from_array([[1], [1], [1]]).advance().to_list())
hashlife.search_soups("a", 2, client="tcp://127.0.0.1:0")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert done.stdout == "2 [[1, 1, 1]]\n"
    assert "ImportError: a cluster needs Dask" in done.stderr


def test_catalysts_are_placed_by_workers(cluster):
    job = {"reaction": "3o$obo$obo!", "catalysts": "block", "most": 2, "window": "1..10"}
    here = hashlife.catalyse(**job)
    assert here.found > 0
    assert hashlife.catalyse(**job, client=cluster[0], time_limit=100) == here
