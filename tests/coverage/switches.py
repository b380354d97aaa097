"""Catalogues with one rule switched off."""

from copy import deepcopy
from functools import cache, reduce
from operator import getitem

import msgspec
from msgspec.structs import replace

from rules.catalogue.records import GENERIC
from tests.support import shipped


def edited(data, edits):
    """`edits` gives new values by path: the kind of record, its id, a field and any keys in it.
    None removes the key.
    """
    for path, value in edits.items():
        kind, record_id, *steps = path.split(".")
        records = {record.id: record for record in getattr(data, kind)}
        record = records[record_id]
        fields = {steps[0]: deepcopy(msgspec.to_builtins(getattr(record, steps[0])))}
        parent = reduce(getitem, steps[:-1], fields)
        if value is None:
            del parent[steps[-1]]
        else:
            parent[steps[-1]] = value
        field = next(f for f in msgspec.structs.fields(record) if f.name == steps[0])
        new = msgspec.convert(fields.get(field.name), field.type)
        records[record_id] = replace(record, **{field.name: new})
        data = replace(data, **{kind: tuple(records.values())})
    return data


def switched_off(data, row, tie):
    if tie.edit:
        return edited(data, tie.edit)
    if tie.blank:
        return edited(data, {f"upgrades.{tie.blank}.cost": 0, f"upgrades.{tie.blank}.stats": {}})
    kind, owner = _owners()[row.section]
    return edited(data, {f"{kind}.{owner}.rules.{row.rule}": None})


def only_for(data, document):
    """The data less other factions' and sub-lists' rules, which are slow to compile."""
    own = (document["faction"], GENERIC)
    return replace(
        data,
        factions=tuple(f if f.id in own else replace(f, rules={}) for f in data.factions),
        sublists=tuple(s for s in data.sublists if s.id == document.get("sublist")),
    )


@cache
def _owners():
    """The record behind each of the table's headings for a faction or sub-list."""
    catalogue = shipped("blitz-beta").catalogue
    owners = {f.name: ("factions", f.id) for f in catalogue.data.factions}
    for sublist in catalogue.data.sublists:
        heading = f"{catalogue.factions[sublist.faction].name}: {sublist.name}"
        owners[heading] = ("sublists", sublist.id)
    return owners | {"Every force": ("factions", GENERIC)}
