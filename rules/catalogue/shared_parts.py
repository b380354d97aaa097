"""What the versions of a catalogue have in common, held once."""

from collections.abc import Callable, Hashable
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

from rules.catalogue.records import KINDS, CatalogueData, Record

_T = TypeVar("_T")


class SharedParts:
    """Equal records become one object that lives as long as this does, so `id(record)` can key
    whatever is compiled from it. It only grows: whoever owns it starts a new one in time.
    """

    def __init__(self) -> None:
        self._parts: dict[Hashable, Any] = {}

    @property
    def count(self) -> int:
        return len(self._parts)

    def once(self, key: Hashable, make: Callable[..., _T], *arguments: Any) -> _T:
        """`make(*arguments)`, unless it has been made under this key. The key must cover all that
        the result depends on.
        """
        if (make, key) not in self._parts:
            self._parts.setdefault((make, key), make(*arguments))
        part: _T = self._parts[make, key]
        return part

    def same(self, value: _T) -> _T:
        """The first equal value that was given."""
        first: _T = self._parts.setdefault(value, value)
        return first

    def records(self, data: CatalogueData) -> CatalogueData:
        kinds: list[Any] = [tuple(map(self._record, getattr(data, kind))) for kind in KINDS]
        return CatalogueData(*kinds)

    def _record(self, record: Record) -> Any:
        return self._parts.setdefault((type(record), digest(record)), record)


def digest(value: object) -> bytes:
    """Unlike `==`, it tells 1 from true, and one order of keys from another."""
    return sha256(msgspec.json.encode(value)).digest()
