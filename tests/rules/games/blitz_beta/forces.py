"""Forces in a short notation, and catalogues with a keeper's edits."""

from msgspec.structs import replace

from rules.catalogue.records import CatalogueData
from rules.checking.checker import check
from rules.document.reader import read
from rules.games.blitz_beta import GAME
from tests.support import shipped

RULES = shipped("blitz-beta")
DATA = RULES.catalogue.data
RANKS = ("co", "cgl", "xo", "2ic")


def line(text):
    """ "2 hunter co veteran anti-air@MAC": a count, a unit, then any rank and upgrades."""
    words = text.split()
    count = int(words.pop(0)) if words[0].isdigit() else 1
    entry = {"unit": words.pop(0), "count": count, "upgrades": []}
    for word in words:
        upgrade, _, on = word.partition("@")
        if word in RANKS:
            entry["rank"] = word
        else:
            entry["upgrades"].append({"id": upgrade, "on": on} if on else upgrade)
    return entry


def squad(text):
    """ "GP light-grenades: hunter co, 3 hunter": a UA and any upgrades, then the lines."""
    head, _, models = text.partition(":")
    ua, *upgrades = head.split() or [None]
    lines = [line(part) for part in models.split(",") if part.strip()]
    return {"ua": ua, "upgrades": upgrades, "models": lines}


def force(who, *groups, limit=500, **options):
    """`who` is "faction" or "faction/sublist"; a group is "primary" or "primary | support"."""
    faction, _, sublist = who.partition("/")
    return {
        "game": "blitz-beta",
        "faction": faction,
        "sublist": sublist,
        "limit": limit,
        "options": options,
        "groups": [
            dict(zip(("primary", "support"), map(squad, group.split("|")), strict=False))
            for group in groups
        ],
    }


def report(document, rules=RULES, **options):
    return check(read(document, rules), **options)


def errors(document, rules=RULES):
    return {error.code for error in report(document, rules, fixes=False).errors}


def warnings(document, rules=RULES):
    return {v.code for v in report(document, rules).violations if v.severity == "warning"}


def edited(kind, record_id, **fields):
    """The rules compiled with one record's fields changed."""
    records = [replace(r, **fields) if r.id == record_id else r for r in getattr(DATA, kind)]
    return GAME.compile(replace(DATA, **{kind: tuple(records)}))


def extended(**records):
    """The rules compiled with more records."""
    return GAME.compile(DATA + CatalogueData(**{k: tuple(v) for k, v in records.items()}))
