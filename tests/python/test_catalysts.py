import pickle

import pytest

import hashlife
from hashlife import Catalyses, Catalyst, InputError, Pattern

HERSCHEL = "o$obo$3o$2bo!"


def test_catalyse_agrees_with_the_command(tmp_path, command):
    b_heptomino = "2o$b2o$2o$o!"
    limits = {"most": 2, "window": range(1, 55), "by": 54, "transparent": 1, "want": HERSCHEL, "want_when": 59}
    ours = hashlife.catalyse(b_heptomino, [Catalyst("block", most=1), "2o$o$bo$2o!"], **limits)
    words = "--catalyst snake --catalyst block,most=1 --most 2 --window 1..54 --by 54 --transparent 1 --want-when 59"
    theirs = command("catalyse", b_heptomino, *words.split(), "--want", HERSCHEL, "-o", tmp_path / "saved")
    assert ours == Catalyses.load(tmp_path / "saved") == pickle.loads(pickle.dumps(ours))
    assert ours.complete
    assert [found.rle for found in ours.results] == [row["rle"] for row in theirs["results"]]

    (found,) = (one for one in ours.results if one.absences == "block 1+53t, snake 33+1")
    block = found.catalysts[0]
    assert (block.name, block.x, block.y, block.transparent, block.absences[0].length) == ("block", 4, 2, True, 53)
    assert found.pattern == Pattern("2o$b2o$2o2b2o$o3b2o6$b2o$bo$2bo$b2o!")
    assert (found.wanted.generation, found.wanted.x, found.wanted.y) == (59, 21, 0)
    assert ours.to_pattern().population == sum(one.pattern.population for one in ours.results)
    assert ours.contact_sheet(1, format="svg").data.count(b" gens") == 1


def test_parts_add_up_in_another_rule(glider):
    job = {"window": "1..8", "area": (-5, -5, 20, 20), "clean": True}
    reaction = glider.with_rule("B36/S23").shift(2, 1)
    whole = hashlife.catalyse(reaction, "eater1", **job)
    parts = [hashlife.catalyse(reaction, "eater1", part=(k, 2), **job) for k in (1, 0)]
    assert (sum(parts), parts[0].finished) == (whole, False)
    assert whole.found > 0
    assert all(found.pattern.advance(40).population == 7 for found in whole.results)


def test_a_bad_or_stopped_search(glider):
    with pytest.raises(InputError, match="they are block, "):
        hashlife.catalyse(glider, "blok", window=5)
    with pytest.raises(hashlife.TimeLimitError) as stop:
        hashlife.catalyse("3o$obo$obo!", "block", most=9, window="1..60", recovery=40, threads=1, time_limit=1)
    assert not stop.value.catalyses.finished
