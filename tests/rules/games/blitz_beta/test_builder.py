"""What the builder is offered."""

import pytest

from rules.document.errors import UnreadableError
from rules.document.reader import read
from rules.editing.offers import Offers
from rules.games.blitz_beta import GAME
from tests.rules.games.blitz_beta.forces import RULES, force

GP = "GP: hunter co, 3 hunter"
ELITE, ALLIES = GAME.options


def offer(document, path, unit):
    built = read(document, RULES)
    return Offers(built).unit(built.squad_at(f"/groups/{path}"), RULES.catalogue.units[unit])


def choices(document, line=True):
    built = read(document, RULES)
    squad = built.groups[0].primary
    found = Offers(built).upgrades(squad, squad.lines[0] if line else None)
    return {f"{c.upgrade.id}@{c.on}".rstrip("@"): offer for c, offer in found}


@pytest.mark.parametrize(
    ("document", "path", "unit", "rank"),
    [
        (force("north", ":"), "0/primary", "north/hunter", "co"),
        (force("north", GP, "GP:"), "1/primary", "north/hunter", "cgl"),
        (force("north", GP), "0/primary", "north/hunter", ""),
        (force("north", GP), "0/support", "north/hunter", ""),
        (force("north", "IN:"), "0/primary", "north/medical-badger", ""),
        (force("nucoal/pak", "GP:"), "0/primary", "nucoal/chasseur", "cgl"),
        (force("south/mk", "GP:"), "0/primary", "south/jager", "co"),
        (force("north/wfp", "GP:"), "0/primary", "north/hunter", "co"),
        (
            force("peace-river", "GP: warrior co"),
            "0/primary",
            "peace-river/warrior-chieftain",
            "2ic",
        ),
        (
            force("peace-river", "GP: warrior co, warrior 2ic"),
            "0/primary",
            "peace-river/warrior-chieftain",
            "xo",
        ),
    ],
)
def test_the_rank_of_a_new_model(document, path, unit, rank):
    found = offer(document, path, unit)
    assert (found.rank, found.offer.reason) == (rank, "")


def test_a_unit_that_one_upgrade_would_admit_can_be_added_first():
    kada = force("nucoal/kada", "GP: chasseur co, 3 chasseur")
    assert offer(kada, "0/support", "north/jaguar").offer.allowed
    assert not offer(kada, "0/support", "north/klemm").offer.allowed
    assert not offer(kada, "0/primary", "north/hunter").offer.allowed
    assert offer(
        force("north", "IN: infantry-squad co"), "0/primary", "north/thunderhammer"
    ).offer.allowed


def test_a_greyed_unit_has_the_checkers_reason():
    reason = offer(force("north/umf", "RC:"), "0/primary", "north/cheetah").offer.reason
    assert reason.endswith("UMF Primary Units have no Cheetahs.")


@pytest.mark.parametrize(
    ("document", "factions"),
    [
        (force("north", ":"), ["north", "black-talon", "generic"]),
        (force("north", ":", elite=True), ["north", "generic"]),
        (force("south/mk", ":", allies="nucoal"), ["south", "nucoal", "black-talon", "generic"]),
    ],
)
def test_units_are_listed_own_faction_first(document, factions):
    built = read(document, RULES)
    units = RULES.unit_choices(built, built.groups[0].primary)
    assert list(dict.fromkeys(unit.faction for unit in units)) == factions


@pytest.mark.parametrize(
    ("document", "unit", "uas"),
    [
        (force("north"), "north/tiger", {"GP", "SK"}),
        (force("north/umf"), "north/tiger", {"GP", "SK", "FS"}),
        (force("nucoal/pg"), "north/jaguar", {"SK", "FS"}),
        (force("north"), "north/thunderhammer", {"ST", "IN"}),
    ],
)
def test_the_uas_of_a_unit(document, unit, uas):
    assert set(RULES.uas_of(read(document, RULES), RULES.catalogue.units[unit])) == uas


def test_a_models_upgrades():
    found = choices(force("north/umf", "SK: arrow-jaguar co"))
    assert {"anti-air@MAC", "anti-air@LATM", "north/thunder-jaguar", "prospectors"} <= set(found)
    assert not {"north/headhunter", "conscript", "talon-reach", "light-grenades"} & set(found)
    assert (found["ace-gunner"].allowed, found["ace-gunner"].cost) == (True, 0)
    assert "Only a duelist" in found["duelist-action"].reason


def test_a_squads_upgrades():
    found = choices(force("north", "GP light-grenades: hunter co"), line=False)
    assert found["heavy-explosives"].allowed
    assert found["veteran-unit"].allowed
    assert not found["medium-grenades"].allowed


@pytest.mark.parametrize(
    ("document", "elite", "allies"),
    [
        (force("north"), (), None),
        (force("peace-river/poc"), (), ("north", "south")),
        (force("peace-river/ctf"), None, None),
        (force("south/milicia"), None, None),
        (force("south/milicia", elite=True, allies="north"), (), ()),
    ],
)
def test_options(document, elite, allies):
    built = read(document, RULES)
    assert [RULES.option_choices(built, option) for option in (ELITE, ALLIES)] == [elite, allies]


@pytest.mark.parametrize("typed", ["MAC", "mac", "MAC (Arm, Split:2)"])
def test_a_weapon_is_read_in_any_spelling(typed):
    assert RULES.read_on(RULES.catalogue.upgrades["anti-air"], typed, "/on", "north") == "MAC"


def test_an_unknown_weapon_is_refused():
    with pytest.raises(UnreadableError, match="There is no weapon"):
        read(force("north", "GP: hunter anti-air@blunderbuss"), RULES)
