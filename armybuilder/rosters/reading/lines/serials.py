"""Numbers that label models, as the printouts' "#2" and "#2-4" do, and other ranges."""

from typing import NamedTuple

from armybuilder.rosters.reading.lines.state import LineState
from armybuilder.rosters.reading.lines.steps import TWO_COUNTS, Entry
from armybuilder.rosters.reading.words.cursor import Cursor, LineError
from rules.catalogue.names import quoted
from rules.document import limits

# Two numbers that are further apart are a count and a price, as in "Hunter 3-21".
_WIDEST_RANGE = 12


class _Range(NamedTuple):
    first: int
    last: int
    # Where its tokens end.
    end: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


def read_serials(state: LineState) -> bool:
    """Raises LineError for such a number if it doesn't say how many models there are."""
    cursor, entry = state.cursor, state.entry if state.unit else None
    if cursor.peek().kind != "number":
        return False
    marked, run = state.gap[-1:] == ["#"], _range_here(cursor)
    if not marked and (run is None or _holds_a_price(run, state)):
        return False
    end = run.end if run else cursor.at + 1
    text = cursor.text(cursor.at - marked, end)
    if marked and entry and run and run.size <= limits.COUNT:
        _count(entry, run, text)
    elif entry and not (run or entry.name):
        entry.name = f"#{cursor.peek().key}"
    else:
        raise LineError(f'{quoted(text)} is not understood here. Give one count, such as "3x".')
    cursor.use(end)
    return True


def _range_here(cursor: Cursor) -> _Range | None:
    """Such as "2-4" or "2-#4", with no spaces."""
    ahead = 2 + (cursor.peek(2).key == "#")
    first, dash, last = cursor.peek(), cursor.peek(1), cursor.peek(ahead)
    tight = dash.key == "-" and (first.end, dash.end) == (dash.start, cursor.peek(2).start)
    if not tight or cursor.find(cursor.vocabulary.points, ahead + 1):
        return None
    low, high = cursor.whole_number(first), cursor.whole_number(last)
    return _Range(low, high, cursor.at + ahead + 1) if 0 < low < high else None


def _holds_a_price(run: _Range, state: LineState) -> bool:
    cost, count = state.unit and state.unit.cost, state.entry and state.entry.count
    return bool(count or run.size > _WIDEST_RANGE or (cost and run.first * cost == run.last))


def _count(entry: Entry, run: _Range, text: str) -> None:
    if entry.count not in (None, run.size):
        raise LineError(TWO_COUNTS)
    if entry.count is None and not entry.plural:
        entry.assumptions.append(f"{quoted(text)} is taken to number {run.size} models")
    entry.count = run.size
