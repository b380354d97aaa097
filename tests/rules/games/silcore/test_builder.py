"""What the builder offers, and the fixes that it proposes."""

import pytest

from rules.editing.offers import Offers
from tests.rules.games.silcore.build import (
    ammo,
    core,
    elite,
    force,
    group,
    hunters,
    led,
    many,
    support,
    unit,
    weapon,
)
from tests.support import force_of, report_of


def unit_offers(document):
    built = force_of(document)
    return {entry.unit.id: entry for entry in Offers(built).units(built.groups[-1].primary)}


def upgrade_offers(one, line=None):
    built = force_of(force(one))
    squad = built.groups[0].primary
    found = Offers(built).upgrades(squad, None if line is None else squad.lines[line])
    return {(choice.upgrade.id, choice.on): offer for choice, offer in found}


def test_the_picker_does_not_lead_into_a_dead_end():
    offers = unit_offers(force(group("core", "cheetah")))
    assert offers["north/hunter"].offer.allowed
    assert "Adding more won't be enough" in offers["north/ferret"].offer.reason


def test_a_mix_that_can_be_completed_is_allowed():
    assert unit_offers(force(group("core", hunters(3))))["north/cheetah"].offer.allowed
    assert unit_offers(force(group("support")))["north/hunter"].offer.allowed
    # Five places, of which three go to a Command Gear and two Heavy Troopers.
    assert not unit_offers(force(group("elite", hunters(2))))["north/hunter"].offer.allowed


def test_a_new_second_group_is_core():
    offers = unit_offers(force(led("veteran"), {}))
    assert (offers["north/cheetah"].ua, offers["north/cheetah"].offer.allowed) == ("core", True)
    assert not offers["north/jaguar"].offer.allowed


def test_the_first_units_become_the_officers():
    offers = unit_offers(force({}))
    assert (offers["north/mammoth"].rank, offers["north/standard-infantry"].rank) == ("co", "2ic")
    assert unit_offers(force(led()))["north/hunter"].rank == ""


def test_earth_is_offered_only_what_it_can_field():
    offers = unit_offers(force({}, faction="earth"))
    assert {key for key in offers if key.startswith("generic/")} == {
        "generic/armor",
        "generic/custom-infantry",
        "generic/infantry",
    }
    assert {entry.ua for entry in offers.values()} == {"earth"}


def test_a_core_group_can_turn_rookie_a_line_at_a_time():
    assert upgrade_offers(core("hunter"), 0)["rookie", ""].allowed
    assert not upgrade_offers(core(hunters(1, "veteran")), 0)["rookie", ""].allowed


def test_a_chassis_is_offered_weapons_and_ammo_for_those_it_has():
    offers = upgrade_offers(core(unit("ferret-chassis", weapon("LAC"), weapon("VB"))), 1)
    assert offers["weapon", "MAC"].allowed
    assert "needs Size 6" in offers["weapon", "SC"].reason
    assert [on for upgrade, on in offers if upgrade == "ammo"] == ["LAC"]
    assert not any(on for _, on in upgrade_offers(core(), 0))


def test_a_strike_says_what_it_lacks():
    offers = upgrade_offers(elite())
    assert (offers["air-strike", ""].allowed, offers["air-strike", ""].cost) == (True, 300)
    assert "Satellite Uplink" in offers["orbital-strike", ""].reason


@pytest.mark.parametrize(
    ("document", "code", "label"),
    [
        (force(group("elite", "kodiak")), "primary-size", "Add 2 × Jaguar (+1256 TV)"),
        (force(group("core", hunters(3, "rookie"))), "primary-size", "Add 1 × Hunter (+190 TV)"),
        (force(core("ferret", "cheetah")), "composition", "Remove the Cheetah (-625 TV)"),
        (force(core("south/jager")), "unit-unavailable", "Swap the Jager for Hunter (±0 TV)"),
        (force(led(), core()), "veteran", "Give the Headhunter Chassis a Veteran crew (+490 TV)"),
        (
            force(led("veteran"), support()),
            "composition",
            "Let Combat Group 2 and Combat Group 1 change places (±0 TV)",
        ),
        (
            force(elite(upgrades=[many("artillery-strike", 5)])),
            "upgrade-limit",
            "Remove 3 × Artillery Strike (-300 TV)",
        ),
        (
            force(led(ammo("LRG", 3), weapon("LRG"))),
            "upgrade-unavailable",
            "Remove Weapon (LRG) and its Ammo from the Headhunter Chassis (-203 TV)",
        ),
        (
            force(led("veteran", "smoke-launchers"), limit=2260),
            "over-limit",
            "Remove Smoke Launchers from the Headhunter Chassis (-36 TV)",
        ),
    ],
)
def test_the_first_fix(document, code, label):
    (error,) = [error for error in report_of(document).errors if error.code == code]
    assert error.fixes[0].label == label
