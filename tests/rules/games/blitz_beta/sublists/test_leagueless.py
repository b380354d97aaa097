"""The Leagueless (B24, B43): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

LEAGUELESS = table(
    "leagueless",
    None,
    {
        "factions mix": (
            "ST: north/mammoth co +ace-gunner, south/naga, nucoal/hussar",
            28 + (2 - 1) + 28 + 24,
        ),
        "family ties bind": ("ST: north/mammoth co, south/naga", 28 + 28, "faction-rule"),
        "any UA of a unit with a listed one": (
            "PT: north/jaguar co +ace-gunner, 3 south/black-mamba",
            10 + 1 + 3 * 11,
        ),
        "a unit with no listed UA": (
            "PT: north/jaguar co +ace-gunner, 3 north/para-hunter",
            10 + 1 + 3 * 7,
            "unit-unavailable",
        ),
        "no colonies": (
            "LT: cef/lht-67 co +ace-gunner, north/klemm",
            18 + 1 + 22,
            "unit-unavailable",
        ),
        "no Black Talons": (
            "RC: black-talon/raven co +ace-gunner, black-talon/raven",
            2 * 14 + 1,
            "unit-unavailable",
        ),
        "0-3 becomes 0-1": (
            "FS: north/bear co +ace-gunner, 2 north/bear, south/flamm-cobra",
            3 * 10 + 1 + 12,
        ),
        "so two are too many": (
            "FS: north/bear co +ace-gunner, north/bear, 2 south/flamm-cobra",
            2 * 10 + 1 + 2 * 12,
            "ua-limit",
        ),
        "and one in support is": (
            "FS: north/bear co +ace-gunner, 3 north/bear | FS: south/flamm-cobra",
            4 * 10 + 1 + 12,
            "ua-limit",
        ),
        "SU stays": (
            "FS: north/bear co +ace-gunner, 3 north/bear | LT: north/jaxon",
            4 * 10 + 1 + 18,
        ),
        "CMD becomes CMD 0-1": (
            "ST: south/command-naga co +ace-gunner, south/command-naga xo +ace-gunner",
            2 * (24 + 1) + 3,
            "ua-limit",
        ),
        "upgrades keep their limits": (
            "ST: north/mammoth co +ace-gunner, 2 north/mammoth +north/mammoth-ai",
            3 * 28 + 1 + 2 * 2,
        ),
        "a Vet mark stays": (
            "GP: north/hunter co +ace-gunner, 2 north/hunter, peace-river/sweeper-warrior-iv",
            3 * 6 + 1 + 11,
            "veteran",
        ),
    },
)

test_cost_and_errors = verdicts_test(LEAGUELESS)
