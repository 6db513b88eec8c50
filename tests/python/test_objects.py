"""Objects and their places, and censuses that pass between Python and the command."""

import json
import subprocess
from collections import Counter

import pytest

import hashlife


def test_split_gives_pieces_in_place():
    pair = hashlife.Pattern("xs8_rr").shift(5, -7)
    assert [(piece.x, piece.y, piece.name) for piece in pair.split()] == [(5, -7, "block"), (5, -4, "block")]
    assert [piece.pattern for piece in pair.split(halo=2)] == [pair]
    assert hashlife.Pattern("b2o$2o$bo!").split()[0].period is None
    with pytest.raises(hashlife.InputError, match="halo"):
        pair.split(halo=0)


def test_settle_gives_places_and_the_generation():
    end = hashlife.Pattern("b2o$2o$bo!").with_generation(10).settle()
    assert (end.lifespan, end.generation) == (1103, 1113)
    assert Counter(piece.apgcode for piece in end.objects) == end.census
    assert all(piece.pattern == end.ash & piece.pattern for piece in end.objects)


def test_the_command_takes_a_census_that_python_extended(tmp_path):
    path = tmp_path / "census"
    hashlife.search_soups("k_test", 5, checkpoint=path)
    hashlife.search_soups("k_test", 5, start=20, checkpoint=path)
    words = ["hashlife", "soup", "--seed", "k_test", "--count", "10", "-o", path, "--json"]
    assert json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["soups"] == "15"
    census = hashlife.Census.load(path)
    assert (census.ranges, census.out_of_memory, census.of_version_1) == ([range(10), range(20, 25)], [], [])
    assert census.soup(3) == hashlife.make_soup("k_test3")
