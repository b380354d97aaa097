"""The CEF and its sub-lists (B18, B44-B47): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

CEF = table(
    "cef",
    None,
    {
        "a colony in support": ("LT: lht-67 co, lht-67 | AL: eden/constable-golem", 2 * 18 + 3),
        "a colony in primary": (
            "AL: eden/constable-golem co, 3 eden/constable-golem",
            4 * 3,
            "unit-unavailable",
        ),
        "two colonies in one squad": (
            "LT: lht-67 co, lht-67 | RC: caprice/bashan, utopia/recon-n-kidu",
            2 * 18 + 11 + 2,
            "composition",
        ),
        "no Black Talons": (
            "LT: lht-67 co, lht-67; RC: black-talon/raven cgl, black-talon/raven",
            2 * 18 + 2 * 14,
            "unit-unavailable",
        ),
        "one fortified squad": ("LT: lht-67 co, lht-67 | ANY: generic/bunker", 2 * 18 + 5),
        "two fortified squads": (
            "LT: lht-67 co, lht-67 | ANY: generic/bunker; LT: lht-67 cgl, lht-67 | "
            "ANY: generic/bunker",
            4 * 18 + 2 * 5,
            "composition",
        ),
    },
)

HOVER_TANK = table(
    "cef",
    "hover-tank",
    {
        "a heavy tank as CO": ("HT: hht-90 co, 2 grel, flail", 105 + 2 * 6 + 8),
        "infantry as CO": ("HT: grel co, hht-90, grel, flail", 105 + 2 * 6 + 8, "faction-rule"),
        "a scout car as CO": ("RC: hc-3a co, 3 hc-3a", 4 * 9, "faction-rule"),
        "infantry in IN support": ("LT: lht-67 co, lht-67 | IN: grel", 2 * 18 + 6),
        "infantry in HT support": ("LT: lht-67 co, lht-67 | HT: grel", 2 * 18 + 6, "faction-rule"),
        "one anti-air is free": ("LT: lht-67 co +anti-air@LATM, lht-67", 2 * 18),
        "the second is not": ("LT: lht-67 co +anti-air@LATM, lht-67 +anti-air@LATM", 2 * 18 + 1),
        "nor is one in support": (
            "LT: lht-67 co, lht-67 | IF: bf2-21-at-pack +anti-air",
            2 * 18 + 12 + 1,
            "upgrade-unavailable",
        ),
    },
)

GREL = table(
    "cef",
    "grel",
    {
        "any HPC-64 as CO": ("CV: hpc-64-support co, 3 hpc-64", 10 + 3 * 8),
        "a frame as CO": ("RC: f6-16-frame co, 3 hc-3a", 8 + 3 * 9, "faction-rule"),
        "tanks in support": ("RC: hc-3a co, 3 hc-3a | LT: lht-67", 4 * 9 + 18),
        "tanks in primary": (
            "RC: hc-3a co, 3 hc-3a; LT: lht-67 cgl, lht-67",
            4 * 9 + 2 * 18,
            "faction-rule",
        ),
    },
)

test_cost_and_errors = verdicts_test(CEF, HOVER_TANK, GREL)
