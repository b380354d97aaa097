"""Why words on a model's line mean nothing, and what they may have been."""

import re

from armybuilder.rosters.quoting import quote
from armybuilder.rosters.reading.lines.naming import may_be_a_pilot
from armybuilder.rosters.reading.words.cursor import Cursor, LineError, Sought, end_of
from armybuilder.rosters.reading.words.variants import Variant, words_of
from armybuilder.rosters.spelling import spell
from rules.catalogue.names import quoted
from rules.catalogue.records import Unit

_DENIAL = re.compile(r"\b(?:no|not|without|w/o)\b", re.I)


def unknown_words(
    cursor: Cursor, start: int, end: int, sought: Sought, after: Unit | None = None
) -> LineError:
    """`after` is the unit that the line has named before them."""
    text, span = cursor.text(start, end), cursor.span(start, end)
    if cursor.tokens[start].kind != "word":
        return LineError(f"{quoted(text)} is not understood here.")
    if start == cursor.at and end_of(cursor.find(cursor.vocabulary.units)) >= end:
        return LineError(f"{quoted(text)} is a unit, so it needs a line of its own.")
    variants, words = cursor.vocabulary.variants, words_of(text)
    if _DENIAL.search(text):
        return LineError("List only what the model has.")
    found, mended = variants.mended(words_of(after.name), words) if after else ([], "")
    options = [(variant.unit.id, mended) for variant in found[:1]]
    if not options and sought != "upgrade":
        found = variants.mended((), words)[0] or variants.holding(words)
        found.sort(key=lambda variant: variant.unit.faction != cursor.faction)
        options = [((v.upgrade or v.unit).id, spell_variant(cursor, v)) for v in found[:1]]
    if not options and (slip := misspelt_role(cursor, start)):
        return slip
    if not options and after and len(words) > 1 and may_be_a_pilot(text, after, cursor.vocabulary):
        options = [(after.id, quote(text))]
    noun = "unit or upgrade" if sought == "either" else sought
    return LineError(f"There is no {noun} {quoted(text)}.", span, sought, tuple(options))


def misspelt_role(cursor: Cursor, at: int) -> LineError | None:
    """For the "Suport" of "Suport: FS", which must not pass for a group's name."""
    token = cursor.tokens[at]
    near = cursor.vocabulary.roles.near(token.key)
    if not near or cursor.find(cursor.vocabulary.headings, at - cursor.at):
        return None
    reason = f'Is {quoted(cursor.text_of(token))} the heading "{near[0]}"?'
    return LineError(reason, (token.start, token.end), "", ((near[0].lower(), near[0]),))


def spell_variant(cursor: Cursor, variant: Variant) -> str:
    catalogue = cursor.vocabulary.catalogue
    if variant.upgrade:
        return variant.name
    return spell(catalogue.units, variant.unit, catalogue, cursor.faction)
