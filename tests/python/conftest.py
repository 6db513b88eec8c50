import json
import os
import subprocess
from pathlib import Path

import pytest

import hashlife

ROOT = Path(__file__).resolve().parents[2]
os.environ["PATH"] = f"{Path(os.environ.get('HASHLIFE_COMMAND', ROOT / 'build/hashlife')).parent}:{os.environ['PATH']}"


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def command():
    """Runs the command, and returns its JSON."""

    def run(*words):
        done = subprocess.run(["hashlife", *map(str, words), "--json"], capture_output=True, text=True, check=True)
        return json.loads(done.stdout)

    return run


@pytest.fixture
def glider():
    return hashlife.Pattern("bo$2bo$3o!")


@pytest.fixture
def acorn():
    return hashlife.load(ROOT / "patterns/methuselahs/acorn.rle")


@pytest.fixture
def gun():
    return hashlife.load(ROOT / "patterns/guns/gosper-gun.rle")


@pytest.fixture
def endless():
    """Grows chaotically, so that no long jump of it ends."""
    return hashlife.Pattern(
        "ob3o$2o2bo$b3o$o2b2o$3obo!", rule="B2/S", universe=hashlife.Universe(threads=1, memory="1G")
    )


# Each cell takes the state of its western neighbour. The file's name, not this heading, names the rule.
DRIFT = """@RULE Heading
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
var w={0,1,2}
a,b,c,d,w,w
@COLORS
2 10 20 30
"""


@pytest.fixture
def drifting(tmp_path):
    (tmp_path / "Drift.rule").write_text(DRIFT)
    (tmp_path / "pair.rle").write_text("x = 2, y = 1, rule = Drift:T10,10\nAB!\n")
    return tmp_path / "pair.rle"
