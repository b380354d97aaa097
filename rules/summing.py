"""Adding a report's parts up, the same way in every game."""

from collections.abc import Iterable

from rules.force import Bought, Group, Line
from rules.points import Points, tidy
from rules.report import GroupReport, ModelReport, PricePart, SquadReport, StatLine, UpgradeReport

# Each upgrade entry with what all its copies cost.
Paid = Iterable[tuple[Bought, Points]]


def list_prices(upgrades: Iterable[Bought]) -> Paid:
    return [(bought, (bought.upgrade.cost or 0) * bought.count) for bought in upgrades]


def model_report(
    line: Line, stats: StatLine, paid: Paid, extras: Iterable[PricePart] = (), actions: int = 0
) -> ModelReport:
    """`extras` (a rank, say) and `actions` are what one model has beyond its unit and upgrades."""
    upgrades = _upgrade_reports(paid)
    base = PricePart(line.unit.name, line.unit.cost or line.cost or 0)
    price = (base, *extras, *_price_parts(upgrades))
    each = tidy(sum(part.cost for part in price))
    return ModelReport(
        unit=line.unit.id,
        unit_name=line.unit.name,
        name=line.name,
        notes=line.notes,
        count=line.count,
        rank=line.rank,
        cost=tidy(each * line.count),
        actions=(line.unit.actions + actions) * line.count,
        each=each,
        price=price,
        typed=line.cost is not None,
        upgrades=upgrades,
        stats=stats,
    )


def squad_report(
    models: Iterable[ModelReport], paid: Paid, size: str, ua: str = "", veteran: bool = False
) -> SquadReport:
    models, upgrades = tuple(models), _upgrade_reports(paid)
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


def group_report(group: Group, primary: SquadReport, support: SquadReport) -> GroupReport:
    return GroupReport(
        name=group.name,
        label=group.label,
        notes=group.notes,
        cost=tidy(primary.cost + support.cost),
        actions=primary.actions + support.actions,
        primary=primary,
        support=support if support.models or support.upgrades else None,
    )


def _upgrade_reports(paid: Paid) -> tuple[UpgradeReport, ...]:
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
