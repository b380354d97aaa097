"""New units and factions that are probably old ones under a mistyped id."""

from collections.abc import Iterator

from armybuilder.catalogue.records.content import by_id
from rules.catalogue.names import fold, near_miss
from rules.catalogue.records import CatalogueData, Record, Unit

_ADVICE = "If it is one, correct the id: once published, a record can only be retired."


def lookalikes(old: CatalogueData, new: CatalogueData) -> Iterator[str]:
    known = by_id(old, "factions")
    factions = _by_spelling(old.factions)
    # A faction that is itself a slip stands for the one that was meant.
    meant: dict[str, str] = {}
    for faction in new.factions:
        if faction.id not in known and (twin := _similar_faction(faction, factions)):
            meant[faction.id] = twin.id
            yield _warning("faction", faction, twin)

    known = by_id(old, "units")
    shelves = {
        key: _by_spelling(tuple(unit for unit in old.units if unit.faction == key))
        for key in by_id(old, "factions")
    }
    anywhere = _by_spelling(old.units)
    added: dict[tuple[str, str], Unit] = {}
    for unit in new.units:
        if unit.id in known:
            continue
        name = fold(unit.name)
        twin = _similar(unit, shelves.get(meant.get(unit.faction, unit.faction), {}))
        twin = twin or anywhere.get(name) or added.setdefault((unit.faction, name), unit)
        if twin is not unit:
            yield _warning("unit", unit, twin)


def _spellings(record: Record) -> list[str]:
    names = (record.name, record.id.rpartition("/")[2], *record.aliases)
    return list(dict.fromkeys(filter(None, map(fold, names))))


def _by_spelling(records: tuple[Record, ...]) -> dict[str, Record]:
    return {spelling: record for record in records for spelling in _spellings(record)}


def _similar(record: Record, known: dict[str, Record]) -> Record | None:
    spellings = _spellings(record)
    exact = (spelling for spelling in spellings if spelling in known)
    near = filter(None, (near_miss(spelling, known) for spelling in spellings))
    return known.get(next(exact, "") or next(near, ""))


def _similar_faction(faction: Record, known: dict[str, Record]) -> Record | None:
    """Factions are few, so "northern", "peace" and a swap in "cef" count as well."""
    slug = fold(faction.id)
    loose = (
        twin
        for spelling, twin in known.items()
        if slug.startswith(spelling)
        or spelling.startswith(slug)
        or sorted(slug) == sorted(spelling)
    )
    return _similar(faction, known) or next(loose, None)


def _warning(noun: str, new: Record, twin: Record) -> str:
    return (
        f"The new {noun} {new.name} ({new.id}) looks like a duplicate of {twin.name} ({twin.id}). "
        f"{_ADVICE}"
    )
