"""Numbers that label models, as the printouts' "#2" and "#2-4" do, and other ranges."""

from armybuilder.rosters.reading.lines.state import LineState
from armybuilder.rosters.reading.lines.steps import TWO_COUNTS
from armybuilder.rosters.reading.words.cursor import Cursor, LineError
from rules.catalogue.names import quoted
from rules.document import limits

# Two numbers that are further apart are a count and a price, as in "Hunter 3-21".
_WIDEST_RANGE = 12


def read_serials(state: LineState) -> bool:
    """Raises LineError for such a number if it doesn't say how many models there are."""
    cursor, entry, unit = state.cursor, state.entry, state.unit
    if cursor.peek().kind != "number":
        return False
    marked, run = state.gap[-1:] == ["#"], _range_here(cursor)
    if run:
        first, last, end = run
        if marked and entry and unit and last - first < limits.COUNT:
            if entry.count not in (None, last - first + 1):
                raise LineError(TWO_COUNTS)
            entry.count = last - first + 1
            cursor.use(end)
            return True
        priced = unit and unit.cost and first * unit.cost == last
        counted = entry and entry.count
        if not marked and (priced or counted or last - first >= _WIDEST_RANGE):
            return False
    elif not marked:
        return False
    elif entry and unit and not entry.name:
        entry.name = f"#{cursor.peek().key}"
        cursor.use(cursor.at + 1)
        return True
    text = quoted(cursor.text(cursor.at - marked, run[2] if run else cursor.at + 1))
    raise LineError(f'{text} is not understood here. Give one count, such as "3x".')


def _range_here(cursor: Cursor) -> tuple[int, int, int] | None:
    """The two ends of "2-4" or "2-#4", and where its tokens end."""
    ahead = 2 + (cursor.peek(2).key == "#")
    first, dash, last = cursor.peek(), cursor.peek(1), cursor.peek(ahead)
    tight = dash.key == "-" and (first.end, dash.end) == (dash.start, cursor.peek(2).start)
    if not tight or cursor.find(cursor.vocabulary.points, ahead + 1):
        return None
    low, high = cursor.whole_number(first), cursor.whole_number(last)
    return (low, high, cursor.at + ahead + 1) if 0 < low < high else None
