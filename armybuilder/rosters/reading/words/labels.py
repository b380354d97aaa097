"""Lines that start with a label, such as "Faction: North", and the parts of a title."""

import re
from collections.abc import Iterable

from msgspec import Struct

from armybuilder.rosters.quoting import QUOTED, unquote
from armybuilder.rosters.reading.words.tokens import Source
from rules.catalogue.game import Option
from rules.catalogue.names import fold, near_miss

_LABELS = {
    "name": ("roster", "name", "title", "army name", "force name", "list name", "list"),
    "army": ("army", "force"),
    "game": ("game", "system", "rules"),
    "faction": ("faction", "faction / sub-list"),
    "sublist": ("sub-list", "sub-faction"),
    "option": ("option", "options"),
    "limit": ("limit", "tv limit", "cv limit", "points limit", "point limit", "max tv", "budget"),
    "total": ("total", "total tv", "total cv", "total points", "total cost", "grand total"),
    "points": ("tv", "cv", "points", "pts", "cost", "threat value"),
    "catalogue": ("catalogue", "catalog"),
    "unchecked": ("unchecked models",),
    "notes": ("notes", "note", "comment"),
    "credit": ("player", "author", "event", "date"),
    "upgrades": ("upgrade", "upgrades", "equipment", "weapons", "wargear", "drones"),
    "squad upgrades": ("squad upgrades", "squad upgrade", "unit upgrades", "group upgrades"),
    # What an export says of the report, which is worked out afresh.
    "report": (
        "verdict",
        "error",
        "warning",
        "reminder",
        "adjustment",
        "frozen",
        "link",
        "subtotal",
    ),
}
_KINDS = {fold(label): kind for kind, labels in _LABELS.items() for label in labels}
_WORTH_MENDING = ("faction", "sublist", "limit", "total", "allies")
_FIGURES = ("limit", "total", "points", "report")
_LABEL = re.compile(r"([^\W\d_][\w /-]{0,40}?)[\s*_]{0,6}(?:([:=：]|\s[-–—]\s)|\s(?=\d))[*_]{0,3}")
# The last is how a public roster of release 0.1.0 says that they are withheld.
_SECRETS = re.compile(
    r"secrets (?:(?P<included>included)|withheld)\b"
    r"|reminder:.{0,40}Secret equipment is neither shown nor counted",
    re.I,
)
_COUNTED = re.compile(r"\d{1,4} ?[x×] ")
_QUOTED = re.compile(QUOTED)
_POINTS = r"(?:tv|cv|pts?|points?)\b"
_FIGURE = r"\d[\d,.]{0,30}"
# "98 of 100 TV" or "98/100", or else "100 TV".
SPENT = re.compile(
    rf"(?<![\w.,])({_FIGURE})(?:\s?{_POINTS})?\s?(?:of|/|out of)\s?({_FIGURE})(?:\s?{_POINTS})?",
    re.I,
)
POINTS = re.compile(rf"(?<![\w.,])({_FIGURE})\s?{_POINTS}", re.I)
_BETWEEN_PARTS = re.compile(r"\s[-–—/]\s|[,;:|()\[\]·•]")
DECORATION = " \t\u00a0*_`#=-–—~:|,+"


class Labelled(Struct, frozen=True):
    # A key of _LABELS, or "withheld".
    # An option's own name as a label is "option", with the name in `value`.
    kind: str
    value: str
    # Where the value starts in the line.
    start: int

    @property
    def words(self) -> str:
        """The value, less the quotation marks around it."""
        return unquoted(self.value)


def unquoted(text: str) -> str:
    return unquote(text) if _QUOTED.fullmatch(text) else text


def read_label(line: Source, options: Iterable[Option] = ()) -> Labelled | None:
    margin = len(line.margin)
    if secrets := _SECRETS.match(line.text, margin):
        return Labelled("report" if secrets["included"] else "withheld", "", margin)
    found = _LABEL.match(line.text, margin)
    if found is None:
        return None
    label, value = fold(found[1]), line.text[found.end() :].strip()
    kind = _KINDS.get(label)
    if kind in ("name", "army") and _COUNTED.match(value):
        return None
    if kind and (found[2] or kind in _FIGURES):
        return Labelled(kind, value, line.text.index(value, found.end()))
    named = any(label in (fold(option.id), fold(option.name)) for option in options)
    # "Elite: 4x Jaguar" is a heading, whatever options the game has.
    if named and found[2] and not any(map(str.isdigit, value)):
        return Labelled("option", f"{found[1]} = {value}", margin)
    return None


def misspelt_label(line: Source) -> tuple[tuple[int, int], str] | None:
    """Where a word such as "Limt:" stands, and the label that it is a slip for."""
    found = _LABEL.match(line.text, len(line.margin))
    meant = found and found[2] and near_miss(found[1], _WORTH_MENDING)
    return (found.span(1), meant.title()) if found and meant and fold(found[1]) != meant else None


def title_parts(text: str) -> list[str]:
    """The parts of "7th Guard - North (100 TV)", less the points."""
    parts = _BETWEEN_PARTS.split(POINTS.sub("|", SPENT.sub("|", text)))
    return [part.strip(DECORATION) for part in parts if fold(part)]
