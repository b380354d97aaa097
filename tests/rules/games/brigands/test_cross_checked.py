"""Brigands where two rulings meet, which the conformance cases leave out."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

NORTH = table(
    "north",
    None,
    {
        "a duelist in a veteran squad pays its own price": (
            "ST +veteran-unit: mammoth co, mammoth +duelist",
            2 * 28 + (2 + 1) + 2,
            "duelist",
        ),
        "Vet is bought once": (
            "GP +veteran-unit +veteran-unit: hunter co, 2 hunter",
            3 * (6 + 2),
            "upgrade-limit",
        ),
        "a misplaced upgrade is not paid for": (
            "GP +initiative: hunter co, 2 hunter",
            3 * 6,
            "upgrade-unavailable",
        ),
        "a refused action is paid for but not counted": (
            "GP: hunter co, 2 hunter | SK: kodiak +duelist +advanced-control-systems +shadow",
            3 * 6 + 18 + 4 + 2 * 2,
            "upgrade-unavailable",
        ),
        "a CMD duelist is not also commander-only": (
            "GP: hunter co, 2 hunter | FS: den-mother +duelist",
            3 * 6 + 11 + 2,
            "duelist",
        ),
        "the new melee weapon takes upgrades": (
            "GP: hunter co, 2 hunter | GP: hunter +duelist +sabre@LCW +tools-of-the-trade@LCW",
            4 * 6 + 2,
        ),
        "the old one is gone": (
            "GP: hunter co, 2 hunter | GP: hunter +duelist +sabre@LVB +tools-of-the-trade@LCW",
            4 * 6 + 2,
            "upgrade-unavailable",
        ),
        "the Defender's MMG snaps": (
            "GP: hunter co, 2 hunter | GP: hunter +duelist +quickdraw@MMG +defender",
            4 * 6 + 2 + 2 + 2,
        ),
        "a rocket pack does not": (
            "GP: hunter co, 2 hunter | GP: hunter +duelist +quickdraw@LRP",
            4 * 6 + 2 + 2,
            "upgrade-unavailable",
        ),
        "unless for an Ace Gunner": (
            "GP: hunter co, 2 hunter | GP: hunter +duelist +quickdraw@LRP +ace-gunner",
            4 * 6 + 2 + 2 + 2,
        ),
    },
    game="brigands",
)

SOUTH = table(
    "south",
    None,
    {
        "the Recon Hun's bay is full": (
            "LT: recon-hun co +recon-drone, hun",
            18 + 1 + 20,
            "upgrade-limit",
        ),
    },
    game="brigands",
)

test_cost_and_errors = verdicts_test(NORTH, SOUTH)
