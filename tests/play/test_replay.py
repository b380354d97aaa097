"""Replaying a log: undo, redo, two devices' taps, and junk."""

import random

import pytest

from armybuilder.catalogue.fixtures import read_example
from rules import registry
from tests.play.replaying import Replay, ask
from tests.support import hunters

HIT = {"do": "add", "on": "m1", "key": "damage", "amount": 1}
JUNK = [
    None,
    [],
    {},
    {"do": "constructor"},
    HIT | {"on": "__proto__"},
    HIT | {"key": "constructor"},
    HIT | {"key": ["damage"]},
    HIT | {"amount": "1"},
    HIT | {"amount": 1e300},
    HIT | {"amount": 0.5},
    HIT | {"do": "move"},
    {"do": "round", "to": None},
    {"do": "undo", "of": "nothing"},
    {"do": "redo", "of": {}},
    {"do": "opponent", "id": 3},
]


def test_junk_changes_nothing():
    Replay(hunters())
    ask("act", HIT)
    before = ask("state")
    for action in JUNK:
        ask("act", action)
    assert ask("state") == before


def test_two_devices_taps_both_count_but_they_start_one_round():
    game = Replay(hunters())
    for action in (HIT, {"do": "round", "to": 2}) * 2:
        ask("act", action)
    assert (game["Hunter #1"]["Damage"], ask("state")["round"]) == ("2 of 6", 2)


def test_any_step_can_be_undone_and_two_undos_of_it_are_one():
    game = Replay(hunters())
    game["Hunter #1"].tap("Damage", 4).tap("Damage").tap("Actions")
    assert ask("state")["log"][1:] == [
        "Hunter #1: Damage 4 → 5 of 6. Crippled",
        "Hunter #1: Actions, 0 of 1 left",
    ]
    game.next_round()
    for undone in ("e3", "e0", "e0"):
        ask("act", {"do": "undo", "of": undone})
    state = ask("state")
    assert (state["round"], state["undo"], state["redo"]) == (1, "e2", "e0")
    assert (game["Hunter #1"]["Damage"], game["Hunter #1"]["Actions"]) == ("1 of 6", "0 of 1 left")
    ask("act", {"do": "redo", "of": "e0"})
    assert "Crippled" in game["Hunter #1"].effects


def test_a_finished_game_has_an_outcome_until_it_is_reopened():
    Replay(hunters())["Hunter #2"].tap("Damage", 6)
    ask("act", {"do": "finish", "result": "Won"})
    assert ask("state")["outcome"] == "Won in round 1 · VP 0–0 · 1 of 4 lost"
    ask("act", {"do": "resume"})
    assert ask("state")["outcome"] is None


@pytest.mark.parametrize("game", registry.games())
def test_a_game_played_tap_by_tap_equals_its_log_replayed(game):
    chance, table = random.Random(17), Replay(read_example(game)).table
    models = [model["id"] for group in table["groups"] for model in group["models"]]
    holders = ["force", table["groups"][0]["id"], *chance.sample(models, 3)]
    marks = [(on, mark) for on in holders for mark in ask("see", on)["marks"].values()]
    for number in range(300):
        on, mark = chance.choice(marks)
        verb = "move" if mark["kind"] == "move" else chance.choice(["add", "set"])
        tap = {"do": verb, "on": on, "key": mark["key"], "amount": chance.randint(-1, 3)}
        back = {"do": chance.choice(["undo", "redo"]), "of": f"e{chance.randint(0, number)}"}
        ask("act", chance.choices([tap, back, {"do": "round", "to": 99}], [12, 5, 1])[0])
    played = ask("state")
    assert len(played["log"]) > 100
    assert not any(word in str(played) for word in ("NaN", "undefined"))
    ask("replay")
    assert ask("state") == played
