"""Telling a title from a model that is misspelt."""

import re

from armybuilder.rosters.reading.words.cursor import Cursor
from armybuilder.rosters.reading.words.labels import POINTS, read_label
from armybuilder.rosters.reading.words.tokens import Source, number_of

_TOKENS_COMPARED = 40
# A title may start with a year or a limit, but hardly with a number below this.
_LIKELY_COUNT = 50
_DRESSED = re.compile(r"\s*(?:#|\*\*|==|__)")
_OF_A_FORCE = re.compile(
    r"['’]s\b|\b(?:the|my|army|list|force|roster|company|regiment|patrol|\d+(?:st|nd|rd|th))\b",
    re.I,
)


def has_marks_of_a_model(cursor: Cursor) -> bool:
    """Whether a line has a count, a rank, a small price, or a name close to a unit's."""
    vocabulary = cursor.vocabulary
    cursor.at = 0
    if cursor.done:
        return False
    first = cursor.peek()
    if first.kind == "number" and cursor.leading_count() and not cursor.find(vocabulary.points, 1):
        count = number_of(first.key)
        if count is None or count < _LIKELY_COUNT or cursor.purchase_end(1):
            return True
    if first.kind == "word":
        price = POINTS.search(cursor.line.text[:300])
        amount = number_of(price[1]) if price else None
        if amount is not None and amount < vocabulary.game.default_limit / 4:
            return True
        if cursor.resembles_purchase(cursor.text(0, cursor.phrase_end())):
            return True
    return any(
        _is_model_mark(cursor, at) for at in range(min(len(cursor.tokens), _TOKENS_COMPARED))
    )


def _is_model_mark(cursor: Cursor, at: int) -> bool:
    cursor.at = at
    token = cursor.peek()
    ranked = token.bracketed and cursor.find(cursor.vocabulary.ranks)
    return (
        bool(ranked) or cursor.leading_count() == 2 or (token.kind, token.key) == ("mark", "with")
    )


def stands_apart(cursor: Cursor, following: Source | None) -> bool:
    """Whether a line is dressed as a title, or has a heading or a label under it."""
    if _DRESSED.match(cursor.line.text):
        return True
    if following is None:
        return False
    below = Cursor(following, cursor.vocabulary, cursor.faction)
    heading = below.find(cursor.vocabulary.headings)
    return bool(read_label(following)) or (heading is not None and not below.purchase_end())


def may_be_title(cursor: Cursor, following: Source | None) -> bool:
    if has_marks_of_a_model(cursor):
        return False
    cursor.at = 0
    unit = cursor.find(cursor.vocabulary.units)
    if unit and cursor.peek(unit.end).key in ("(", ",", "+", "with"):
        return False
    if stands_apart(cursor, following):
        return True
    bullet = cursor.line.margin.strip()[-1:]
    if bullet and following and following.margin.strip()[-1:] == bullet:
        return False
    # "Sniper Hunter" is a model that doesn't exist, and "Grizzly Company" is a title.
    names_a_unit = any(cursor.find(cursor.vocabulary.units, at) for at in range(_TOKENS_COMPARED))
    return not names_a_unit or bool(_OF_A_FORCE.search(cursor.line.text))
