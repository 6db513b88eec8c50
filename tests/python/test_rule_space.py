import csv
import json
import pickle

import pytest

import hashlife
from hashlife import Rule, RuleRange

TEE = "3o$bo!"


def test_a_rule_is_its_transitions():
    assert Rule("B2c/S01").transitions == {"B2c", "S0", "S1c", "S1e"}
    assert Rule.from_transitions(Rule().transitions - {"S2i"} | {"S4q"}) == Rule("B3/S2-i34q")
    assert Rule.from_transitions(["B3", "S2", "S3"]) == Rule()
    with pytest.raises(ValueError, match="no transition"):
        Rule.from_transitions(["B2z"])
    with pytest.raises(ValueError, match="not an isotropic"):
        _ = Rule("B2/S34H").transitions


def test_a_range_is_a_value(glider):
    flies = glider.rule_range(4)
    assert ("B36/S23" in flies, "B2/S" in flies, flies.size, flies.generations) == (True, False, 2**82, 4)
    assert (flies[0], flies[-1]) == (Rule(flies.min_rule), Rule(flies.max_rule))
    assert list(flies & RuleRange("Life", "B2a38/S23")) == [Rule(), Rule("B38/S23")]
    assert flies & RuleRange("B2a/S") is None
    assert flies.sample(3, seed=1) == flies.sample(3, seed=1) != flies.sample(3)
    assert all(glider.with_rule(rule).period().speed == "c/4 diagonal" for rule in flies.sample(3, seed=2))
    assert {pickle.loads(pickle.dumps(flies)), RuleRange(flies.min_rule, flies.max_rule)} == {flies}
    with pytest.raises(ValueError, match="lacks"):
        RuleRange("B3/S23", "B3/S2")


def test_a_range_opens_from_its_pickle_as_a_named_tuple():
    old = pickle.loads(b"\x80\x02chashlife.identity\nRuleRange\n(VB3/S23\nVB38/S23\nK\x01K\x07t\x81.")
    assert (old.max_rule, old.free_transitions, old.generations, Rule() in old) == ("B38/S23", 1, 7, True)


def test_a_search_agrees_with_the_command(command, tmp_path):
    found = []
    space = hashlife.search_rules(
        TEE, (5, 3), max_period=6, speed="ships", each=found.append, output=tmp_path / "a.csv"
    )
    answer = command("rules", TEE, "--box", "5x3", "--max", 6, "--speed", "ships", "-o", tmp_path / "b.jsonl")
    assert (space.solutions, space.rules) == (int(answer["solutions"]), int(answer["rules"]))
    assert [[str(own.dy), str(own.period), str(own.rules)] for own in space.speeds] == [
        [own["dy"], own["period"], own["rules"]] for own in answer["speeds"]
    ]
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert rows == [json.loads(line) for line in (tmp_path / "b.jsonl").read_text().splitlines()]
    assert [row["max_rule"] for row in rows] == [own.max_rule for own in found]
    assert sum(own.rule_range.size for own in found) == space.rules
    ship = space.speeds[-1].example
    assert ship.pattern.period().displacement == (ship.dx, ship.dy)
    assert pickle.loads(pickle.dumps(space)) == space
    assert sum(hashlife.search_rules(TEE, (5, 3), max_period=6, speed="ships", part=(k, 2)) for k in (0, 1)) == space


def test_how_a_search_ends():
    with pytest.raises(TimeoutError) as stop:
        hashlife.search_rules(TEE, (9, 9), time_limit=0.05, threads=1)
    assert not stop.value.space.complete
    assert hashlife.search_rules(TEE, (9, 9), seed="a", time_limit=0.05, threads=1).rounds is not None
    with pytest.raises(ZeroDivisionError):
        hashlife.search_rules(TEE, (3, 3), each=lambda _: 1 / 0)
    with pytest.raises(TypeError):
        hashlife.search_rules(TEE, "3x3")


def test_a_survey_and_a_census_name_what_they_see(command):
    look = hashlife.survey("B36/S23", 20)
    assert (look.verdict, look.ships[0].name, look.ships[0].speed) == ("settle", "glider", "c/4 diagonal")
    assert command("survey", "HighLife", "--count", 20)["ships"][0]["count"] == str(look.ships[0].count)
    census = hashlife.search_soups("survey", 20, rule="B36/S23", threads=1)
    assert (census.names["xq4_153"], census.speeds["xq4_153"]) == ("glider", "c/4 diagonal")
    assert command("settle", "xq4_6frc", "--rule", "B36/S23")["speeds"] == {"xq4_6frc": "c/2 orthogonal"}
    assert (hashlife.common_name("xp2_7", "B36/S23"), hashlife.common_name("xp2_7", "B3/S12")) == ("blinker", None)
