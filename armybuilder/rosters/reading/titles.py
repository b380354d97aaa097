"""Telling a title from a model that is misspelt."""

from armybuilder.rosters.reading.cursor import Cursor
from armybuilder.rosters.reading.labels import POINTS
from armybuilder.rosters.reading.tokens import Source, number_of
from rules import limits

_WORDS_COMPARED = 5


def may_be_model(cursor: Cursor, following: Source | None, strictly: bool = False) -> bool:
    """Whether a line that wasn't understood has any mark of a model's: a count, a rank, a small
    price, a name close to a unit's, or (unless `strictly`) a bullet or a unit's name within it.
    """
    line, vocabulary = cursor.line, cursor.vocabulary
    cursor.at = 0
    if cursor.done:
        return False
    first, counted = cursor.peek(), cursor.leading_count()
    if counted and first.kind == "number" and not cursor.find(vocabulary.points, 1):
        count = number_of(first.key)
        if counted == 2 or (
            count is not None and count < min(50, limits.COUNT) and cursor.peek(1).kind == "word"
        ):
            return True
    end = cursor.phrase_end()
    if first.kind == "word" and cursor.resembles_purchase(cursor.text(0, end)):
        return True
    for cursor.at in range(1, min(len(cursor.tokens), 40)):
        ranked = cursor.peek().bracketed and cursor.find(vocabulary.ranks)
        if (
            ranked
            or cursor.leading_count() == 2
            or (cursor.peek().key == "with" and cursor.peek().kind == "mark")
        ):
            return True
    cursor.at = 0
    price = POINTS.search(line.text[:300])
    amount = number_of(price[1]) if price else None
    if amount is not None and amount < vocabulary.game.default_limit / 4 and first.kind == "word":
        return True
    if strictly:
        return False
    if (
        line.margin.strip()
        and following
        and following.margin.strip()[-1:] == line.margin.strip()[-1:]
    ):
        return True
    # "Grizzly Company" is a title if a blank line or a label sets it apart, or it is dressed as one.
    set_apart = bool(line.margin.strip()) or (
        following is not None and following.number > line.number + 1
    )
    return not set_apart and any(
        cursor.find(vocabulary.units, at) for at in range(min(end, _WORDS_COMPARED))
    )
