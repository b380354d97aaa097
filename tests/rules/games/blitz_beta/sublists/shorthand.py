"""Forces written on one line, so that a table of them can be read against the book.

    GP +light-grenades: hunter co +north/headhunter, 3 hunter | FS: 2 grizzly; LT: klemm cgl, klemm

`;` parts groups, `|` a primary squad from its support, and `,` lines of models. `+` adds an upgrade
(`+anti-air@MAC` names its weapon). A unit with no prefix is of the force's faction.
"""

import pytest

from tests.support import verdict_of


def upgrades_of(words):
    named = [word[1:].partition("@") for word in words if word.startswith("+")]
    return [{"id": upgrade, "on": on} if on else upgrade for upgrade, _, on in named]


def line_of(text, faction):
    words = text.split()
    count = int(words.pop(0)) if words[0].isdigit() else 1
    unit, *ranks = (word for word in words if not word.startswith("+"))
    return {
        "unit": unit if "/" in unit else f"{faction}/{unit}",
        "count": count,
        "rank": ranks[0] if ranks else None,
        "upgrades": upgrades_of(words),
    }


def squad_of(text, faction):
    heading, lines = text.split(":")
    ua, *words = heading.split()
    models = [line_of(line, faction) for line in lines.split(",") if line.strip()]
    return {"ua": ua, "upgrades": upgrades_of(words), "models": models}


def groups_of(text, faction):
    return [
        {
            role: squad_of(squad, faction)
            for role, squad in zip(("primary", "support"), group.split("|"), strict=False)
        }
        for group in text.split(";")
    ]


def table(faction, sublist, rows, game="blitz-beta", limit=500, **options):
    """Test parameters from rows of name: (force, cost, *error codes)."""
    return [
        pytest.param(
            {
                "game": game,
                "faction": faction,
                "sublist": sublist,
                "limit": limit,
                "options": options,
                "groups": groups_of(text, faction),
            },
            (cost, set(errors)),
            id=f"{sublist or faction}: {name}",
        )
        for name, (text, cost, *errors) in rows.items()
    ]


def verdicts_test(*tables):
    """A test that each force of these tables has its row's cost and errors."""

    @pytest.mark.parametrize(("force", "expected"), [row for rows in tables for row in rows])
    def test(force, expected):
        assert verdict_of(force) == expected

    return test
