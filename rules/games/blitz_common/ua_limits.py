"""The marks printed beside a UA, such as "0+", "CMD 0-1" or "SU"."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import Purchase

# Stands for every UA.
ANY = "ANY"

_RANGE = re.compile(r"([0-9]{1,3})(?:\+|-([0-9]{1,3}))")
_WORDS = ("CMD", "SU", "VET")


class UaLimit(Struct, frozen=True):
    """What is printed. How many that allows is for each game to say."""

    # False when no range is printed; `least` and `most` then mean nothing.
    numbered: bool = False
    least: int = 0
    most: int | None = None
    commander: bool = False
    support_only: bool = False
    veteran: bool = False

    def __str__(self) -> str:
        number = f"{self.least}+" if self.most is None else f"{self.least}-{self.most}"
        parts = (
            (self.commander, "CMD"),
            (self.support_only, "SU"),
            (self.numbered, number),
            (self.veteran, "Vet"),
        )
        return " ".join(text for printed, text in parts if printed)


@lru_cache(maxsize=256)
def parse_limit(text: str) -> UaLimit:
    """Raises ValueError. Order, letter case, commas and brackets don't matter."""
    tokens = re.findall(r"[^\s,:()]+", re.sub(r"\s*[-–]\s*", "-", text).upper())
    ranges = [_RANGE.fullmatch(token) for token in tokens if token not in _WORDS]
    if len(ranges) > 1 or None in ranges:
        raise ValueError(
            f'"{text}" is not a limit: write a range such as 0+ or 0-2, any of CMD, SU and Vet, '
            "or nothing"
        )
    commander, support_only, veteran = (word in tokens for word in _WORDS)
    found = ranges[0] if ranges else None
    least = int(found[1]) if found else 0
    most = int(found[2]) if found and found[2] else None
    if most is not None and most < least:
        raise ValueError(f'"{text}" is not a limit: its range runs backwards')
    return UaLimit(found is not None, least, most, commander, support_only, veteran)


def limits_of(purchase: Purchase) -> dict[str, UaLimit]:
    """A unit's or an upgrade's marks by UA, or CatalogueError."""
    try:
        return {entry.ua: parse_limit(entry.limit) for entry in purchase.availabilities}
    except ValueError as error:
        raise CatalogueError(str(error), purchase.id, "availabilities") from None
