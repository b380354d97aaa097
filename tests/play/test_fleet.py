"""What the Fleet scale tracks, played by the screen's own script."""

from tests.play.replaying import Replay
from tests.rules.games.silcore_fleet.build import fleet, unit


def test_a_landship_s_sinks_go_first_and_each_system_has_its_effect():
    ship = Replay(fleet([unit("storm")], faction="north"))["Storm #1"]
    assert ship.tap("Crew", 2).effects == {}
    assert set(ship.tap("Crew").effects) == {"Actions −1"}
    assert "W2 halved" not in ship.tap("W2").effects
    assert "W2 halved" in ship.tap("W2").effects
    assert "MP −4" in ship.tap("Main Drive", 4).effects
    assert {"Immobile", "Crippled"} <= set(ship.tap("Main Drive").effects)
    for system in ("Crew", "Life Support", "EWar", "Electronics"):
        assert "Destroyed" not in ship.tap(system, 9).effects
    assert "Destroyed" in ship.tap("Gear Bay", 2).effects


def test_a_card_that_lost_hull_systems_is_destroyed_only_by_hand():
    ship = Replay(fleet([unit("khan")]))["Khan #1"]
    for system in ("Crew", "Life Support", "EWar", "Electronics"):
        assert "Destroyed" not in ship.tap(system, 9).effects
    assert "Destroyed" in ship.tap("Destroyed").effects


def test_a_stand_loses_massed_fire_with_its_members():
    stand = Replay(fleet([unit("recon-squad", count=2)]))["Recon Squad #1"]
    assert set(stand.effects) == {"Massed ROF +2"}
    assert set(stand.tap("Members", 2).effects) == {"Massed ROF +1"}
    assert set(stand.tap("Members", 3).effects) == {"Destroyed"}


def test_lost_members_are_entered_once():
    game = Replay(fleet([unit("heavy-armor-squad", count=2)]))
    game["Heavy Armor Squad #1"].tap("Members at the start", -2)
    assert "Destroyed" in game["Heavy Armor Squad #2"].tap("Members", 3).effects


def test_a_round_ends_evasion_and_command_points_but_not_electronic_warfare():
    game = Replay(fleet([unit("caesar")]))
    ship = game["Caesar #1"].tap("Evasive Maneuvers", 2).tap("EW modifier to hit it", "+2")
    assert ship["Actions"] == "4 of 6 left"
    assert ship.tap("Evasive Maneuvers", -1)["Actions"] == "5 of 6 left"
    game.force.tap("Command Points", 3)
    game.next_round()
    assert (set(ship.effects), ship["Actions"]) == ({"EW +2"}, "6 of 6 left")
    assert game.force["Command Points"] == "0"
