"""`identify`, the algebra and lifelib's habits, in Python and in the command."""

import json
import subprocess
from collections import Counter

import numpy
import pytest

import hashlife
from hashlife import Pattern


def ran(*words):
    return subprocess.run(["hashlife", *map(str, words)], capture_output=True, text=True, check=False)


def test_the_module_the_command_and_batches_agree(gun, command, root, tmp_path):
    path = root / "patterns/guns/gosper-gun.rle"
    found, printed, (row,) = gun.identify(), command("identify", path), hashlife.batch("identify", [gun])
    (tmp_path / "list").write_text(f"{path}\n")
    line = json.loads(ran("batch", "identify", tmp_path / "list").stdout)
    assert (found.kind, found.period, found.dx, found.dy, found.onset) == ("gun", 30, 0, 0, 0)
    assert found.output == row["output"] == Counter(xq4_153=1)
    assert printed["output"] == line["output"] == {"xq4_153": "1"}
    for key in ("kind", "period", "dx", "dy", "apgcode", "min_rule", "max_rule", "sentence"):
        assert str(getattr(found, key)) == printed[key] == line[key] == str(row[key])
    for question in ("period", "settle"):
        answer = ran(question, path)
        assert (answer.returncode, "hashlife identify" in answer.stdout) == (1, True)


def test_a_claimed_period_is_proved_to_be_the_least(glider):
    assert [claim for claim in range(1, 13) if glider.period(expect=claim)] == [4]
    assert (glider.period().dx, glider.period().dy) == (1, 1)


def test_lifelib_habits(glider):
    assert glider[4] == glider(1, 1) == glider[numpy.int64(4)]
    assert glider[-4] == glider(-1, -1)
    assert glider("rcw", 2, 3) == glider.rotate().shift(2, 3)
    assert glider <= glider + glider(9, 0) >= glider(9, 0)
    assert not glider <= glider[1]
    assert (glider.apgcode, glider[1, 0]) == ("xq4_153", 1)
    with pytest.raises(hashlife.InputError, match="would have met"):
        Pattern("8bo$9bo$7b3o$bo$2bo3bo$3ob2o$5b2o!")[-100]
    with pytest.raises(hashlife.InputError, match="becomes"):
        assert Pattern("2o$o!").apgcode
    with pytest.raises(hashlife.InputError, match="rcw"):
        glider("rot90")
    assert ran("rewind", "8bo$9bo$7b3o$bo$2bo3bo$3ob2o$5b2o!", "--gens", 100).returncode == 1


def test_matches_are_lifelibs():
    cells = Pattern("2o3b2o$2o3b2o$7bo!")
    solid = hashlife.filled((-1, -1, 4, 4))
    assert cells.match(Pattern("2o$2o!"), solid).cells() == [(0, 0)]
    assert cells.match("2o$2o!", "3o$3o$3o!").cells() == [(0, 0)]
    assert cells.match("2o$2o!", solid, halo="bo$3o$bo!").cells() == [(0, 0), (5, 0)]
    assert Pattern("o!").convolve("obo!") == Pattern("obo!")


def test_streams_take_and_give_lifelibs_lists(glider):
    salvo = glider.stream([0, 109, 90, 0])
    assert salvo == glider + glider[-109] + glider[-199]
    others = Pattern("2o$2o!")(30, 30) + glider(9, 0) + glider("flip")(50, 50)
    assert glider.destream(salvo) == glider.destream(salvo[-10] + others) == [0, 109, 90, 0]
    with pytest.raises(hashlife.InputError, match="lane"):
        glider.destream(others)


def test_edits_on_a_grid_are_the_commands(glider):
    board = hashlife.from_array([[1, 1, 0, 0], [1, 0, 0, 0]], bounded=True)
    assert board.flip("x").to_list() == [[0, 0, 1, 1], [0, 0, 0, 1]]
    torus = glider.with_rule("Life:T8,8")
    assert torus.shift(3, 3) == torus.advance(12)
    with pytest.raises(hashlife.InputError, match="outside the grid"):
        glider.shift(9, 9).with_rule("Life:T8,8")


def test_a_search_for_events_that_is_stopped_keeps_them():
    with pytest.raises(hashlife.OutOfMemoryError) as stopped:
        Pattern("3o!", universe=hashlife.Universe(memory="4M")).when(changes=(0, 0, 1, 1), events=10**6)
    assert stopped.value.generations[:3] == [1, 2, 3]


def test_halos(glider):
    assert len(glider.components("bo$3o$bo!")) == 2
    assert glider.component_containing((1, 0), Pattern("bo$o!")).population == 1
    assert Pattern().component_containing() == Pattern()
    assert Pattern("3o2b2o!").match(Pattern("2o!"), halo=1).cells() == [(5, 0)]
    with pytest.raises(hashlife.InputError, match="middle"):
        glider.components("2o$2o!")


def test_a_series_gives_columns(glider):
    assert Pattern("o!").series(1).columns()["x"] == [0, None]
    array = glider.series(10**30, log=True).to_numpy()
    assert (array["population"].dtype, array["generation"][-1]) == (numpy.int64, 10**30)


def test_both_count_marks_in_moving_to_the_origin(command):
    text = "x = 3, y = 1, rule = LifeHistory\nB.A!"
    moved = Pattern(text).shift(5, 5).at_origin()
    assert moved.bounds.x == 2
    assert command("edit", text, "--to-origin")["digest"] == moved.digest


def test_a_board_combines_with_a_pattern_on_the_open_plane(command):
    for first, second in (("[[0,1],[1,1]]", "3o!"), ("3o!", "[[0,1],[1,1]]")):
        assert command("combine", first, second, "--op", "union")["population"] == "5"


def test_a_list_of_matches_that_would_pass_the_cap_is_refused(tmp_path):
    blocks = Pattern("2o$2o!")
    for bit in range(9):
        blocks = blocks.convolve(hashlife.from_cells([(x << bit, y << bit) for x in (0, 4) for y in (0, 4)]))
    blocks.save(tmp_path / "blocks.mc")
    for more in ((), ("--json",)):
        refused = ran("find", tmp_path / "blocks.mc", "xs4_33", "--list", "1e5", "--memory", "16M", *more)
        assert (refused.returncode, "--list" in refused.stderr) == (3, True)
    assert "262,144" in ran("find", tmp_path / "blocks.mc", "xs4_33", "--memory", "16M").stdout
