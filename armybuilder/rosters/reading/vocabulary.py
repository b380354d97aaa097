"""The names that a line may hold, found by the longest run of tokens that spells one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from armybuilder.rosters.reading.tokens import Token
from rules.catalogue import Catalogue
from rules.game import Ruleset
from rules.names import fold
from rules.records import GENERIC, Purchase, Unit, Upgrade

T = TypeVar("T")
P = TypeVar("P", bound=Purchase)

_ENDS_A_NAME = frozenset({",", ";", ":", "+", "|", "=", "×", "with", "\ufffd"})
_LONGEST_NAME = 60
_ENDINGS = (("ies", "y"), ("ves", "f"), ("es", ""), ("s", ""), ("men", "man"))
_POINTS = ("tv", "cv", "pt", "pts", "point", "points", "threat value", "cost")
_RANK_NAMES = {"co": ("force commander", "army commander"), "cgl": ("group leader",)}
_KINDS = ("gear", "strider", "tank", "vehicle", "model", "mini", "miniature")


class Found(Struct, Generic[T], frozen=True):
    # The index of the first token after the name.
    end: int
    meanings: list[T]


class Names(Generic[T]):
    def __init__(self, pairs: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[str, list[T]] = {}
        for name, meaning in pairs:
            if key := fold(name):
                known = self.meanings.setdefault(key, [])
                if not any(other is meaning for other in known):
                    known.append(meaning)
        self._keys = sorted(self.meanings)
        self._openings = {key[:length] for key in self._keys for length in (1, 2)}

    def longest(self, tokens: Sequence[Token], start: int) -> Found[T] | None:
        """Spaces and punctuation inside a name don't count, and any word may be a plural."""
        if start >= len(tokens) or tokens[start].key[:2] not in self._openings:
            return None
        best = None
        stems = [""]
        for at in range(start, min(len(tokens), start + _LONGEST_NAME)):
            token = tokens[at]
            if token.kind == "mark" and at > start and token.key not in _ENDS_A_NAME:
                continue
            if token.kind not in ("word", "number") or _opens_a_price(tokens, at, start):
                break
            stems = [stem + form for stem in stems for form in _forms(token.key)]
            stems = [stem for stem in stems if self._begins_a_name(stem)]
            if not stems:
                break
            key = next((stem for stem in stems if stem in self.meanings), None)
            if key and _ends_a_word(tokens, at):
                best = Found(at + 1, self.meanings[key])
        return best

    def resembles(self, text: str) -> bool:
        """Whether the text is one of the names, or a slip or two away from one."""
        key = fold(text[: 2 * _LONGEST_NAME])
        slips = 0 if len(key) < 4 else 1 if len(key) < 6 else 2 if len(key) < 14 else 3
        return bool(process.extractOne(key, self._keys, scorer=OSA.distance, score_cutoff=slips))

    def similar(self, text: str) -> Iterator[tuple[float, T]]:
        """Meanings with a score out of 100. A likeness of the whole counts as much as of a part."""
        key = fold(text[: 2 * _LONGEST_NAME])
        for name, score, _ in process.extract(key, self._keys, scorer=fuzz.WRatio, limit=40):
            for meaning in self.meanings[name]:
                yield (score + 100 * OSA.normalized_similarity(key, name)) / 2, meaning

    def _begins_a_name(self, stem: str) -> bool:
        at = bisect_left(self._keys, stem)
        return at < len(self._keys) and self._keys[at].startswith(stem)


def _forms(word: str) -> list[str]:
    if len(word) < 3 or word[-1] not in "sn":
        return [word]
    return [word] + [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]


def _opens_a_price(tokens: Sequence[Token], at: int, start: int) -> bool:
    return at > start and tokens[at].kind == "number" and tokens[at - 1].key == "("


def _ends_a_word(tokens: Sequence[Token], at: int) -> bool:
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    if after is None or after.start > tokens[at].end or after.kind not in ("word", "number"):
        return True
    return after.key == "x" or after.kind == "number"


class Vocabulary:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.game = game = ruleset.game
        self.catalogue = catalogue = ruleset.catalogue
        data, words = catalogue.data, game.words
        self.units = Names(_spellings(data.units, catalogue))
        self.upgrades = Names(_spellings(data.upgrades, catalogue))
        self.ranks = Names(
            (n, rank)
            for rank in game.ranks
            for n in (rank.id, rank.short, rank.name, *_RANK_NAMES.get(rank.id, ()))
        )
        self.uas = Names((n, ua) for ua in data.uas for n in (ua.id, ua.name, *ua.aliases))
        self.factions = Names((n, f) for f in data.factions for n in (f.id, f.name, *f.aliases))
        self.points = _phrases(words.points, *_POINTS)
        self.ua_label = _phrases(words.ua, "ua")
        # Words that may follow a unit's name and add nothing, as in "5x Hunter Gears".
        self.kinds = _phrases(*_KINDS)
        self.headings = Names(
            [(name, "group") for name in (words.group, "group", "combat group", "cg", "squad")]
            + [(f"primary {noun}", "primary") for noun in ("", "unit", "squad")]
            + [
                (f"{lead} support {noun}", "support")
                for lead in ("", "attached")
                for noun in ("", "unit", "squad")
            ]
            + [(words.primary, "primary"), (words.support, "support")]
        )
        self.faction_uas = {(u.faction, a.ua) for u in data.units for a in u.availabilities}


@lru_cache(maxsize=8)
def vocabulary_of(ruleset: Ruleset) -> Vocabulary:
    return Vocabulary(ruleset)


def _phrases(*names: str) -> Names[bool]:
    return Names((name, True) for name in names)


def _spellings(records: Iterable[P], catalogue: Catalogue) -> Iterator[tuple[str, P]]:
    for record in records:
        owner = catalogue.factions.get(record.faction)
        prefixes = {"", record.faction, owner.name if owner else ""}
        for name in {record.id.rpartition("/")[2], record.name, *record.aliases}:
            yield from ((prefix + name, record) for prefix in prefixes)


def nearest(
    text: str,
    faction: str,
    tables: Iterable[Names[Unit] | Names[Upgrade]],
    models_only: bool = False,
) -> list[Purchase]:
    """Up to three records to suggest. What the faction can buy comes first when it is close."""
    scores: dict[Purchase, float] = {}
    for table in tables:
        for score, record in table.similar(text):
            if record.retired or (models_only and isinstance(record, Upgrade) and not record.fits):
                continue
            score += 8 if record.faction in (faction, "", GENERIC) else 0
            if score >= 45:
                scores[record] = max(score, scores.get(record, 0))
    return sorted(scores, key=lambda record: (-scores[record], record.id))[:3]
