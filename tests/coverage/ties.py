"""Reads `<game>.yaml` beside this file, which ties each row of the coverage table to a case.

Under `rows`, by section and rule, a tie names its `case`: a conformance case, or one of the file's
own `cases`. It then says how the rule is switched off:

    (nothing)  a faction's or sub-list's rule is removed from the catalogue
    edit       these values of the catalogue are changed; null removes a key
    blank      this upgrade loses its price and its effects
    mute       for a rule in code: the findings that cite the row's ruling and match this pattern
               are dropped
    patch      for a rule in code that only permits: these constants are changed

A play note that holds for every force names its entry in the quick reference, as `reference`.
"""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from tests.rules.games.brigands.forces import force
from tests.support import cases


class Tie(msgspec.Struct, forbid_unknown_fields=True):
    case: str
    # Edits made both with the rule and without, for one that no shipped record calls on.
    given: dict[str, Any] = {}
    edit: dict[str, Any] = {}
    blank: str = ""
    mute: str = ""
    patch: dict[str, Any] = {}
    # For a rule that changes no verdict: text that a stat line has only because of it.
    shows: str = ""
    reference: str = ""


class _OwnCase(msgspec.Struct, forbid_unknown_fields=True):
    # "faction" or "faction/sub-list".
    who: str
    # A string is in the shorthand of `force`.
    groups: list[str | dict[str, Any]]
    # The price of each line or squad, from the book's tables; their sum is the force's cost.
    costs: list[int]
    errors: list[str] = []
    options: dict[str, Any] = {}
    # Whether the cost and errors are those that other players see.
    public: bool = False


class _File(msgspec.Struct, forbid_unknown_fields=True):
    rows: dict[str, dict[str, Tie]]
    cases: dict[str, _OwnCase] = {}


@cache
def _read(game):
    return msgspec.yaml.decode(Path(__file__).with_name(f"{game}.yaml").read_bytes(), type=_File)


def ties(game):
    """By section and rule."""
    sections = _read(game).rows.items()
    return {(section, rule): tie for section, rules in sections for rule, tie in rules.items()}


def own_cases(game):
    """By name, in the form of conformance cases."""
    return {name: _conformance_form(game, case) for name, case in _read(game).cases.items()}


@cache
def all_cases(game):
    return {case["name"]: case for case in cases(game)} | own_cases(game)


def _conformance_form(game, case):
    faction, _, sublist = case.who.partition("/")
    groups = [force(g)["groups"][0] if isinstance(g, str) else g for g in case.groups]
    document = {"game": game, "faction": faction, "sublist": sublist, "options": case.options}
    # The limit is never what these cases are about.
    document |= {"limit": max(100, sum(case.costs)), "groups": groups}
    return {
        "force": document,
        "cost": sum(case.costs),
        "errors": case.errors,
        "public": case.public,
    }
