"""Prices: a model's own, a squad's upgrades', and the savings that a squad gets once."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.document.parts import Bought
from rules.document.report import PricePart, UpgradeReport
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.allowed_upgrades import AllowedUpgrades
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_beta.sublists.selectors import SquadFacts
from rules.games.blitz_beta.sublists.vocabulary import PLACE, Price
from rules.games.blitz_common.records import TITLES


class Bill(Struct, frozen=True):
    unit_cost: Points
    parts: tuple[PricePart, ...]
    upgrades: tuple[UpgradeReport, ...]
    paid: dict[str, Points]


class _Item(Struct):
    """Something that a model pays for: its unit, its rank or an entry of its upgrades."""

    label: str
    each: Points
    count: int = 1
    rank: str = ""
    upgrade: str = ""
    allowed: bool = True
    # What a rule that applies once took off.
    rebate: Points = 0

    @property
    def total(self) -> Points:
        return tidy(self.each * self.count - self.rebate)


def repriced(rule: Rule[Price], price: Points, act: int = 1) -> Points:
    effect = rule.effect
    times = act if effect.per_action else 1
    new: Points
    if effect.to is not None:
        new = effect.to * times
    elif effect.percent is not None:
        new = tidy(Decimal(price) * effect.percent / 100)
    else:
        new = price + ((effect.more or 0) - (effect.less or 0)) * times
    # The floor stops a saving; it never raises a price.
    return max(new, min(effect.floor, price))


def price_model(plan: ForceRules, outfit: AllowedUpgrades, typed: Points | None) -> Bill:
    unit, facts = outfit.chassis.unit, outfit.facts
    base = _Item(unit.name, (typed or 0) if unit.cost is None else unit.cost)
    items = [base]
    if rank_cost := plan.rank_costs.get(facts.rank):
        items.append(_Item(TITLES[facts.rank], rank_cost, rank=facts.rank))
    bought, weapons = [], []
    for index, (kit, (upgrade, on, count)) in enumerate(
        zip(outfit.kits, outfit.orders, strict=True)
    ):
        weapons.append(outfit.accepted.get(index, on))
        each = (kit.upgrade.cost or 0) * (facts.act if kit.stats.per_action else 1)
        label = _label(kit.upgrade.name, weapons[-1], count)
        bought.append(_Item(label, each, count, upgrade=upgrade, allowed=index in outfit.accepted))
    items += bought
    parts = [PricePart(item.label, item.total) for item in items]
    for rule in plan.prices:
        if rule.models.test(facts) and rule.squads.asks <= PLACE and rule.squads.test(outfit.place):
            parts += _apply(rule, items, outfit.chassis.profile.act or 0)
    reports = tuple(
        UpgradeReport(item.upgrade, kit.upgrade.name, weapon, item.count, item.total)
        for item, kit, weapon in zip(bought, outfit.kits, weapons, strict=True)
    )
    paid = {item.upgrade: item.each - item.rebate for item in bought if item.allowed}
    return Bill(base.total, tuple(parts), reports, paid)


def _apply(rule: Rule[Price], items: list[_Item], act: int) -> Iterator[PricePart]:
    targets = items[:1]
    if rule.upgrades or rule.ranks:
        targets = [i for i in items if i.upgrade in rule.upgrades or i.rank in rule.ranks]
    if rule.effect.once:
        # One entry stands for each upgrade, however a repeated one is written.
        allowed = {item.upgrade or item.label: item for item in targets if item.allowed}
        savings = [(_saving(rule, i.each - i.rebate, act), key) for key, i in allowed.items()]
        saving, key = max(savings, default=(0, ""))
        if saving:
            allowed[key].rebate += saving
            yield PricePart(f"{rule.name}: {allowed[key].label}", -saving)
        return
    for item in targets:
        new = repriced(rule, item.each, act)
        change, item.each = tidy((new - item.each) * item.count), new
        if change:
            yield PricePart(rule.name if item is items[0] else f"{rule.name}: {item.label}", change)


def _saving(rule: Rule[Price], price: Points, act: int = 1) -> Points:
    return max(0, tidy(price - repriced(rule, price, act)))


def price_squad_upgrade(
    plan: ForceRules, bought: Bought, place: SquadFacts
) -> tuple[UpgradeReport, list[PricePart]]:
    upgrade, count = bought.upgrade, bought.count
    each = upgrade.cost or 0
    parts = [PricePart(_label(upgrade.name, "", count), each * count)]
    for rule in plan.prices:
        applies = upgrade.level == "squad" and upgrade.id in rule.upgrades
        if applies and not rule.effect.models and rule.squads.test(place):
            new = repriced(rule, each)
            if change := tidy((new - each) * count):
                parts.append(PricePart(f"{rule.name}: {upgrade.name}", change))
            each = new
    return UpgradeReport(upgrade.id, upgrade.name, "", count, tidy(each * count)), parts


def squad_savings(
    plan: ForceRules, place: SquadFacts, models: Iterable[Model], upgrades: Iterable[UpgradeReport]
) -> Iterator[PricePart]:
    """For each rule that applies once in a squad, the purchase that it saves most on."""
    kits = plan.library.kits
    taken: dict[object, Points] = {}
    for rule in plan.squad_prices:
        if not rule.squads.test(place):
            continue
        found: list[tuple[str, Points, int]] = [
            (u.name, kits[u.id].upgrade.cost or 0, 1)
            for u in upgrades
            if u.id in rule.upgrades and u.id in place.held and not rule.effect.models
        ]
        for model in (model for model in models if model.bits & rule.models.bit):
            act = model.chassis.profile.act or 0
            found += [
                (kits[u].upgrade.name, model.paid[u], act) for u in rule.upgrades & model.held
            ]
            if model.rank in rule.ranks:
                found.append((TITLES[model.rank], plan.rank_costs.get(model.rank, 0), act))
            if not (rule.upgrades or rule.ranks):
                found.append((model.chassis.unit.name, model.unit_cost, act))
        # Two rules never take more off one purchase than it costs.
        savings = [
            (_saving(rule, price - taken.get(name, 0), act), name) for name, price, act in found
        ]
        saving, name = max(savings, default=(0, ""))
        if saving:
            taken[name] = taken.get(name, 0) + saving
            yield PricePart(f"{rule.name}: {name}", -saving)


def _label(name: str, on: str, count: int) -> str:
    label = f"{name} ({on})" if on else name
    return f"{count} × {label}" if count > 1 else label
