"""A checked force as its report shows it."""

from functools import lru_cache

from rules.blitz.assessment import Muster
from rules.blitz.library import Library
from rules.blitz.model import Model
from rules.blitz.permissions import LEAST_ACTIONS
from rules.blitz.plan import Plan
from rules.blitz.profile import changed
from rules.blitz.squad import Fielded
from rules.game import Description
from rules.points import tidy
from rules.report import GroupReport, ModelReport, Note, PricePart, SquadReport, StatLine


class Describer:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._noted = [kit for kit in library.kits.values() if kit.stats.notes]
        self._stat_line = lru_cache(maxsize=512)(self._with_squad_upgrades)

    def describe(self, plan: Plan, muster: Muster) -> Description:
        groups, savings = [], muster.slots.savings
        for primary, support in muster.groups:
            group, first = primary.group, self._squad(primary, savings.get(primary))
            exists = support.members or support.upgrades
            second = self._squad(support, savings.get(support)) if exists else None
            groups.append(
                GroupReport(
                    name=group.name,
                    label=group.label,
                    notes=group.notes,
                    cost=tidy(first.cost + second.cost) if second else first.cost,
                    actions=primary.actions + support.actions,
                    primary=first,
                    support=second,
                )
            )
        return Description(tuple(groups), muster.price, plan.notes + self._upgrade_notes(muster))

    def _upgrade_notes(self, muster: Muster) -> tuple[Note, ...]:
        held = {
            upgrade
            for group in muster.groups
            for squad in group
            for _, model in squad.members
            for upgrade in model.held
        }
        return tuple([note for kit in self._noted if kit.upgrade.id in held for note in kit.notes])

    def _squad(self, squad: Fielded, saving: PricePart | None) -> SquadReport:
        models = [
            ModelReport(
                unit=model.unit,
                unit_name=line.unit.name,
                name=line.name,
                notes=line.notes,
                count=line.count,
                rank=line.rank,
                cost=model.cost if line.count == 1 else tidy(model.cost * line.count),
                actions=model.actions * line.count,
                each=model.cost,
                price=model.price,
                typed=line.unit.cost is None,
                upgrades=model.upgrades,
                stats=self._stat_line(model, squad.held) if squad.held else model.stats,
            )
            for line, model in squad.members
        ]
        return SquadReport(
            ua=squad.ua,
            cost=tidy(squad.cost + saving.cost if saving else squad.cost),
            actions=squad.actions,
            size=_size(squad),
            veteran=squad.veteran,
            upgrades=squad.upgrades,
            price=(*squad.price, saving) if saving else squad.price,
            models=tuple(models),
        )

    def _with_squad_upgrades(self, model: Model, upgrades: frozenset[str]) -> StatLine:
        profile = model.profile
        for upgrade in sorted(upgrades):
            profile = changed(profile, self._library.kits[upgrade].changes)
        return self._library.armoury.stat_line(profile)


def _size(squad: Fielded) -> str:
    least = LEAST_ACTIONS if squad.role == "primary" else 0
    text = f"{squad.actions} of {least}-{squad.most_actions} actions"
    if free := squad.actions - squad.counted_actions:
        return f"{text} ({free} exempt from the maximum)"
    return text
