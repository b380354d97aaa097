from collections import Counter

import pytest
from msgspec.structs import replace

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import CatalogueData, Unit
from rules.checking.checker import check
from rules.document.reader import read
from rules.games.brutality import GAME
from tests.rules.games.brutality.squads import squad
from tests.support import shipped

RULESET = shipped("brutality")
CATALOGUE, ARMORY = RULESET.catalogue, RULESET.armory
WEIGHTS = ("light", "medium", "heavy")

# The book's CV columns, Light to Heavy, typed apart from the fixtures.
UNIT_CV = {
    "operative": (4, 4, 4),
    "recon": (6, 6, 6),
    "assault": (9, 7, 7),
    "stormer": (7, 7, 7),
    "tactical": (7, 7, 7),
    "support": (7, 7, 8),
    "medic": (6, 6, 6),
    "engineer": (6, 6, 6),
    "ranger": (7, 7, 7),
    "infiltrator": (6, 7, 7),
    "commando": (6, 6, 6),
    "tank": (10, 9, 9),
    "veteran": (11, 11, 11),
}
WEAPON_CV = {
    "pistol": (3, 4, 5),
    "smg": (4, 4, 5),
    "carbine": (4, 5, 7),
    "shotgun": (7, 8, 9),
    "auto-shotgun": (7, 8, 9),
    "ar": (4, 5, 7),
    "br": (5, 6, 7),
    "rifle": (6, 7, 9),
    "burst-rifle": (5, 6, 7),
    "mg": (6, 8, 9),
    "sniper-rifle": (9, 10, 11),
    "plasma-rifle": (5, 6, 8),
    "beam-rifle": (7, 8, 9),
    "pulse-rifle": (5, 6, 7),
    "cannon": (6, 8, 10),
    "gl": (6, 8, 10),
    "rl": (2, 9, 13),
}
GEAR_BY_CV = {
    0: "drone-soldier",
    1: "impact-grenade smoke-grenade flash-grenade overheal-canister trajectory-calculator "
    "cyberarm cortex-bomb thermal-visor satlink-system reactive-armor holo-copy cq-sight lr-sight "
    "flip-sight scope bipod tripod-and-auto-remote bayonet vital-point-targeter",
    2: "frag-grenade blast-grenade thermal-smoke-grenade ammochain coolant-tank coldsuit "
    "echo-visor combat-coordinator blast-vest hermetic-seal trophy-system gyrostabilizer",
    3: "proximity-grenade",
}


def test_unit_ids_and_prices():
    assert {unit.id: unit.cost for unit in CATALOGUE.data.units} == {
        f"generic/{weight}-{kind}": cost
        for kind, costs in UNIT_CV.items()
        for weight, cost in zip(WEIGHTS, costs, strict=True)
    }


def test_upgrade_ids_and_prices():
    weapons = {
        weight[0] + kind: cost
        for kind, costs in WEAPON_CV.items()
        for weight, cost in zip(WEIGHTS, costs, strict=True)
    }
    gear = {piece: cost for cost, pieces in GEAR_BY_CV.items() for piece in pieces.split()}
    assert {upgrade.id: upgrade.cost for upgrade in CATALOGUE.data.upgrades} == weapons | gear
    kinds = {"weapon": 51, "grenade": 7, "equipment": 18, "add-on": 8}
    assert Counter(ARMORY.kinds.values()) == kinds


def test_slots_follow_the_weights():
    for unit in CATALOGUE.data.units:
        soldier, bonus = ARMORY.soldiers[unit.id], {"engineer": 1, "operative": -1}
        assert unit.id == f"generic/{soldier.weight}-{unit.family}"
        usual = 2 * WEIGHTS.index(soldier.weight) + 2
        assert soldier.equipment_slots == usual + bonus.get(unit.family, 0)
        assert soldier.visor == any("Visor" in rule for rule in soldier.special)
        assert soldier.weapon_slots == 1 + ("Lock and Load" in soldier.special)
        assert bool(soldier.extra_add_on) == ("Combat Expert" in soldier.special)
    for weapon, gun in ARMORY.guns.items():
        pistol = "Gunslinger" in gun.special
        assert weapon == gun.weight[0] + gun.type
        assert pistol == ("pistol" in CATALOGUE.upgrades[weapon].tags)
        assert gun.add_on_slots == WEIGHTS.index(gun.weight) + 1 - pistol


def test_everything_is_explained_and_has_a_source():
    data = CATALOGUE.data
    holders = [*ARMORY.soldiers.values(), *ARMORY.guns.values()]
    shown = {rule for holder in holders for rule in holder.special}
    shown |= {upgrade.name for upgrade in data.upgrades if upgrade.id not in ARMORY.guns}
    assert [name for name in shown if not RULESET.explain(name)] == []
    assert all(record.summary for record in (*data.upgrades, *data.traits))
    assert all("line" in record.source for record in (*data.units, *data.upgrades, *data.traits))


@pytest.mark.parametrize(
    ("kind", "changes", "field"),
    [
        ("units", {"stats": {"hp": "many"}}, "stats.hp"),
        ("units", {"cost": None}, "cost"),
        ("upgrades", {"tags": ()}, "tags"),
        ("upgrades", {"tags": ("weapon",)}, "stats.rng"),
        ("upgrades", {"tags": ("grenade", "pistol")}, "tags"),
        ("upgrades", {"stats": {"weight": "light"}}, "stats.weight"),
        ("upgrades", {"level": "squad"}, "level"),
        ("upgrades", {"cost": -1}, "cost"),
    ],
)
def test_bad_records_do_not_compile(kind, changes, field):
    first, *rest = getattr(CATALOGUE.data, kind)
    with pytest.raises(CatalogueError) as caught:
        GAME.compile(replace(CATALOGUE.data, **{kind: (replace(first, **changes), *rest)}))
    assert (caught.value.record, caught.value.field) == (first.id, field)


def test_a_unit_with_no_stats_yet_is_taken_as_light():
    added = CatalogueData(units=(Unit(id="generic/recruit", name="Recruit", cost=3),))
    ruleset = GAME.compile(CATALOGUE.data + added)
    assert check(read(squad("recruit lar cyberarm coldsuit"), ruleset)).legal
    assert not check(read(squad("recruit mar"), ruleset)).legal
