"""The module, the commands, the viewer's routes and the stored files of the release. It may gain lines, never lose one.

It uses nothing from the other tests, so that it can be run on a build of the release itself.
"""

import dataclasses
import http.client
import inspect
import io
import json
import os
import pickle
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import hashlife

HERE = Path(__file__).parent
STORED = HERE.parent / "stored"
GLIDER = "bo$2bo$3o!"


def rows(name):
    return [line.split("\t") for line in (HERE / name).read_text().splitlines() if not line.startswith("#")]


@pytest.fixture(autouse=True)
def _workplace(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(os.environ['HASHLIFE_COMMAND']).parent}:{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


def sh(line):
    return subprocess.run(line, shell=True, capture_output=True, text=True, check=False)


def parameters(function):
    """Each as `name` or `name=default`, after a `*` if it must be given by name."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + name + ("" if each.default is each.empty else f"={each.default!r}")
        for name, each in inspect.signature(function).parameters.items()
    ]


@pytest.mark.parametrize("row", rows("python.tsv"), ids=lambda row: row[0])
def test_names_and_arguments(row):
    name, *released = row
    thing = hashlife
    for part in name.split("."):
        thing = getattr(thing, "__dataclass_fields__", {}).get(part) or getattr(thing, part)
    if dataclasses.is_dataclass(thing):  # a result, which is read and never made
        assert all(each.split("=")[0] in thing.__dataclass_fields__ for each in released)
    elif released:
        today = parameters(thing)
        by_place = [each for each in released if not each.startswith("*")]
        assert today[: len(by_place)] == by_place
        assert set(released) <= set(today)
        assert all("=" in each for each in set(today) - set(released))


def test_a_script():
    glider = hashlife.Pattern(GLIDER, universe=hashlife.Universe(threads=1, memory="64M", engine="stream", base=32))
    assert glider.advance("4e20", checkpoint="run.mc") == glider.shift(10**20, 10**20)
    assert (glider.bounds, glider[1, 0], (0, 0) in glider, glider[1:, :1].population) == ((0, 0, 3, 3), 1, False, 1)
    assert ((glider | glider.shift(9, 0)) - glider).at_origin() == glider
    assert hashlife.load(io.StringIO(glider.to_string("mc"))) == hashlife.from_array(glider.to_list())
    assert glider.period(expect=4).period == 4
    assert glider.period(expect=8) is None
    assert hashlife.Pattern("b2o$2o$bo!").settle().census["xs4_33"] == 8
    assert [tuple(sample) for sample in glider.series(4, every=4)] == [(0, 5, (0, 0, 3, 3)), (4, 5, (1, 1, 3, 3))]
    assert glider.verify(20)
    assert list(glider.rotate(180).find(glider, any_orientation=True)) == [(-2, -2, "rotate 180", 0)]
    assert glider.render(zoom=2).size == (10, 10)
    assert hashlife.Pattern("x = 3, y = 1, rule = LifeHistory\nB.A!").at_origin().extent == (0, 0, 3, 1)
    assert hashlife.batch("run", [glider], generations=4)[0]["x"] == 1
    assert hashlife.search_soups("k_test", 100).objects["xs4_33"] == 711
    with pytest.raises(ValueError, match="different rules"):
        glider | glider.with_rule("B2/S")
    with pytest.raises(TimeoutError):
        hashlife.Pattern("2obo$b2o$o2bo!", rule="B2/S").advance(10**9, time_limit=0.01)


@pytest.mark.parametrize("row", rows("values.tsv"), ids=lambda row: row[0])
def test_values(row):
    names = {
        "hashlife": hashlife,
        "Pattern": hashlife.Pattern,
        "glider": hashlife.Pattern(GLIDER),
        "gun": hashlife.Pattern(Path("identify-items.txt").read_text().split()[1]),
        "load": lambda name: pickle.loads(Path(name).read_bytes()),
    }
    names["it"] = eval(row[0], names)
    assert [repr(eval(f"it.{field}", names)) for field in row[1::2]] == row[2::2]


@pytest.mark.parametrize(("command", "options"), rows("options.tsv"))
def test_options(command, options):
    assert set(options.split()) <= set(sh(f"hashlife {command} --help").stdout.replace(",", " ").split())


def assert_holds(today, released):
    """`released` is part of `today`; "*" stands for any value."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_holds(today[key], value)
    elif isinstance(released, list):
        for part, value in zip(today[: len(released)], released, strict=True):
            assert_holds(part, value)
    elif released != "*":
        assert today == released


@pytest.mark.parametrize(("line", "status", "answer"), rows("commands.tsv"))
def test_commands(line, status, answer):
    done = sh(line)
    assert done.returncode == int(status), done.stderr
    assert_holds(json.loads(done.stdout or "null"), json.loads(answer))


def test_routes():
    with hashlife.view(hashlife.Pattern(GLIDER), open_browser=False) as viewer:
        address = urlsplit(viewer.address)
        for method, route, body, status, answer in rows("routes.tsv"):
            connection = http.client.HTTPConnection("127.0.0.1", address.port)
            connection.request(method, address.path + route, body or None)
            response = connection.getresponse()
            text = response.read()
            connection.close()
            assert response.status == int(status), (route, text)
            if response.getheader("Content-Type") == "application/json":
                assert_holds(json.loads(text), json.loads(answer))
            else:
                assert (
                    json.loads(answer).encode("latin-1") in text + response.getheader("Hashlife-Details", "").encode()
                )


def test_stored_files():
    pattern = pickle.loads(Path("pattern-1.pickle").read_bytes())
    assert (pattern, pattern.rule.name) == (hashlife.Pattern(GLIDER).shift(10**20, 10**20), "B36/S23")
    census = hashlife.Census.load("census-1.txt")
    assert (census.soups, census.unsettled, census.longest_lived[0]) == (50, [13, 45, 49], (1, 1947))
    assert pickle.loads(Path("census-1.pickle").read_bytes()) == census
    assert sum(hashlife.Census.load("census-1-hexagonal.txt").objects.values()) > 0
    before = Path("batch-1.jsonl").read_text()
    assert hashlife.batch("settle", ["b2o$2o$bo!", "nonsense"], output="batch-1.jsonl")[0]["lifespan"] == 1103
    assert Path("batch-1.jsonl").read_text() == before
