"""Headings, such as `Group 1 "Alpha" (GP)`, `Support: FS` and `Primary unit 2 (UA:SK):`."""

from msgspec import Struct

from armybuilder.rosters.reading.lines.heading_numbers import (
    is_its_number,
    is_numeral,
    numbers_another,
)
from armybuilder.rosters.reading.lines.slips import misspelt_role, spell_variant, unknown_words
from armybuilder.rosters.reading.words.cursor import (
    PAUSES,
    Cursor,
    LineError,
    end_of,
    within_name_limit,
)
from armybuilder.rosters.reading.words.variants import Variant, words_of
from armybuilder.rosters.reading.words.vocabulary import Found
from rules.catalogue.names import fold, near_miss, quoted
from rules.catalogue.records import GENERIC, Ua

_EVERY = ("all", "each", "both")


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
    # Whether its name is in plain words, which may be a slip for something else.
    unquoted: bool = False
    # Whether models follow it on its line.
    inline: bool = False
    # Whether it starts with "UA:", and so speaks of the squad that it stands in.
    labels_ua: bool = False
    # Its words, as far as they were understood.
    text: str = ""
    # What else its words might have been, such as "a model".
    rival: str = ""

    @property
    def only_ua(self) -> bool:
        return self.ua is not None and not (self.names_group or self.role or self.name)


def starts_heading(cursor: Cursor) -> bool:
    keyword = end_of(_keyword_here(cursor))
    if cursor.at:
        return keyword > cursor.purchase_end()
    if cursor.peek().key == "(":
        cursor.at = 1
        ua, cursor.at = _ua_here(cursor), 0
        if ua is None or cursor.peek(ua.end).key != ")":
            return False
        # CO is both a rank and a UA.
        ranks, headings = cursor.vocabulary.ranks, cursor.vocabulary.headings
        heads = end_of(cursor.find(headings, 3)) > cursor.purchase_end(3)
        return heads or not cursor.find(ranks, 1)
    if 0 < keyword < (end := cursor.phrase_end()) and _mends(cursor, words_of(cursor.text(0, end))):
        return False  # "Support Armigr"
    _refuse_split_name(cursor)
    if cursor.peek().key == "ua" or _is_set_off(cursor, keyword):
        return True
    return max(keyword, end_of(_ua_here(cursor))) > cursor.purchase_end() or _is_named(cursor)


def _split_name(cursor: Cursor) -> tuple[Variant, int] | None:
    """The unit that "Paratrooper: Jerboa" or "Support - Moab" may be, and where its words end."""
    keyword = end_of(_keyword_here(cursor))
    lead = keyword or end_of(_ua_here(cursor))
    if not lead or cursor.peek(lead).key not in PAUSES or lead + 1 >= len(cursor.tokens):
        return None
    if cursor.purchase_end() and not _is_set_off(cursor, keyword):
        return None
    end = cursor.purchase_end(lead + 1) or cursor.phrase_end(lead + 1)
    found = cursor.vocabulary.variants.named(words_of(cursor.text(0, end)))
    unit = cursor.find(cursor.vocabulary.units, lead + 1)
    own = [variant for variant in found if variant.unit.faction == cursor.faction]
    foreign = unit and all(meaning.faction != cursor.faction for meaning in unit.meanings)
    return next(((variant, end) for variant in own or (found if foreign else ())), None)


def _refuse_split_name(cursor: Cursor) -> None:
    """A player's "Support: Moab" is a heading, but not surely so with brackets or from a tool."""
    if (split := _split_name(cursor)) is None:
        return
    (variant, end), keyword, words = split, _keyword_here(cursor), cursor.vocabulary.game.words
    heading = f"{words.group} {cursor.text(0, end)}"
    if keyword and keyword.meanings[0] != "group":
        if not cursor.line.single and cursor.peek(keyword.end).key != "(":
            return
        heading = f"{words.support}: {cursor.text(keyword.end + 1, end)}"
    name = spell_variant(cursor, variant)
    options = ((variant.unit.id, name), (keyword.meanings[0] if keyword else "group", heading))
    raise LineError(f"Is this a heading, or one {name}?", cursor.span(0, end), "", options)


def _mends(cursor: Cursor, words: list[str]) -> bool:
    return bool(cursor.vocabulary.variants.mended((), words)[0])


def _keyword_here(cursor: Cursor) -> Found[str] | None:
    found = cursor.find(cursor.vocabulary.headings)
    if found and found.end < end_of(cursor.find(cursor.vocabulary.ranks)):
        return None  # "Combat Group Leader"
    if found and found.meanings[0] == "numbered":
        after = cursor.peek(found.end - cursor.at)
        if after.kind != "number" and not is_numeral(cursor.text_of(after)):
            return None
    return found


def _is_set_off(cursor: Cursor, end: int) -> bool:
    """The "Support" of "Support - Moab" is a heading, though there is a Support Moab."""
    after = cursor.peek(end - cursor.at)
    spaced = cursor.line.text[after.start - 1 : after.start].isspace()
    return bool(end) and after.key in ("-", "(") and spaced and cursor.at == 0


def read_heading(cursor: Cursor, heading: Heading) -> None:
    """Fill in the heading, up to the line's end or its first model or upgrade."""
    ua_text, name, start = "", (0, 0), cursor.peek().start
    variants = cursor.vocabulary.variants
    if cursor.at == 0 and (split := _split_name(cursor)):
        heading.rival = f"part of the name {split[0].name}"
    heading.labels_ua = cursor.peek().key == "ua"
    while not cursor.done:
        if cursor.peek(-1).key == heading.number and numbers_another(cursor):
            group = cursor.vocabulary.game.words.group.lower()
            raise LineError(f"Give each {group} a heading of its own, with its models under it.")
        if cursor.peek().key in PAUSES:
            cursor.at += 1
            continue
        if _take_ua_label(cursor, heading):
            continue
        if (ua := _ua_here(cursor)) and ua.end >= _rival_end(cursor):
            if heading.ua and heading.ua != ua.meanings[0].id:
                _name(heading, ua_text, cursor)
            heading.ua, ua_text = ua.meanings[0].id, cursor.text(cursor.at, ua.end)
            cursor.use(ua.end)
            words = words_of(f"{ua_text} {cursor.peek().key}")
            if heading.only_ua and variants.holding(words):
                heading.rival = "a model"
            cursor.take("unit", "squad")
        elif _take_keyword(cursor, heading) or cursor.take_size():
            pass
        elif _starts_entry(cursor):
            heading.inline = True
            break
        elif _take_price(cursor):
            continue
        elif not heading.name and (given := cursor.take_quoted()) is not None:
            heading.name = given
        else:
            name = _take_words(cursor, heading)
        heading.text = cursor.line.text[start : cursor.peek(-1).end]
        heading.text += ")" * (heading.text.count("(") - heading.text.count(")"))
    if heading.unquoted and heading.ua is None and _resembles_own_ua(cursor, heading.name):
        heading.name, cursor.at = "", name[0]
        heading.text = cursor.line.text[start : cursor.peek().start].rstrip(" (:-")
        raise _unknown_ua(cursor, name[1])


def _take_price(cursor: Cursor) -> bool:
    """A heading's number, with no model after it to count, can only be its price."""
    start = cursor.at
    if cursor.take_figure() is None:
        return False
    end, cursor.at = cursor.at, start
    cursor.use(end)
    return True


def _resembles_own_ua(cursor: Cursor, words: str) -> bool:
    vocabulary = cursor.vocabulary
    return any(
        (cursor.faction, ua.id) in vocabulary.faction_uas for ua in vocabulary.uas.near(words)
    )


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
    abbreviates = after.key == "." and cursor.peek(ahead + 1).kind == "word"
    ends = alone or cursor.find(vocabulary.headings, ahead)
    if after.key in ("'", "’") or abbreviates or not ends:
        return None
    by_code = fold(cursor.text(cursor.at, found.end)) == fold(ua.id)
    own = not vocabulary.faction_uas.isdisjoint({(cursor.faction, ua.id), (GENERIC, ua.id)})
    if cursor.at == 0 and cursor.find(vocabulary.ranks):
        return None
    marked = cursor.peek().bracketed or cursor.peek(-2).key == "ua"
    return found if by_code or own or marked else None


def _rival_end(cursor: Cursor) -> int:
    """A UA wins a tie with any other reading, but not a game's own word for a support squad."""
    keyword = end_of(cursor.find(cursor.vocabulary.headings))
    return max(cursor.purchase_end(), keyword + cursor.vocabulary.game.has_support)


def _take_ua_label(cursor: Cursor, heading: Heading) -> bool:
    label = cursor.vocabulary.ua_label
    if cursor.peek().key == "no" and (found := cursor.find(label, 1)):
        heading.ua = ""
        cursor.use(found.end)
        return True
    if (not cursor.peek().bracketed and cursor.peek().key != "ua") or not cursor.take_name(label):
        return False
    cursor.take(":", "=")
    if cursor.peek().kind == "word" and not cursor.find(cursor.vocabulary.uas):
        raise _unknown_ua(cursor)
    return True


def _take_keyword(cursor: Cursor, heading: Heading) -> bool:
    found = _keyword_here(cursor)
    if found is None or (found.end <= cursor.purchase_end() and not _is_set_off(cursor, found.end)):
        return False
    meaning = found.meanings[0]
    if meaning in ("group", "numbered"):
        heading.names_group = True
    elif heading.role in ("", meaning):
        heading.role = meaning
    else:
        raise LineError("Give each squad a line of its own.")
    cursor.use(found.end)
    cursor.take("#")
    if is_its_number(cursor, heading.role):
        heading.number = heading.number or cursor.peek().key
        cursor.use(cursor.at + 1)
    return True


def _starts_entry(cursor: Cursor) -> bool:
    count = cursor.leading_count()
    ahead = count and cursor.after_pauses(count)
    # A UA may share a rank's letters, and has been taken by now.
    rank = cursor.find(cursor.vocabulary.ranks)
    ranked = rank and cursor.peek(rank.end - cursor.at).key == ":"
    adds = cursor.peek().key in ("with", "+")
    return count == 2 or adds or bool(ranked or cursor.purchase_end(ahead))


def _take_words(cursor: Cursor, heading: Heading) -> tuple[int, int]:
    """Words that are nothing else are the group's name. Gives their first and last token."""
    start, whole = cursor.at, cursor.phrase_end()
    end = whole if heading.number else _words_end(cursor)
    words = cursor.text(start, end)
    if cursor.peek().bracketed and cursor.vocabulary.catalogue.data.uas and heading.ua is None:
        raise misspelt_role(cursor, start) or _unknown_ua(cursor)
    counted = cursor.leading_count() and cursor.peek().kind == "number"
    if counted and end - start > 1:
        start += 1
    if counted or _is_like_a_model(cursor, end):
        raise unknown_words(cursor, start, whole, "unit")
    if slip := misspelt_role(cursor, start):
        raise slip
    if heading.role and (noun := near_miss(words, ("unit", "squad"))):
        options = ((noun, noun.title()),)
        raise LineError(f'Is {quoted(words)} "{noun}"?', cursor.span(start, end), "", options)
    if heading.role and heading.ua is None and (len(words) <= 3 or heading.role == "support"):
        raise _unknown_ua(cursor)
    if cursor.line.single and cursor.tokens[-1].key != ":":
        raise LineError(f"{quoted(words)} is not understood here.")
    if upgrade := cursor.vocabulary.upgrade_begun([w for w in words_of(words) if w not in _EVERY]):
        if cursor.peek().key in _EVERY:
            raise unknown_words(cursor, start, whole, "upgrade")
        heading.rival = f"an upgrade such as {upgrade.name}"
    _name(heading, words, cursor)
    heading.loose, heading.unquoted = not heading.number, True
    cursor.use(end)
    return start, end


def _is_like_a_model(cursor: Cursor, end: int) -> bool:
    """Whether the words from here are close to a name, even with the "Squad" after them."""
    words, whole = cursor.text(cursor.at, end), cursor.text(cursor.at, cursor.phrase_end())
    if cursor.resembles_purchase(words) or _rank_follows(cursor, end):
        return True
    spellings = [words_of(whole), *([[*words_of(words), "team"]] if whole != words else [])]
    mends = any(_mends(cursor, spelling) for spelling in spellings)
    return mends or (len(words) > 3 and cursor.resembles_purchase(whole))


def _name(heading: Heading, words: str, cursor: Cursor) -> None:
    if heading.name or heading.role == "support":
        raise LineError(f"{quoted(words)} is not understood in this heading.")
    heading.name = within_name_limit(words)


def _unknown_ua(cursor: Cursor, end: int = 0) -> LineError:
    end = end or cursor.phrase_end()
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
    words = cursor.text(0, end)
    like_a_rank = cursor.vocabulary.ranks.resembles(words) or fold(words) in ("commander", "leader")
    if first.kind != "quoted" and (like_a_rank or misspelt_role(cursor, 0)):
        return False
    if _is_like_a_model(cursor, end):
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
