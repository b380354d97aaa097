"""What follows on a card from system damage, and from other models' deeds."""

import pytest

from armybuilder.catalogue.fixtures import read_example
from tests.play.replaying import Held, Replay
from tests.support import hunters


class TestSystemDamage:
    @pytest.fixture
    def jager(self):
        groups = [{"primary": {"ua": "core", "models": [{"unit": "south/jager", "name": "J"}]}}]
        return Replay({"game": "silcore", "faction": "south", "limit": 999, "groups": groups})["J"]

    def test_lost_mp_come_off_one_top_speed_and_combat_speed_follows(self, jager):
        assert jager.readouts["Move"] == "4/7, 6/12"
        assert jager.tap("MP lost").readouts["Move"] == "3/6, 6/12"
        assert "Move 3/6, 3/6" in jager.tap("Secondary MP halved").effects
        assert jager.tap("MP halved").tap("MP halved").readouts["Move"] == "1/1, 3/6"
        assert "Immobile" not in jager.tap("MP halved").effects
        assert "Immobile" in jager.tap("Secondary MP lost", 9).effects

    def test_no_movement_stops_both_modes(self, jager):
        assert jager.tap("No movement").readouts["Move"] == "0/0, 0/0"

    def test_penalties_show_in_the_figures(self, jager):
        jager.tap("Maneuver lost", 2).tap("Sensors penalty").tap("Comms penalty", 3)
        assert [jager.readouts[name] for name in ("Man", "Sens", "Com")] == ["−2", "−1/2", "−3/10"]
        jager.tap("LAC penalty", 2).tap("Penalty to all weapons")
        assert jager.effects["LAC −2"] == "Its Acc is −3."

    def test_a_figure_that_the_scan_lost_stays_as_printed(self):
        hunter = Replay(read_example("silcore"))["Hunter #1"].tap("MP lost", 2)
        assert "MP lost 2" in hunter.effects
        assert "Move" not in hunter.readouts


def test_beta_casualties_are_counted_for_both_sides():
    game = Replay(hunters(), hunters(5))
    Held("foe:m1").tap("Damage", 5)
    assert game.force.effects["Theirs"].startswith("24 TV")


def test_a_beta_duelist_gives_skill_points_that_come_back():
    assert "Skill points" not in Replay(hunters())["Hunter #1"].marks
    document = hunters()
    duelist = {"unit": "north/jaguar", "upgrades": ["veteran", "duelist"]}
    document["groups"][0]["support"] = {"ua": "GP", "models": [duelist]}
    game = Replay(document)
    hunter = game["Hunter #2"].tap("Given by a duelist", 2).tap("Skill points")
    assert hunter["Skill points"] == "1 of 2 left"
    assert game["Jaguar #1"].tap("Given by a duelist")["Skill points"] == "2 of 2 left"
    game.next_round()
    assert hunter["Skill points"] == "2 of 2 left"
