import hashlib
import json
import pickle
import subprocess
from collections import Counter

import pytest

import hashlife
from hashlife import Census, InputError


def test_soups_come_from_sha_256():
    bits = f"{int(hashlib.sha256(b'k_test0').hexdigest(), 16):0256b}"
    assert set(hashlife.make_soup("k_test0")) == {(15 - at % 16, at // 16) for at, bit in enumerate(bits) if bit == "1"}
    assert hashlife.search_soups("k_test", 1).objects == {"xp2_7": 7, "xs4_33": 1, "xs6_696": 1}


def test_a_census_is_the_sum_of_its_soups():
    census = hashlife.search_soups("sum", 8, start=5, rule="HighLife", max_lifespan=300)
    ends = {number: census.soup(number).settle(limit=300) for number in range(5, 13)}
    assert census.unsettled == [number for number, end in ends.items() if end is None]
    assert census.objects == sum((end.census for end in ends.values() if end), Counter())
    assert census.longest_lived[0].lifespan == max(end.lifespan for end in ends.values() if end)
    assert census.samples["xs4_33"] == [number for number, end in ends.items() if end and "xs4_33" in end.census]


def test_censuses_merge_and_keep(tmp_path, command):
    parts = [hashlife.search_soups("s", 10, start=start) for start in (20, 0, 10)]
    command("soup", "--seed", "s", "--count", 30, "-o", tmp_path / "theirs")
    assert sum(parts) == Census.load(tmp_path / "theirs") == pickle.loads(pickle.dumps(sum(parts)))
    assert (parts[0] + parts[1]).ranges == [range(10), range(20, 30)]
    with pytest.raises(InputError):
        parts[0] + parts[0]


def test_a_stopped_search_resumes(tmp_path):
    path = tmp_path / "census"
    with pytest.raises(hashlife.TimeLimitError) as stop:
        hashlife.search_soups("s", 10**12, checkpoint=path, time_limit=0.05)
    so_far = stop.value.census
    assert so_far == Census.load(path)
    assert (so_far.complete, so_far.soups + sum(map(len, so_far.missing))) == (False, 10**12)
    count = max([0, *(span.stop for span in Census.load(path).ranges)]) + 5
    assert hashlife.search_soups("s", count, checkpoint=path) == hashlife.search_soups("s", count) == Census.load(path)
    with pytest.raises(InputError, match="cannot resume"):
        hashlife.search_soups("other", 5, checkpoint=path)
    assert Census.load(path).soups == count


def test_each_item_gets_its_row(root, glider, endless):
    items = [glider, "xs4_33", root / "patterns/guns/gosper-gun.rle", "x = 3, y = 1\n3o!", "nonsense", "", endless]
    rows = hashlife.batch("run", items, generations=10**12, item_time_limit=0.5)
    assert [row["population"] for row in rows] == [5, 4, 166_666_666_713, 3, None, None, None]
    assert [bool(row["error"]) for row in rows] == [False] * 4 + [True] * 3
    assert rows[0]["x"] == 10**12 // 4
    assert hashlife.batch("settle", ["b2o$2o$bo!"])[0]["census"]["xq4_153"] == 6
    for task, settings in (("run", {}), ("period", {"generations": 5}), ("jump", {})):
        with pytest.raises(InputError):
            hashlife.batch(task, items, **settings)


def test_a_batch_shares_its_file_with_the_command(root, tmp_path, command):
    folder, ours, theirs = root / "patterns/oscillators", tmp_path / "ours.jsonl", tmp_path / "theirs.jsonl"
    rows = hashlife.batch("period", folder, output=ours)
    command("batch", "period", folder, "-o", theirs)
    assert ours.read_text() == theirs.read_text()

    # A row that is altered shows that it was not made again.
    first, second, *_ = ours.read_text().splitlines(keepends=True)
    ours.write_text(json.dumps(json.loads(first) | {"period": "99"}) + "\n" + second[:20])
    assert hashlife.batch("period", folder, output=ours) == [rows[0] | {"period": 99}, *rows[1:]]
    kept = ours.read_text()
    with pytest.raises(InputError, match="line 1"):
        hashlife.batch("settle", folder, output=ours)
    assert ours.read_text() == kept


def test_a_batch_writes_and_resumes_the_command_s_csv(tmp_path, command):
    (tmp_path / "list").write_text('b2o$2o$bo!\n"bad", text\n3o!\tB3/S012\nx = 2, y = 2, rule = B/S3 2o$2o!\n')
    rows = hashlife.batch("settle", tmp_path / "list", output=tmp_path / "ours.csv")
    assert [row["rule"] for row in rows] == ["B3/S23", None, "B3/S012", "B/S3"]
    with pytest.raises(subprocess.CalledProcessError):  # for the bad row
        command("batch", "settle", tmp_path / "list", "-o", tmp_path / "theirs.csv")
    assert (tmp_path / "ours.csv").read_text() == (tmp_path / "theirs.csv").read_text()
    assert hashlife.batch("settle", tmp_path / "list", output=tmp_path / "theirs.csv") == rows
    with pytest.raises(InputError, match="cannot be packed"):
        hashlife.batch("settle", [], output=tmp_path / "rows.jsonl.gz")


def test_a_stopped_batch_keeps_its_rows(glider, endless):
    with pytest.raises(hashlife.TimeLimitError) as stop:
        hashlife.batch("run", [glider, endless], generations=10**12, time_limit=1)
    assert [row["population"] for row in stop.value.rows] == [5]
