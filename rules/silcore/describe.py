"""Priced groups as the report shows them."""

from collections.abc import Mapping, Sequence

from rules.game import Description
from rules.points import Points, tidy
from rules.report import (
    GroupReport,
    ModelReport,
    Note,
    PricePart,
    SquadReport,
    StatLine,
    UpgradeReport,
)
from rules.silcore.cards import final_card
from rules.silcore.muster import Muster
from rules.silcore.pricing import Item, Model, PricedSquad, price_parts
from rules.silcore.tables import Tables


def describe(musters: Sequence[Muster], cards: Mapping[str, StatLine]) -> Description:
    """`cards` are the units' printed stat lines. What a group buys gets a note for play."""
    bought = {
        item.upgrade: None for muster in musters for item in muster.primary.items if not item.void
    }
    notes = [Note(u.name, u.summary, u.source) for u in bought if u.summary]
    return Description(tuple([_group(muster, cards) for muster in musters]), notes=tuple(notes))


def _group(muster: Muster, cards: Mapping[str, StatLine]) -> GroupReport:
    group, rules = muster.group, muster.type
    size = f"{muster.primary.size} of {rules.least}-{rules.most} units" if rules else ""
    squads = [_squad(muster.tables, muster.primary, cards, size)]
    if muster.support.models or muster.support.items:
        squads.append(_squad(muster.tables, muster.support, cards, ""))
    return GroupReport(
        name=group.name,
        label=group.label,
        notes=group.notes,
        cost=tidy(sum(squad.cost for squad in squads)),
        actions=sum(squad.actions for squad in squads),
        primary=squads[0],
        support=squads[1] if len(squads) > 1 else None,
    )


def _squad(
    tables: Tables, squad: PricedSquad, cards: Mapping[str, StatLine], size: str
) -> SquadReport:
    models = tuple([_model(tables, model, cards[model.line.unit.id]) for model in squad.models])
    return SquadReport(
        ua=squad.squad.ua,
        cost=squad.cost,
        actions=sum(model.actions for model in models),
        size=size,
        upgrades=tuple([_upgrade(item, item.cost) for item in squad.items]),
        price=tuple([PricePart(item.label, item.cost) for item in squad.items if not item.void]),
        models=models,
    )


def _model(tables: Tables, model: Model, card: StatLine) -> ModelReport:
    line = model.line
    crew_cost = tidy(model.each - model.qualified_cost)
    return ModelReport(
        unit=line.unit.id,
        unit_name=line.unit.name,
        name=line.name,
        notes=line.notes,
        count=line.count,
        rank=line.rank,
        cost=tidy(model.each * line.count),
        actions=line.unit.actions * line.count,
        each=model.each,
        price=tuple(price_parts(model)),
        typed=line.unit.cost is None,
        upgrades=tuple(
            [_upgrade(i, crew_cost if i is model.crew else i.cost) for i in model.items]
        ),
        stats=final_card(tables, card, model),
    )


def _upgrade(item: Item, cost: Points) -> UpgradeReport:
    bought = item.bought
    return UpgradeReport(item.upgrade.id, item.upgrade.name, bought.on, bought.count, cost)
