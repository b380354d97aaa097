"""Which numbers in a heading are its own, as against a count or a price."""

import re

from armybuilder.rosters.reading.words.cursor import TIMES, Cursor

_NUMERAL = re.compile(r"[IVX]{1,4}")
_BETWEEN_NUMBERS = ("-", "/", ",", "&", "+", "and", "to")
# A second number that is further on is the group's price.
_MOST_LISTED = 5


def is_numeral(text: str) -> bool:
    return bool(_NUMERAL.fullmatch(text))


def is_its_number(cursor: Cursor, role: str) -> bool:
    """The 2 of "SU2 Grizzly" and "Group 2 Hunter" is, but not that of "Support 2 Grizzlies"."""
    token = cursor.peek()
    if is_numeral(cursor.text_of(token)):
        return cursor.leading_count() == 0
    if token.kind != "number" or cursor.leading_count() != 1:
        return False
    end = cursor.purchase_end(1)
    if not end or token.start == cursor.peek(-1).end:
        return not cursor.find(cursor.vocabulary.points, 1)
    return not role and not cursor.is_plural(cursor.at + 1, end)


def numbers_another(cursor: Cursor) -> bool:
    """The "-3" of "Groups 2-3" does, but not the end of "Group 1 - 24" or "Group 1, 2 Hunters"."""
    ahead = 1 + (cursor.peek(1).key == "#")
    own, other = cursor.whole_number(cursor.peek(-1)), cursor.whole_number(cursor.peek(ahead))
    after = cursor.peek(ahead + 1)
    counts = after.kind == "word" and not cursor.find(cursor.vocabulary.uas, ahead + 1)
    listed = cursor.peek().key in _BETWEEN_NUMBERS and 0 < own < other <= own + _MOST_LISTED
    return listed and not counts and after.key not in TIMES
