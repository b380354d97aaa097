"""How a typed name is compared with a printed one. Import and search share it, so they agree."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.catalogue.names import fold
from rules.catalogue.records import Purchase

_ENDINGS = (("ies", "y"), ("ves", "f"), ("es", ""), ("s", ""), ("men", "man"))
_LONGEST_COMPARED = 120


def names_of(record: Purchase) -> set[str]:
    """What a unit or an upgrade answers to, as printed."""
    return {record.id.rpartition("/")[2], record.name, *record.aliases}


def word_forms(word: str) -> list[str]:
    """A folded word, and each singular that it may be the plural of."""
    if len(word) < 3 or word[-1] not in "sn":
        return [word]
    return [word] + [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]


def slips_for(text: str, keys: Sequence[str]) -> list[str]:
    """The folded names that the text spells or is a slip or two away from, nearest first."""
    key = fold(text[:_LONGEST_COMPARED])
    slips = 0 if len(key) < 4 else 1 if len(key) < 6 else 2 if len(key) < 14 else 3
    found = process.extract(key, keys, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [name for name, _, _ in found]


def likenesses(text: str, keys: Sequence[str]) -> list[tuple[float, str]]:
    """Folded names with a score out of 100. A likeness of the whole counts as much as of a part."""
    key = fold(text[:_LONGEST_COMPARED])
    return [
        ((score + 100 * OSA.normalized_similarity(key, name)) / 2, name)
        for name, score, _ in process.extract(key, keys, scorer=fuzz.WRatio, limit=40)
    ]
