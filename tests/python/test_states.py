import pickle

import numpy
import pytest

import hashlife
from hashlife import InputError, Rule


def test_brians_brain_agrees_with_numpy():
    cells = numpy.random.default_rng(7).integers(0, 3, (20, 30))
    pattern = hashlife.from_array(cells, rule="/2/3:T30,20")
    for _ in range(9):
        near = sum(numpy.roll(cells == 1, (dy, dx), (0, 1)).astype(int) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        cells = numpy.where(cells == 0, near == 2, (cells + 1) % 3)
    assert pattern.advance(9).to_list() == cells.tolist()
    assert pattern.advance(9).state_counts == {state: (cells == state).sum() for state in (1, 2)}


def test_every_state_goes_in_and_out():
    cells = numpy.arange(256).reshape(16, 16)
    pattern = hashlife.from_array(cells, rule="/2/256")
    assert (pattern.to_numpy() == cells).all()
    assert (pattern[15, 15], pattern.in_state(200).cells()) == (255, [(8, 12)])
    assert hashlife.from_cells(pattern.states(), rule=pattern.rule) == pattern == pickle.loads(pickle.dumps(pattern))
    with pytest.raises(InputError, match="0 to 2"):
        hashlife.from_array(cells, rule="/2/3")


def test_history_keeps_its_marks(glider):
    assert hash(glider.with_rule("LifeHistory")) == hash(glider)
    trail = glider.with_rule("LifeHistory").advance(40)
    assert trail.live_cells() == glider.shift(10, 10)
    assert (trail.population, trail.bounds, trail.extent) == (5, (10, 10, 3, 3), (0, 0, 13, 13))
    assert trail[:, :] == trail == hashlife.from_array(trail.to_list(), rule="LifeHistory")


def test_a_pickle_carries_its_rule_table(drifting):
    pattern = hashlife.load(drifting)
    assert pattern.rule == Rule(drifting.with_name("Drift.rule")).on("T10,10")
    assert pattern.rule == Rule("Drift:T10,10", folders=drifting.parent)
    pickled = pickle.dumps(pattern)
    drifting.with_name("Drift.rule").unlink()
    back = pickle.loads(pickled)
    assert (back.rule.name, back.rule.states, back.rule.colours[2]) == ("Drift:T10,10", 3, (10, 20, 30))
    assert back.advance(3) == pattern.shift(3, 0)
    assert hashlife.batch("period", [pattern])[0]["period"] == 10


def test_a_followed_ship_is_framed_without_its_history_trail():
    films = [
        hashlife.Pattern("bo$2bo$3o!", rule=rule).animate(frames=50, step=4, follow=True)
        for rule in ("B3/S23", "LifeHistory")
    ]
    assert films[0].window == films[1].window
