"""What a line may say of its models beside their unit, upgrades and rank."""

from msgspec.structs import replace

from armybuilder.rosters.reading.lines.naming import skip_stock_weapon
from armybuilder.rosters.reading.lines.serials import read_serials
from armybuilder.rosters.reading.lines.state import LineState
from armybuilder.rosters.reading.lines.steps import TWO_COUNTS, Entry, Wanted
from armybuilder.rosters.reading.lines.upgrades import as_model, shortened_upgrade
from armybuilder.rosters.reading.words.cursor import LINKS, LineError


def read_detail(state: LineState) -> bool:
    """A trailing count, a price, a name in quotes or a UA."""
    cursor = state.cursor
    counts = cursor.leading_count() == 2
    if counts and cursor.peek().bracketed and cursor.peek(2).kind == "number":
        return _working(state)
    if state.unit and cursor.line.single and skip_stock_weapon(cursor, state.unit):
        return True
    if counts and state.entry:
        _trailing_count(state, state.entry)
        return True
    if cursor.take_size() or _worded_count(state):
        return True
    if "," in state.gap and cursor.peek(1).key == ")" and cursor.purchase_end(2):
        state.begin(Entry(amends=True))  # The count of "Hunter, (3) Jaguars".
    if (cursor.peek().key, cursor.peek(1).key) == ("no", "price"):
        state.current().unpriced = True
        cursor.use(cursor.at + 2)
    elif read_serials(state):
        pass
    elif figure := cursor.take_figure():
        entry = state.current()
        if "+" in state.gap and (figure.kind != "bare" or entry.upgrades or entry.rank):
            cursor.used.add(cursor.at - 1)
            figure = replace(figure, kind="extra")
        entry.figures.append(figure)
    elif not (state.entry and state.entry.name) and (name := cursor.take_quoted()) is not None:
        state.current().name = name
    elif state.entry and (ua := cursor.find(state.vocabulary.uas)) and _bracketed(state, ua.end):
        state.entry.ua = ua.meanings[0].id
        cursor.use(ua.end)
    else:
        return _shortened(state) or _named_by_player(state)
    state.last = None
    return True


def _worded_count(state: LineState) -> bool:
    """Such as "qty: 3" or "3 models"."""
    cursor, entry = state.cursor, state.entry
    before = cursor.peek().key in ("qty", "quantity", "count")
    ahead = before + (before and cursor.peek(1).key in (":", "=", "."))
    after = cursor.peek(ahead + 1).key in ("model", "models")
    if not (entry and entry.unit and cursor.peek(ahead).kind == "number" and (before or after)):
        return False
    cursor.use(cursor.at + ahead)
    count = cursor.take_count() if cursor.leading_count() else 0
    if not count or entry.count not in (None, count):
        raise LineError(TWO_COUNTS)
    entry.count = count
    cursor.use(cursor.at + after)
    return True


def _working(state: LineState) -> bool:
    """Such as "(2 x 6 = 12)": the count again, and one model's price."""
    entry, count = state.current(), state.cursor.take_count()
    figure = state.cursor.take_figure()
    if figure is None or entry.amends or entry.count not in (None, count):
        raise LineError(TWO_COUNTS)
    entry.count = count
    state.cursor.used.add(state.cursor.at - 1)
    entry.figures.append(replace(figure, kind="each"))
    return True


def _bracketed(state: LineState, end: int) -> bool:
    cursor = state.cursor
    return cursor.peek().bracketed and cursor.peek(end - cursor.at).kind != "word"


def _trailing_count(state: LineState, entry: Entry) -> None:
    cursor = state.cursor
    after = cursor.peek(2)
    leads = after.kind == "word" and (state.gap or cursor.peek().kind == "number")
    if leads and not cursor.find(state.vocabulary.ranks, 2) and after.key not in LINKS:
        raise state.unknown()
    bracketed, count = cursor.peek().bracketed, cursor.take_count()
    last = state.last
    closed = ")" in state.gap and not bracketed and state.cursor.tokens[state.last_start].bracketed
    if isinstance(last, Wanted) and last.count == 1 and not closed:
        if not last.tied and last.upgrade.fits and (entry.unit or len(entry.upgrades) == 1):
            last.count = count
            entry.upgrades.pop()
            state.begin_models(as_model(last, state.vocabulary.catalogue))
            return
        last.count = count
        if entry.count is None and not entry.amends:
            entry.assumptions.append(f"x{count} is taken to count the {last.upgrade.name}")
    elif entry.count is None and not entry.amends:
        entry.count = count
    else:
        raise LineError(TWO_COUNTS)


def _shortened(state: LineState) -> bool:
    """The "Thunder" of "one Jaguar upgraded to Thunder"."""
    if not state.entry or not state.entry.unit or not (state.tied or state.cursor.peek().bracketed):
        return False
    wanted = shortened_upgrade(state.cursor, state.entry.unit)
    if wanted:
        state.entry.upgrades.append(wanted)
        state.last = wanted
    return wanted is not None


def _named_by_player(state: LineState) -> bool:
    """Such as "4x Hunter (Gear)", where the unit is a kind that players price or design."""
    cursor, start = state.cursor, state.cursor.at
    if state.entry:
        return False
    first, end = start + cursor.leading_count(), cursor.phrase_end(cursor.leading_count())
    unit = cursor.find(state.vocabulary.units, end + 1 - start)
    opens = cursor.peek(end - start).key == "("
    if not (opens and unit and end - first < 20):
        return False
    kind, designer = unit.meanings[0], state.vocabulary.game.designer
    if kind.cost is not None and not (designer and designer.unit_tag in kind.tags):
        return False
    count = cursor.take_count() if first > start else None
    name = cursor.text(first, end)[:200]
    cursor.use(end + 1)
    state.begin_models(Entry(state.take_unit(unit), count=count, name=name))
    return True
