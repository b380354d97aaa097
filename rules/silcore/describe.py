"""Priced groups as the report shows them."""

from collections.abc import Mapping, Sequence

from rules.game import Description
from rules.points import Points, tidy
from rules.report import GroupReport, ModelReport, Note, SquadReport, StatLine, UpgradeReport
from rules.silcore.cards import final_card
from rules.silcore.muster import Muster
from rules.silcore.pricing import Item, Model, PricedSquad, price_parts
from rules.silcore.tables import Tables
from rules.summing import group_report, squad_report


def describe(musters: Sequence[Muster], cards: Mapping[str, StatLine]) -> Description:
    """`cards` are the units' printed stat lines. What a group buys gets a note for play."""
    bought = {
        item.upgrade: None for muster in musters for item in muster.primary.items if not item.void
    }
    notes = [Note(u.name, u.summary, u.source) for u in bought if u.summary]
    return Description(tuple([_group(muster, cards) for muster in musters]), notes=tuple(notes))


def _group(muster: Muster, cards: Mapping[str, StatLine]) -> GroupReport:
    def report(squad: PricedSquad, size: str) -> SquadReport:
        models = [_model(muster.tables, m, cards[m.line.unit.id]) for m in squad.models]
        paid = [(item.bought, item.cost) for item in squad.items]
        return squad_report(models, paid, size, squad.squad.ua)

    rules = muster.type
    size = f"{muster.primary.size} of {rules.least}-{rules.most} units" if rules else ""
    return group_report(muster.group, report(muster.primary, size), report(muster.support, ""))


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
