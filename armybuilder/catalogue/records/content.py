"""A catalogue as plain values: what is compared, merged, hashed and written out."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from rules.catalogue.records import KINDS, CatalogueData, Record
from rules.document.decoding import encode_json

Fields = dict[str, Any]
Path = tuple[str, ...]

# Kind, such as "units", to the class of its records.
TYPES: dict[str, type[Record]] = {
    field.name: get_args(field.type)[0] for field in msgspec.structs.fields(CatalogueData)
}

_SORTED = msgspec.json.Encoder(order="sorted", decimal_format="number")


def same(one: object, other: object) -> bool:
    """Equal but for the order of keys. Unlike `==`, it tells 1 from true."""
    return one is other or (one == other and _SORTED.encode(one) == _SORTED.encode(other))


def by_id(data: CatalogueData, kind: str) -> dict[str, Any]:
    return {record.id: record for record in getattr(data, kind)}


def with_record(data: CatalogueData, kind: str, record: Record) -> CatalogueData:
    """The data with this record in place of the one with its id, or else added."""
    records = by_id(data, kind) | {record.id: record}
    return replace(data, **{kind: tuple(records.values())})


def as_fields(record: Record) -> Fields:
    """Every field. Availabilities become a mapping, so that each UA counts as a field."""
    fields = msgspec.structs.asdict(record)
    if "availabilities" in fields:
        fields["availabilities"] = {entry.ua: entry.limit for entry in fields["availabilities"]}
    return {
        name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()
    }


def from_fields(kind: str, fields: Fields) -> Any:
    if "availabilities" in fields:
        entries = [{"ua": ua, "limit": limit} for ua, limit in fields["availabilities"].items()]
        fields = fields | {"availabilities": entries}
    return msgspec.convert(fields, TYPES[kind])


@cache
def _defaults(record_type: type[Record]) -> Fields:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else {}
        for field in msgspec.structs.fields(record_type)
    }


def stated_fields(record: Record) -> Fields:
    """The fields that aren't at their default, so that a new optional field changes no version."""
    return {
        name: value
        for name, default in _defaults(type(record)).items()
        if (value := getattr(record, name)) != default
    }


def encode(data: CatalogueData) -> str:
    kinds = {kind: [stated_fields(record) for record in getattr(data, kind)] for kind in KINDS}
    return encode_json({kind: records for kind, records in kinds.items() if records}).decode()


def faction_of(record: Record) -> str:
    return getattr(record, "faction", "")


def arrange(data: CatalogueData, like: CatalogueData) -> CatalogueData:
    """The records in the order of `like`. Others follow the last of their faction, by id."""
    return CatalogueData(*(_arranged(by_id(data, kind), getattr(like, kind)) for kind in KINDS))


def _arranged(records: dict[str, Record], like: Iterable[Record]) -> tuple[Any, ...]:
    places = {record.id: place for place, record in enumerate(like)}
    last = {faction_of(records[key]): place for key, place in places.items() if key in records}

    def order(record: Record) -> tuple[int, str]:
        if record.id in places:
            return places[record.id], ""
        return last.get(faction_of(record), len(places)), record.id

    return tuple(sorted(records.values(), key=order))


def succeed(old: CatalogueData, new: CatalogueData) -> CatalogueData:
    """`new` as it may follow `old`: what it drops is retired, and old names stay as aliases."""
    kinds = []
    for kind in KINDS:
        records = by_id(new, kind)
        for before in getattr(old, kind):
            after = records.get(before.id)
            if after is None:
                records[before.id] = replace(before, retired=True)
            elif before.name != after.name and before.name not in after.aliases:
                records[before.id] = replace(after, aliases=(*after.aliases, before.name))
        kinds.append(tuple(records.values()))
    return arrange(CatalogueData(*kinds), like=new)
