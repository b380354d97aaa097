"""Priced groups as the report shows them."""

from collections.abc import Mapping, Sequence

from rules.checking.summing import group_report, priced_model_report, squad_report, upgrade_reports
from rules.checking.wording import within
from rules.document.assessment import Description
from rules.document.report import GroupReport, ModelReport, Note, SquadReport, StatLine
from rules.games.silcore.cards import final_card
from rules.games.silcore.data.catalogue import CompiledCatalogue
from rules.games.silcore.fielding.group import FieldedGroup
from rules.games.silcore.fielding.prices import Model, PricedSquad, price_parts


def describe(musters: Sequence[FieldedGroup], cards: Mapping[str, StatLine]) -> Description:
    """`cards` are the units' printed stat lines. What a group buys gets a note for play."""
    bought = {
        item.upgrade: None for fielded in musters for item in fielded.primary.items if not item.void
    }
    notes = [Note(u.name, u.summary, u.source) for u in bought if u.summary]
    return Description(tuple([_group(fielded, cards) for fielded in musters]), notes=tuple(notes))


def _group(fielded: FieldedGroup, cards: Mapping[str, StatLine]) -> GroupReport:
    def report(squad: PricedSquad, size: str) -> SquadReport:
        models = [_model(fielded.tables, m, cards[m.line.unit.id]) for m in squad.models]
        paid = [(item.bought, item.cost) for item in squad.items]
        return squad_report(models, paid, size, squad.squad.ua)

    rules = fielded.type
    size = within(fielded.primary.size, "unit", rules.least, rules.most) if rules else ""
    return group_report(fielded.group, report(fielded.primary, size), report(fielded.support, ""))


def _model(tables: CompiledCatalogue, model: Model, card: StatLine) -> ModelReport:
    line, shares = model.line, {model.crew: model.crew_cost, model.morale: model.morale_cost}
    paid = [(item.bought, shares.get(item, item.cost)) for item in model.items]
    stats, price = final_card(tables, card, model), tuple(price_parts(model))
    upgrades, typed = upgrade_reports(paid), line.unit.cost is None
    return priced_model_report(line, stats, model.each, price, upgrades, line.unit.actions, typed)
