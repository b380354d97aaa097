"""Rosters that give a pilot's name with each model: "Jager (CO): Ann Ash"."""

import re

from armybuilder.rosters.quoting import QUOTED, quote
from armybuilder.rosters.reading.lines.naming import may_be_a_pilot
from armybuilder.rosters.reading.words.cursor import Cursor
from armybuilder.rosters.reading.words.labels import read_label
from armybuilder.rosters.reading.words.tokens import Source, restated
from armybuilder.rosters.reading.words.vocabulary import Vocabulary
from rules.catalogue.records import Unit

_MOST_LINES = 1000
_LONGEST_LINE = 160
_TOKENS_BEFORE_A_UNIT = 8
_WORD = r"[^\W\d_](?:[^\W\d_]|['’.-])*+"
_PILOT = re.compile(
    rf"""(?:(?:[,:(|]|\s[-–—])?\s*(?P<said>[Pp]ilot(?:ed\ by\ |:?\ ))|(?:[:,|\t]|\s[-–—]\s|\())\s*
    (?P<name>{_WORD}(?:\ (?:{_WORD}|["“][\w ]+["”])){{0,4}})
    (?=\s*(?:$|[()\[,|]|[-–—]\s))|{QUOTED}""",
    re.VERBOSE,
)
_PILOT_FIRST = re.compile(rf"(?P<said>)(?P<name>{_WORD}(?: {_WORD}){{1,3}})(?:: | [-–—] | \()")


def with_pilots_quoted(lines: list[Source], vocabulary: Vocabulary) -> list[Source]:
    """Unknown words after a model are pilots when most models have some, and they differ."""
    if len(lines) > _MOST_LINES:
        return lines
    models = 0
    found: dict[int, re.Match[str]] = {}
    for at, line in enumerate(lines):
        if len(line.text) > _LONGEST_LINE or read_label(line):
            continue
        unit, span = _first_unit(line, vocabulary)
        models += unit is not None
        if unit and (match := _pilot(line, unit, span, vocabulary)):
            found[at] = match
    names = {match["name"] for match in found.values()}
    customary = len(names) >= 2 and 2 * len(found) >= models
    plain = list(lines)
    for at, match in found.items():
        if customary or match["said"]:
            text, name = lines[at].text, quote(match["name"])
            start = match.start("said" if match["said"] else "name")
            guess = "" if match["said"] else f"{name} is taken to be the pilot's name"
            plain[at] = restated(lines[at], text[:start] + name + text[match.end("name") :], guess)
    return plain


def _pilot(
    line: Source, unit: Unit, span: tuple[int, int], vocabulary: Vocabulary
) -> re.Match[str] | None:
    before = _PILOT_FIRST.fullmatch(line.text, len(line.margin), span[0])
    if before and Cursor(line, vocabulary, "").find(vocabulary.headings):
        before = None
    for match in (before, *_PILOT.finditer(line.text, span[1])):
        name = match["name"] if match else ""
        if match and name and (match["said"] or may_be_a_pilot(name, unit, vocabulary)):
            return match
    return None


def _first_unit(line: Source, vocabulary: Vocabulary) -> tuple[Unit | None, tuple[int, int]]:
    """The first model that the line names, and where in the line its name stands."""
    cursor = Cursor(line, vocabulary, "")
    for ahead in range(min(len(cursor.tokens), _TOKENS_BEFORE_A_UNIT)):
        variant, upgrade = cursor.find_variant(ahead), cursor.find(vocabulary.upgrades, ahead)
        units = [found.unit for found in variant.meanings] if variant else []
        if upgrade:
            units += [vocabulary.catalogue.units[unit] for unit in upgrade.meanings[0].fits]
        if units:
            return units[0], cursor.span(ahead, cursor.purchase_end(ahead))
    return None, (0, 0)
