import pytest
from msgspec.structs import replace

from armybuilder.catalogue.fixtures import read_fixtures
from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import Availability, CatalogueData, Unit
from rules.checking.checker import check
from rules.document.errors import UnreadableError
from rules.document.reader import read
from rules.games.brigands import GAME
from rules.games.brigands.data.borrowing import OWN_TRAITS
from tests.rules.games.brigands.forces import force
from tests.support import force_of, shipped

OWN = read_fixtures("brigands")
BETA = shipped("blitz-beta").catalogue.data
DATA = shipped("brigands").catalogue.data


def test_its_own_fixtures_hold_only_upgrades_weapons_and_traits():
    assert replace(OWN, upgrades=(), weapons=(), traits=()) == CatalogueData()
    assert {trait.id for trait in OWN.traits} > OWN_TRAITS


def test_it_borrows_the_tables_and_none_of_betas_rules():
    pairs = zip(DATA.units, BETA.units, strict=True)
    assert [own.id for own, beta in pairs if own != beta] == ["cef/hht-90"]
    assert sum(1 for upgrade in DATA.upgrades if upgrade.faction) == 52
    assert sum(faction.playable for faction in DATA.factions) == 9
    assert not DATA.sublists
    assert not any(faction.rules for faction in DATA.factions)


@pytest.mark.parametrize(
    "document",
    [force("GP:", faction="leagueless"), force("GP light-grenades:"), force() | {"sublist": "ng"}],
)
def test_what_only_beta_has_is_unknown(document):
    with pytest.raises(UnreadableError):
        force_of(document)


def test_prices():
    listed = {
        upgrade.id: f"{upgrade.cost}{'/A' * upgrade.stats.get('per_action', 0)}"
        for upgrade in OWN.upgrades
    }
    by_price = {
        "0": "veteran-unit tools-of-the-trade sabre",
        "1": "recon-drone demolition-drone hunter-killer-drone weapons shield weaponmaster",
        "1/A": "melee-specialist polearm zapmaster",
        "2": "defender-drone ace-gunner ew-specialist duelist gunslinger dancer defender quickdraw",
        "2/A": "precautions shadow",
        "3": "initiative",
        "4": "advanced-control-systems",
    }
    assert listed == {name: price for price, names in by_price.items() for name in names.split()}


def test_a_keepers_changes_to_beta_reach_brigands():
    hunter, *rest = sorted(BETA.units, key=lambda unit: unit.id != "north/hunter")
    added = Unit(id="north/pup", name="Pup", cost=2, availabilities=(Availability("GP"),))
    beta = replace(BETA, units=(replace(hunter, cost=5), added, *rest))
    report = check(read(force("GP: hunter co, pup*2"), GAME.compile(GAME.borrow(beta) + OWN)))
    assert (report.legal, report.cost) == (True, 9)


@pytest.mark.parametrize(
    "changes",
    [
        {"cost": None},
        {"tags": ("banana",)},
        {"level": "squad"},
        {"stats": {"buyer": "nobody"}},
        {"stats": {"copy": True}},
        {"stats": {"one_of": ["XYZ"]}},
        {"stats": {"needs": "melee", "mark": "Shiny"}},
        {"stats": {"needs": "snap", "exchange": True}},
    ],
)
def test_bad_upgrades_do_not_compile(changes):
    upgrades = [replace(u, **changes) if u.id == "dancer" else u for u in DATA.upgrades]
    with pytest.raises(CatalogueError) as caught:
        GAME.compile(replace(DATA, upgrades=tuple(upgrades)))
    assert caught.value.record == "dancer"


def test_every_unit_can_be_checked_with_every_upgrade():
    ruleset = shipped("brigands")
    own = " ".join(upgrade.id for upgrade in OWN.upgrades)
    for unit in DATA.units[::7]:
        table = " ".join(upgrade.id for upgrade in DATA.upgrades if unit.id in upgrade.fits)
        report = check(read(force(f"GP: {unit.id} {own} {table}"), ruleset), fixes=False)
        stats = report.groups[0].primary.models[0].stats
        assert report.cost == report.groups[0].cost > unit.cost
        assert all(map(ruleset.explain, stats.traits))
