"""The rules on the force as a whole, its warnings and its prices."""

from decimal import Decimal

import pytest

from rules.document.errors import UnreadableError
from tests.rules.games.silcore.build import (
    ammo,
    core,
    cost,
    elite,
    errors,
    force,
    group,
    hunters,
    led,
    many,
    support,
    unit,
    weapon,
)
from tests.support import report_of

VETERAN = led("veteran")
TANK_COMMANDER = group("support", unit("mammoth", rank="co"), unit("standard-infantry", rank="2ic"))
SHARED_LOAD = [weapon("LRP/24"), ammo("LRP/24", 24), weapon("APGL"), ammo("APGL", 6), weapon("VB")]
FIRST_EXAMPLE = [weapon("LAC"), ammo("LAC", 60), weapon("HG", 3), *SHARED_LOAD]
SECOND_EXAMPLE = [weapon("MAC"), ammo("MAC", 40), weapon("HG", 3), weapon("HG", 3), *SHARED_LOAD]

FORCES = {
    "at-the-limit": (force(led(), limit=1765), set()),
    "over-the-limit": (force(led(), limit=1764), {"over-limit"}),
    "odd-groups-are-free": (force(elite(), VETERAN, support(), core(), elite()), set()),
    "second-is-core": (force(VETERAN, elite()), {"composition"}),
    "fourth-is-core": (force(VETERAN, core(), core(), support()), {"composition"}),
    "empty-groups-are-numbered": (
        force(VETERAN, core(), {}, elite()),
        {"composition", "primary-size"},
    ),
    "scenario": (force(VETERAN, elite(), options={"scenario": True}), set()),
    "no-scenario": (force(VETERAN, elite(), options={"scenario": False}), {"composition"}),
    "no-commander": (force(core(unit("hunter", rank="2ic"))), {"force-commander"}),
    "two-commanders-hide-the-rest": (
        force(
            group("support", unit("standard-infantry", count=2, rank="co")),
            core(unit("hunter", rank="2ic")),
        ),
        {"force-commander"},
    ),
    "no-second": (force(core(unit("hunter", rank="co"))), {"rank"}),
    "two-seconds": (force(VETERAN, core(unit("hunter", rank="2ic"))), {"rank"}),
    "infantry-second": (force(TANK_COMMANDER), set()),
    "infantry-commander": (
        force(group("support", unit("mammoth", rank="2ic"), unit("standard-infantry", rank="co"))),
        {"rank"},
    ),
    "qualified-commander-of-two": (force(led(), core()), {"veteran"}),
    "unoffered-crew-still-commands": (force(led("elite"), core()), {"upgrade-unavailable"}),
    "support-squad": (force(led() | {"support": core()["primary"]}), {"support-size"}),
    "support-squad-is-ignored": (
        force(led() | {"support": led("elite")["primary"]}),
        {"support-size"},
    ),
    "support-squad-of-upgrades": (
        force(led() | {"support": {"upgrades": ["orbital-strike"]}}),
        {"upgrade-unavailable"},
    ),
    "empty-force-hides-all": (
        force(group("earth"), group("elite", upgrades=["veteran"])),
        {"empty-force"},
    ),
}


@pytest.mark.parametrize(("document", "codes"), FORCES.values(), ids=FORCES)
def test_force_rules(document, codes):
    assert errors(document) == codes


@pytest.mark.parametrize(
    ("one", "warnings"),
    [
        (led(), []),
        (TANK_COMMANDER, []),
        (group("elite", unit("jaguar", rank="co"), unit("jaguar", count=2)), []),
        (core(unit("hunter", rank="co")), ["command-gear"]),
        (core(unit("hunter", rank="co", count=2)), []),
        (core("trooper-gear"), ["unpriced"]),
        (core(unit("trooper-gear", cost=0)), []),
    ],
)
def test_warnings(one, warnings):
    violations = report_of(force(one)).violations
    assert [found.code for found in violations if found.severity == "warning"] == warnings


def described(model):
    return report_of(force(group("core", model))).groups[0].primary.models[0]


@pytest.mark.parametrize(
    ("model", "price"),
    [
        (unit("hunter-chassis", *FIRST_EXAMPLE), 380),
        (unit("hunter-chassis", *SECOND_EXAMPLE), 411),
        (unit("hunter-chassis"), 233),
        (unit("hunter-chassis", *FIRST_EXAMPLE, "smoke-launchers", "veteran"), (380 + 12) * 3),
        (unit("grizzly-chassis", weapon("CR", 3)), (505 + 21) // 3),
        (unit("ferret-chassis", ammo("ATM", 10)), 339),
        (unit("hunter", "extra-grenades", "rookie"), Decimal("195.5")),
        (unit("hunter", "rookie", "legendary", "veteran"), 380 * 5),
        (unit("hunter", many("smoke-launchers", 2), many("veteran", 2)), (380 + 24) * 3),
        (unit("hunter", weapon("MAC"), ammo("MAC", 40), "air-strike"), 380),
        (unit("hunter", cost=1), 380),
        (unit("trooper-gear", "smoke-launchers", "elite", cost=100.25), 449),
    ],
)
def test_price_of_a_model(model, price):
    report = described(model)
    assert report.each == price == sum(part.cost for part in report.price)


def test_a_group_s_upgrades_are_never_multiplied():
    squad = group("support", unit("infantry", "veteran", cost=10), upgrades=["transport", "elite"])
    assert cost(force(squad, faction="south")) == 30 + 214
    assert cost(force(squad, faction="earth")) == 30 + 420


def test_a_design_shows_the_book_s_sum():
    model = unit("hunter-chassis", weapon("LAC"), ammo("LAC", 60), "veteran", "extra-grenades")
    assert [(part.label, str(part.cost)) for part in described(model).price] == [
        ("Hunter Chassis subtotal", "699"),
        ("LAC", "108"),
        ("60 × LAC ammo", "16.8"),
        ("823.8 ÷ 3, rounded down to 274", "-549.8"),
        ("Extra Grenades", "11"),
        ("Veteran crew, 285 × 3", "570"),
    ]


def test_upgrades_change_the_stat_line():
    stats = described(
        hunters(1, "lac-to-mac", "extra-grenades", "smoke-launchers", "veteran")
    ).stats
    labels = [line.label for line in stats.weapons]
    assert labels == ["MAC (F, 40)", "LRP/24 (F, 24)", "APGL (6)", "6 × HG", "VB"]
    assert stats.weapons[0].stats["Dam"] == "x10"
    assert stats.traits == ("Veteran Crew", "Smoke Launchers:3")
    assert stats.values["Armor"] == "15/30/45"


def test_a_design_lists_its_weapons():
    weapons = described(unit("hunter-chassis", *SECOND_EXAMPLE)).stats.weapons
    assert [line.label for line in weapons] == [
        "MAC (40)",
        "6 × HG",
        "LRP/24 (24)",
        "APGL (6)",
        "VB",
    ]


def test_only_a_typed_price_is_marked():
    assert described(unit("armor", cost=5)).typed
    assert not described(unit("hunter-chassis")).typed


@pytest.mark.parametrize("code", ["LRP/24", " lrp/24 ", "Light Rocket Pack/24"])
def test_a_weapon_is_read_by_code_or_name(code):
    assert described(unit("hunter-chassis", weapon(code))).upgrades[0].on == "LRP/24"


@pytest.mark.parametrize("code", ["LRP", "HGLC", "9mm LMG"])
def test_a_weapon_outside_the_tables_is_refused(code):
    with pytest.raises(UnreadableError, match="upgrades/0/on: There is no weapon"):
        described(unit("hunter-chassis", weapon(code)))
