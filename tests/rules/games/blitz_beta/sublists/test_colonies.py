"""Caprice, Utopia and Eden (B44, B45, B48): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

CAPRICE = table(
    "caprice",
    None,
    {
        "CEF in support": ("HM: moab co, moab | LT: cef/lht-67", 2 * 22 + 18),
        "CEF in primary": ("LT: cef/lht-67 co, cef/lht-67", 2 * 18, "unit-unavailable"),
        "North in support": (
            "HM: moab co, moab | LT: north/klemm",
            2 * 22 + 22,
            "unit-unavailable",
        ),
        "Talons and Eden": (
            "HM: moab co, moab | AL: eden/constable-golem; "
            "RC: black-talon/raven cgl, black-talon/raven",
            2 * 22 + 3 + 2 * 14,
        ),
        "Talons and CEF": (
            "HM: moab co, moab | IN: cef/grel; RC: black-talon/raven cgl, black-talon/raven",
            2 * 22 + 6 + 2 * 14,
            "faction-rule",
        ),
        "two Armigers in support": (
            "HM: moab co, 2 moab | RC: utopia/recce-armiger, utopia/close-support-recce-armiger",
            3 * 22 + 2 * 12,
        ),
        "three Armigers in support": (
            "HM: moab co, 2 moab | RC: utopia/recce-armiger, "
            "utopia/close-support-recce-armiger, utopia/missile-support-recce-armiger",
            3 * 22 + 2 * 12 + 14,
            "faction-rule",
        ),
    },
)

UTOPIA = table(
    "utopia",
    None,
    {
        "an Armiger as CO": ("FS: support-armiger co, 3 support-n-kidu", 12 + 3 * 3),
        "an N-KIDU as CO": (
            "FS: support-n-kidu co, 2 support-n-kidu, support-armiger",
            3 * 3 + 12,
            "faction-rule",
        ),
        "eight N-KIDUs": (
            "FS: support-armiger co, 3 support-n-kidu; RC: recon-n-kidu cgl, 7 recon-n-kidu",
            12 + 3 * 3 + 8 * 2,
        ),
        "nine N-KIDUs": (
            "FS: support-armiger co, 3 support-n-kidu; RC: recon-n-kidu cgl, 8 recon-n-kidu",
            12 + 3 * 3 + 9 * 2,
            "primary-size",
        ),
        "seven with an Armiger": (
            "FS: support-armiger co, 6 support-n-kidu",
            12 + 6 * 3,
            "primary-size",
        ),
        "drones on an Armiger": (
            "FS: support-armiger co +recon-drone +charge-drone, 3 support-n-kidu",
            12 + 2 * 1 + 3 * 3,
        ),
        "a drone on an N-KIDU": (
            "FS: support-armiger co, 2 support-n-kidu, support-n-kidu +recon-drone",
            12 + 3 * 3 + 1,
            "upgrade-unavailable",
        ),
        "Apes in support": (
            "FS: support-armiger co, 3 support-n-kidu | "
            "BT: 2 eden/man-at-arms-golem +eden/utopia-apes-man-at-arms",
            12 + 3 * 3 + 2 * (5 + 2),
        ),
    },
)

EDEN = table(
    "eden",
    None,
    {
        "Utopia in support": (
            "AL: marshal-golem co, 3 constable-golem | RC: 2 utopia/recon-n-kidu",
            4 + 3 * 3 + 2 * 2,
        ),
        "Utopia in primary": (
            "RC: utopia/recce-armiger co, 3 utopia/recon-n-kidu",
            12 + 3 * 2,
            "unit-unavailable",
        ),
        "Apes at home": (
            "BT: marshal-golem co, 3 man-at-arms-golem +eden/utopia-apes-man-at-arms",
            4 + 3 * (5 + 2),
            "upgrade-unavailable",
        ),
    },
)

test_cost_and_errors = verdicts_test(CAPRICE, UTOPIA, EDEN)
