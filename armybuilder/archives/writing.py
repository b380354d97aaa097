"""All that an account holds as one JSON document, made a few revisions at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from msgspec import Raw

from armybuilder.accounts.models import User
from armybuilder.archives import organised
from armybuilder.forces.access import Editor
from armybuilder.forces.models import StoredForce
from armybuilder.play import games, logs
from armybuilder.play.models import PlayedGame
from armybuilder.shelves import store as shelves
from rules.document.decoding import encode_json

_BATCH = 20
_REVISION_FIELDS = ("number", "label", "created", "undo_to", "redo_to")
_GAME_FIELDS = ("id", "name", "source", "source_id", "basis", "created", "outcome")


def archive(user: User) -> Iterator[bytes]:
    profile = {
        "username": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_login": user.last_login,
        "api_tokens": list(user.api_tokens.values("name", "created")),
    }
    yield b'{"account":' + encode_json(profile)
    yield b',"shelves":' + encode_json(shelves.of_account(user)) + b',"forces":'
    yield from _array(map(_force, _in_batches(user.forces.all())))
    yield b',"games":'
    yield from _array(_game(game, user) for game in _in_batches(games.of_player(Editor(user))))
    yield b',"events":'
    yield from _array(organised.events(user))
    yield b',"entries":'
    yield from _array(organised.handed_in(user))
    yield b"}\n"


def _force(stored: StoredForce) -> Iterator[bytes]:
    head = {
        "id": stored.pk,
        "created": stored.created,
        "updated": stored.updated,
        "deleted": stored.deleted,
        "force": Raw(stored.body),
        "frozen": list(stored.frozen.values("id", "number", "created")),
    }
    yield encode_json(head).removesuffix(b"}") + b',"revisions":'
    revisions = (
        {name: getattr(one, name) for name in _REVISION_FIELDS} | {"force": Raw(one.body)}
        for one in _in_batches(stored.revisions.all(), "number")
    )
    yield from _array([encode_json(revision)] for revision in revisions)
    yield b"}"


def _game(game: PlayedGame, user: User) -> Iterator[bytes]:
    # Someone else's frozen list must not lead to their force.
    is_own = user.forces.filter(pk=game.force_id).exists()
    head = {name: getattr(game, name) for name in _GAME_FIELDS} | {
        "force_id": game.force_id if is_own else "",
        "table": Raw(game.table),
        "public_table": Raw(game.public_table or "null"),
        "opponents": {one.uid: Raw(one.table) for one in game.opponents.all()},
    }
    yield encode_json(head).removesuffix(b"}") + b',"log":'
    entries = _in_batches(game.entries.all(), "number", logs.MOST_AT_ONCE)
    yield from _array([entry.body.encode()] for entry in entries)
    yield b"}"


def _array(items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    yield b"["
    for index, item in enumerate(items):
        yield b",\n" if index else b"\n"
        yield from item
    yield b"]"


def _in_batches(rows: QuerySet[Any], key: str = "pk", size: int = _BATCH) -> Iterator[Any]:
    """Short queries, so that a slow download holds no cursor open."""
    rest = rows = rows.order_by(key)
    while batch := list(rest[:size]):
        yield from batch
        rest = rows.filter(**{f"{key}__gt": getattr(batch[-1], key)})
