"""Black Talons, alone and as guests (B22, B44, B45): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

OWN_FORCE = table(
    "black-talon",
    None,
    {
        "many veteran squads": (
            "RC: raven co, raven | TI: eagle; TI: eagle cgl, eagle",
            2 * 14 + 3 * 16,
        ),
        "Vet colonists in support": (
            "RC: raven co, raven | BT: eden/man-at-arms-golem +veteran",
            2 * 14 + 5 + 2,
        ),
        "green colonists": (
            "RC: raven co, raven | BT: eden/man-at-arms-golem",
            2 * 14 + 5,
            "veteran",
        ),
        "CEF in support": (
            "RC: raven co, raven | RC: cef/hc-3a +veteran",
            2 * 14 + 9 + 2,
            "unit-unavailable",
        ),
        "no fortification": (
            "IN: infantry-squad co, 3 infantry-squad | ANY: generic/bunker",
            4 * 6 + 5,
            "veteran",
        ),
        "reach on a Talon": ("RC: raven co +talon-reach, raven", 2 * 14 + 1),
        "reach on a colonist": (
            "RC: raven co, raven | RC: caprice/bashan +veteran +talon-reach",
            2 * 14 + 11 + 2 + 1,
            "upgrade-unavailable",
        ),
    },
)

GUESTS = table(
    "south",
    None,
    {
        "one group": (
            "LT: hun co, hun; RC: black-talon/raven cgl, black-talon/raven | TI: black-talon/eagle",
            2 * 20 + 2 * 14 + 16,
        ),
        "two groups": (
            "RC: black-talon/raven co, black-talon/raven; "
            "TI: black-talon/eagle cgl, black-talon/eagle",
            2 * 14 + 2 * 16,
            "composition",
            "veteran",
        ),
        "in support of their hosts": (
            "LT: hun co, hun | RC: black-talon/raven",
            2 * 20 + 14,
            "composition",
        ),
        "supported by aircraft": (
            "RC: black-talon/raven co, black-talon/raven | GF: generic/generic-fighter",
            2 * 14 + 15,
            "composition",
        ),
        "beside other veterans": (
            "HG: gila co, 3 gila; RC: black-talon/raven cgl, black-talon/raven",
            4 * 10 + 2 * 14,
            "veteran",
        ),
    },
)

ELITE_HOSTS = table(
    "south",
    None,
    {
        "no Talons in an elite force": (
            "HG: gila co, 3 gila; RC: black-talon/raven cgl, black-talon/raven",
            4 * 10 + 2 * 14,
            "unit-unavailable",
        ),
    },
    elite=True,
)

test_cost_and_errors = verdicts_test(OWN_FORCE, GUESTS, ELITE_HOSTS)
