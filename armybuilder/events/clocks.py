"""An event's time zone, and its deadline as people write it. Refusals are UnreadableError."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import msgspec

from rules.document import values
from rules.document.errors import UnreadableError

_OFFSET = re.compile(r"[+-](?:[01][0-9]|2[0-3]):[0-5][0-9]")
# Every zone can show these.
_YEARS = range(1000, 9999)


@cache
def zone_names() -> tuple[str, ...]:
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


def is_offset(zone: str) -> bool:
    return zone == "UTC" or bool(_OFFSET.fullmatch(zone))


def zone_of(zone: str) -> tzinfo:
    if is_offset(zone):
        return datetime.fromisoformat(f"2000-01-01T00:00{zone.replace('UTC', 'Z')}").tzinfo or UTC
    return ZoneInfo(zone)


def offset_of(moment: datetime) -> str:
    return moment.isoformat()[-6:] if moment.utcoffset() else "UTC"


def read_zone(value: object, path: str) -> str:
    zone = values.text(value, path).strip() or "UTC"
    if is_offset(zone) or zone in zone_names():
        return zone
    raise values.wrong(path, 'a time zone such as "America/Toronto" or "+02:00"', value)


def read_instant(value: object, path: str) -> datetime | None:
    if values.absent(value):
        return None
    with suppress(msgspec.ValidationError):
        moment = msgspec.convert(value, datetime)
        if moment.tzinfo and moment.year in _YEARS:
            return moment
        if moment.tzinfo:
            raise values.wrong(path, f"a year from {_YEARS[0]} to {_YEARS[-1]}", value)
    raise values.wrong(path, 'a time with its offset, such as "2030-05-01T18:00:00+02:00"', value)


def read_local(typed: str, zone: str, path: str) -> datetime | None:
    """A date and time on the wall clocks of this zone."""
    if not typed:
        return None
    try:
        moment = datetime.strptime(typed.replace("T", " "), "%Y-%m-%d %H:%M")
    except ValueError:
        raise values.wrong(path, 'a date and time such as "2030-05-01 18:00"', typed) from None
    moment = moment.replace(tzinfo=zone_of(zone))
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        cause = f"The clocks change then in {zone}, so that time comes twice or not at all."
        raise UnreadableError.at(path, f"{cause} Choose another.")
    return moment


def in_words(moment: datetime, zone: str) -> str:
    local = moment.astimezone(zone_of(zone))
    name = f"UTC{zone}" if _OFFSET.fullmatch(zone) else zone.replace("_", " ")
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} ({name})"
