"""Each line as fielded: its experience and its price."""

from collections.abc import Iterable

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.document.parts import Bought, Group, Line
from rules.games.silcore_fleet.data import CompiledCatalogue, Experience, UnitStats

_REGULAR = Experience(skill=2, multiplier=1)


class Model(Struct, frozen=True, eq=False):
    line: Line
    stats: UnitStats
    # The upgrade that applies; None for Regular.
    best: Bought | None
    experience: Experience
    regular_cost: Points
    each: Points


class FieldedGroup(Struct, frozen=True, eq=False):
    group: Group
    models: tuple[Model, ...]

    @property
    def stands(self) -> list[Model]:
        return [model for model in self.models if model.stats.is_stand]


def field_group(tables: CompiledCatalogue, group: Group) -> FieldedGroup:
    return FieldedGroup(group, tuple([_field(tables, line) for line in group.lines]))


def count(models: Iterable[Model]) -> int:
    return sum([model.line.count for model in models])


def _field(tables: CompiledCatalogue, line: Line) -> Model:
    def standing(bought: Bought) -> tuple[int, Points]:
        level = tables.experience[bought.upgrade.id]
        return level.skill, level.multiplier

    cost = line.unit.cost or line.cost or 0
    best = max(line.upgrades, key=standing, default=None)
    level = tables.experience[best.upgrade.id] if best else _REGULAR
    return Model(line, tables.units[line.unit.id], best, level, cost, tidy(cost * level.multiplier))
