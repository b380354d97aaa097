"""Checking forces against the shipped fixtures, with no database."""

import json
from functools import cache
from pathlib import Path

from armybuilder.catalogue.fixtures import compile_fixtures
from rules import registry
from rules.checking.checker import check
from rules.document.reader import identify, read

CASES = Path(__file__).parent / "cases"


@cache
def shipped(game_id):
    """The game's Ruleset, compiled from the fixtures."""
    return compile_fixtures(registry.games()[game_id])


def force_of(document):
    return read(document, shipped(identify(document)[0].id))


def report_of(document, **options):
    return check(force_of(document), **options)


def verdict_of(document):
    """(cost, set of error codes), which is what a conformance case states."""
    report = report_of(document, fixes=False)
    return report.cost, {error.code for error in report.errors}


def cases(*game_ids):
    """The conformance cases of these games, or of all."""
    return [
        case
        for game_id in game_ids or registry.games()
        for case in json.loads((CASES / f"{game_id}.json").read_text(encoding="utf-8"))
    ]


def case_id(case):
    return f"{case['force']['game']}:{case['name']}"


def hunters(count=4, **fields):
    """A small Blitz Beta force, legal with 4 to 6 Hunters at 6 TV each."""
    models = [{"unit": "north/hunter", "rank": "co"}, {"unit": "north/hunter", "count": count - 1}]
    group = {"primary": {"ua": "GP", "models": models}}
    return {"game": "blitz-beta", "faction": "north", "limit": 100, "groups": [group], **fields}
