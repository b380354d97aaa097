"""Matching what people type to ids."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LONGEST_COMPARED = 100


def fold(text: str) -> str:
    """The letters and digits alone, so that "Ferret Mk. 2" and "ferret-mk-2" are one name."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())


def nearest(text: str, names: Mapping[str, str], most: int = 3) -> tuple[str, ...]:
    """The ids whose names are most like the text. `names` maps each id to its folded name."""
    found = process.extract(
        fold(text[:_LONGEST_COMPARED]), names, scorer=fuzz.WRatio, limit=most, score_cutoff=45
    )
    return tuple(str(key) for _, _, key in found)


def near_miss(key: str, known: Iterable[str]) -> str | None:
    """The known key that this one is probably a slip for."""
    folded = fold(key[:_LONGEST_COMPARED])
    for candidate in known:
        slips = 0 if len(candidate) < 4 else 1 if len(candidate) < 7 else 2
        if OSA.distance(folded, candidate) <= slips or folded == f"{candidate}s":
            return candidate
    return None


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    text = str(value)
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'
