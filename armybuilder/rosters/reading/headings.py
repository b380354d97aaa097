"""Headings, such as `Group 1 "Alpha" (GP)`, `Support: FS` and `Primary unit 2 (UA:SK):`."""

from msgspec import Struct

from armybuilder.rosters.reading.cursor import (
    PAUSES,
    Cursor,
    LineError,
    end_of,
    within_name_limit,
)
from armybuilder.rosters.reading.vocabulary import Found
from rules.names import fold, quoted
from rules.records import GENERIC, Ua


class Heading(Struct):
    names_group: bool = False
    # "primary" or "support", if it names a squad.
    role: str = ""
    number: str = ""
    name: str = ""
    # None if unsaid, and "" for "no UA".
    ua: str | None = None
    # Whether it may turn out to be the roster's title: unquoted words and no number.
    loose: bool = False


def starts_heading(cursor: Cursor) -> bool:
    keyword = end_of(cursor.find(cursor.vocabulary.headings))
    if cursor.at:
        return keyword > cursor.purchase_end()
    return max(keyword, end_of(_ua_here(cursor))) > cursor.purchase_end() or _is_named(cursor)


def read_heading(cursor: Cursor, heading: Heading) -> None:
    """Fill in the heading, up to the line's end or its first model or upgrade."""
    ua_text = ""
    while not cursor.done:
        if cursor.peek().key in PAUSES:
            cursor.at += 1
        elif _take_ua_label(cursor, heading):
            continue
        elif (ua := _ua_here(cursor)) and ua.end >= _rival_end(cursor):
            if heading.ua and heading.ua != ua.meanings[0].id:
                _name(heading, ua_text, cursor)
            heading.ua, ua_text = ua.meanings[0].id, cursor.text(cursor.at, ua.end)
            cursor.at = ua.end
            if not cursor.take("unit"):
                cursor.take("squad")
        elif _take_keyword(cursor, heading) or cursor.take_size():
            continue
        elif _starts_entry(cursor):
            return
        elif cursor.take_figure():
            continue
        elif not heading.name and (name := cursor.take_quoted()) is not None:
            heading.name = name
        else:
            _take_words(cursor, heading)


def _ua_here(cursor: Cursor) -> Found[Ua] | None:
    """A UA that is a phrase of its own. Another faction's counts only by its code, or in brackets,
    since "Alpha" is one faction's UA and everyone else's name for a group.
    """
    vocabulary = cursor.vocabulary
    found = cursor.find(vocabulary.uas)
    if found is None:
        return None
    ua, ahead = found.meanings[0], found.end - cursor.at
    after = cursor.peek(ahead)
    alone = after.kind != "word" or after.key in ("unit", "with")
    if after.key in ("'", "’") or not (alone or cursor.find(vocabulary.headings, ahead)):
        return None
    by_code = fold(cursor.text(cursor.at, found.end)) == fold(ua.id)
    own = not vocabulary.faction_uas.isdisjoint({(cursor.faction, ua.id), (GENERIC, ua.id)})
    if cursor.at == 0 and cursor.find(vocabulary.ranks):
        return None
    return found if by_code or own or cursor.peek().bracketed else None


def _rival_end(cursor: Cursor) -> int:
    """A UA wins a tie with any other reading, but not a game's own word for a support squad."""
    keyword = end_of(cursor.find(cursor.vocabulary.headings))
    return max(cursor.purchase_end(), keyword + cursor.vocabulary.game.has_support)


def _take_ua_label(cursor: Cursor, heading: Heading) -> bool:
    label = cursor.vocabulary.ua_label
    if cursor.peek().key == "no" and (found := cursor.find(label, 1)):
        heading.ua, cursor.at = "", found.end
        return True
    if (not cursor.peek().bracketed and cursor.peek().key != "ua") or not cursor.take_name(label):
        return False
    cursor.take(":", "=")
    if cursor.peek().kind == "word" and not cursor.find(cursor.vocabulary.uas):
        raise _unknown_ua(cursor)
    return True


def _take_keyword(cursor: Cursor, heading: Heading) -> bool:
    found = cursor.find(cursor.vocabulary.headings)
    if found is None or found.end <= cursor.purchase_end():
        return False
    meaning = found.meanings[0]
    if meaning == "group":
        heading.names_group = True
    elif heading.role in ("", meaning):
        heading.role = meaning
    else:
        raise LineError("Give each squad a line of its own.")
    cursor.at = found.end
    cursor.take("#")
    if cursor.peek().kind == "number" and not _starts_entry(cursor) and cursor.leading_count():
        heading.number = heading.number or cursor.peek().key
        cursor.at += 1
    return True


def _starts_entry(cursor: Cursor) -> bool:
    count = cursor.leading_count()
    return count == 2 or cursor.peek().key in ("with", "+") or bool(cursor.purchase_end(count))


def _take_words(cursor: Cursor, heading: Heading) -> None:
    start, end = cursor.at, _words_end(cursor)
    words = cursor.text(start, end)
    if cursor.peek().bracketed and cursor.vocabulary.catalogue.data.uas and heading.ua is None:
        raise _unknown_ua(cursor)
    counted = cursor.leading_count() and cursor.peek().kind == "number"
    if counted and end - start > 1:
        start += 1
    if counted or cursor.resembles_purchase(words) or _rank_follows(cursor, end):
        text = quoted(cursor.text(start, end))
        raise LineError(f"There is no unit {text}.", cursor.span(start, end), "unit")
    if heading.role and heading.ua is None and len(words) <= 3:
        raise _unknown_ua(cursor)
    _name(heading, words, cursor)
    heading.loose = not heading.number
    cursor.at = end


def _name(heading: Heading, words: str, cursor: Cursor) -> None:
    if heading.name or heading.role == "support":
        raise LineError(f"{quoted(words)} is not understood in this heading.")
    heading.name = within_name_limit(words)


def _unknown_ua(cursor: Cursor) -> LineError:
    end = cursor.phrase_end()
    reason = f"There is no {cursor.vocabulary.game.words.ua} {quoted(cursor.text(cursor.at, end))}."
    return LineError(reason, cursor.span(cursor.at, end), "ua")


def _words_end(cursor: Cursor) -> int:
    """The end of a name, less the "Group" of "Alpha Group"."""
    end = cursor.phrase_end()
    last = cursor.find(cursor.vocabulary.headings, end - 1 - cursor.at)
    return end - 1 if last and last.meanings[0] == "group" and end - 1 > cursor.at else end


def _rank_follows(cursor: Cursor, end: int) -> bool:
    return any(cursor.find(cursor.vocabulary.ranks, end + skip - cursor.at) for skip in (0, 1))


def _is_named(cursor: Cursor) -> bool:
    """Whether a line that starts with no keyword is like "Alpha (GP)", "Alpha:" or "## Alpha"."""
    first = cursor.peek()
    if first.kind == "mark" or cursor.leading_count() or cursor.purchase_end():
        return False
    if cursor.find(cursor.vocabulary.ranks):
        return False
    end = 1 if first.kind == "quoted" else _words_end(cursor)
    if cursor.resembles_purchase(cursor.text(0, end)) or _rank_follows(cursor, end):
        return False
    after = cursor.peek(end)
    if cursor.line.margin.lstrip().startswith("##") or cursor.find(cursor.vocabulary.headings, end):
        return True
    if after.key == ":" and cursor.peek(end + 1).kind == "end":
        return True
    if after.key not in ("(", ":", "-"):
        return False
    cursor.at = end + 1
    named = bool(cursor.find(cursor.vocabulary.ua_label)) or (
        end_of(_ua_here(cursor)) >= max(cursor.purchase_end(), 1)
    )
    cursor.at = 0
    return named
