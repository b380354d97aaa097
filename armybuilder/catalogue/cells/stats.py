"""A game's stats as plain text, for forms and spreadsheets. What each stat looks like is learnt
from the game's own records, so a new game needs no code here.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from armybuilder.catalogue.cells import typed
from rules.catalogue.records import Record

Shape = Literal["text", "number", "number or text", "flag", "list", "yaml"]


@dataclass(frozen=True)
class Stat:
    key: str
    # Its value in each record that has one.
    samples: Sequence[Any] = ()

    @cached_property
    def shape(self) -> Shape:
        types = {type(value) for value in self.samples}
        if types == {bool}:
            return "flag"
        if types == {str}:
            return "text"
        if types and types <= {int, float, str}:
            return "number or text" if str in types else "number"
        if types == {list} and all(map(_is_plain_list, self.samples)):
            return "list"
        return "yaml"

    @property
    def example(self) -> str:
        return next(filter(None, map(self.write, self.samples)), "")

    def write(self, value: Any) -> str:
        if value is None:
            return ""
        if self.shape == "yaml":
            return typed.to_yaml(value, one_line=True)
        if self.shape == "flag":
            return "yes" if value else "no"
        return "; ".join(value) if self.shape == "list" else str(value)

    def read(self, raw: str, current: Any = None) -> Any:
        """None for a stat that is left empty. Raises ValueError."""
        text = typed.text(raw)
        if text == typed.text(self.write(current)):
            return current
        if not text:
            return None
        match self.shape:
            case "flag":
                return typed.flag(text)
            case "list":
                return typed.items(text)
            case "yaml":
                return typed.from_yaml(text)
            case "number":
                return _json_number(text, current)
            case "number or text":
                with suppress(ValueError):
                    number = _json_number(text, current)
                    # A game that keeps its fractions as text does so to keep them exact.
                    as_text = isinstance(number, float) and float not in map(type, self.samples)
                    return str(number) if as_text else number
        return text


def stats_of(records: Iterable[Record]) -> dict[str, Stat]:
    """Every stat that these records have, in the order in which they first appear."""
    samples: dict[str, list[Any]] = {}
    for record in records:
        for key, value in record.stats.items():
            values = samples.setdefault(key, [])
            if value is not None:
                values.append(value)
    return {key: Stat(key, values) for key, values in samples.items()}


def updated(stats: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    """The stats with these values, in their old order. None takes a stat away."""
    return {
        key: value
        for key, value in (stats | values).items()
        if value is not None or (key in stats and stats[key] is None)
    }


def _is_plain_list(value: list[Any]) -> bool:
    return all(isinstance(item, str) for item in value) and _survives_joining(tuple(value))


@lru_cache(maxsize=4096)
def _survives_joining(items: tuple[str, ...]) -> bool:
    """Kept, because every form and sheet asks it of every record."""
    return tuple(typed.items("; ".join(items))) == items


def _json_number(text: str, current: Any) -> int | float:
    number = typed.number(text, current)
    if number == current:
        return current  # type: ignore[no-any-return]
    return number if isinstance(number, int) else float(number)
