import pickle
from collections import Counter

import pytest

import hashlife
from hashlife import Findings, InputError, Pattern


def test_collide_agrees_with_the_command(tmp_path, command):
    ours = hashlife.collide(2, rule="B36/S23", ships_out=0, lifespan=range(10, 100))
    words = "--gliders", 2, "--rule", "B36/S23", "--ships-out", 0, "--lifespan", "10..99"
    theirs = command("collide", *words, "-o", tmp_path / "saved")
    assert ours == Findings.load(tmp_path / "saved") == pickle.loads(pickle.dumps(ours))
    assert int(theirs["collisions"]) == ours.count
    assert len(ours.results) == len(theirs["results"]) > 10
    for found, row in zip(ours.results, theirs["results"], strict=True):
        end = Pattern(row["rle"]).settle()
        assert (end.lifespan, end.census, end.ash.rule) == (found.lifespan, found.census, found.pattern.rule)
    assert ours.to_pattern().population == 10 * len(ours.results)
    assert ours.contact_sheet(4, format="svg").data.count(b" gens") == 4


def test_a_census_takes_anything_and_merges(root, glider):
    items = [glider, "3o!", root / "patterns/methuselahs/r-pentomino.rle", "nonsense"] * 70
    parts = [hashlife.take_census(items, want="xq4_153", part=(k, 2)) for k in (1, 0)]
    whole = sum(parts)
    assert [whole.complete, parts[0].complete] == [True, False]
    assert whole == hashlife.take_census(items, want=[glider.period().apgcode], threads=1)
    assert (whole.objects["xq4_153"], len(whole.results), len(whole.errors)) == (7 * 70, 140, 70)
    assert whole.longest_lived[0].lifespan == 1103
    with pytest.raises(InputError, match="twice"):
        whole + parts[0]


def test_a_stopped_search_keeps_its_findings(endless):
    with pytest.raises(hashlife.TimeLimitError) as stop:
        hashlife.take_census(["o!"] + [endless] * 1000, rule="B2/S", max_population=2e6, threads=1, time_limit=1)
    assert 1 <= stop.value.findings.count < 1000


def test_a_spark_is_looked_up(tmp_path):
    hashlife.collide(1, target="xs4_33", index=tmp_path / "index")
    pi = Pattern("3o$obo$obo!").advance(4).rotate(90).shift(5, 9)
    (source,) = hashlife.find_spark(pi, tmp_path / "index")
    assert source.pattern.advance(source.generation) == pi


def test_a_synthesis_is_checked():
    boat = hashlife.check_synthesis("o$b2o$2o3$7b3o$7bo$8bo!", expect="xs5_253")
    assert boat
    assert (boat.gliders, boat.apgcode, boat.product.census) == (2, "xs5_253", Counter(xs5_253=1))
    crossed = hashlife.check_synthesis("8bo$9bo$7b3o$bo$2bo3bo$3ob2o$5b2o!")
    assert not crossed
    assert {crossed.clash.ship, crossed.clash.other} == {(8, 0), (6, 4)}
