"""The miniatures that a player owns, set against a force."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from rules.catalogue.records import Unit
from rules.document.force import Force


class Shortfall(Struct, frozen=True):
    """`units` has several entries when any of those variants will do."""

    units: tuple[Unit, ...]
    needed: int
    owned: int

    @property
    def missing(self) -> int:
        return self.needed - self.owned

    @property
    def name(self) -> str:
        return " or ".join(unit.name for unit in self.units)


class Stock:
    """What is left of a shelf once a force has taken its models. With `variants`, the miniatures
    of one family go in one box, and any of them can be fielded as any other.
    """

    def __init__(self, force: Force, owned: Mapping[str, int], variants: bool = False) -> None:
        self.force, self.variants = force, variants
        units = force.ruleset.catalogue.units
        self.owned: Counter[str] = Counter()
        for unit, count in sorted(owned.items()):
            if unit in units:
                self.owned[self.box(units[unit])] += count
        self.spare = self.owned.copy()
        for line in force.lines():
            self.spare[self.box(line.unit)] -= line.count

    def box(self, unit: Unit) -> str:
        return f"{unit.faction} {unit.family}" if self.variants and unit.family else unit.id

    def left(self, unit: Unit) -> int:
        """Below zero when the force has more than the shelf."""
        return self.spare[self.box(unit)]

    def shortfalls(self) -> list[Shortfall]:
        short: dict[str, dict[Unit, None]] = {}
        for line in self.force.lines():
            if self.left(line.unit) < 0:
                short.setdefault(self.box(line.unit), {})[line.unit] = None
        return [
            Shortfall(tuple(units), self.owned[box] - self.spare[box], self.owned[box])
            for box, units in short.items()
        ]
