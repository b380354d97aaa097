"""Adding a report's parts up, the same way in every game."""

from collections.abc import Callable, Iterable

from rules.catalogue.points import Points, tidy
from rules.checking.wording import counted
from rules.document.assessment import Description
from rules.document.parts import Bought, Group, Line, Squad
from rules.document.report import (
    GroupReport,
    ModelReport,
    PricePart,
    SquadReport,
    StatLine,
    UpgradeReport,
)

# Each upgrade entry with what all its copies cost.
Paid = Iterable[tuple[Bought, Points]]


def list_prices(upgrades: Iterable[Bought]) -> Paid:
    return [(bought, (bought.upgrade.cost or 0) * bought.count) for bought in upgrades]


def list_cost(group: Group) -> Points:
    """What a group costs in a game with no discounts or multipliers."""
    costs = [((ln.unit.cost or ln.cost or 0) + _upgrades_cost(ln)) * ln.count for ln in group.lines]
    return sum(costs) + sum(map(_upgrades_cost, group.squads))


def _upgrades_cost(owner: Line | Squad) -> Points:
    return sum([(bought.upgrade.cost or 0) * bought.count for bought in owner.upgrades])


def describe_at_list_prices(
    groups: Iterable[Group], card: Callable[[Line], StatLine], noun: str
) -> Description:
    """The rows that go with `list_cost`. A squad's size is its number of `noun`s."""

    def report(squad: Squad) -> SquadReport:
        models = [model_report(ln, card(ln), list_prices(ln.upgrades)) for ln in squad.lines]
        size = counted(sum(line.count for line in squad.lines), noun)
        return squad_report(models, list_prices(squad.upgrades), size)

    return Description(tuple(group_report(group, *map(report, group.squads)) for group in groups))


def model_report(
    line: Line, stats: StatLine, paid: Paid, extras: Iterable[PricePart] = (), actions: int = 0
) -> ModelReport:
    """`extras` (a rank, say) and `actions` are what one model has beyond its unit and upgrades."""
    upgrades = upgrade_reports(paid)
    base = PricePart(line.unit.name, line.unit.cost or line.cost or 0)
    price = (base, *extras, *_price_parts(upgrades))
    each = tidy(sum([part.cost for part in price]))
    actions += line.unit.actions
    return priced_model_report(line, stats, each, price, upgrades, actions, line.cost is not None)


def priced_model_report(
    line: Line,
    stats: StatLine,
    each: Points,
    price: tuple[PricePart, ...],
    upgrades: tuple[UpgradeReport, ...],
    actions: int,
    typed: bool,
) -> ModelReport:
    """For a game that works out a model's price itself. The figures are for one model."""
    return ModelReport(
        unit=line.unit.id,
        unit_name=line.unit.name,
        name=line.name,
        notes=line.notes,
        count=line.count,
        rank=line.rank,
        cost=each if line.count == 1 else tidy(each * line.count),
        actions=actions * line.count,
        each=each,
        price=price,
        typed=typed,
        upgrades=upgrades,
        stats=stats,
    )


def squad_report(
    models: Iterable[ModelReport], paid: Paid, size: str, ua: str = "", veteran: bool = False
) -> SquadReport:
    models, upgrades = tuple(models), upgrade_reports(paid)
    price = _price_parts(upgrades)
    return SquadReport(
        ua=ua,
        cost=tidy(sum(model.cost for model in models) + sum(part.cost for part in price)),
        actions=sum(model.actions for model in models),
        size=size,
        veteran=veteran,
        upgrades=upgrades,
        price=price,
        models=models,
    )


def group_report(group: Group, primary: SquadReport, support: SquadReport | None) -> GroupReport:
    return GroupReport(
        name=group.name,
        label=group.label,
        notes=group.notes,
        cost=tidy(primary.cost + support.cost) if support else primary.cost,
        actions=primary.actions + (support.actions if support else 0),
        primary=primary,
        support=support if support and (support.models or support.upgrades) else None,
    )


def upgrade_reports(paid: Paid) -> tuple[UpgradeReport, ...]:
    return tuple(
        UpgradeReport(bought.upgrade.id, bought.upgrade.name, bought.on, bought.count, tidy(cost))
        for bought, cost in paid
    )


def _price_parts(upgrades: Iterable[UpgradeReport]) -> tuple[PricePart, ...]:
    return tuple(
        PricePart(f"{entry.count} × {entry.name}" if entry.count > 1 else entry.name, entry.cost)
        for entry in upgrades
        if entry.cost
    )
