"""Brutality where two rulings meet, which the conformance cases leave out."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

SQUADS = table(
    "generic",
    None,
    {
        "a mounted weapon mounts another": (
            "ANY: heavy-assault +har +mgl@har +lgl@mgl",
            7 + 7 + 8 + 6,
        ),
        "a host mounts one weapon": (
            "ANY: heavy-assault +har +mgl@har +mshotgun@har",
            7 + 7 + 8 + 8,
            "upgrade-limit",
        ),
        "twin hosts mount two": (
            "ANY: medium-tank +mar +mar +lgl@mar +lshotgun@mar",
            9 + 5 + 5 + 6 + 7,
        ),
        "a pistol mounts none": (
            "ANY: heavy-assault +hpistol +mgl@hpistol",
            7 + 5 + 8,
            "upgrade-unavailable",
        ),
        "a weapon too heavy still has its add-ons checked": (
            "ANY: light-assault +mar +scope@mar +scope@mar",
            9 + 5 + 1 + 1,
            "upgrade-unavailable",
            "upgrade-limit",
        ),
        "a squad's Coordinator is paid once and pairs with none": (
            "ANY +combat-coordinator: 2 light-assault +combat-coordinator",
            9 + 9 + 2 + 2 + 2,
            "upgrade-unavailable",
        ),
    },
    game="brutality",
)

test_cost_and_errors = verdicts_test(SQUADS)
