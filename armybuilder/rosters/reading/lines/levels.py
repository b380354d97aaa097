"""A level or a rating as a card shows it, such as "Small Arms 3" or "BOD -1"."""

from armybuilder.rosters.reading.lines.state import LineState
from armybuilder.rosters.reading.lines.steps import Wanted
from armybuilder.rosters.reading.words.cursor import LINKS, TIMES, LineError
from rules.document import limits


def read_level(state: LineState) -> bool:
    cursor = state.cursor
    under_a_model = cursor.line.indent or (state.subject and cursor.line.margin)
    found = cursor.find(state.vocabulary.levels) if state.entry or under_a_model else None
    if found is None:
        return False
    choice, ahead = found.meanings[0], found.end - cursor.at
    name, sign = cursor.peek(ahead - 1), cursor.peek(ahead).key
    ahead += sign in ("+", "-")
    number, after = cursor.peek(ahead), cursor.peek(ahead + 1)
    upgrade = choice.opposite if sign == "-" else choice.upgrade
    # Any other number is a price, a cell of a table, or the count of what follows.
    joined = len(cursor.line.text[name.end : number.start].removeprefix(" ")) == (
        sign in ("+", "-")
    )
    ends = (after.kind in ("mark", "end") and after.key not in TIMES) or after.key in LINKS
    if not (upgrade and joined and ends and cursor.text_of(number).isdecimal()):
        return False
    span, digits = (cursor.peek().start, number.end), cursor.text_of(number)
    if len(digits) > len(str(limits.COUNT)) or int(digits) > limits.COUNT:
        raise LineError(f"A level is at most {limits.COUNT:,}.", span)
    entry, last = state.current(), state.last
    if isinstance(last, Wanted) and (last.upgrade.id, last.on, state.gap) == (
        upgrade.id,
        "",
        [":"],
    ):
        entry.upgrades.pop()  # The label of "Skill: Melee 3".
    if level := int(digits):
        entry.upgrades.append(Wanted(upgrade, span, choice.on, level, tied=True))
    cursor.use(cursor.at + ahead + 1)
    state.last = None
    return True
