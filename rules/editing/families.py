"""Units in families, as the picker lists them: each with its variants, in a chosen order."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.document.force import Ruleset
from rules.document.report import StatLine

# A value longer than this is a description, such as "Strider (Tall)", and not a figure.
_LONGEST_FIGURE = 7


class Family(Struct, frozen=True):
    name: str
    units: tuple[Unit, ...]
    # Whether they have the squad's UA. A family that partly does is listed twice.
    fits: bool


def _price(unit: Unit) -> Points:
    return unit.cost or 0


_SORTS: dict[str, Callable[[Unit], Points]] = {
    "cheapest": _price,
    "dearest": lambda unit: -_price(unit),
}


def families(
    ruleset: Ruleset, units: Iterable[Unit], fits: Callable[[Unit], bool], order: str = ""
) -> list[Family]:
    """Those that fit first, each where its first unit is. `order` is "name", "cheapest" or
    "dearest"; any other keeps the order given.
    """
    members: dict[tuple[bool, str, str], list[Unit]] = {}
    for unit in sorted(units, key=_SORTS[order]) if order in _SORTS else units:
        members.setdefault((fits(unit), unit.faction, unit.family or unit.id), []).append(unit)
    found = [
        Family(family_name(ruleset, each[0]), tuple(each), key[0]) for key, each in members.items()
    ]
    return sorted(found, key=lambda f: (not f.fits, f.name.casefold() if order == "name" else ""))


def in_pages(found: Iterable[Family], size: int) -> list[list[Family]]:
    """Pages of up to `size` units. Only a family larger than a page is split."""
    pages: list[list[Family]] = [[]]
    room = size
    for family in found:
        for start in range(0, len(family.units), size):
            part = Family(family.name, family.units[start : start + size], family.fits)
            if len(part.units) > room:
                pages.append([])
                room = size
            pages[-1].append(part)
            room -= len(part.units)
    return pages


@lru_cache(maxsize=2048)
def family_name(ruleset: Ruleset, unit: Unit) -> str:
    """A catalogue has only the family's id, so its spelling is taken from a member's name."""
    siblings = ruleset.catalogue.siblings(unit)
    if not siblings:
        return unit.name
    spelling = re.compile("[ -]".join(map(re.escape, unit.family.split("-"))), re.IGNORECASE)
    found = (spelling.search(each.name) for each in (unit, *siblings))
    return next((match[0] for match in found if match), unit.family.replace("-", " ").title())


def kinds_of(ruleset: Ruleset, unit: Unit) -> tuple[str, ...]:
    """What its stat line says that it is: "Strider (Tall)" is a Strider."""
    return _kinds(ruleset)[unit.id]


def description(ruleset: Ruleset, stats: StatLine) -> str:
    """The stat line's word for the unit, such as its type; empty in a game that has none."""
    return stats.values.get(_headings(ruleset)[0], "")


def figures(ruleset: Ruleset, stats: StatLine) -> list[tuple[str, str]]:
    """The game's usual columns, in one order for every unit, and then any of the unit's own."""
    described = _headings(ruleset)[0]
    usual = _columns(ruleset, description(ruleset, stats))
    own = {heading: value for heading, value in stats.values.items() if heading != described}
    has_most = 2 * len(own.keys() & usual) > len(usual)
    return list(((dict.fromkeys(usual, "–") if has_most else {}) | own).items())


@lru_cache(maxsize=256)
def _columns(ruleset: Ruleset, kind: str) -> tuple[str, ...]:
    """A kind that never has a third of the usual figures has a different card, not gaps in one."""
    usual = _headings(ruleset)[1]
    lines = map(ruleset.stat_line, ruleset.catalogue.data.units)
    seen = {key for line in lines if description(ruleset, line) == kind for key in line.values}
    own = tuple(heading for heading in usual if heading in seen)
    return own if own and 3 * len(own) <= 2 * len(usual) else usual


@lru_cache(maxsize=8)
def _kinds(ruleset: Ruleset) -> dict[str, tuple[str, ...]]:
    return {
        unit.id: tuple(
            description(ruleset, ruleset.stat_line(unit)).partition(" (")[0].split(" or ")
        )
        for unit in ruleset.catalogue.data.units
    }


@lru_cache(maxsize=8)
def _headings(ruleset: Ruleset) -> tuple[str, tuple[str, ...]]:
    """The heading that describes a unit, and the figures of the fullest stat line."""
    lines = [ruleset.stat_line(unit).values for unit in ruleset.catalogue.data.units]
    wordy = (
        heading
        for values in lines
        for heading, value in values.items()
        if len(value) > _LONGEST_FIGURE and not any(map(str.isdigit, value))
    )
    described = next(wordy, "")
    return described, tuple(h for h in max(lines, key=len, default={}) if h != described)
