"""Applying upgrades and pricing them, allowed or not."""

from collections.abc import Iterator
from math import floor

from msgspec import Struct

from rules.force import Bought, Line, Squad
from rules.names import fold
from rules.points import Points, tidy
from rules.records import Upgrade
from rules.report import PricePart
from rules.silcore.stats import GEAR_CLASSES, UnitStats, UpgradeStats
from rules.silcore.tables import Tables

QUALIFIED = 2
VETERAN = 3
CHASSIS_DIVISOR = 3
ARMAMENT = ("weapon", "ammo")


class Item(Struct, frozen=True, eq=False):
    """An upgrade as bought. `cost` is for one model, before any division or multiplier."""

    bought: Bought
    stats: UpgradeStats
    cost: Points
    # Why it is free and has no effect, if it is somewhere that it can't work.
    void: str = ""

    @property
    def upgrade(self) -> Upgrade:
        return self.bought.upgrade

    @property
    def label(self) -> str:
        name, on = self.upgrade.name, self.bought.on
        if on and self.stats.kind in ARMAMENT:
            name = on if self.stats.kind == "weapon" else f"{on} ammo"
        return f"{self.bought.count} × {name}" if self.bought.count > 1 else name


class Model(Struct, frozen=True, eq=False):
    """A line with its upgrades applied."""

    line: Line
    stats: UnitStats
    items: tuple[Item, ...]
    # The crew upgrade that applies; None for Qualified.
    crew: Item | None
    qualified_cost: Points
    each: Points

    @property
    def level(self) -> int:
        return (self.crew.stats.level or 0) if self.crew else QUALIFIED

    @property
    def is_typed_gear(self) -> bool:
        return self.line.unit.cost is None and not GEAR_CLASSES.isdisjoint(self.stats.classes)

    def has_perk(self, perk: str) -> bool:
        perks = (*self.stats.perks, *(item.stats.perk for item in self.items if not item.void))
        return fold(perk) in map(fold, perks)


class PricedSquad(Struct, frozen=True, eq=False):
    squad: Squad
    models: tuple[Model, ...]
    items: tuple[Item, ...]
    size: int
    cost: Points

    def count(self, unit_class: str) -> int:
        return sum(model.line.count for model in self.models if unit_class in model.stats.classes)


def price_squad(tables: Tables, faction: str, squad: Squad) -> PricedSquad:
    models = tuple([price_model(tables, faction, line) for line in squad.lines])
    items = tuple([_item(tables, faction, bought, None) for bought in squad.upgrades])
    cost = sum(model.each * model.line.count for model in models) + sum(i.cost for i in items)
    return PricedSquad(squad, models, items, sum(line.count for line in squad.lines), tidy(cost))


def price_model(tables: Tables, faction: str, line: Line) -> Model:
    stats = tables.units[line.unit.id]
    cost = (line.cost or 0) if line.unit.cost is None else line.unit.cost
    if not line.upgrades:
        return Model(line, stats, (), None, cost, cost)
    items = tuple([_item(tables, faction, bought, stats) for bought in line.upgrades])
    if stats.subtotal is not None:
        # The catalogue's cost stands for the bare chassis, so a keeper's price carries through.
        cost += _divided(stats.subtotal + _load(items)) - _divided(stats.subtotal)
    cost = tidy(cost + sum(item.cost for item in items if item.stats.kind not in ARMAMENT))
    crews = [item for item in items if item.stats.kind == "crew"]
    crew = max(crews, key=lambda item: (item.stats.level, item.stats.multiplier), default=None)
    each = tidy(cost * (crew.stats.multiplier or 0)) if crew else cost
    return Model(line, stats, items, crew, cost, each)


def price_parts(model: Model) -> Iterator[PricePart]:
    """The steps of the sum, in the book's order. They add up to one model's price."""
    unit, subtotal = model.line.unit, model.stats.subtotal
    items = [item for item in model.items if not item.void]
    if unit.cost is None:
        yield PricePart(f"{unit.name}, as typed", model.line.cost or 0)
    elif subtotal is None:
        yield PricePart(unit.name, unit.cost)
    else:
        yield PricePart(f"{unit.name} subtotal", tidy(subtotal))
        yield from (PricePart(i.label, i.cost) for i in items if i.stats.kind in ARMAMENT)
        total = tidy(subtotal + _load(model.items))
        step = f"{total} ÷ {CHASSIS_DIVISOR}, rounded down to {_divided(total)}"
        yield PricePart(step, tidy(_divided(total) - total))
        if change := tidy(unit.cost - _divided(subtotal)):
            step = f"Bare chassis repriced from {_divided(subtotal)} to {unit.cost}"
            yield PricePart(step, change)
    yield from (
        PricePart(i.label, i.cost) for i in items if i.stats.kind not in (*ARMAMENT, "crew")
    )
    if crew := model.crew:
        step = f"{crew.upgrade.name} crew, {model.qualified_cost} × {crew.stats.multiplier}"
        yield PricePart(step, tidy(model.each - model.qualified_cost))


def _load(items: tuple[Item, ...]) -> Points:
    return sum(item.cost for item in items if item.stats.kind in ARMAMENT)


def _divided(total: Points) -> int:
    return floor(total) // CHASSIS_DIVISOR


def _item(tables: Tables, faction: str, bought: Bought, unit: UnitStats | None) -> Item:
    """`unit` is None for an upgrade on a squad."""
    upgrade = bought.upgrade
    stats = tables.upgrades[upgrade.id]
    if unit is None and upgrade.level == "model":
        return Item(bought, stats, 0, "it goes on a single unit, not on a group")
    if unit is not None and upgrade.level == "squad":
        return Item(bought, stats, 0, "it is bought for a group, not for a single unit")
    if unit is None or stats.kind not in ARMAMENT:
        price = stats.faction_costs.get(faction, upgrade.cost or 0)
    elif unit.subtotal is None:
        return Item(bought, stats, 0, "only a custom chassis buys weapons and ammunition")
    elif (weapon := tables.weapons.get(bought.on)) is None:
        return Item(bought, stats, 0, "it doesn't say which weapon")
    elif stats.kind == "weapon":
        price = (weapon.tv or 0) + (weapon.tv_per_size or 0) * (unit.size or 0)
    else:
        price = weapon.ammo_tv or 0
    return Item(bought, stats, tidy(price * bought.count))
