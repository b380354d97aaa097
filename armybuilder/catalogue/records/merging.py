"""The three-way merge of catalogues, field by field."""

from typing import Any, NamedTuple

from armybuilder.catalogue.records.content import Path, arrange, as_fields, by_id, from_fields, same
from rules.catalogue.records import KINDS, CatalogueData

# Stands for a key that a mapping lacks.
ABSENT: Any = type("Absent", (), {})()


class FieldAddress(NamedTuple):
    kind: str
    id: str
    path: Path


def merge(
    base: CatalogueData, ours: CatalogueData, theirs: CatalogueData
) -> tuple[CatalogueData, list[FieldAddress]]:
    """Their changes since `base` on top of ours, in their order. Where both changed a field ours
    stays, and the place is listed.
    """
    conflicts: list[FieldAddress] = []
    kinds = []
    for kind in KINDS:
        was, mine, incoming = by_id(base, kind), by_id(ours, kind), by_id(theirs, kind)
        merged = (
            _record(kind, was.get(key), mine.get(key), incoming.get(key), conflicts)
            for key in incoming | mine
        )
        kinds.append(tuple(record for record in merged if record is not None))
    return arrange(CatalogueData(*kinds), like=theirs), conflicts


def _record(kind: str, base: Any, ours: Any, theirs: Any, conflicts: list[FieldAddress]) -> Any:
    # Nobody can delete a published record, so one that ours lacks is no edit to keep.
    if ours is None or same(base, ours) or same(ours, theirs):
        return theirs
    if theirs is None or same(base, theirs):
        return ours
    # When both sides added the id, a field that one left empty takes the other's value.
    base = base or from_fields(kind, _required(ours))
    paths: list[Path] = []
    fields = _value(as_fields(base), as_fields(ours), as_fields(theirs), (), paths)
    conflicts += [FieldAddress(kind, ours.id, path) for path in paths]
    return from_fields(kind, fields)


def _required(record: Any) -> dict[str, str]:
    faction = {"faction": ""} if "faction" in record.__struct_fields__ else {}
    return {"id": record.id, "name": "", **faction}


def _value(base: Any, ours: Any, theirs: Any, path: Path, conflicts: list[Path]) -> Any:
    if same(base, ours):
        return theirs
    if same(base, theirs) or same(ours, theirs):
        return ours
    if path == ("aliases",):
        dropped = set(base) - (set(ours) & set(theirs))
        return [name for name in dict.fromkeys(theirs + ours) if name not in dropped]
    if isinstance(ours, dict) and isinstance(theirs, dict):
        sides = (base if isinstance(base, dict) else {}, ours, theirs)
        merged = {}
        for key in theirs | ours:
            was, mine, incoming = (side.get(key, ABSENT) for side in sides)
            if (value := _value(was, mine, incoming, (*path, key), conflicts)) is not ABSENT:
                merged[key] = value
        return merged
    conflicts.append(path)
    return ours
