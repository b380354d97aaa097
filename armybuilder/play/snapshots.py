"""A force as it goes to the table, and the ticket by which a page has it stored.

Showing a new game stores nothing, or every crawler and link preview would leave one behind. The
page carries its snapshot, signed, and its script hands that back.
"""

import msgspec
from django.core import signing
from msgspec import Struct

from armybuilder import tokens
from armybuilder.forces.checking import Checked
from armybuilder.play.models import PlayedGame
from rules.checking.secrecy import public_view
from rules.document import limits
from rules.document.decoding import encode_json
from rules.play import describe

_SALT = "armybuilder.play.ticket"


class Source(Struct, frozen=True):
    # Where a visitor starts, or carries on, a game of this list.
    path: str
    # The page's id, whose take-down ends the read-only links of its games.
    id: str = ""


class Snapshot(Struct, frozen=True):
    """What a `PlayedGame` starts with. A ticket hides none of it from the player."""

    source: str
    source_id: str
    basis: str
    name: str
    table: str
    public_table: str


def take(checked: Checked, source: Source) -> Snapshot:
    """Of any checked force. The player sees all that `checked` holds, so pass the public version
    for anyone who may not see its secrets. Raises rules.play.TooManyModelsError.
    """
    force, public = checked.force, ""
    table = describe(force, checked.report)
    if force.ruleset.game.secrecy_notice:
        public = encode_json(describe(*public_view(force, fixes=False))).decode()
    text, name = encode_json(table).decode(), table["title"].replace("\0", "")[: limits.NAME]
    public = "" if public == text else public
    return Snapshot(source.path, source.id, basis_of(checked), name, text, public)


def of_game(game: PlayedGame) -> Snapshot:
    return msgspec.convert(game, Snapshot, from_attributes=True)


def basis_of(checked: Checked) -> str:
    return tokens.digest(encode_json(checked.force.document).decode())


def ticket(snapshot: Snapshot, game_ids: list[str]) -> str:
    """Lets its holder store this snapshot under each of these ids, and no other."""
    return signing.dumps([game_ids, msgspec.to_builtins(snapshot)], salt=_SALT, compress=True)


def redeem(signed: str, game_id: str) -> Snapshot | None:
    try:
        game_ids, fields = signing.loads(signed, salt=_SALT)
    except signing.BadSignature:
        return None
    return msgspec.convert(fields, Snapshot) if game_id in game_ids else None
