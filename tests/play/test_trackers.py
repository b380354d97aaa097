"""What each game tracks, played by the screen's own script."""

import pytest

from armybuilder.catalogue.fixtures import read_example
from tests.play.replaying import Held, Replay
from tests.support import shipped


def squad(*models, game="blitz-beta", ua="GP", faction="north", **fields):
    group = {"primary": {"ua": ua, "models": list(models)}}
    return Replay({"game": game, "faction": faction, "limit": 100, "groups": [group], **fields})


def hunter(**fields):
    return {"unit": "north/hunter", **fields}


def a_model(wanted):
    ruleset = shipped("blitz-beta")
    for unit in ruleset.catalogue.data.units:
        if wanted(ruleset.stat_line(unit)):
            return squad({"unit": unit.id})[f"{unit.name} #1"]
    raise LookupError


class TestBlitzBeta:
    def test_hull_cripples_and_structure_destroys(self):
        model = squad(hunter(count=2))["Hunter #1"]
        assert model.tap("Damage", 4).effects == {}
        text = model.tap("Damage").effects["Crippled"]
        assert "GUN −1D6" in text and "No top speed. Half detection." in text
        assert model.marks["Posture"]["allowed"] == ["Combat", "Braced"]
        assert list(model.tap("Damage", 9).effects) == ["Destroyed"]
        assert (model["Damage"], Held("m2")["Damage"]) == ("6 of 6", "0 of 6")

    def test_crippling_switches_aux_off_and_heeds_rugged(self):
        model = a_model(lambda card: "Sensor Boom (Aux)" in card.traits)
        while "Crippled" not in model.effects:
            assert model.off == []
            model.tap("Damage")
        assert "Sensor Boom (Aux)" in model.off
        model = a_model(lambda card: "Rugged:Movement" in card.traits)
        while "Crippled" not in model.effects:
            model.tap("Damage")
        assert "PILOT unharmed" in model.effects["Crippled"]

    def test_one_number_skips_crippled(self):
        model = a_model(lambda card: card.damage == {"Damage": 3})
        assert model.tap("Damage", 2).effects.keys() <= {"Braced"}
        assert "Destroyed" in model.tap("Damage").effects

    def test_haywire_immobilizes_only_above_dc(self):
        model = squad(hunter())["Hunter #1"].tap("Damage", 2)
        assert "Immobilized" not in model.tap("Haywire", 4).effects
        assert "Immobilized" in model.tap("Haywire").effects
        assert model.odds["target_posture"] == "braced"

    def test_limited_ammunition_and_smoke_never_come_back(self):
        game = squad(hunter(upgrades=["grenade-drone"]))
        drone = game["Hunter #1, Grenade Drone"].tap("MHG shots")
        game.next_round()
        assert (drone["MHG shots"], drone.off) == ("0 of 1 left", ["weapon 0"])
        game["Hunter #1"].tap("Damage", 6)
        assert "Destroyed" in drone.effects
        smoker = a_model(lambda card: "Smoke:3" in card.traits)
        assert smoker.tap("Smoke")["Smoke"] == "2 of 3 left"

    def test_a_deputy_adds_its_point_on_taking_over(self):
        game = squad(hunter(rank="co"), hunter(rank="xo"))
        assert game.force.readouts["CP"] == "2"
        assert "CP, for itself" in game["Hunter #2"].marks
        game["Hunter #1"].tap("Damage", 6)
        assert game.force.readouts["CP"] == "1"
        assert "In command" in game["Hunter #2"].effects

    @pytest.mark.parametrize(
        ("sublist", "faction", "unit", "points"),
        [("sra", "south", "south/jager", "3"), ("ctf", "peace-river", "Warrior", "3")],
    )
    def test_sub_lists_add_points(self, sublist, faction, unit, points):
        game = squad({"unit": unit, "rank": "co"}, faction=faction, sublist=sublist)
        assert game.force.readouts["CP"] == points

    def test_a_round_resets_and_rolls(self):
        game = Replay(read_example("blitz-beta"))
        leader, infantry = game["Captain Arden"], game["Infantry Squad #1"]
        for label in ("Actions", "CP", "Standby", "Hull down", "Damage", "Used"):
            leader.tap(label)
        leader.tap("Fire", 3)
        infantry.tap("Fire", 2)
        assert leader.rolls[0].startswith("Fire: roll 3D6 on PILOT")
        game["Anvil"].tap("Activated")
        assert game.force.readouts["To activate"] == "2"
        game.next_round()
        assert game.force.readouts == {"CP": "4", "VP": "0–0", "To activate": "3"}
        assert list(leader.effects) == ["Fire 3", "Hull down"]
        assert (leader["Actions"], leader["Damage"]) == ("1 of 1 left", "1 of 6")
        assert infantry["Fire"] == "0"

    def test_posture_ends_with_the_activation_but_standby_braces(self):
        model = squad(hunter())["Hunter #1"].tap("Posture", "Top speed")
        assert model.odds["attacker_posture"] == "top-speed"
        assert model.tap("Used").odds["target_posture"] == "combat"
        assert Held("g0")["Activated"] == "yes"
        assert model.tap("Standby").odds["target_posture"] == "braced"

    def test_an_order_lasts_until_the_next_activation(self):
        game = squad(hunter())
        model = game["Hunter #1"].tap("Full Speed Ahead").tap("Used")
        game.next_round()
        assert model.odds["target_posture"] == "top-speed"
        game["Group 1"].tap("Activated")
        assert model.effects == {}

    def test_the_primary_objective_counts_double(self):
        force = squad(hunter()).force.tap("Objective 2", "Hold").tap("Primary objective", 2)
        force.tap("Hold achieved").tap("Objective 1 achieved").tap("Casualties won")
        assert force.readouts["VP"] == "4–0"

    def test_only_a_squad_that_qualifies_goes_in_reserve(self):
        options = squad({"unit": "north/grizzly"})["Group 1"].marks["Primary Unit"]["allowed"]
        assert options == ["On the table", "Off-board"]
        game = squad({"unit": "north/ferret"}, ua="RC")
        assert game["Group 1"].tap("Primary Unit", "Recon reserve").rolls
        assert game.force.readouts["To activate"] == "0"


class TestBrigands:
    def test_haywire_cripples_and_stacks_with_lost_hull(self):
        game = squad(hunter(), game="brigands")
        model = game["Hunter #1"].tap("Haywire")
        assert model.effects["Crippled"].startswith("−1D6")
        assert (model.odds["target_crippled"], model.odds["defence_extra"]) == (True, 0)
        while model.effects["Crippled"].startswith("−1D6"):
            model.tap("Damage")
        assert model.effects["Crippled"].startswith("−2D6") and model.odds["attack_extra"] == -1
        game.next_round()
        assert model.effects["Crippled"].startswith("−1D6")

    def test_emergency_measures_lift_one_penalty_from_an_attack(self):
        game = squad(hunter(), game="brigands")
        Held("g0").tap("Emergency Measures")
        model = game["Hunter #1"].tap("Haywire")
        assert (model.odds["attacker_crippled"], model.odds["attack_extra"]) == (False, 0)
        model.tap("Damage", 5)
        assert (model.odds["attacker_crippled"], model.odds["attack_extra"]) == (True, 0)

    def test_corrosion_stays_and_overwatch_may(self):
        game = squad(hunter(count=2), game="brigands")
        first, second = game["Hunter #1"], game["Hunter #2"]
        first.tap("Corrosion").tap("Overwatch").tap("ECM Defense", 2)
        second.tap("Overwatch").tap("Keep Overwatch")
        assert len(first.rolls) == 2
        game.next_round()
        assert list(first.effects) == ["Corrosion"]
        assert (second["Overwatch"], second["Actions"]) == ("1", "0 of 1 left")

    def test_a_deputy_has_no_points_until_it_takes_over(self):
        game = squad(hunter(rank="co"), hunter(rank="xo"), game="brigands")
        game["Hunter #1"].tap("CP", 2)
        assert game.force.readouts["CP"] == "0"
        game["Hunter #1"].tap("Damage", 9)
        assert game.force.readouts["CP"] == "2"

    def test_objectives_need_their_ua_and_the_third_100_tv(self):
        marks = squad(hunter(), game="brigands", limit=99).force.tap("Objective 1", "Hold").marks
        assert marks["Objective 2"]["allowed"] == ["Break the Line", "Capture"]
        assert "Objective 3" not in marks
        marks = Replay(read_example("brigands") | {"limit": 100}).force.marks
        assert "Lead By Example" in marks["Objective 3"]["allowed"]


class TestSchnell:
    @pytest.fixture
    def game(self):
        return Replay(read_example("schnell"))

    def test_boxes_are_entered_once_for_a_line_and_fill_in_order(self, game):
        for level in ("Sturdy", "Light", "Heavy", "Critical"):
            game["Hunter #1"].tap(f"{level} boxes", 1 + (level == "Critical"))
        seen = [list(game["Hunter #2"].tap("Damage").effects) for _ in range(5)]
        assert seen == [[], ["Light −1"], ["Heavy −2"], ["Critical −4"], ["Destroyed"]]

    def test_strength_below_zero_calls_for_a_test(self, game):
        cadre = game["Command Cadre"]
        game["Hunter #1"].tap("Damage")
        game["Hunter #2"].tap("Damage")
        game["Hunter #3"].tap("Stunned")
        assert list(cadre.effects) == ["Strength 0"]
        game["Hunter #4"].tap("Bogged down")
        assert "Morale test" in cadre.effects

    def test_points_are_counted_as_a_turn_starts(self, game):
        game["Captain's Jaguar"].tap("LD", 3)
        assert game.force.tap("Command Points", 2).readouts["CP"] == "5"
        game["Captain's Jaguar"].tap("Damage")
        game["Cheetah"].tap("Damage")
        assert game.force.readouts["CP"] == "5"
        game.next_round()
        assert game.force.readouts["CP"] == "3"
        assert "Company strength 2" in game.force.effects

    def test_statuses_outlast_a_turn_and_tokens_go_at_the_next_activation(self, game):
        model = game["Hunter #1"].tap("Reaction fire").tap("Suppressed").tap("Used")
        game.next_round()
        assert {"Suppressed", "Reaction fire"} <= model.effects.keys() and model.rolls
        assert "Reaction fire" not in model.tap("Used").effects


class TestSilhouetteCore:
    @pytest.fixture
    def game(self):
        return Replay(read_example("silcore"))

    def test_the_thresholds_follow_armor_down(self, game):
        """The book's own example, in 1.13.2."""
        model = game["Hunter #1"]
        assert model.tap("Hit", 14).readouts["Armor"] == "15/30/45"
        assert model.tap("Hit", 24).readouts["Armor"] == "14/28/42"
        assert model.tap("Hit", 28).readouts["Armor"] == "12/24/36"
        assert model["System rolls owed"] == "2"
        assert "Destroyed" in model.tap("Hit", 36).effects
        assert "Destroyed" in game["Hunter #2"].tap("Armor lost", 14).tap("Light").effects

    def test_a_weapon_at_minus_five_is_out(self, game):
        model = game["Hunter #1"].tap("LAC penalty", 4)
        assert model.off == []
        assert model.tap("Penalty to all weapons").off == ["weapon 0"]

    def test_stun_carries_over_and_points_never_return(self, game):
        model = game["Hunter #1"].tap("Crew stunned").tap("Crew stunned").tap("Evading")
        game.force.tap("Command Points", 5).tap("Command Points", -2)
        game.next_round()
        assert (model["Actions"], model["Evading"]) == ("0 of 1 left", "no")
        game.next_round()
        assert (model["Actions"], game.force.readouts["CP"]) == ("1 of 1 left", "3")
        assert model.tap("Crew lost").readouts["Actions"] == "0"

    def test_each_trooper_has_stamina_and_armor_boxes(self, game):
        squad = game["Standard Infantry #1"].tap("Trooper 3", 9)
        assert (squad["Trooper 3"], list(squad.effects)) == ("5 of 5", ["9 of 10 troopers"])

    def test_armor_that_the_scan_lost_can_be_entered(self, game):
        assert "Armor unknown" in game["Jaguar #1"].effects
        assert game["Jaguar #1"].tap("Base Armor", 16).readouts["Armor"] == "16/32/48"


class TestBrutality:
    @pytest.fixture
    def game(self):
        return Replay(read_example("brutality"), read_example("brutality"))

    def test_exactly_zero_is_wounded_and_below_is_dead(self, game):
        model = game["Sergeant Okafor"].tap("Damage", 3)
        assert (list(model.effects), model.readouts) == (["Wounded"], {"DOD": "−4", "HP": "0"})
        assert model.tap("Damage", -1).readouts == {"DOD": "+6", "HP": "1"}
        assert list(model.tap("Damage", 2).effects) == ["Dead"]

    def test_a_kill_scores_a_tenth_rounded_up_and_double_for_the_defender(self, game):
        Held("foe:m1").tap("Damage", 4)
        assert game.force.readouts["VP"] == "3–0"
        assert game.force.tap("You are", "Defender").readouts["VP"] == "6–0"
        alone = Replay(read_example("brutality")).force
        assert alone.tap("Score a kill", 11).tap("Score a kill", 10).readouts["VP"] == "3–0"

    def test_a_round_adds_a_point_and_drops_tokens(self, game):
        model = game["Sergeant Okafor"].tap("AP").tap("Aim").tap("Done").tap("Burn PEN dice", 2)
        model.tap("L.GL needs reloading").tap("Reactive Armor")
        assert (model["Reaction Tokens"], game.force.readouts["CP"]) == ("1", "5")
        assert model.rolls[0].startswith("Burn Pile: a hit of 2d6")
        game.force.tap("Command Points", -2)
        game.next_round()
        assert list(model.effects) == ["Burning", "Reload L.GL"]
        assert (model["AP"], model["Reactive Armor"]) == ("2 of 2 left", "0 of 1 left")
        assert game.force.readouts["CP"] == "4"
