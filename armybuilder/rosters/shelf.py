"""Reading a pasted list of miniatures, with the roster's line parser."""

from armybuilder.rosters.reading.layouts.numbering import without_numbering
from armybuilder.rosters.reading.lines.entries import LineParser
from armybuilder.rosters.reading.lines.steps import Entry
from armybuilder.rosters.reading.lines.upgrades import as_model
from armybuilder.rosters.reading.unread import UnreadLines
from armybuilder.rosters.reading.words.cursor import Cursor, LineError
from armybuilder.rosters.reading.words.labels import read_label
from armybuilder.rosters.reading.words.tokens import Allowance, Source, split_lines
from armybuilder.rosters.reading.words.vocabulary import vocabulary_of
from armybuilder.rosters.results import Shelf, Unread
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Faction
from rules.document import limits
from rules.document.force import Ruleset

__all__ = ["Shelf", "Unread", "read_shelf"]


def read_shelf(text: str, ruleset: Ruleset, faction: str = "") -> Shelf:
    """How many of each unit the text lists. A name that several factions share is `faction`'s, or
    that of a faction named on a line above. A roster reads as the shelf that it needs.

    Raises UnreadableError for text past the size limits.
    """
    vocabulary, catalogue = vocabulary_of(ruleset), ruleset.catalogue
    if own := catalogue.factions.find(faction):
        faction = own.id
    owned: dict[str, int] = {}
    unread, allowance = UnreadLines(vocabulary, faction, units_only=True), Allowance()
    for line in without_numbering(split_lines(text), vocabulary):
        if named := _faction_heading(line, catalogue):
            faction = unread.faction = named.id
            continue
        label = read_label(line, ruleset.game.options)
        # What a roster says of itself is no miniature, but "List: Hunter" may well be.
        if label and (label.kind not in ("name", "army") or label.words != label.value):
            continue
        cursor = Cursor(line, vocabulary, faction)
        allowance.spend(len(cursor.tokens))
        try:
            owned |= _totals(cursor, owned)
        except LineError as error:
            unread.add(line, error)
    return Shelf(owned, unread.in_order())


def _faction_heading(line: Source, catalogue: Catalogue) -> Faction | None:
    label = read_label(line)
    return catalogue.factions.find(label.value if label and label.kind == "faction" else line.body)


def _totals(cursor: Cursor, owned: dict[str, int]) -> dict[str, int]:
    """The new totals of the units on this line."""
    totals: dict[str, int] = {}
    for entry in LineParser(cursor, tied="+" in cursor.line.margin, on_shelf=True).parse():
        if not isinstance(entry, Entry):
            continue
        if entry.amends and not entry.count and not _only_equips(entry):
            if not entry.upgrades or not entry.upgrades[0].upgrade.fits:
                raise LineError("A shelf lists units, and this line names none.")
            figures, entry = entry.figures, as_model(entry.upgrades[0], cursor.vocabulary.catalogue)
            entry.figures = figures
        if entry.unit and not entry.amends:
            unit = entry.unit.id
            totals[unit] = totals.get(unit, owned.get(unit, 0)) + _count(entry)
            if totals[unit] > limits.COUNT:
                raise LineError(f"A shelf holds at most {limits.COUNT:,} of one unit.")
    return totals


def _only_equips(entry: Entry) -> bool:
    """Whether it is a roster's "+ Recon Drone", which takes no miniature off the shelf."""
    return bool(entry.upgrades) and entry.upgrades[0].tied


def _count(entry: Entry) -> int:
    """On a shelf, the number in "Hunter: 6" or "Hunter (6)" is a count."""
    bare = [figure.amount for figure in entry.figures if figure.kind == "bare"]
    if entry.count or not bare:
        return entry.count or 1
    if len(bare) > 1 or not isinstance(bare[0], int) or bare[0] < 1:
        raise LineError('The count is unclear. Write it as in "6x Hunter".')
    return bare[0]
