"""Dueling weapons and perks on custom Gears."""

import pytest

from rules.editing.designs import upgrades_for
from tests.play.replaying import Replay
from tests.rules.games.silcore.build import ammo, cost, force, group, many, unit, weapon
from tests.support import report_of, shipped

RULESET = shipped("silcore")
CHASSIS = [entry.id for entry in RULESET.catalogue.data.units if "chassis" in entry.tags]
PERKS = ["acrobatic-handling", "scoring-sensors", "sporting-weapons", "trideo-link-up"]
TABLE = {"VC": 24, "LN": 28, "HLN": 28, "ELN": 33, "HWLN": 61, "WP": 55, "NG": 222, "MC": 11}
TABLE |= {"MS": 38, "PP": 13}


def alone(name, *upgrades, **fields):
    return force(group("core", unit(name, *upgrades, **fields)))


def said(document):
    """The codes that concern upgrades and prices."""
    codes = {violation.code for violation in report_of(document, fixes=False).violations}
    return codes & {"upgrade-limit", "upgrade-unavailable", "unpriced"}


@pytest.mark.parametrize("code", TABLE)
def test_a_weapon_and_its_ammunition(code):
    rounds = {"ELN": 14, "HWLN": 25, "NG": 89}.get(code, 0)
    document = alone("hunter-chassis", weapon(code, 3), ammo(code, 300))
    assert cost(document) == 233 + TABLE[code] + rounds
    assert said(document) == (set() if rounds else {"upgrade-unavailable"})


@pytest.mark.parametrize("chassis", CHASSIS)
def test_the_highest_acrobatic_rating(chassis):
    known = {"cheetah": 3, "jaguar": 2, "chatterbox": 2, "jager": 1, "type-6-16": 1}
    most = (known | {"kodiak": 0, "naga": 0}).get(chassis.split("/")[1].removesuffix("-chassis"))
    for rating in (1, 2, 3, 4):
        document = alone(chassis, many(PERKS[0], rating), weapon("PP"), "perk-tv")
        expected = {"upgrade-limit"} if most and rating > most else set()
        assert said(document) == ({"upgrade-unavailable"} if most == 0 else expected)


@pytest.mark.parametrize("perk", PERKS)
def test_where_a_perk_goes(perk):
    assert said(alone("hunter-chassis", perk)) == {"unpriced"}
    assert said(alone("trooper-gear", perk, cost=1)) == set()
    for other in ("hunter", "generic/armor", "generic/infantry"):
        assert said(alone(other, perk, perk, cost=1)) == {"upgrade-unavailable"}
    assert said(force(group("core", "hunter", upgrades=[perk]))) == {"upgrade-unavailable"}
    twice = said(alone("trooper-gear", perk, perk, cost=1))
    assert twice == (set() if perk == PERKS[0] else {"upgrade-limit"})


def test_perk_tv_needs_a_chassis_and_no_perk_and_comes_before_the_crew():
    designed = alone("hunter-chassis", many("perk-tv", 4), many("perk-tv", 4), "veteran")
    assert (cost(designed), said(designed)) == ((699 + 8) // 3 * 3, set())
    typed = alone("trooper-gear", many("perk-tv", 30), cost=100)
    assert (cost(typed), said(typed)) == (100, {"upgrade-unavailable"})


def test_the_card_has_one_summed_rating():
    document = alone("jaguar-chassis", PERKS[0], PERKS[0], "scoring-sensors")
    traits = report_of(document).groups[0].primary.models[0].stats.traits
    assert traits[-2:] == ("Acrobatic Handling:2", "Scoring Sensors")
    assert all(map(RULESET.explain, traits))


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("hunter-chassis", [*PERKS, "perk-tv"]),
        ("command-gear", PERKS),
        ("hunter", []),
        ("armor", []),
    ],
)
def test_what_the_builder_lists(name, listed):
    offers = upgrades_for(RULESET, RULESET.catalogue.units.find(name, "north"))
    assert [choice.upgrade.id for choice, _ in offers if "Dueling p" in choice.section] == listed


def test_play_mode_tracks_a_duel_only_for_a_gear_that_is_fitted_for_one():
    lines = [unit("hunter-chassis", weapon("LN")), unit("jaguar-chassis", "scoring-sensors")]
    game = Replay(force(group("core", *lines, "hunter")))
    lancer = game["Hunter Chassis #1"].tap("Probe bonus", 5).tap("Duelist's Luck used")
    assert "Probe +3" in lancer.effects
    assert "Points conceded" not in lancer.marks
    assert "Conceded 2" in game["Jaguar Chassis #1"].tap("Points conceded", 2).effects
    assert "Probe bonus" not in game["Hunter #1"].marks
    game.next_round()
    assert lancer["Duelist's Luck used"] == "no"
