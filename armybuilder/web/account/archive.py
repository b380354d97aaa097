"""All that an account holds as one JSON document, made a few revisions at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from msgspec import Raw

from armybuilder.accounts.models import User
from armybuilder.forces.models import StoredForce
from armybuilder.shelves import store as shelves
from rules.decoding import encode_json

_BATCH = 20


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
        {"number": one.number, "label": one.label, "created": one.created, "force": Raw(one.body)}
        for one in _in_batches(stored.revisions.all(), "number")
    )
    yield from _array([encode_json(revision)] for revision in revisions)
    yield b"}"


def _array(items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    yield b"["
    for index, item in enumerate(items):
        yield b",\n" if index else b"\n"
        yield from item
    yield b"]"


def _in_batches(rows: QuerySet[Any], key: str = "pk") -> Iterator[Any]:
    """Short queries, so that a slow download holds no cursor open."""
    rest = rows = rows.order_by(key)
    while batch := list(rest[:_BATCH]):
        yield from batch
        rest = rows.filter(**{f"{key}__gt": getattr(batch[-1], key)})
