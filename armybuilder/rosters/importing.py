"""Reading a force from what a player pastes or uploads: JSON, or a text roster."""

import re

import msgspec

from armybuilder.rosters.reading.roster import RosterReader
from armybuilder.rosters.reading.setting import Rulesets, find_setting, pinned
from armybuilder.rosters.reading.tokens import split_lines
from armybuilder.rosters.results import Assumed, Imported, Unread
from rules import limits, values
from rules.decoding import decode_json, decode_text
from rules.errors import UnreadableError
from rules.reader import identify, read

__all__ = ["Assumed", "Imported", "Unread", "read_any", "read_roster"]

# A title may start with a bracket too, so this looks one step further.
_JSON = re.compile(r"""\{\s*+(?:["'“}/]|\w++\s*+:|$)|\[\s*+(?:[\[\]{"]|[\d\s,]*+\]?$)""")
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "an archive or an office document",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# JSON allows no comment, and should be told so rather than be read as text.
_COMMENTS = re.compile(r"\A(?:(?://|#|/\*)[^\n]*+\s*+)++")
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def read_any(
    data: bytes, rulesets: Rulesets, *, game: str = "", faction: str = "", limit: int | None = None
) -> Imported:
    """JSON or text, in any encoding that `rules.decoding` knows. Raises UnreadableError."""
    if len(data) > limits.BODY_BYTES:
        raise UnreadableError.at("", "The roster is larger than 1 MB.")
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise UnreadableError.at("", f"This is {kind}. Give the roster as text or JSON.")
    text = decode_text(data)
    inner = fenced[1] if (fenced := _FENCED.fullmatch(text.strip())) else text
    if not _JSON.match(_COMMENTS.sub("", inner.strip())):
        return read_roster(text, rulesets, game=game, faction=faction, limit=limit)
    document = decode_json(inner.encode() if fenced else data)
    unread: tuple[Unread, ...] = ()
    if isinstance(document, dict) and "force" in document and "groups" not in document:
        document, unread = document["force"], _still_unread(document.get("unread"))
    if isinstance(document, dict):
        given = {"game": game, "faction": faction, "limit": limit}
        for key, value in given.items():
            if values.absent(document.get(key)) and not values.absent(value):
                document[key] = value
    ruleset, warnings = pinned(rulesets, *identify(document))
    if warnings:
        del document["catalogue"]
    read(document, ruleset)
    return Imported(document, unread, warnings=warnings)


def read_roster(
    text: str, rulesets: Rulesets, *, game: str = "", faction: str = "", limit: int | None = None
) -> Imported:
    """The arguments fill in what the roster doesn't say. Raises UnreadableError."""
    lines = split_lines(text)
    if not lines:
        raise UnreadableError.at("", "The roster is empty.")
    return RosterReader(find_setting(lines, rulesets, game, faction)).read(lines, limit)


def _still_unread(lines: object) -> tuple[Unread, ...]:
    """A saved reply of an import is no more complete than it was."""
    try:
        return msgspec.convert(lines or (), tuple[Unread, ...])
    except msgspec.ValidationError as error:
        raise UnreadableError.at("/unread", f"These are not unread lines: {error}.") from None
