"""Reading a force from what a player pastes or uploads: JSON, or a text roster."""

import re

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
_JSON = re.compile(r"""\s*(?:\{\s*(?:["'“}/]|\w+\s*:|$)|\[\s*(?:[\[\]{"]|[\d\s,]*\]?\s*$))""")
_FENCED = re.compile(r"\s*```(?:json)?(.*)```\s*", re.DOTALL)


def read_any(
    data: bytes, rulesets: Rulesets, *, game: str = "", faction: str = "", limit: int | None = None
) -> Imported:
    """JSON or text, in any encoding that `rules.decoding` knows. Raises UnreadableError."""
    if len(data) > limits.BODY_BYTES:
        raise UnreadableError.at("", "The roster is larger than 1 MB.")
    text = decode_text(data)
    inner = fenced[1] if (fenced := _FENCED.fullmatch(text)) else text
    if not _JSON.match(inner):
        return read_roster(text, rulesets, game=game, faction=faction, limit=limit)
    document = decode_json(inner.encode() if fenced else data)
    if isinstance(document, dict) and "groups" not in document:
        document = document.get("force", document)
    if isinstance(document, dict):
        given = {"game": game, "faction": faction, "limit": limit}
        for key, value in given.items():
            if values.absent(document.get(key)) and not values.absent(value):
                document[key] = value
    ruleset, warnings = pinned(rulesets, *identify(document))
    if warnings:
        del document["catalogue"]
    read(document, ruleset)
    return Imported(document, warnings=warnings)


def read_roster(
    text: str, rulesets: Rulesets, *, game: str = "", faction: str = "", limit: int | None = None
) -> Imported:
    """The arguments fill in what the roster doesn't say. Raises UnreadableError."""
    lines = split_lines(text)
    if not lines:
        raise UnreadableError.at("", "The roster is empty.")
    return RosterReader(find_setting(lines, rulesets, game, faction)).read(lines, limit)
