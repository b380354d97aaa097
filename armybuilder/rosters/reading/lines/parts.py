"""A design's part by its bare name, such as the "Lance" of "Hunter Chassis, Lance"."""

from armybuilder.rosters.reading.lines.state import LineState
from armybuilder.rosters.reading.lines.steps import Wanted
from armybuilder.rosters.reading.words.cursor import end_of
from rules.catalogue.records import Upgrade


def read_part(state: LineState) -> bool:
    cursor, vocabulary, unit = state.cursor, state.vocabulary, state.subject
    parts = vocabulary.parts(unit) if unit else None
    if parts is None:
        return False
    counted = 0 if cursor.purchase_end() else cursor.leading_count()
    ahead = counted or int(cursor.peek().key in ("a", "an"))
    found = cursor.find(parts, ahead)
    if found is None or (ahead and state.last and not state.gap):
        return False
    rival = max(cursor.purchase_end(ahead), end_of(cursor.find(vocabulary.ranks, ahead)))
    if found.end < rival or len(found.meanings) > 1:
        return False
    state.last_start = start = cursor.at + ahead
    count = cursor.take_count() if counted else None
    choice, span = found.meanings[0], cursor.span(start, found.end)
    cursor.use(found.end)
    wanted = Wanted(choice.upgrade, span, choice.on, count or 1, count is not None, tied=True)
    wanted.listed = cursor.line.single
    state.current().upgrades.append(wanted)
    state.last = state.part = wanted
    return True


def implied_choice(state: LineState, upgrade: Upgrade) -> str:
    """The "LAC" that the ammo of "LAC (60 ammo)" is for."""
    part, unit = state.part, state.subject
    if not (part and unit) or part.upgrade is upgrade:
        return ""
    choices = state.vocabulary.ruleset.parts(unit)
    return part.on if any(c.upgrade is upgrade and c.on == part.on for c in choices) else ""
