"""A name in other words: reordered, with a digit for a numeral, or joined to an upgrade's."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise, product

from msgspec import Struct

from rules.catalogue.index import Catalogue
from rules.catalogue.matching import slips_for, word_forms
from rules.catalogue.names import fold
from rules.catalogue.records import Unit, Upgrade

MOST_WORDS = 9
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SAME = {"ii": "2", "iii": "3", "iv": "4", "v": "5", "mkii": "mk2", "mark": "mk", "antitank": "at"}
# Left out or swapped freely in a name that has one.
_OPTIONAL = frozenset({"pack", "package", "frame"})
_MOST_MENDINGS = 50


class Variant(Struct, frozen=True):
    unit: Unit
    upgrade: Upgrade | None
    # A spelling that reads back as this.
    name: str


def words_of(text: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(text)]


class Variants:
    def __init__(self, catalogue: Catalogue) -> None:
        # By sorted letters, since "Longfang" and "Long Fang" are one name in any order.
        self._by_letters: dict[str, list[Variant]] = {}
        self._words = {*_SAME, *_SAME.values(), *_OPTIONAL, "anti", "tank"}
        self._word_sets: dict[Variant, set[str]] = {}
        for unit in catalogue.data.units:
            self._add(Variant(unit, None, unit.name))
        for upgrade in catalogue.data.upgrades:
            units = [catalogue.units[unit] for unit in upgrade.fits]
            own = _less(upgrade.name, (unit.name for unit in units))
            for unit in units if own else ():
                if words_of(own) != words_of(upgrade.name):
                    self._add(Variant(unit, upgrade, f"{own} {unit.name}"))
                name = f"{upgrade.name} {_less(unit.name, (unit.family, upgrade.name))}"
                if len(_standard(words_of(name))) > 1:
                    self._add(Variant(unit, upgrade, name.strip()))
        self._sorted_words = sorted(self._words)

    def _add(self, variant: Variant) -> None:
        words = words_of(variant.name)
        self._words.update(words, map("".join, pairwise(words)))
        self._word_sets[variant] = set(_standard(words))
        self._by_letters.setdefault(_letters(_standard(words)), []).append(variant)

    def singular(self, word: str) -> str:
        """The word as some name has it; "" if none does."""
        return next((form for form in word_forms(word) if form in self._words), "")

    def named(self, words: Sequence[str]) -> list[Variant]:
        """What these words name in any order. A unit wins over one with an upgrade."""
        standard, found = _standard(words), []
        for variant in self._by_letters.get(_letters(standard), ()):
            own = words_of(variant.name)
            spelt = "".join(_standard(own))
            if all(word in spelt for word in standard) and (
                _OPTIONAL.isdisjoint(words) or not _OPTIONAL.isdisjoint(own)
            ):
                found.append(variant)
        return [variant for variant in found if not variant.upgrade] or found

    def holding(self, words: Sequence[str]) -> list[Variant]:
        """What these words are most of the name of, as "Ferret Mk 2" is."""
        typed = {*_standard([self.singular(word) or word for word in words])}
        sets = self._word_sets.items() if len(typed) > 1 else ()
        return [variant for variant, own in sets if len(own) == len(typed) + 1 and typed < own]

    def near(self, word: str) -> list[str]:
        """The words of names that this one is, or may be a slip for."""
        return [own] if (own := self.singular(word)) else slips_for(word, self._sorted_words)

    def mended(self, lead: Sequence[str], words: Sequence[str]) -> tuple[list[Variant], str]:
        """What `lead` and these words name once their slips are mended, and the mended words."""
        for tried in islice(product(*map(self.near, words[:MOST_WORDS])), _MOST_MENDINGS):
            if found := self.named([*lead, *tried]):
                return found, " ".join(tried).title()
        return [], ""


def _less(name: str, others: Iterable[str]) -> str:
    known = {word for other in others for word in words_of(other)}
    return " ".join(word for word in _WORD.findall(name) if fold(word) not in known)


def _standard(words: Sequence[str]) -> list[str]:
    joined = " ".join(words).replace("anti tank", "at")
    return [_SAME.get(word, word) for word in joined.split() if word not in _OPTIONAL]


def _letters(words: Sequence[str]) -> str:
    return "".join(sorted("".join(words)))
