"""Finding units by name, weapon or trait."""

from collections.abc import Iterable
from functools import lru_cache

from rules.game import Ruleset
from rules.names import fold
from rules.records import Unit
from rules.report import StatLine

_MOST_WORDS = 12


def search_units(ruleset: Ruleset, query: str, among: Iterable[Unit]) -> list[Unit]:
    """The units that match every word of the query, those matched by name alone first."""
    words = [word for word in map(fold, query.split()[:_MOST_WORDS]) if word]
    if not words:
        return [] if query.strip() else list(among)
    texts = _texts(ruleset)
    found = [unit for unit in among if all(word in texts[unit.id][1] for word in words)]
    return sorted(found, key=lambda unit: not all(word in texts[unit.id][0] for word in words))


@lru_cache(maxsize=8)
def _texts(ruleset: Ruleset) -> dict[str, tuple[str, str]]:
    """For each unit id, its folded names, and those with its weapons and traits."""
    texts = {}
    for unit in ruleset.catalogue.data.units:
        names = " ".join(map(fold, (unit.name, *unit.aliases)))
        rest = " ".join(map(fold, (unit.id, *_terms(ruleset.stat_line(unit)))))
        texts[unit.id] = names, f"{names} {rest}"
    return texts


def _terms(stats: StatLine) -> Iterable[str]:
    yield from stats.traits
    for weapon in stats.weapons:
        yield from (weapon.label, weapon.name)
    for component in stats.components.values():
        yield from _terms(component)
