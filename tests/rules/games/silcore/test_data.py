"""The shipped figures, and what a keeper may do to them."""

import pytest
from msgspec.structs import replace

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import Availability, CatalogueData, Faction, Unit, Upgrade
from rules.checking.checker import check
from rules.document.reader import read
from rules.games.silcore import GAME
from tests.rules.games.silcore.build import ammo, core, cost, force, group, led, unit, weapon
from tests.support import shipped

RULESET = shipped("silcore")
DATA, UNITS = RULESET.catalogue.data, RULESET.catalogue.units
CHASSIS = [entry for entry in DATA.units if GAME.designer.unit_tag in entry.tags]
CARDS = [entry for entry in DATA.units if entry.cost is not None and entry not in CHASSIS]
CARDS = [entry for entry in CARDS if "designed" not in entry.stats]


def test_the_tables_are_whole():
    for_sale = [entry for entry in DATA.weapons if entry.stats["table"] != "Infantry weapons"]
    assert (len(CARDS), len(CHASSIS), len(for_sale)) == (23, 26, 97)


def test_every_card_says_how_it_was_named():
    assert all("inferred" in card.mended["name"].lower() for card in CARDS)
    assert all(", line " in entry.source for entry in (*DATA.units, *DATA.weapons))


def test_a_chassis_costs_its_bare_price_and_follows_its_namesake():
    for chassis in CHASSIS:
        assert chassis.cost == float(chassis.stats["subtotal"]) // 3
        if card := UNITS.get(chassis.id.removesuffix("-chassis")):
            assert chassis.availabilities == card.availabilities
            for key in ("classes", "size", "perks"):
                assert chassis.stats.get(key) == card.stats.get(key)


@pytest.mark.parametrize(
    ("card", "chassis", "rebuilt"),
    [
        ("north/hunter", "north/hunter-chassis", 380),
        ("south/jager", "south/jager-chassis", 380),
        ("north/cheetah", "north/cheetah-chassis", 622),
        ("north/jaguar", "north/jaguar-chassis", 451),
        ("south/chatterbox", "south/chatterbox-chassis", 618),
        ("south/naga", "south/naga-chassis", 1644),
        ("earth/type-6-16-battle-frame", "earth/type-6-16-chassis", 762),
    ],
)
def test_a_card_s_weapons_priced_on_its_chassis(card, chassis, rebuilt):
    """All but the Jaguar come within 3 TV of the card, which bears out their inferred names."""
    mounts = UNITS[card].stats["weapons"]
    load = [weapon(mount["code"], mount.get("count", 1)) for mount in mounts]
    load += [ammo(mount["code"], mount["ammo"]) for mount in mounts if "ammo" in mount]
    assert cost(force(group("core", unit(chassis, *load)))) == rebuilt


def test_every_trait_is_explained():
    traits = {trait for entry in DATA.units for trait in RULESET.stat_line(entry).traits}
    traits |= {trait for entry in DATA.weapons for trait in entry.stats.get("traits", ())}
    traits |= {entry.stats["perk"] for entry in DATA.upgrades if "perk" in entry.stats}
    traits |= {f"{entry.name} Crew" for entry in DATA.upgrades if "level" in entry.stats}
    assert [trait for trait in (*traits, "Qualified Crew") if not RULESET.explain(trait)] == []


def edited(kind, record_id, **fields):
    records = [replace(r, **fields) if r.id == record_id else r for r in getattr(DATA, kind)]
    return replace(DATA, **{kind: tuple(records)})


def checked(data, document):
    return check(read(document, GAME.compile(data)))


def test_repricing_a_chassis_moves_every_design_on_it():
    data = edited("units", "north/hunter-chassis", cost=250)
    one = group("core", "hunter-chassis", unit("hunter-chassis", weapon("LAC"), "veteran"))
    bare, armed = checked(data, force(one)).groups[0].primary.models
    assert (bare.each, armed.each) == (250, (269 + 17) * 3)
    assert bare.price[-1].label == "Bare chassis repriced from 233 to 250"
    assert sum(part.cost for part in armed.price) == armed.each


def test_a_keeper_s_own_units_and_upgrades_follow_the_rules():
    in_core = (Availability("core"),)
    tiger = Unit(
        id="north/tiger",
        name="Tiger",
        cost=500,
        availabilities=in_core,
        stats={"classes": ["heavy"]},
    )
    sketch = Unit(id="north/sketch", name="Sketch", cost=1)
    netting = Upgrade(
        id="netting", name="Netting", cost=5, availabilities=(Availability("core", "0-1"),)
    )
    data = DATA + CatalogueData(units=(tiger, sketch), upgrades=(netting,))

    def outcome(*models):
        report = checked(data, force(led("veteran"), core(*models)))
        return report.groups[1].cost - 4 * 380, {error.code for error in report.errors}

    assert outcome(unit("tiger", "netting")) == (505, set())
    assert outcome(unit("tiger", "netting", count=2)) == (1010, {"composition", "upgrade-limit"})
    assert outcome("sketch") == (1, {"ua-mismatch"})


def test_a_retired_weapon_is_not_legal():
    report = checked(edited("weapons", "LAC", retired=True), force(led(weapon("LAC"))))
    assert [error.code for error in report.errors] == ["upgrade-unavailable"]


def test_a_unit_with_no_class_compiles_and_says_what_it_lacks():
    report = checked(
        edited("units", "north/cheetah", stats={}), force(led("veteran"), core("cheetah"))
    )
    (error,) = report.errors
    assert (error.code, "gives it a class" in error.message) == ("ua-mismatch", True)
    assert report.groups[1].primary.models[1].stats.values == {}


def test_a_new_faction_fields_no_type_until_one_names_it():
    data = DATA + CatalogueData(factions=(Faction(id="mars", name="Mars"),))
    report = checked(data, force(group("earth", "armor"), faction="mars"))
    assert report.errors[0].message.endswith("an Earth group, which Mars doesn't field.")


CORE = RULESET.catalogue.uas["core"].stats
ONE_IN_CORE, FEW_IN_CORE = ((Availability("core", limit),) for limit in ("0-1", "few"))


@pytest.mark.parametrize(
    ("kind", "record", "fields", "field"),
    [
        ("units", "north/hunter", {"stats": {"classes": ["gear"]}}, "stats.classes"),
        ("units", "north/hunter", {"stats": {"armour": 9}}, "stats.armour"),
        ("units", "generic/armor", {"stats": {"weapons": [{"code": "X"}]}}, "stats.weapons"),
        ("units", "north/hunter", {"availabilities": ONE_IN_CORE}, "availabilities"),
        ("units", "north/hunter", {"tags": ("chassis",)}, "stats.subtotal"),
        ("units", "north/hunter-chassis", {"tags": ()}, "tags"),
        ("units", "north/hunter-chassis", {"cost": None}, "cost"),
        ("units", "generic/moab-chassis", {"stats": {"subtotal": "NaN"}}, "stats.subtotal"),
        ("units", "north/hunter", {"stats": {"designed": True}}, "stats.troopers"),
        ("units", "generic/custom-infantry", {"cost": None}, "cost"),
        ("upgrades", "9mm-lmg", {"stats": {"kind": "trooper-weapon"}}, "stats.adds"),
        ("upgrades", "fanatical", {"cost": 4}, "cost"),
        ("upgrades", "trench", {"level": "model"}, "level"),
        ("weapons", "LAC", {"stats": {"tv": -1}}, "stats.tv"),
        ("upgrades", "veteran", {"cost": 10}, "cost"),
        ("upgrades", "veteran", {"stats": {"kind": "crew", "level": 3}}, "stats.multiplier"),
        ("upgrades", "veteran", {"level": "squad"}, "level"),
        ("upgrades", "veteran", {"availabilities": FEW_IN_CORE}, "availabilities"),
        ("upgrades", "transport", {"cost": None}, "cost"),
        ("uas", "core", {"stats": CORE | {"least": 7}}, "stats.most"),
        ("uas", "core", {"stats": CORE | {"factions": {"mars": "3.5"}}}, "stats.factions"),
        ("factions", "north", {"stats": {"even_groups": "line"}}, "stats.even_groups"),
    ],
)
def test_bad_data_is_refused_at_its_place(kind, record, fields, field):
    with pytest.raises(CatalogueError) as refusal:
        GAME.compile(edited(kind, record, **fields))
    assert (refusal.value.record, refusal.value.field) == (record, field)
