"""The rules of every force (B1-B23, B49, B50), each from inside and from outside."""

import pytest

from tests.rules.games.blitz_beta.forces import errors, force, report, warnings

GP = "GP: hunter co, 3 hunter"
SECOND = "GP: hunter cgl, 3 hunter"
DUEL = f"{GP} | SK: jaguar duelist veteran"


def north(*groups, **options):
    return force("north", *groups, **options)


# The force, its cost worked from the book, and its error codes.
CASES = {
    "B2 six actions": (north("GP: hunter co, 5 hunter"), 36, ""),
    "B2 seven actions": (north("GP: hunter co, 6 hunter"), 42, "primary-size"),
    "B3 an empty primary carries no support": (
        north(GP, "GP: | GP: hunter"),
        30,
        "primary-size support-size",
    ),
    "B3 an empty support holds no upgrade": (
        north(f"{GP} | GP light-grenades:"),
        26,
        "upgrade-unavailable",
    ),
    "B4 no UA": (north(": hunter co, 3 hunter"), 24, "ua-mismatch"),
    "B4 a mismatch hides its upgrade's marks": (
        north("GP: hunter co, 2 hunter, destroyer-hunter headhunter"),
        28,
        "ua-mismatch",
    ),
    "B4 a mismatch doesn't hide the wrong family": (
        north("GP: hunter co, 2 hunter, jaguar headhunter"),
        29,
        "ua-mismatch upgrade-unavailable",
    ),
    "B5 0-1 in a primary": (north("DG: hunter co, 3 leopard"), 33, ""),
    "B5 0-1 twice": (north("DG: hunter co, hunter, 2 leopard"), 30, "ua-limit"),
    "B5 0-1 in support": (north(f"{GP} | DG: hunter"), 30, "ua-limit"),
    "B7 CMD in support": (north(f"{GP} | GP: hunter headhunter"), 31, "commander-only"),
    "B7 a rank in support satisfies CMD": (north(f"{GP} | GP: hunter xo headhunter"), 34, "rank"),
    "B8 a line of two leaders": (north(GP, "GP: 2 hunter cgl, 2 hunter"), 48, "group-leader"),
    "B8 a line of two COs": (
        north("GP: 2 hunter co, 2 hunter"),
        24,
        "group-leader force-commander",
    ),
    "B8 a CO in support is no CO": (north(f"{SECOND} | GP: hunter co"), 30, "rank force-commander"),
    "B9 a 2iC in each squad": (
        north("GP: hunter co, hunter 2ic, 2 hunter", "GP: hunter cgl, hunter 2ic, 2 hunter"),
        52,
        "",
    ),
    "B9 two 2iCs": (north("GP: hunter co, 2 hunter 2ic, hunter"), 28, "rank"),
    "B9 a Medic": (north("IN: medical-badger co, 2 infantry-squad"), 9, "rank"),
    "B11 a CMD upgrade on a commander": (
        force("south", "CV: caiman co command-caiman-crocodile, 3 caiman"),
        21,
        "",
    ),
    "B11 a UA that the upgrade doesn't list": (
        force("nucoal/hapf", "HV: fusilier co, fusilier | HV: chasseur chasseur-cv"),
        43,
        "upgrade-unavailable",
    ),
    "B11 an unmarked upgrade": (
        force("south", "IN: infantry-squad co, 3 infantry-squad lizard-rider"),
        14,
        "upgrade-limit",
    ),
    "B11 no number after CMD": (
        north("GP: hunter co headhunter, hunter xo headhunter, hunter 2ic headhunter, hunter"),
        32,
        "",
    ),
    "B11 a granted UA has the upgrade's limit": (
        north("IN: infantry-squad co, infantry-squad, 2 thunderhammer thunderhammer-bastion"),
        64,
        "upgrade-limit",
    ),
    "B11 a granted 0-1 is none in support": (
        north(f"{GP} | IN: thunderhammer thunderhammer-bastion"),
        53,
        "upgrade-limit",
    ),
    "B11 no grant without the upgrade": (
        north("IN: infantry-squad co, 2 infantry-squad, thunderhammer"),
        37,
        "ua-mismatch",
    ),
    "B12 a squad's upgrade on models": (
        north("GP: hunter co, 3 hunter light-grenades"),
        30,
        "upgrade-unavailable",
    ),
    "B12 a model's upgrade on a squad": (
        north("GP anti-air: hunter co, 3 hunter"),
        25,
        "upgrade-unavailable",
    ),
    "B12 another sub-list's, twice": (
        north("GP: hunter co prospectors prospectors, 3 hunter"),
        26,
        "upgrade-unavailable",
    ),
    "B12 an unavailable action doesn't count": (
        north("GP: hunter co duelist-action, 2 hunter"),
        22,
        "upgrade-unavailable primary-size",
    ),
    "B14 two kinds of drone on one model": (
        north("GP: hunter co recon-drone charge-drone, 3 hunter"),
        26,
        "upgrade-limit",
    ),
    "B14 the Recon Hun's bay is full": (
        force("south", "LT: recon-hun co recon-drone, hun"),
        39,
        "upgrade-limit",
    ),
    "B14 a third drone in a bay of two": (
        force(
            "utopia", "RC: recce-armiger co recon-drone recon-drone charge-drone, 3 recon-n-kidu"
        ),
        21,
        "upgrade-limit",
    ),
    "B15 two sizes": (
        north("GP light-grenades medium-grenades: hunter co, 3 hunter"),
        30,
        "upgrade-limit",
    ),
    "B15 an Arm mount is not Arms": (
        north("ST light-grenades: mammoth co, mammoth"),
        58,
        "upgrade-unavailable",
    ),
    "B16 three models": (north("GP: hunter co, 3 hunter anti-air"), 27, "upgrade-limit"),
    "B16 twice on one model": (
        north("SK: arrow-jaguar co anti-air@MAC anti-air@LATM, 3 jaguar"),
        44,
        "upgrade-limit",
    ),
    "B16 a weapon that it lacks": (
        north("GP: hunter co anti-air@MAC, 3 hunter"),
        25,
        "upgrade-unavailable",
    ),
    "B16 no weapon qualifies, so it uses no place": (
        north("GP: hunter co, 2 hunter anti-air, assault-hunter anti-air"),
        29,
        "upgrade-unavailable",
    ),
    "B17 two primaries": (
        north(
            "GF: generic-fighter co, generic-fighter", "GF: generic-fighter cgl, generic-fighter"
        ),
        60,
        "composition",
    ),
    "B18 ANY": (north(f"{GP} | ANY: bunker, trenches"), 34, ""),
    "B18 ANY is for them alone": (north(f"{GP} | ANY: bunker, hunter"), 35, "ua-mismatch"),
    "B18 unmarked": (north(f"{GP} | GP: 2 bunker"), 34, "ua-limit"),
    "B18 in a primary": (north("GP: hunter co, 3 bunker"), 21, "support-only"),
    "B18 no upgrades": (north(f"{GP} | GP: ac-turret veteran"), 41, "upgrade-unavailable"),
    "B20 veteran twice": (north("GP: hunter co veteran veteran, 3 hunter"), 28, "upgrade-limit"),
    "B21 declared in support": (north(f"{GP} | FS veteran-unit: kodiak"), 42, "veteran"),
    "B21 printed Vets use the one slot": (
        north("GP veteran-unit: hunter co, 3 hunter | FS: kodiak"),
        42,
        "veteran",
    ),
    "B22 no fortification": (
        north("SK: kodiak co, kodiak", "FS: kodiak cgl, kodiak | ANY: bunker", elite=True),
        77,
        "veteran",
    ),
    "B23 not Vet": (north(f"{GP} | SK: jaguar duelist"), 34, "duelist"),
    "B23 not a Gear": (north(f"{GP} | LT: klemm duelist veteran"), 50, "duelist"),
    "B23 two": (north(DUEL, f"{SECOND} | SK: jaguar duelist veteran"), 72, "duelist"),
    "B23 keeps its allowance in a primary": (
        north("GP: hunter co, 2 hunter, hunter duelist veteran", "SK: kodiak cgl, kodiak"),
        62,
        "duelist",
    ),
    "B23 printed Vet uses no slot": (
        north("GP veteran-unit: hunter co, 3 hunter | SK: kodiak duelist"),
        42,
        "",
    ),
    "B23 its action counts": (
        north(f"{GP} | SK: kodiak duelist duelist-action"),
        46,
        "support-size",
    ),
    "B23 generic upgrades": (north(f"{DUEL} anti-air recon-drone"), 38, ""),
    "B23 shield and link": (north(f"{DUEL} duelist-shield duelist-link"), 38, "upgrade-limit"),
    "B23 Reach on a gun": (north(f"{DUEL} duelist-reach@MAC"), 36, "upgrade-unavailable"),
    "B23 a Vet mark needs a veteran squad": (
        force("peace-river", "GP: warrior co, 3 warrior | GP: warrior-iv duelist veteran"),
        41,
        "veteran",
    ),
    "B41 the status changes nothing on a commander": (
        force("nucoal/kada", "HV: fusilier co duelist duelist-link, fusilier"),
        37,
        "",
    ),
    "B41 nor does it bring in a foreign commander": (
        force("nucoal/kada", "SK: north/kodiak co duelist, north/kodiak xo duelist"),
        39,
        "unit-unavailable",
    ),
    "B49 an APC fills one action": (force("cef", "CV: hpc-64 co veteran, 3 hpc-64"), 36, ""),
    "B49 so does a Bastion": (
        north("IN: infantry-squad co, 4 infantry-squad, thunderhammer thunderhammer-bastion"),
        44,
        "",
    ),
    "B50 another faction's sub-list gives nothing": (
        force("north/ese", "GP: hunter co, hunter xo, 2 hunter"),
        27,
        "faction-rule",
    ),
}


@pytest.mark.parametrize(("document", "cost", "codes"), CASES.values(), ids=CASES)
def test_cost_and_errors(document, cost, codes):
    assert (report(document, fixes=False).cost, errors(document)) == (cost, set(codes.split()))


@pytest.mark.parametrize(
    ("document", "codes"),
    [
        (north(GP, limit=100), set()),
        (north(GP, limit=99), {"unusual-limit"}),
        (north(GP, limit=501), {"unusual-limit"}),
        (north(GP, allies="south"), {"ignored-option"}),
        (north("GP: hunter co veteran combat-focus, 3 hunter"), {"assumed-price"}),
    ],
)
def test_advice_is_only_a_warning(document, codes):
    assert (warnings(document), errors(document)) == (codes, set())


def test_a_message_says_who_where_and_why():
    document = north(f"{GP} | GP: 2 hunter-gunner")
    document["groups"][0]["name"] = "Alpha"
    (error,) = report(document).errors
    assert error.message == "Alpha's Support Unit has 2 Hunter Gunners; a Support Unit may have 1."
    assert (error.path, error.ruling) == ("/groups/0/support/models/0", "B5")
    assert error.fixes[0].label == "Swap one Hunter Gunner for Hunter (-1 TV)"


def test_a_force_far_over_its_limit_gets_a_fix_from_several_groups():
    groups = [f"{leader} | FS: 2 grizzly" for leader in (GP, SECOND, SECOND, SECOND)]
    (error,) = report(north(*groups, limit=130)).errors
    assert [fix.cost_change for fix in error.fixes] == [-62, -62]
