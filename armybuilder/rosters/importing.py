"""Reading a force from what a player pastes or uploads: JSON, or a text roster."""

import re

import msgspec

from armybuilder.rosters.files import text_of
from armybuilder.rosters.reading.force.setting import Rulesets, find_setting, pinned
from armybuilder.rosters.reading.roster import RosterReader
from armybuilder.rosters.reading.words.tokens import split_lines
from armybuilder.rosters.results import Assumed, Imported, Unread
from rules.catalogue.game import Game
from rules.document import values
from rules.document.decoding import decode_json
from rules.document.errors import UnreadableError
from rules.document.reader import check_upgrade_limit, identify, read
from rules.document.unchecked import WITHHELD_KEY

__all__ = ["Assumed", "Imported", "Unread", "read_any", "read_roster"]

# A title may start with a bracket too, so this looks one step further.
_JSON = re.compile(r"""\{\s*+(?:["'“}/]|\w++\s*+:|$)|\[\s*+(?:[\[\]{"]|[\d\s,]*+\]?$)""")
# JSON allows no comment, and should be told so rather than be read as text.
_COMMENTS = re.compile(r"\A(?:(?://|#|/\*)[^\n]*+\s*+)++")
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def read_any(
    data: bytes,
    rulesets: Rulesets,
    *,
    game: str = "",
    faction: str = "",
    limit: int | None = None,
    charset: str = "",
) -> Imported:
    """JSON or text, in that charset or any that `decode_text` knows. Raises UnreadableError."""
    text = text_of(data, charset)
    inner = fenced[1] if (fenced := _FENCED.fullmatch(text.strip())) else text
    if not _JSON.match(_COMMENTS.sub("", inner.strip())):
        return read_roster(text, rulesets, game=game, faction=faction, limit=limit)
    document = decode_json(inner.encode() if fenced or charset else data)
    unread: tuple[Unread, ...] = ()
    report = None
    if isinstance(document, dict) and "force" in document and "groups" not in document:
        report, unread = document.get("report"), _still_unread(document.get("unread"))
        document = document["force"]
    if isinstance(document, dict):
        given = {"game": game, "faction": faction, "limit": limit}
        for key, value in given.items():
            if values.absent(document.get(key)) and not values.absent(value):
                document[key] = value
    ruleset, warnings = pinned(rulesets, *identify(document))
    if warnings:
        del document["catalogue"]
    if _is_of_a_public_version(report, ruleset.game):
        document[WITHHELD_KEY] = True
    check_upgrade_limit(read(document, ruleset))
    return Imported(document, unread, warnings=warnings)


def read_roster(
    text: str, rulesets: Rulesets, *, game: str = "", faction: str = "", limit: int | None = None
) -> Imported:
    """The arguments fill in what the roster doesn't say. Raises UnreadableError."""
    lines = split_lines(text)
    if not lines:
        raise UnreadableError.at("", "The roster is empty.")
    return RosterReader(find_setting(lines, rulesets, game, faction)).read(lines, limit)


def _is_of_a_public_version(report: object, game: Game) -> bool:
    """In a reply saved from release 0.1, only the report says that secrets were left out."""
    notes = report.get("notes") if isinstance(report, dict) and game.secrecy_notice else None
    return isinstance(notes, list) and any(
        isinstance(note, dict) and note.get("text") == game.secrecy_notice for note in notes
    )


def _still_unread(lines: object) -> tuple[Unread, ...]:
    """A saved reply of an import is no more complete than it was."""
    try:
        return msgspec.convert(lines or (), tuple[Unread, ...])
    except msgspec.ValidationError as error:
        raise UnreadableError.at("/unread", f"These are not unread lines: {error}.") from None
