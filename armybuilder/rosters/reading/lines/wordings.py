"""Reading a variant that a line names loosely: "Moab, Support", "Razorfang Blitz Black Mamba"."""

from armybuilder.rosters.reading.lines.naming import take_record
from armybuilder.rosters.reading.lines.slips import spell_variant
from armybuilder.rosters.reading.lines.steps import Entry, Wanted
from armybuilder.rosters.reading.words.cursor import LINKS, TIMES, Cursor, LineError, end_of
from armybuilder.rosters.reading.words.variants import Variant, words_of
from armybuilder.rosters.reading.words.vocabulary import Found
from rules.catalogue.names import quoted
from rules.catalogue.records import Unit


def loose_name(cursor: Cursor, ahead: int, may_ask: bool) -> Found[Variant] | None:
    """A name in other words, where it says more than any as printed. With `may_ask`, one that
    ends in what may be a count is a LineError.
    """
    found, vocabulary = cursor.find_variant(ahead), cursor.vocabulary
    unit, upgrade = cursor.find(vocabulary.units, ahead), cursor.find(vocabulary.upgrades, ahead)
    if not found or found.end <= max(end_of(unit), end_of(upgrade)):
        return None
    if unit is None:
        return found
    after = cursor.tokens[unit.end]
    if after.kind == "mark" and _is_foreign(cursor, unit.meanings[0], found):
        return None
    if may_ask and after.kind == "number" and found.end == unit.end + 1:
        name = spell_variant(cursor, found.meanings[0])
        counted = f"{after.key}x {cursor.text(cursor.at, unit.end)}"
        options = ((found.meanings[0].unit.id, name), (unit.meanings[0].id, counted))
        reason = f"Is this one {name}, or is {after.key} a count?"
        raise LineError(reason, cursor.span(cursor.at, found.end), "", options)
    return found


def later_variant(cursor: Cursor, named: Unit, gap: list[str]) -> Found[Variant] | None:
    """Words that say which variant the line's unit is, as in "Moab (CO), Support"."""
    found = cursor.find_variant(lead=words_of(named.name))
    unit = cursor.find(cursor.vocabulary.units)
    restates = cursor.line.single or cursor.peek().bracketed or gap[-1:] in ([":"], ["-"])
    if restates and unit and unit.end >= end_of(found):
        kin = [other for other in unit.meanings if other.family and other.family == named.family]
        found = Found(unit.end, [Variant(u, None, u.name) for u in kin]) if kin else found
    if not found or _is_cut_short(cursor, found.end):
        return None
    upgrade = cursor.find(cursor.vocabulary.upgrades)
    suits = upgrade and any(not u.fits or named.id in u.fits for u in upgrade.meanings)
    if end_of(upgrade) + bool(suits) > found.end:
        return None
    apart = not {*LINKS, ";", "|"}.isdisjoint(gap) or _is_foreign(cursor, named, found)
    return None if unit and apart and not restates else found


def take_variant(
    cursor: Cursor, found: Found[Variant], entry: Entry, allies: tuple[str, ...]
) -> None:
    start, catalogue = cursor.at, cursor.vocabulary.catalogue
    units = list(dict.fromkeys(variant.unit for variant in found.meanings))
    entry.unit = take_record(cursor, catalogue.units, Found(found.end, units), allies)
    meaning = entry.unit.name
    if upgrade := next(v.upgrade for v in found.meanings if v.unit is entry.unit):
        entry.upgrades.append(Wanted(upgrade, cursor.span(start, found.end), tied=True))
        meaning += f" with {upgrade.name}"
    text = quoted(cursor.text(start, found.end))
    entry.assumptions.append(f"{text} is taken to mean {meaning}")


def _is_cut_short(cursor: Cursor, end: int) -> bool:
    """Whether more words follow, as in the misspelt "Thunder Grizzy"."""
    ahead = end - cursor.at
    after, rank = cursor.peek(ahead), cursor.find(cursor.vocabulary.ranks, ahead)
    return after.kind == "word" and not (rank or after.key in LINKS or after.key in TIMES)


def _is_foreign(cursor: Cursor, unit: Unit, found: Found[Variant]) -> bool:
    """In the North, "Hunter, Gila" is two models and not the South's Gila Hunter."""
    own = cursor.faction
    return unit.faction == own and all(variant.unit.faction != own for variant in found.meanings)
