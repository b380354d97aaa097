"""Finding units by name, weapon or trait."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from rules.catalogue.matching import names_of, slips_for, word_forms
from rules.catalogue.names import fold
from rules.catalogue.records import Unit
from rules.document.force import Ruleset
from rules.document.report import StatLine

_MOST_WORDS = 12


class _Entry(Struct, frozen=True):
    """What one unit is found by, all folded."""

    names: str
    # Those, with its id, weapons and traits.
    text: str
    # Each run of whole words in its names.
    phrases: frozenset[str]
    # Players call a Hunter a Headhunter once it has that upgrade.
    upgrades: str
    upgrade_phrases: frozenset[str]

    def has(self, word: str) -> bool:
        # A singular must be a whole word, or the trait AMS would find every name with "am" in it.
        return word in self.text or not self.phrases.isdisjoint(word_forms(word))

    def has_upgraded(self, word: str) -> bool:
        return (
            self.has(word)
            or word in self.upgrades
            or not self.upgrade_phrases.isdisjoint(word_forms(word))
        )


def search_units(ruleset: Ruleset, query: str, among: Iterable[Unit]) -> list[Unit]:
    """The units that match every word of the query, those matched by name alone first.

    Failing any, those that an upgrade gives such a name, and then those that it may be a slip for.
    """
    words = [word for word in map(fold, query.split()[:_MOST_WORDS]) if word]
    if not words:
        return [] if query.strip() else list(among)
    index = _index(ruleset)
    entries = {unit: index[unit.id] for unit in among}
    found = (
        [unit for unit, entry in entries.items() if all(map(entry.has, words))]
        or [unit for unit, entry in entries.items() if all(map(entry.has_upgraded, words))]
        or _despite_slips(words, entries)
    )
    return sorted(found, key=lambda unit: not all(word in entries[unit].names for word in words))


def _despite_slips(words: list[str], entries: dict[Unit, _Entry]) -> list[Unit]:
    known = sorted({p for e in entries.values() for p in e.phrases | e.upgrade_phrases})

    def meant(word: str) -> list[str]:
        if any(entry.has_upgraded(word) for entry in entries.values()):
            return [word]
        return [phrase for form in word_forms(word) for phrase in slips_for(form, known)]

    choices = [meant(word) for word in words]
    found = [
        unit
        for unit, entry in entries.items()
        if all(any(map(entry.has_upgraded, choice)) for choice in choices)
    ]
    return sorted(found, key=lambda unit: not all(c[0] in entries[unit].names for c in choices))


@lru_cache(maxsize=8)
def _index(ruleset: Ruleset) -> dict[str, _Entry]:
    data = ruleset.catalogue.data
    upgraded: defaultdict[str, set[str]] = defaultdict(set)
    for upgrade in data.upgrades:
        for unit_id in upgrade.fits:
            upgraded[unit_id] |= names_of(upgrade)
    index = {}
    for unit in data.units:
        names = " ".join(map(fold, (unit.name, *unit.aliases)))
        rest = " ".join(map(fold, (unit.id, *_terms(ruleset.stat_line(unit)))))
        upgrades = upgraded[unit.id]
        index[unit.id] = _Entry(
            names,
            f"{names} {rest}",
            _phrases(names_of(unit)),
            " ".join(map(fold, upgrades)),
            _phrases(upgrades),
        )
    return index


def _phrases(names: Iterable[str]) -> frozenset[str]:
    return frozenset(
        fold("".join(words[start:end]))
        for words in (name.replace("-", " ").split()[:_MOST_WORDS] for name in names)
        for start, end in combinations(range(len(words) + 1), 2)
    )


def _terms(stats: StatLine) -> Iterable[str]:
    yield from stats.traits
    for weapon in stats.weapons:
        yield from (weapon.label, weapon.name)
    for component in stats.components.values():
        yield from _terms(component)
