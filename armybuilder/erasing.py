"""Deleting rows that a player may be writing to at that moment."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet


@transaction.atomic
def erase(rows: QuerySet[Any]) -> int:
    """With all that cascades from them. Returns how many of these rows there were."""
    # Locked first, or PostgreSQL could let in a dependent row between the deletes.
    locked = list(rows.select_for_update().values_list("pk", flat=True))
    rows.model.objects.filter(pk__in=locked).only("pk").delete()
    return len(locked)


def erase_gradually(rows: QuerySet[Any], batch: int = 20, most: int | None = None) -> int:
    """A batch to a transaction, so that no save waits long. A row that leaves `rows` meanwhile,
    because its player has come back, is spared.
    """
    ids = list(rows.values_list("pk", flat=True)[:most])
    starts = range(0, len(ids), batch)
    return sum(erase(rows.filter(pk__in=ids[start : start + batch])) for start in starts)
