"""Applying upgrades and pricing them, allowed or not."""

from collections.abc import Iterator
from decimal import Decimal
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from rules.catalogue.names import fold
from rules.catalogue.points import Points, tidy
from rules.catalogue.records import Upgrade
from rules.document.parts import Bought, Line, Squad
from rules.document.report import PricePart
from rules.games.silcore.data.catalogue import CompiledCatalogue
from rules.games.silcore.data.schema import GEAR_CLASSES, UnitStats, UpgradeStats
from rules.games.silcore.fielding import infantry

QUALIFIED = 2
VETERAN = 3
CHASSIS_DIVISOR = 3
ARMAMENT = ("weapon", "ammo")
# What only a chassis buys. It joins the subtotal, before the division.
LOAD = (*ARMAMENT, "perk-tv")
# What only a designed squad buys. The formula prices them together.
SQUAD_PARTS = ("body-armor", "trooper-weapon")
_LEAST_MULTIPLIER = Decimal("0.25")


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
    # The change of morale that applies, and its share of `each`.
    morale: Item | None = None
    morale_cost: Points = 0
    # For a designed squad: what it comes to, and the steps to its price before other upgrades.
    design: infantry.Design | None = None
    design_steps: tuple[PricePart, ...] = ()

    @property
    def crew_cost(self) -> Points:
        return tidy(self.each - self.morale_cost - self.qualified_cost)

    @property
    def level(self) -> int:
        return (self.crew.stats.level or 0) if self.crew else QUALIFIED

    @property
    def is_typed_gear(self) -> bool:
        return self.line.unit.cost is None and not GEAR_CLASSES.isdisjoint(self.stats.classes)

    @property
    def is_own_gear(self) -> bool:
        """Whether the player designed it or typed it in."""
        return self.stats.subtotal is not None or self.is_typed_gear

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


def price_squad(tables: CompiledCatalogue, faction: str, squad: Squad) -> PricedSquad:
    models = tuple([price_model(tables, faction, line) for line in squad.lines])
    items = tuple([_item(tables, faction, bought, None) for bought in squad.upgrades])
    cost = sum(model.each * model.line.count for model in models) + sum(i.cost for i in items)
    return PricedSquad(squad, models, items, sum(line.count for line in squad.lines), tidy(cost))


def price_model(tables: CompiledCatalogue, faction: str, line: Line) -> Model:
    stats = tables.units[line.unit.id]
    cost = (line.cost or 0) if line.unit.cost is None else line.unit.cost
    if not (line.upgrades or stats.designed):
        return Model(line, stats, (), None, cost, cost)
    items = tuple([_item(tables, faction, bought, stats) for bought in line.upgrades])
    if stats.subtotal is not None:
        # The catalogue's cost stands for the bare chassis, so a keeper's price carries through.
        cost += _divided(stats.subtotal + _load(items)) - _divided(stats.subtotal)
    flat = sum(item.cost for item in items if item.stats.kind not in LOAD)
    crews = [item for item in items if item.stats.kind == "crew"]
    crew = max(crews, key=lambda item: (item.stats.level, item.stats.multiplier), default=None)
    model = Model(line, stats, items, crew, cost, cost)
    if stats.designed:
        model = _designed(tables, model)
    return _multiplied(model, tidy(model.qualified_cost + flat))


def _designed(tables: CompiledCatalogue, model: Model) -> Model:
    """As with a chassis, a keeper's price for the bare squad carries through."""
    stats, listed = model.stats, model.qualified_cost
    design = infantry.design(tables, stats, model.line.upgrades, model.level)
    steps = [*infantry.price_parts(tables, design)]
    bare = infantry.price(tables, infantry.design(tables, stats))
    if listed != bare:
        steps.append(PricePart(f"Bare squad repriced from {bare} to {listed}", tidy(listed - bare)))
    items = [
        replace(item, cost=infantry.worth(tables, stats, design, item.bought))
        if item.stats.kind in SQUAD_PARTS
        else item
        for item in model.items
    ]
    cost = tidy(sum(step.cost for step in steps))
    return replace(
        model, items=tuple(items), qualified_cost=cost, design=design, design_steps=tuple(steps)
    )


def _multiplied(model: Model, cost: Points) -> Model:
    """Of several morales, the dearest applies."""
    multiplier = (model.crew.stats.multiplier or 0) if model.crew else 1
    each = crewed = tidy(cost * multiplier)
    morales = [item for item in model.items if item.stats.kind == "morale"]
    morale = max(morales, key=lambda item: item.stats.extra_multiplier, default=None)
    if morale:
        each = tidy(cost * max(multiplier + morale.stats.extra_multiplier, _LEAST_MULTIPLIER))
    share = tidy(each - crewed)
    return replace(model, qualified_cost=cost, each=each, morale=morale, morale_cost=share)


def price_parts(model: Model) -> Iterator[PricePart]:
    """The steps of the sum, in the book's order. They add up to one model's price."""
    unit, subtotal = model.line.unit, model.stats.subtotal
    items = [item for item in model.items if not item.void]
    if unit.cost is None:
        yield PricePart(f"{unit.name}, as typed", model.line.cost or 0)
    elif model.design:
        yield from model.design_steps
    elif subtotal is None:
        yield PricePart(unit.name, unit.cost)
    else:
        yield PricePart(f"{unit.name} subtotal", tidy(subtotal))
        yield from (PricePart(i.label, i.cost) for i in items if i.stats.kind in LOAD)
        total = tidy(subtotal + _load(model.items))
        step = f"{total} ÷ {CHASSIS_DIVISOR}, rounded down to {_divided(total)}"
        yield PricePart(step, tidy(_divided(total) - total))
        if change := tidy(unit.cost - _divided(subtotal)):
            step = f"Bare chassis repriced from {_divided(subtotal)} to {unit.cost}"
            yield PricePart(step, change)
    elsewhere = (*LOAD, *SQUAD_PARTS, "crew", "morale")
    yield from (PricePart(i.label, i.cost) for i in items if i.stats.kind not in elsewhere)
    if crew := model.crew:
        step = f"{crew.upgrade.name} crew, {model.qualified_cost} × {crew.stats.multiplier}"
        yield PricePart(step, model.crew_cost)
    if morale := model.morale:
        step = f"{morale.upgrade.name}, {morale.stats.extra_multiplier:+} to the multiplier"
        yield PricePart(step, model.morale_cost)


def _load(items: tuple[Item, ...]) -> Points:
    return sum(item.cost for item in items if item.stats.kind in LOAD)


def _divided(total: Points) -> int:
    return floor(total) // CHASSIS_DIVISOR


def _item(tables: CompiledCatalogue, faction: str, bought: Bought, unit: UnitStats | None) -> Item:
    """`unit` is None for an upgrade on a squad."""
    upgrade = bought.upgrade
    stats = tables.upgrades[upgrade.id]
    if unit is None and upgrade.level == "model":
        return Item(bought, stats, 0, "it goes on a single unit, not on a group")
    if unit is not None and upgrade.level == "squad":
        return Item(bought, stats, 0, "it is bought for a group, not for a single unit")
    if unit is not None and unit.subtotal is None and stats.kind == "perk-tv":
        return Item(bought, stats, 0, "only a custom chassis adds its perks' worth to its price")
    if unit is not None and stats.kind in SQUAD_PARTS and not unit.designed:
        return Item(bought, stats, 0, "only a custom squad chooses its troopers' armor and weapons")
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
