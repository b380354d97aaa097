"""From a name on a line to the one record that it means."""

from collections.abc import Iterable
from typing import Any, TypeVar

from armybuilder.rosters.reading.words.cursor import Cursor, LineError, end_of
from armybuilder.rosters.reading.words.variants import words_of
from armybuilder.rosters.reading.words.vocabulary import Found, Names, Vocabulary
from armybuilder.rosters.spelling import spell
from rules.catalogue.index import Index
from rules.catalogue.names import fold, quoted
from rules.catalogue.records import GENERIC, Faction, Purchase, Unit

P = TypeVar("P", bound=Purchase)


def take_record(cursor: Cursor, index: Index[P], found: Found[P], friends: Iterable[str]) -> P:
    """Of records that share the name: the faction's that the line says, else the force's own or
    a generic one, else that of the first of `friends` that has one, else the only one.
    """
    text, span = cursor.text(cursor.at, found.end), cursor.span(cursor.at, found.end)
    cursor.use(found.end)
    said = _faction_said(cursor)
    exact = None if said else index.find(text, cursor.faction)
    if exact is not None and any(exact is record for record in found.meanings):
        return exact
    records = [record for record in found.meanings if not record.retired] or found.meanings
    named = [faction.id for faction in said.meanings] if said else []
    for faction in (*named, cursor.faction, "", GENERIC, *friends):
        if own := [record for record in records if record.faction == faction]:
            records = own
            break
    if len(records) > 1:
        catalogue = cursor.vocabulary.catalogue
        options = tuple((r.id, spell(index, r, catalogue, cursor.faction)) for r in records)
        owners = dict.fromkeys(catalogue.factions[r.faction].name for r in records if r.faction)
        reason = f"More than one {index.noun} is called {quoted(text)}."
        if len(owners) > 1:
            reason += f" These factions have one: {', '.join(owners)}."
        raise LineError(reason, span, "", options)
    return records[0]


def skip_description(cursor: Cursor, unit: Unit) -> None:
    """The "(South)" of "Jager (South)", the "Gears" of "Hunter Gears", or the "light tank" of
    "Klemm light tank", which is one of its UAs.
    """
    vocabulary = cursor.vocabulary
    said = _faction_said(cursor)
    if said and said.meanings[0].id == unit.faction:
        cursor.use(said.end)
        return
    end, ua = end_of(cursor.find(vocabulary.kinds)), cursor.find(vocabulary.uas)
    own = ua and any(entry.ua == ua.meanings[0].id for entry in unit.availabilities)
    if own and end_of(cursor.find(vocabulary.kinds, 1)) == end_of(ua):
        end = end_of(ua)
    if end > cursor.purchase_end():
        cursor.use(end)


def skip_stock_weapon(cursor: Cursor, unit: Unit) -> bool:
    """Some tools list the weapons that a model comes with."""
    start = cursor.at + cursor.leading_count()
    if start >= len(cursor.tokens):
        return False
    end = cursor.phrase_end(start - cursor.at)
    weapons = cursor.vocabulary.ruleset.stat_line(unit).weapons
    stock = {fold(name) for weapon in weapons for name in (weapon.code, weapon.name)}
    if found := fold(cursor.text(start, end)) in stock:
        cursor.use(end)
    return found


def may_be_a_pilot(text: str, unit: Unit, vocabulary: Vocabulary) -> bool:
    """Whether words after a unit are like a person's name, and unlike anything in the game."""
    words, variants = words_of(text), vocabulary.variants
    tables: tuple[Names[Any], ...] = (
        *(vocabulary.units, vocabulary.upgrades, vocabulary.ranks),
        *(vocabulary.uas, vocabulary.headings, vocabulary.factions),
    )
    if not (words and text[0].isupper()) or words[-1] in vocabulary.equipment_words:
        return False
    parts = vocabulary.parts(unit)
    if parts and (parts.resembles(text) or words[0] in parts.meanings):
        return False
    rivals = tables if len(words) == 1 else tables[:3]
    if all(map(variants.near, words)) or any(table.resembles(text) for table in rivals):
        return False
    if any(word in vocabulary.ranks.meanings for word in words):
        return False
    if any(words[0] in table.meanings for table in tables[:2]):
        return False
    return not any(variants.mended(words_of(unit.name), [word])[0] for word in words)


def _faction_said(cursor: Cursor) -> Found[Faction] | None:
    return cursor.find(cursor.vocabulary.factions, 1) if cursor.peek().key == "(" else None
