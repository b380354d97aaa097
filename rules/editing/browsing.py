"""A game's units outside any force: those in use, narrowed and sorted."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rules.catalogue.index import Catalogue
from rules.catalogue.records import Unit
from rules.document.force import Ruleset
from rules.editing.search import search_units

_ORDERS: dict[str, Callable[[Unit], Any]] = {
    "name": lambda unit: unit.name.casefold(),
    "cost": lambda unit: (unit.cost is None, unit.cost or 0),
    "-cost": lambda unit: (unit.cost is None, -(unit.cost or 0)),
}


class UnitFilter(Struct, frozen=True, kw_only=True):
    """What is empty or None lets every unit through."""

    faction: str = ""
    ua: str = ""
    type: str = ""
    # Either leaves out the units that have no price.
    least_cost: int | None = None
    most_cost: int | None = None

    def passes(self, unit: Unit) -> bool:
        cost = unit.cost
        return (
            self.faction in ("", unit.faction)
            and (not self.ua or any(one.ua == self.ua for one in unit.availabilities))
            and (not self.type or self.type in types_of(unit))
            and (self.least_cost is None or (cost is not None and cost >= self.least_cost))
            and (self.most_cost is None or (cost is not None and cost <= self.most_cost))
        )


def in_use(catalogue: Catalogue, *, by_name: bool = False) -> list[Unit]:
    """Faction by faction, and within each as the catalogue lists them or `by_name`."""
    place = {faction: index for index, faction in enumerate(catalogue.factions)}
    units = (unit for unit in catalogue.data.units if not unit.retired)
    return sorted(units, key=lambda u: (place[u.faction], u.name.casefold() if by_name else ""))


def browse(ruleset: Ruleset, wanted: UnitFilter, query: str = "", order: str = "") -> list[Unit]:
    """`order` is "name", "cost" or "-cost"; any other puts the best matches first."""
    found = search_units(ruleset, query, filter(wanted.passes, in_use(ruleset.catalogue)))
    return sorted(found, key=_ORDERS[order]) if order in _ORDERS else found


def types_of(unit: Unit) -> set[str]:
    """A "Gear (Hover)" is a "Gear" too."""
    printed = str(unit.stats.get("type") or "").split(", ")
    return {name for kind in printed if kind for name in (kind, kind.partition(" (")[0])}
