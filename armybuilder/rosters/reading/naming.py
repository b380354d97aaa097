"""From a name on a line to the one record that it means."""

from collections.abc import Iterable
from typing import TypeVar

from armybuilder.rosters.reading.cursor import Cursor, LineError, end_of
from armybuilder.rosters.reading.vocabulary import Found
from armybuilder.rosters.spelling import spell
from rules.catalogue import Index
from rules.names import quoted
from rules.records import GENERIC, Faction, Purchase, Unit

P = TypeVar("P", bound=Purchase)


def take_record(cursor: Cursor, index: Index[P], found: Found[P], friends: Iterable[str]) -> P:
    """Of records that share the name: the faction's that the line says, else the force's own or
    a generic one, else that of the first of `friends` that has one, else the only one.
    """
    text, span = cursor.text(cursor.at, found.end), cursor.span(cursor.at, found.end)
    cursor.at = found.end
    said = _faction_said(cursor)
    exact = None if said else index.find(text, cursor.faction)
    if exact is not None and any(exact is record for record in found.meanings):
        return exact
    records = [record for record in found.meanings if not record.retired] or found.meanings
    for faction in (
        *(f.id for f in (said.meanings if said else ())),
        cursor.faction,
        "",
        GENERIC,
        *friends,
    ):
        if own := [record for record in records if record.faction == faction]:
            records = own
            break
    if len(records) > 1:
        catalogue = cursor.vocabulary.catalogue
        options = tuple((r.id, spell(index, r, catalogue, cursor.faction)) for r in records)
        raise LineError(f"More than one {index.noun} is called {quoted(text)}.", span, "", options)
    return records[0]


def skip_description(cursor: Cursor, unit: Unit) -> None:
    """The "(South)" of "Jager (South)", the "Gears" of "Hunter Gears", or the "light tank" of
    "Klemm light tank", which is one of its UAs.
    """
    vocabulary = cursor.vocabulary
    said = _faction_said(cursor)
    if said and said.meanings[0].id == unit.faction:
        cursor.at = said.end
        return
    end, ua = end_of(cursor.find(vocabulary.kinds)), cursor.find(vocabulary.uas)
    own = ua and any(entry.ua == ua.meanings[0].id for entry in unit.availabilities)
    if own and end_of(cursor.find(vocabulary.kinds, 1)) == end_of(ua):
        end = end_of(ua)
    if end > cursor.purchase_end():
        cursor.at = end


def _faction_said(cursor: Cursor) -> Found[Faction] | None:
    return cursor.find(cursor.vocabulary.factions, 1) if cursor.peek().key == "(" else None
