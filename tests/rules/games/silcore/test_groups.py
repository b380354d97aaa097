"""Each rule on a single group, from both sides."""

import pytest

from tests.rules.games.silcore.build import (
    ammo,
    core,
    elite,
    group,
    group_errors,
    hunters,
    many,
    specialist,
    support,
    unit,
    weapon,
)

SIZE, MIX, UNLISTED = "primary-size", "composition", "ua-mismatch"
NOT_OFFERED, TOO_MANY = "upgrade-unavailable", "upgrade-limit"
FRAME, INFANTRY = "type-6-16-battle-frame", "standard-infantry"


def jaguars(count, *upgrades):
    return unit("jaguar", *upgrades, count=count)


def rookies(*models, upgrades=()):
    return group("core", hunters(4, "rookie"), *models, upgrades=upgrades)


def custom(*upgrades, chassis="hunter-chassis"):
    return core(unit(chassis, *upgrades))


def strikes(count):
    return [many("artillery-strike", count)]


# Each row: the rule, a group that keeps it, one that just breaks it, and the error.
NORTH = [
    ("core-least", core(), group("core", hunters(3)), SIZE),
    ("core-most", core(hunters(2)), core(hunters(3)), SIZE),
    ("core-troopers", core("ferret"), group("core", hunters(3), "ferret"), MIX),
    ("core-one-other", core("hunter", "ferret"), core("ferret", "headhunter-chassis"), MIX),
    ("elite-least", elite(), group("elite", jaguars(2)), SIZE),
    ("elite-most", elite(jaguars(2)), elite(hunters(3)), SIZE),
    (
        "elite-needs-command",
        group("elite", "kodiak", jaguars(2)),
        group("elite", unit("heavy-trooper-gear", count=3)),
        MIX,
    ),
    ("elite-one-command", elite("command-gear"), elite(unit("command-gear", count=2)), MIX),
    ("elite-two-heavy", elite("hunter"), group("elite", jaguars(2), "hunter"), MIX),
    ("elite-one-specialist", elite("cheetah", "kodiak"), elite("cheetah", "ferret"), MIX),
    ("specialist-least", specialist(), group("specialist", "cheetah", "ferret"), SIZE),
    ("specialist-most", specialist(hunters(2)), specialist(hunters(2), "ferret"), SIZE),
    (
        "specialist-three",
        group("specialist", "kodiak", "ferret", "kodiak"),
        group("specialist", "jaguar", "ferret", "kodiak"),
        MIX,
    ),
    (
        "specialist-one-command",
        specialist("jaguar", "command-gear"),
        specialist("headhunter-chassis", "command-gear"),
        MIX,
    ),
    (
        "specialist-one-heavy",
        specialist(jaguars(2)),
        specialist(unit("heavy-trooper-gear", count=2)),
        MIX,
    ),
    ("support-most", support(unit(INFANTRY, count=4)), support(unit(INFANTRY, count=5)), SIZE),
    ("support-needs-armor", group("support", INFANTRY), group("support", "hunter"), MIX),
    ("support-two-troopers", support(hunters(2)), support(hunters(3)), MIX),
    ("listed-units", elite("kodiak"), core("kodiak"), UNLISTED),
    ("support-takes-only-hunters", support("hunter-chassis"), support("trooper-gear"), UNLISTED),
    ("chassis-in-no-list", core("hunter-chassis"), core("warrior-chassis"), UNLISTED),
    ("a-type-is-needed", core(), group(None, hunters(4)), UNLISTED),
    ("own-faction", core("hunter"), core("south/jager"), "unit-unavailable"),
    ("own-group-types", support(), group("earth", "armor"), MIX),
    ("core-one-veteran", core(hunters(1, "veteran")), core(hunters(2, "veteran")), TOO_MANY),
    ("core-all-rookies", rookies(), rookies("hunter"), TOO_MANY),
    ("rookies-only-in-core", rookies(), group("elite", jaguars(3, "rookie")), NOT_OFFERED),
    ("no-elite-in-core", elite(hunters(1, "elite")), core(hunters(1, "elite")), NOT_OFFERED),
    (
        "elite-two-elite",
        group("elite", jaguars(2, "elite"), jaguars(3, "veteran")),
        group("elite", jaguars(3, "elite")),
        TOO_MANY,
    ),
    (
        "elite-one-legendary",
        elite(hunters(1, "legendary")),
        elite(hunters(2, "legendary")),
        TOO_MANY,
    ),
    (
        "specialist-one-elite",
        specialist(hunters(1, "elite")),
        specialist(hunters(2, "elite")),
        TOO_MANY,
    ),
    ("support-one-elite", support(hunters(1, "elite")), support(hunters(2, "elite")), TOO_MANY),
    (
        "specialist-no-legendary",
        specialist(hunters(2, "veteran")),
        specialist(hunters(1, "legendary")),
        NOT_OFFERED,
    ),
    (
        "support-no-legendary",
        support(hunters(2, "veteran")),
        support(hunters(1, "legendary")),
        NOT_OFFERED,
    ),
    ("one-crew", elite(hunters(1, "elite")), elite(hunters(1, "elite", "veteran")), TOO_MANY),
    (
        "one-crew-by-count",
        elite(hunters(1, "veteran")),
        elite(hunters(1, many("veteran", 2))),
        TOO_MANY,
    ),
    (
        "one-swap",
        core(hunters(1, "lac-to-mac")),
        core(hunters(1, "lac-to-mac", "lrp-to-mrp")),
        TOO_MANY,
    ),
    (
        "core-two-swaps",
        core(hunters(2, "lac-to-mac")),
        group("core", hunters(2, "lac-to-mac"), hunters(1, "lrp-to-mrp"), "hunter"),
        TOO_MANY,
    ),
    ("swaps-on-stock-hunters", core(hunters(1, "lrp-to-mrp")), custom("lrp-to-mrp"), NOT_OFFERED),
    (
        "no-swaps-in-support",
        specialist(hunters(2, "lac-to-mac")),
        support(hunters(1, "lac-to-mac")),
        NOT_OFFERED,
    ),
    (
        "no-grenades-in-support",
        elite(jaguars(1, "extra-grenades")),
        support(hunters(1, "extra-grenades")),
        NOT_OFFERED,
    ),
    (
        "smoke-once",
        support(unit(INFANTRY, "smoke-launchers")),
        support(unit(INFANTRY, many("smoke-launchers", 2))),
        TOO_MANY,
    ),
    (
        "declared-perks",
        core(unit("trooper-gear", "airdroppable", "satellite-uplink")),
        core(hunters(1, "airdroppable")),
        NOT_OFFERED,
    ),
    (
        "declared-perks-on-gears",
        support("armor"),
        support(unit("armor", "airdroppable")),
        NOT_OFFERED,
    ),
    (
        "airborne",
        elite("jaguar-chassis", upgrades=["airborne"]),
        elite("hunter", upgrades=["airborne"]),
        NOT_OFFERED,
    ),
    ("airborne-once", elite(upgrades=["airborne"]), elite(upgrades=["airborne"] * 2), TOO_MANY),
    (
        "artillery-needs-command",
        core("command-gear", upgrades=strikes(1)),
        core(upgrades=strikes(1)),
        NOT_OFFERED,
    ),
    (
        "no-strikes-in-support",
        specialist("jaguar", upgrades=strikes(1)),
        support(upgrades=strikes(1)),
        NOT_OFFERED,
    ),
    (
        "no-air-strike-in-core",
        elite(upgrades=["air-strike"]),
        core("command-gear", upgrades=["air-strike"]),
        NOT_OFFERED,
    ),
    (
        "air-strike-needs-command",
        specialist("kodiak", upgrades=["air-strike"]),
        specialist(upgrades=["air-strike"]),
        NOT_OFFERED,
    ),
    (
        "orbital-needs-uplink",
        elite("white-cat-chassis", upgrades=["orbital-strike"]),
        elite("cheetah", upgrades=["orbital-strike"]),
        NOT_OFFERED,
    ),
    (
        "orbital-command",
        specialist("white-cat-chassis", "jaguar", upgrades=["orbital-strike"]),
        specialist("white-cat-chassis", upgrades=["orbital-strike"]),
        NOT_OFFERED,
    ),
    (
        "strikes-of-all-kinds",
        elite(upgrades=[*strikes(1), "air-strike"]),
        elite(upgrades=[*strikes(2), "air-strike"]),
        TOO_MANY,
    ),
    (
        "strikes-for-rookies",
        rookies(unit("command-gear", "rookie"), upgrades=strikes(1)),
        rookies(unit("command-gear", "rookie"), upgrades=strikes(2)),
        TOO_MANY,
    ),
    (
        "strikes-by-best-crew",
        elite(hunters(1, "elite"), upgrades=strikes(4)),
        elite(hunters(1, "elite"), upgrades=strikes(5)),
        TOO_MANY,
    ),
    (
        "transport-needs-infantry",
        support(INFANTRY, upgrades=["transport"]),
        support(upgrades=["transport"]),
        NOT_OFFERED,
    ),
    (
        "a-transport-each",
        support(unit(INFANTRY, count=2), upgrades=[many("transport", 2)]),
        support(INFANTRY, upgrades=["transport"] * 2),
        TOO_MANY,
    ),
    ("minimum-size", custom(weapon("SC")), custom(weapon("LRG")), NOT_OFFERED),
    (
        "ammo-needs-weapon",
        custom(ammo("LAC", 5), weapon("LAC"), weapon("LAC"), ammo("LAC", 5)),
        custom(weapon("MAC"), ammo("LAC", 5)),
        NOT_OFFERED,
    ),
    (
        "ammo-needs-a-price",
        custom(weapon("LPZ", 2)),
        custom(weapon("LPZ"), ammo("LPZ", 1)),
        NOT_OFFERED,
    ),
    ("weapon-needs-a-code", custom(weapon("VB")), custom("weapon"), NOT_OFFERED),
    ("weapons-on-chassis", custom(weapon("VB")), core(hunters(1, weapon("VB"))), NOT_OFFERED),
    ("model-upgrades", core(hunters(1, "veteran")), core(upgrades=["veteran"]), NOT_OFFERED),
    ("group-upgrades", elite(upgrades=["airborne"]), elite(jaguars(1, "airborne")), NOT_OFFERED),
]

EARTH = [
    ("most", group("earth", unit(FRAME, count=5)), group("earth", unit(FRAME, count=6)), SIZE),
    ("own-group-types", group("earth", "infantry"), group("support", "infantry"), MIX),
    (
        "infantry-rides",
        group("earth", FRAME, unit("infantry", count=4), upgrades=[many("transport", 4)]),
        group("earth", FRAME, unit("infantry", count=4), upgrades=[many("transport", 3)]),
        MIX,
    ),
    (
        "crews",
        group("earth", unit(FRAME, "veteran", count=5)),
        group("earth", unit(FRAME, "elite")),
        NOT_OFFERED,
    ),
    (
        "no-smoke",
        group("earth", FRAME),
        group("earth", unit(FRAME, "smoke-launchers")),
        NOT_OFFERED,
    ),
    (
        "only-artillery",
        group("earth", FRAME, upgrades=strikes(2)),
        group("earth", FRAME, upgrades=["air-strike"]),
        NOT_OFFERED,
    ),
    (
        "strikes",
        group("earth", unit(FRAME, "veteran"), upgrades=strikes(3)),
        group("earth", FRAME, upgrades=strikes(3)),
        TOO_MANY,
    ),
]


@pytest.mark.parametrize(
    ("faction", "kept", "broken", "code"),
    [
        pytest.param(faction, *row, id=f"{faction}-{name}")
        for faction, rows in (("north", NORTH), ("earth", EARTH))
        for name, *row in rows
    ],
)
def test_both_sides_of_a_rule(faction, kept, broken, code):
    assert group_errors(kept, faction) == set()
    assert group_errors(broken, faction) == {code}


def test_an_elite_group_may_swap_three_weapons():
    # Only an oversized Elite group has room for more than two Hunters.
    assert group_errors(elite(hunters(3, "lac-to-mac"))) == {SIZE}
    assert group_errors(elite(hunters(4, "lac-to-mac"))) == {SIZE, TOO_MANY}


HIDDEN = {
    "size-hides-mix": (core(unit("ferret", count=3)), {SIZE}),
    "unlisted-unit-hides-mix": (group("core", hunters(3), "jaguar"), {UNLISTED}),
    "foreign-unit-hides-mix": (group("core", hunters(3), "south/naga"), {"unit-unavailable"}),
    "unlisted-unit-counts-for-size": (core(hunters(2), "jaguar"), {SIZE, UNLISTED}),
    "unlisted-unit-calls-strikes": (core("jaguar", upgrades=strikes(1)), {UNLISTED}),
    "unlisted-unit-counts-for-crews": (core(jaguars(2, "veteran")), {UNLISTED, TOO_MANY}),
    "size-leaves-quotas": (group("core", hunters(2, "veteran")), {SIZE, TOO_MANY}),
    "unoffered-is-not-counted": (core(hunters(2, many("elite", 2), "legendary")), {NOT_OFFERED}),
    "unoffered-is-no-second-crew": (core(hunters(1, "veteran", "elite")), {NOT_OFFERED}),
    "unoffered-is-no-rookie": (rookies(hunters(1, "elite")), {NOT_OFFERED, TOO_MANY}),
    "unoffered-crew-works": (
        core(unit("command-gear", "legendary"), upgrades=strikes(5)),
        {NOT_OFFERED},
    ),
    "unoffered-uplink-works": (
        elite(hunters(1, "satellite-uplink"), upgrades=[many("orbital-strike", 3)]),
        {NOT_OFFERED, TOO_MANY},
    ),
    "misplaced-crew-does-not-work": (
        elite(upgrades=["veteran", *strikes(3)]),
        {NOT_OFFERED, TOO_MANY},
    ),
    "foreign-type-hides-the-rest": (
        group("earth", unit("south/jager", "elite", "rookie", count=9), upgrades=["veteran"]),
        {MIX},
    ),
}


@pytest.mark.parametrize(("one", "codes"), HIDDEN.values(), ids=HIDDEN)
def test_what_one_error_hides(one, codes):
    assert group_errors(one) == codes
