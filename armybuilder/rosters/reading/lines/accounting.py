"""The gate that every parsed line passes: each word and number on it is used, or is known to mean
nothing, or the line is unread. So a pattern that passes over something can't lose it in silence.
"""

import re
from collections.abc import Sequence

from armybuilder.rosters.reading.lines.headings import Heading
from armybuilder.rosters.reading.lines.prices import settle_numbers
from armybuilder.rosters.reading.lines.steps import Entry
from armybuilder.rosters.reading.words.cursor import Cursor, LineError
from rules.catalogue.names import quoted

_MEANINGLESS = frozenset(
    {"a", "an", "the", "and", "plus", "with", "to", "on", "is", "are", "as", "has", "have"}
    | {"upgrade", "upgraded", "upgrades", "unit", "squad"}
)
MARGIN_NUMBER = re.compile(r"[(#]?(\d+)[.)]?")


def account_for(cursor: Cursor, steps: Sequence[Heading | Entry], on_shelf: bool) -> None:
    """Raises LineError for whatever the steps leave out. On a shelf, a bare number is a count."""
    entries = [step for step in steps if isinstance(step, Entry)]
    settled = {
        figure.span
        for entry in entries
        for figure in (entry.figures if on_shelf else settle_numbers(entry))
    }
    for at, token in enumerate(cursor.tokens):
        known = at in cursor.used or token.kind == "mark" or token.key in _MEANINGLESS
        if not known and (token.start, token.end) not in settled:
            raise LineError(f"{quoted(cursor.text_of(token))} is not understood here.")
    if entries and entries[0] is steps[0]:
        _check_margin(cursor, entries[0])
    for entry in entries:
        if entry.amends and not entry.count and cursor.vocabulary.units.resembles(entry.name):
            raise LineError(f"If {quoted(entry.name)} is a model, write it without quotes.")


def _check_margin(cursor: Cursor, first: Entry) -> None:
    """A layout has taken away any number that it knows to be the line's place in a list."""
    found = MARGIN_NUMBER.search(cursor.line.margin)
    if found and int(found[1]) != 1 and first.count is None:
        unit = first.unit.id if first.unit else ""
        options = ((unit, f"{found[1]}x"), (unit, "1x")) if unit else ()
        raise LineError(f"Is {found[1]} a count, or the line's number?", found.span(), "", options)
