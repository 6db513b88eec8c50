import pickle

import pytest

import hashlife
from hashlife import InputError, Pattern

FX77 = "o$3o$3bo$2b2o11b2o$15b2o6$bo$bobo$b3o$3bo6$16b2o$16bobo$18bo$18b2o!"


def test_ships_have_courses_wherever_they_are_reported():
    ship = Pattern("bo$o$3o!").shift(-1, -3).with_generation(21).advance(6)
    course = ship.course()
    assert course == ("SW-2T21", "SW", -2, 21, 0)
    [match] = ship.find(Pattern("xq4_153"), any_orientation=True, any_phase=True)
    assert course == match.course == ship.split()[0].course == ship.identify().course == ship.settle().ships[0]
    assert Pattern("2o$2o!").course() is None


def test_collisions_send_out_the_ships_that_the_command_lists(command):
    ours = hashlife.collide(2, ships_out="1..").results
    theirs = command("collide", "--gliders", 2, "--ships-out", "1..")["results"]
    assert len(ours) > 2
    assert [[ship.name for ship in it.ships] for it in ours] == [
        [ship["name"] for ship in it["ships"]] for it in theirs
    ]


def test_when_something_appears(glider):
    start = Pattern("b2o$2o$bo!")
    assert start.when(appears=glider, any_orientation=True, any_phase=True, events=2).generations == (63, 69)
    assert glider.when(appears=glider, within=(100, 100, 3, 3)).generation == 400
    with pytest.raises(InputError, match="only with appears"):
        start.when(repeats=True, any_phase=True)


def test_a_circuit():
    circuit = hashlife.measure_circuit(FX77, outputs="keep-glider")
    assert circuit
    assert (circuit.outputs[0].name, circuit.outputs[0].offset, circuit.repeat_time) == ("Fx77", (25, -8), 69)
    assert pickle.loads(pickle.dumps(circuit)) == circuit
    assert b"Fx77: generation 77" in circuit.contact_sheet(format="svg").data
    assert not hashlife.measure_circuit(FX77, outputs="free")
    with pytest.raises(InputError, match="no input"):
        hashlife.measure_circuit("2o$2o!")


def test_recipes():
    tape = hashlife.build_recipe([109, 91, 94], "SE5T7")
    recipe = hashlife.read_recipe(tape.advance(10))
    assert (recipe.text, recipe.gaps, recipe.first.name, recipe.ships) == ("109,91,94", (109, 91, 94), "SE5T7", 4)
    salvo = hashlife.run_salvo("E5 E5 O-7 E-1")
    assert (salvo.move, salvo.gliders, salvo.ships) == ((11, 0), 4, [])
    assert salvo.pattern.advance(salvo.lifespan) == Pattern("2o$2o!").shift(11, 0)


def test_a_search_agrees_with_the_command(tmp_path, command):
    ours = sum(hashlife.search_salvos(most=3, colour=0, part=(k, 2)) for k in (1, 0))
    theirs = command("salvo", "--most", 3, "--colour", 0, "-o", tmp_path / "saved")
    assert ours == hashlife.Salvos.load(tmp_path / "saved") == pickle.loads(pickle.dumps(ours))
    assert [salvo.lanes for salvo in ours.results] == [row["lanes"] for row in theirs["results"]]
    assert ours.to_pattern().population == sum(4 + 5 * salvo.gliders for salvo in ours.results)
    assert b"moves 1,2" in ours.contact_sheet(2, format="svg").data
    assert hashlife.search_salvos(move=(2, 1)).results[0].lanes == "E-5"
