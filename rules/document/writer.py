"""A force back as a document, in standard spelling."""

from typing import Any

from rules.document import keys, limits, unchecked, values
from rules.document.draft import Document, upgrade_entry
from rules.document.force import Force
from rules.document.parts import Bought, Group, Line, Squad


def write(force: Force) -> Document:
    """The same force with ids for names, plain numbers and no empty fields. Keys that the format
    doesn't know are kept, and every group, line and upgrade keeps its place.
    """
    raw = force.document
    fields = {
        "format": limits.FORMAT,
        "game": force.ruleset.game.id,
        "name": force.name,
        "notes": force.notes,
        "faction": force.faction.id,
        "sublist": force.sublist and force.sublist.id,
        "limit": force.limit,
        "options": {**values.mapping(raw.get("options"), ""), **force.options} or None,
        "catalogue": raw.get("catalogue"),
        unchecked.WITHHELD_KEY: force.withheld or None,
    }
    return {**_with_extras(fields, raw, keys.FORCE), "groups": [_group(g) for g in force.groups]}


def _with_extras(fields: Document, raw: Document, known: frozenset[str]) -> Document:
    written = {key: value for key, value in fields.items() if not values.absent(value)}
    return written | {key: value for key, value in raw.items() if key not in known}


def _group(group: Group) -> Document:
    raw = group.document
    fields = {
        "name": group.name,
        "notes": group.notes,
        "primary": _squad(group.primary, raw.get("primary") or {}),
        "support": _squad(group.support, raw.get("support") or {}) or None,
    }
    return _with_extras(fields, raw, keys.GROUP)


def _squad(squad: Squad, raw: Document) -> Document:
    entries = raw.get("models") or ()
    fields = {
        "ua": squad.ua,
        "upgrades": _upgrades(squad.upgrades, raw),
        "models": [_line(*pair) for pair in zip(squad.lines, entries, strict=True)],
    }
    return _with_extras(fields, raw, keys.SQUAD)


def _line(line: Line, raw: Document) -> Document:
    fields = {
        "unit": line.unit.id,
        "name": line.name,
        "count": line.count if line.count > 1 else None,
        "rank": line.rank,
        "cost": line.cost,
        "upgrades": _upgrades(line.upgrades, raw),
        "notes": line.notes,
    }
    return _with_extras(fields, raw, keys.MODEL)


def _upgrades(upgrades: tuple[Bought, ...], owner: Document) -> list[Any]:
    written = []
    for bought, raw in zip(upgrades, owner.get("upgrades") or (), strict=True):
        entry = upgrade_entry(bought.upgrade.id, bought.on, bought.count)
        if isinstance(raw, dict) and not raw.keys() <= keys.UPGRADE:
            fields = entry if isinstance(entry, dict) else {"id": entry}
            entry = _with_extras(fields, raw, keys.UPGRADE)
        written.append(entry)
    return written
