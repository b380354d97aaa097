"""Peace River's sub-lists (B24, B33-B35): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

PRDF = table(
    "peace-river",
    "prdf",
    {
        "its own units": ("GP: warrior co, 3 warrior | EG: valance", 4 * 7 + 4),
        "no allies": ("GP: warrior co, 3 warrior | GP: south/jager", 4 * 7 + 6, "unit-unavailable"),
    },
)

POC = table(
    "peace-river",
    "poc",
    {
        "a Greyhound in any UA": ("ST: greyhound co, red-bull-mk2", 12 + 28),
        "two Greyhounds": ("ST: greyhound co, greyhound xo", 2 * 12 + 3, "ua-limit"),
        "a Greyhound with no rank": ("ST: red-bull-mk2 co, greyhound", 28 + 12, "commander-only"),
        "a Greyhound among allies": ("GP: greyhound co, 2 south/jager", 12 + 2 * 6),
        "a Warrior among allies": ("GP: warrior co, 3 south/jager", 7 + 3 * 6, "composition"),
        "line allies": ("GP: warrior co, 3 warrior | SK: south/black-mamba", 4 * 7 + 11),
        "other allies": (
            "GP: warrior co, 3 warrior | PT: south/black-mamba",
            4 * 7 + 11,
            "unit-unavailable",
        ),
        "police pay half": (
            "FS +military-police +medium-grenades +heavy-explosives: crusader-iv co, 3 crusader-iv",
            4 * 12 + 2 + 4,
        ),
        "police in support": ("GP: warrior co, 3 warrior | GP +military-police: warrior", 5 * 7),
        "police twice": (
            "GP +military-police: warrior co, 3 warrior | GP +military-police: warrior",
            5 * 7,
            "upgrade-limit",
        ),
        "police in RC": (
            "RC +military-police +medium-grenades: skirmisher co, 3 skirmisher",
            4 * 8 + 4,
            "upgrade-unavailable",
        ),
        "allied police": (
            "GP +military-police: greyhound co, 2 south/jager",
            12 + 2 * 6,
            "upgrade-unavailable",
        ),
    },
    allies="south",
)

HGSF = table(
    "peace-river",
    "hgsf",
    {
        "two actions in one model": ("LS: fusilade-coyote co, vanguard-coyote", 22 + 24),
        "no such model": ("LS: vanguard-coyote co, vanguard-coyote", 2 * 24, "faction-rule"),
        "a support squad with two": (
            "LS: pillium-coyote co, pillium-coyote | FS: fusilade-uhlan",
            2 * 22 + 30,
        ),
        "a support squad with one": (
            "LS: pillium-coyote co, pillium-coyote | RC: fusilade-harrier",
            2 * 22 + 12,
            "faction-rule",
        ),
        "aircraft need none and are not free": (
            "LS: pillium-coyote co, pillium-coyote | GF: generic/generic-fighter",
            2 * 22 + 15,
        ),
        "fortifications within a tenth": (
            "GP: warrior co, warrior, 2 fusilade-jackal | ANY: generic/bunker",
            2 * 7 + 2 * 8,
        ),
        "fortifications past a tenth": (
            "GP: warrior co, warrior, 2 fusilade-jackal | ANY: generic/ac-turret",
            2 * 7 + 2 * 8 + (15 - 10),
        ),
    },
    limit=109,
)

HGSF_ELITE = table(
    "peace-river",
    "hgsf",
    {
        "never elite": (
            "LS: pillium-coyote co +veteran, pillium-coyote +veteran",
            2 * (22 + 4),
            "veteran",
        ),
    },
    elite=True,
)

CTF = table(
    "peace-river",
    "ctf",
    {
        "all are Vet": ("SF: shinobi co, 3 shinobi | TR: pitbull +veteran", 4 * 14 + 6 + 2),
        "one is not": ("SF: shinobi co, 3 shinobi | TR: pitbull", 4 * 14 + 6, "veteran"),
        "an AR squad": (
            "SF: shinobi co, 3 shinobi | AR: pitbull +veteran",
            4 * 14 + 6 + 2,
            "faction-rule",
        ),
        "a GP squad": (
            "SF: shinobi co, 3 shinobi | GP: warrior +veteran",
            4 * 14 + 7 + 2,
            "faction-rule",
        ),
        "no Black Talons": (
            "SF: shinobi co, 3 shinobi | RC: black-talon/raven",
            4 * 14 + 14,
            "unit-unavailable",
        ),
    },
    elite=False,
)

PSBM = table(
    "peace-river",
    "psbm",
    {
        "commanders share an upgrade": (
            "GP: warrior co +fire-resistance, warrior xo +fire-resistance, 2 warrior",
            4 * 7 + 3 + 2 * (1 - 1),
        ),
        "commanders differ": (
            "GP: warrior co +fire-resistance, warrior xo +blast-resistance, 2 warrior",
            4 * 7 + 3 + 2 * (1 - 1),
            "faction-rule",
        ),
        "a commander's Vet may make its squad the veteran one": (
            "GP: warrior-iv co +veteran +ace-gunner, 3 warrior",
            11 + 2 + 1 + 3 * 7,
        ),
        "but not a second one": (
            "GP: warrior-iv co +veteran +ace-gunner, 3 warrior | SF: shinobi",
            11 + 2 + 1 + 3 * 7 + 14,
            "veteran",
        ),
        "line allies": (
            "GP: warrior co +fire-resistance, 3 warrior | RC: north/cheetah",
            4 * 7 + 9,
        ),
        "other allies": (
            "GP: warrior co +fire-resistance, 3 warrior | LT: north/klemm",
            4 * 7 + 22,
            "unit-unavailable",
        ),
    },
    allies="north",
)

test_cost_and_errors = verdicts_test(PRDF, POC, HGSF, HGSF_ELITE, CTF, PSBM)
