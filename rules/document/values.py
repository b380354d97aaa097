"""Reading single fields of a force document. Each function raises UnreadableError."""

import re
from decimal import Decimal
from typing import Any, TypeVar

from rules.catalogue.index import Index
from rules.catalogue.names import quoted
from rules.catalogue.points import Points, tidy
from rules.catalogue.records import Record
from rules.document import limits
from rules.document.errors import UnreadableError

R = TypeVar("R", bound=Record)

_NUMBER = re.compile(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?")
_TYPE_NAMES = {dict: "an object", list: "a list", bool: "true or false", type(None): "null"}


def absent(value: object) -> bool:
    """Whether an optional field was left out, in any of the ways the format allows."""
    return value is None or value == "" or value == []


def wrong(path: str, expected: str, value: object) -> UnreadableError:
    found = _TYPE_NAMES.get(type(value)) or quoted(value)
    return UnreadableError.at(path, f"Expected {expected}, but found {found}.")


def _number(value: object) -> Points | None:
    if type(value) is int:
        return value
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        return tidy(number) if number.is_finite() else None
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        return tidy(Decimal(value.strip()))
    return None


def whole(value: object, path: str, most: int) -> int:
    number = _number(value)
    if not isinstance(number, int) or not 1 <= number <= most:
        raise wrong(path, f"a whole number from 1 to {most:,}", value)
    return number


def count(value: object, path: str = "") -> int:
    if type(value) is int and 1 <= value <= limits.COUNT:
        return value
    return 1 if absent(value) else whole(value, path, limits.COUNT)


def price(value: object, path: str) -> Points:
    number = _number(value)
    if number is None or not 0 <= number <= limits.TYPED_COST:
        raise wrong(path, f"a cost from 0 to {limits.TYPED_COST:,}", value)
    if number != round(number, limits.COST_PLACES):
        raise wrong(path, f"a cost with at most {limits.COST_PLACES} decimal places", value)
    return number


def flag(value: object, path: str) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.strip().lower() in ("true", "false"):
        return value.strip().lower() == "true"
    raise wrong(path, "true or false", value)


def text(value: object, path: str, longest: int = limits.NAME) -> str:
    if not isinstance(value, str):
        if absent(value):
            return ""
        raise wrong(path, "text", value)
    if len(value) > longest:
        raise UnreadableError.at(
            path, f"This has {len(value):,} characters; the most allowed is {longest:,}."
        )
    if "\0" in value:
        raise UnreadableError.at(path, "Text may not hold a NUL character.")
    return value


def items(value: object, path: str) -> list[Any]:
    if isinstance(value, list):
        return value
    if absent(value):
        return []
    raise wrong(path, "a list", value)


def mapping(value: object, path: str) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if absent(value):
        return {}
    raise wrong(path, "an object", value)


def record(index: Index[R], value: object, path: str, faction: str = "") -> R:
    if type(value) is str and (found := index.by_id.get(value)) is not None:
        return found
    if absent(value):
        raise UnreadableError.at(path, f"The {index.noun} is missing.")
    name = text(value, path)
    found = index.find(name, faction)
    if found is None:
        raise unknown(index.noun, name, path, index.nearest(name, faction))
    return found


def unknown(noun: str, name: str, path: str, nearest: tuple[str, ...]) -> UnreadableError:
    hint = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
    return UnreadableError.at(path, f"There is no {noun} {quoted(name)}.{hint}", nearest)
