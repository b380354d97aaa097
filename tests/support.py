"""Checking forces against the shipped fixtures, with no database."""

import json
from functools import cache
from pathlib import Path

from rules import registry
from rules.engine import check
from rules.reader import identify, read
from scripts.rule_docs import compile_fixtures

CASES = Path(__file__).parent / "cases"

# Where a case and the book disagree, the book's errors. A.3: a model with APC counts as 1 action,
# so this squad of an HPC-64 and two GREL has 3.
BOOK_ERRORS = {"grel-battalion": ["primary-size"]}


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
        {**case, "errors": BOOK_ERRORS.get(case["name"], case["errors"])}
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
