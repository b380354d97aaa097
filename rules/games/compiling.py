"""Checks that games share when they compile a catalogue. Each raises CatalogueError."""

import re
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import CatalogueData, Record

Shape = TypeVar("Shape")


def typed_stats(record: Record, shape: type[Shape], strict: bool = True) -> Shape:
    try:
        return msgspec.convert(record.stats, shape, strict=strict)
    except msgspec.ValidationError as error:
        key = re.search(r"`\$\.(\w+)", str(error)) or re.search(r"field `(.+)`", str(error))
        raise CatalogueError(str(error), record.id, f"stats.{key[1]}" if key else "stats") from None


def stats_by_id(records: Iterable[Record], shape: type[Shape]) -> dict[str, Shape]:
    return {record.id: typed_stats(record, shape) for record in records}


def refuse_faction_rules(data: CatalogueData, game: str) -> None:
    for faction in data.factions:
        if faction.rules:
            raise CatalogueError(f"{game} has no faction rules", faction.id, "rules")
