"""A game's rows to records and back."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from django.db import connection

from armybuilder.catalogue import models
from armybuilder.catalogue.records.content import TYPES, Fields, by_id, stated_fields
from rules.catalogue.game import Game
from rules.catalogue.records import KINDS, CatalogueData, Purchase, Record
from rules.document.decoding import encode_json

MODELS: dict[str, Any] = {
    model.kind: model
    for model in (
        *(models.Faction, models.Sublist, models.Ua, models.Unit),
        *(models.Upgrade, models.Weapon, models.Trait),
    )
}
_AVAILABILITIES: dict[str, Any] = {
    "units": models.UnitAvailability,
    "upgrades": models.UpgradeAvailability,
}
# Any number that no other advisory lock on the database uses.
_LOCK = 0x4341_5441


def lock() -> None:
    """Wait to be the catalogue's only writer, until the transaction ends. On SQLite, beginning
    the transaction has already done so.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


def columns(kind: str) -> list[str]:
    """The fields that a record and its row have in common."""
    return [name for name in TYPES[kind].__struct_fields__ if name not in ("id", "availabilities")]


def read(game: Game) -> CatalogueData:
    """The rows as they stand, in no particular order."""
    return msgspec.convert({kind: _read_kind(game, kind) for kind in KINDS}, CatalogueData)


def fingerprint(game: Game) -> bytes:
    """Differs whenever the rows do. It skips the ORM's conversions, which are most of `read`."""
    digest = hashlib.sha256()
    with connection.cursor() as cursor:
        for query in _whole_table_queries(game.id):
            cursor.execute(*query)
            digest.update(encode_json(cursor.fetchall()))
    return digest.digest()


@cache
def _whole_table_queries(game: str) -> list[tuple[str, Any]]:
    """Kept, because building them takes longer than running them."""
    queries = [model.objects.filter(game=game) for model in MODELS.values()]
    queries += [model.objects.filter(owner__game=game) for model in _AVAILABILITIES.values()]
    return [rows.order_by("pk").query.sql_with_params() for rows in queries]


def _read_kind(game: Game, kind: str) -> list[Fields]:
    rows = list(MODELS[kind].objects.filter(game=game.id).values("key", *columns(kind)))
    for row in rows:
        row["id"] = row.pop("key")
    if rows and kind in _AVAILABILITIES:
        held = defaultdict(list)
        entries = _AVAILABILITIES[kind].objects.filter(owner__game=game.id)
        for key, ua, limit in entries.values_list("owner__key", "ua", "limit"):
            held[key].append({"ua": ua, "limit": limit})
        for row in rows:
            row["availabilities"] = held[row["id"]]
    return rows


def write(game: Game, data: CatalogueData) -> None:
    """Make the rows hold this data. A row keeps its primary key, and so its admin page."""
    prepare_write(game, read(game), data)()


def prepare_write(game: Game, present: CatalogueData, data: CatalogueData) -> Callable[[], None]:
    """`write`, for rows that hold `present`, with all worked out that needs no transaction."""
    steps = [_prepare_kind(game, kind, by_id(present, kind), by_id(data, kind)) for kind in KINDS]

    def run() -> None:
        for step in steps:
            step()

    return run


def _prepare_kind(
    game: Game, kind: str, old: dict[str, Any], new: dict[str, Any]
) -> Callable[[], None]:
    model, gone = MODELS[kind], old.keys() - new.keys()
    added = [record for key, record in new.items() if key not in old]
    changed = [new[key] for key in new if key in old and _text(old[key]) != _text(new[key])]
    rows = [model(game=game.id, key=one.id, **_values(kind, one)) for one in added + changed]

    def run() -> None:
        if gone:
            model.objects.filter(game=game.id, key__in=gone).delete()
        model.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["game", "key"], update_fields=columns(kind)
        )
        if kind in _AVAILABILITIES:
            moved = [one for one in changed if one.availabilities != old[one.id].availabilities]
            _write_availabilities(game, kind, added, moved)

    return run


def _text(record: Record) -> bytes:
    return encode_json(stated_fields(record))


def _values(kind: str, record: Record) -> Fields:
    values = {name: getattr(record, name) for name in columns(kind)}
    return values | {"faction": record.faction} if isinstance(record, Purchase) else values


def _write_availabilities(
    game: Game, kind: str, added: list[Purchase], changed: list[Purchase]
) -> None:
    if not added and not changed:
        return
    model = _AVAILABILITIES[kind]
    owners = dict(MODELS[kind].objects.filter(game=game.id).values_list("key", "pk"))
    model.objects.filter(owner__in=[owners[record.id] for record in changed]).delete()
    model.objects.bulk_create(
        model(owner_id=owners[record.id], ua=entry.ua, limit=entry.limit)
        for record in added + changed
        for entry in record.availabilities
    )
