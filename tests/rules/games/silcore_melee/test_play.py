from tests.play.replaying import Replay
from tests.rules.games.silcore_melee.bands import band, figure


def game_of(parts="", unit="character", options="", **fields):
    others = figure("", "mordred-class-grel", count=3)
    game = Replay(band(figure(parts, unit, name="Kay", **fields), others, options=options))
    return game, game["Kay"]


def test_a_hit_is_graded_against_the_armored_thresholds():
    _, kay = game_of("light-flak-vest")
    assert kay.tap("Hit", 27)["System Shock"] == "0 of 5"
    assert {"Test SPI 2", "Shock −1"} < set(kay.tap("Hit", 28).effects)
    assert "Test BOD 3" not in kay.effects
    assert {"Test SPI 4", "Test BOD 5"} < set(kay.tap("Hit", 40).effects)
    assert kay.readouts["Move"] == "1/5/9"
    assert list(kay.tap("Hit", 65).effects) == ["Out"]


def test_full_shock_kills_as_the_round_ends_unless_treated():
    game, kay = game_of()
    assert "Dying" in kay.tap("Heavy").tap("Heavy").tap("Light").effects
    kay.tap("System Shock", -1)
    game.next_round()
    assert "Out" not in kay.effects
    kay.tap("Light")
    game.next_round()
    assert "Out" in kay.effects


def test_the_unconscious_last_until_the_next_round_ends():
    game, kay = game_of()
    kay.tap("Unconscious")
    game.next_round()
    assert "Unconscious, last round" in kay.effects
    kay.tap("Unconscious", 0).tap("Unconscious")
    game.next_round()
    assert "Out" not in kay.effects
    game.next_round()
    assert "Out" in kay.effects


def test_a_stimkit_lifts_the_penalty_and_knockdown():
    _, kay = game_of("stimkit")
    kay.tap("Stimkit taken").tap("Heavy")
    assert {"Shock −2", "Test BOD 4"}.isdisjoint(kay.effects)
    assert (kay["System Shock"], kay.readouts["Move"]) == ("2 of 5", "4/8/12")


def test_a_reload_fills_the_weapon_and_takes_an_action():
    _, kay = game_of("", "infantry-grunt")
    assert kay.tap("Assault Rifle ammo", -40).tap("Fragmentation Grenades", -1).off == [
        "weapon 1",
        "weapon 2",
    ]
    actions = kay["Actions"]
    kay.tap("Reload Assault Rifle")
    assert (kay["Assault Rifle ammo"], kay["Assault Rifle reloads"]) == ("40", "0")
    assert kay["Actions"] != actions


def test_perks_and_kit_bring_their_own_marks():
    _, kay = game_of("lucky addiction twitchy lame jump-pack medipack*2")
    assert {"Lucky", "Addiction −1", "Jump Pack fuel", "Medipack"} < set(kay.marks)
    assert "Running" not in kay.marks["Speed"]["allowed"]
    assert "Twitchy" in kay.rolls[0]


def test_lost_figures_are_entered():
    _, jan = game_of("", "jan-class-grel")
    assert jan.tap("Heavy threshold, unarmored", 5).readouts["DT"] == "65/80/110"
    assert jan.tap("System Shock boxes")["System Shock"] == "0 of 6"


def test_a_vehicle_loses_armor_by_tens():
    _, gear = game_of("", "vehicle", cost=3800)
    gear.tap("Armor (Tactical × 10)", 150).tap("Hit", 290)
    assert "140/280/420" in gear.effects
    assert "120/240/360" in gear.tap("Hit", 280).effects
    assert "Out" in gear.tap("Hit", 360).effects


def test_morale_is_tested_from_a_quarter_down_and_spares_grels():
    game, kay = game_of(options="morale")
    assert game.force.tap("Morale penalty").effects == {}
    assert "Morale −1" in kay.effects
    assert "Morale −1" not in game["Mordred-Class GREL #1"].effects
    kay.tap("Unconscious")
    assert "Morale: 1 down" in game.force.effects
