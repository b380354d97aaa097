"""North's sub-lists (B24-B29): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

NG = table(
    "north",
    "ng",
    {
        "another type in support": ("SK: jaguar co, 3 jaguar | LT: klemm", 4 * 10 + 22),
        "the same type in support": (
            "SK: jaguar co, 3 jaguar | RC: ferret",
            4 * 10 + 5,
            "faction-rule",
        ),
        "one shared type is enough": (
            "GP: hunter co, 2 hunter, infantry-squad | IN: wallaby",
            3 * 6 + 3 + 2,
            "faction-rule",
        ),
        "infantry pass the maximum in FS": (
            "FS: bear co, 5 bear, 2 infantry-squad",
            6 * 10 + 2 * 3,
        ),
        "gears do not": ("FS: bear co, 6 bear, infantry-squad", 7 * 10 + 3, "primary-size"),
        "nor do infantry in IN": ("IN: infantry-squad co, 6 infantry-squad", 7 * 3, "primary-size"),
        "infantry count towards the minimum": (
            "GP: hunter co, hunter, 2 infantry-squad",
            2 * 6 + 2 * 3,
        ),
        "support of three": (
            "GP: hunter co, 5 hunter, 2 infantry-squad | HT: aller",
            6 * 6 + 2 * 3 + 32,
        ),
        "support of four": (
            "GP: hunter co, 5 hunter, 2 infantry-squad | CV: 4 antelope",
            6 * 6 + 2 * 3 + 4 * 3,
            "support-size",
        ),
        "support buys generic upgrades": (
            "LT: klemm co, klemm | GP +light-grenades: hunter +anti-air +recon-drone",
            2 * 22 + 6 + 2 + 1 + 1,
        ),
        "support is the veteran squad": (
            "LT: klemm co, klemm | GP +veteran-unit: hunter +veteran, hunter",
            2 * 22 + 2 * 6 + 2,
        ),
        "support is a second veteran squad": (
            "LT +veteran-unit: klemm co, klemm | GP: hunter +veteran",
            2 * 22 + 6 + 2,
            "veteran",
        ),
    },
)

WFP = table(
    "north",
    "wfp",
    {
        "commanders share an upgrade": (
            "GP: hunter co +ace-gunner, hunter 2ic +ace-gunner, 2 hunter",
            4 * 6 + 2 + 2 * (2 - 1),
        ),
        "one commander lacks it": (
            "GP: hunter co +ace-gunner, hunter 2ic, 2 hunter",
            4 * 6 + 2 + (2 - 1),
            "faction-rule",
        ),
        "a lone commander needs one too": ("GP: hunter co, 3 hunter", 4 * 6, "faction-rule"),
        "a Vet commander holds two": (
            "GP: hunter co +veteran +ace-gunner +ew-specialist, 3 hunter",
            4 * 6 + 2 + (2 - 1) + 2,
        ),
        "any other holds one": (
            "GP: hunter co +ace-gunner +ew-specialist, 3 hunter",
            4 * 6 + (2 - 1) + 2,
            "upgrade-unavailable",
        ),
        "a commander's Vet is personal": (
            "GP: hunter co +veteran +ace-gunner, 3 hunter | FS: kodiak",
            4 * 6 + 2 + (2 - 1) + 18,
        ),
        "a trooper's is not": (
            "GP: hunter co +ace-gunner, hunter +veteran, 2 hunter | FS: kodiak",
            4 * 6 + (2 - 1) + 2 + 18,
            "veteran",
        ),
        "older equipment in support": (
            "GP: hunter co +ace-gunner, 3 hunter | FS: jaguar, grizzly",
            4 * 6 + 1 + 10 + 12,
        ),
        "a Jaguar in primary": (
            "SK: tiger co +ace-gunner, 2 hunter, arrow-jaguar",
            10 + 1 + 2 * 6 + 12,
            "unit-unavailable",
        ),
        "a Cheetah in primary": (
            "PT: para-hunter co +ace-gunner, 2 para-hunter, para-cheetah",
            3 * 7 + 1 + 10,
            "unit-unavailable",
        ),
        "a Grizzly in primary": (
            "EG: bricklayer co +ace-gunner, 2 bricklayer, engineering-grizzly",
            3 * 5 + 1 + 8,
            "unit-unavailable",
        ),
        "a Kodiak in primary": (
            "FS: bear co +ace-gunner, bear, kodiak",
            2 * 10 + 1 + 18,
            "unit-unavailable",
        ),
        "a Scimitar in primary": (
            "FS: bear co +ace-gunner, bear, scimitar",
            2 * 10 + 1 + 26,
            "unit-unavailable",
        ),
        "stripped down in primary": (
            "GP: hunter co +ace-gunner, 3 hunter +stripped-down",
            4 * 6 + 1,
        ),
        "stripped down in support": (
            "GP: hunter co +ace-gunner, 3 hunter | GP: hunter +stripped-down",
            5 * 6 + 1,
            "upgrade-unavailable",
        ),
    },
)

UMF = table(
    "north",
    "umf",
    {
        "the CO's dearest upgrade is free": (
            "GP: hunter co +veteran +fire-resistance +ace-gunner, 3 hunter",
            4 * 6 + 2 + 1,
        ),
        "a CO who is not Vet holds one": ("GP: hunter co +ace-gunner, 3 hunter", 4 * 6),
        "but not two": (
            "GP: hunter co +fire-resistance +ace-gunner, 3 hunter",
            4 * 6 + 1,
            "upgrade-unavailable",
        ),
        "an XO holds none": (
            "GP: hunter co, hunter xo +ace-gunner, 2 hunter",
            4 * 6 + 3 + 2,
            "upgrade-unavailable",
        ),
        "a CMD unit costs less": ("ST: command-mammoth co, mammoth", (29 - 1) + 28),
        "a CMD upgrade costs less": (
            "SK: lion co +north/thunder-lion, 3 jaguar",
            (12 + 1 - 1) + 3 * 10,
        ),
        "a plain commander does not": (
            "SK: lion co +north/mountain-lion, 3 jaguar",
            12 + 1 + 3 * 10,
        ),
        "prospectors on a walker": ("ST: mammoth co +prospectors, mammoth", 2 * 28 + 1),
        "prospectors on a tank": (
            "LT: klemm co +prospectors, klemm",
            2 * 22 + 1,
            "upgrade-unavailable",
        ),
        "a Cheetah in support": ("GP: hunter co, 3 hunter | RC: white-cat-cheetah", 4 * 6 + 10),
        "a Cheetah in primary": (
            "RC: ferret co, 2 ferret, white-cat-cheetah",
            3 * 5 + 10,
            "unit-unavailable",
        ),
        "two Tigers in FS": (
            "FS: tiger co +north/sabertooth-tiger, tiger, 2 bear",
            2 * 10 + (1 - 1) + 2 * 10,
        ),
        "three Tigers in FS": ("FS: tiger co, 2 tiger, bear", 3 * 10 + 10, "ua-limit"),
        "a Destroyer Tiger in GP": ("GP: hunter co, 2 hunter, destroyer-tiger", 3 * 6 + 12),
        "a Weasel in SK": ("SK: jaguar co, 2 jaguar, weasel", 3 * 10 + 12),
        "a Weasel in GP": ("GP: hunter co, 2 hunter, weasel", 3 * 6 + 12, "ua-mismatch"),
    },
)

NLC = table(
    "north",
    "nlc",
    {
        "staffs for leaders cost 1": (
            "LT: klemm co +fighting-staff, klemm; LT: klemm cgl +fighting-staff, klemm",
            4 * 22 + 2 * 1,
        ),
        "staffs for deputies are free": (
            "GP: hunter co, hunter xo +fighting-staff, hunter 2ic +fighting-staff, hunter",
            4 * 6 + 3 + 2,
        ),
        "a staff on a trooper": (
            "GP: hunter co, hunter +fighting-staff, 2 hunter",
            4 * 6 + 1,
            "commander-only",
        ),
        "monks in FS": ("FS +warrior-monks: bear co, 3 bear", 4 * 10 + 1),
        "monks in DG": (
            "DG +warrior-monks: leopard co, 3 leopard",
            4 * 9 + 1,
            "upgrade-unavailable",
        ),
        "monks in support": (
            "GP: hunter co, 3 hunter | FS +warrior-monks: bear",
            4 * 6 + 10 + 1,
            "upgrade-unavailable",
        ),
        "another sub-list's upgrade": (
            "GP: hunter co +prospectors, 3 hunter",
            4 * 6 + 1,
            "upgrade-unavailable",
        ),
    },
)

test_cost_and_errors = verdicts_test(NG, WFP, UMF, NLC)
