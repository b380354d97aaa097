"""Fields where an upgrade of the program met a keeper's edit, and the edit stayed."""

from typing import Any, NamedTuple

from django.db import transaction

from armybuilder.catalogue import drafts
from armybuilder.catalogue.loading import last_shipped
from armybuilder.catalogue.models import Conflict
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import as_fields, by_id, from_fields, same, with_record
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData


class OpenConflict(NamedTuple):
    pk: int
    name: str
    field: str
    kept: Any
    shipped: Any


def open_conflicts(game: Game, draft: CatalogueData) -> list[OpenConflict]:
    """Those where the draft still differs from what was shipped."""
    conflicts = list(Conflict.objects.filter(game=game.id).order_by("pk"))
    shipped = (last_shipped(game) if conflicts else None) or CatalogueData()
    found = []
    for conflict in conflicts:
        ours, theirs = (by_id(data, conflict.kind).get(conflict.key) for data in (draft, shipped))
        if ours is None or theirs is None:
            continue
        kept, incoming = (_value_at(as_fields(one), conflict.path) for one in (ours, theirs))
        if not same(kept, incoming):
            field = ".".join(conflict.path)
            found.append(OpenConflict(conflict.pk, ours.name, field, kept, incoming))
    return found


@transaction.atomic
def take_shipped(game: Game, pk: int) -> None:
    """Put the shipped value into the draft. Discarding the draft opens the conflict again."""
    tables.lock()
    draft = drafts.read(game)
    for found in open_conflicts(game, draft):
        if found.pk == pk:
            conflict = Conflict.objects.get(pk=pk)
            fields = as_fields(by_id(draft, conflict.kind)[conflict.key])
            record = from_fields(conflict.kind, _with(fields, conflict.path, found.shipped))
            tables.write(game, with_record(draft, conflict.kind, record))


def keep_edit(game: Game, pk: int) -> None:
    Conflict.objects.filter(game=game.id, pk=pk).delete()


def forget_settled(game: Game) -> None:
    """After publishing, so that a later edit of the same field doesn't pass for a conflict."""
    still_open = [conflict.pk for conflict in open_conflicts(game, drafts.read(game))]
    Conflict.objects.filter(game=game.id).exclude(pk__in=still_open).delete()


def _value_at(value: Any, path: list[str]) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _with(fields: dict[str, Any], path: list[str], value: Any, nested: bool = False) -> Any:
    key, *rest = path
    if rest:
        inner = fields.get(key)
        return fields | {key: _with(inner if isinstance(inner, dict) else {}, rest, value, True)}
    if value is None and nested:
        return {name: kept for name, kept in fields.items() if name != key}
    return fields | {key: value}
