"""A checked force as its report shows it."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec.structs import replace

from rules.catalogue.points import tidy
from rules.checking.summing import group_report, priced_model_report
from rules.checking.wording import within
from rules.document.assessment import Description
from rules.document.parts import Line
from rules.document.report import ModelReport, Note, PricePart, SquadReport
from rules.games.blitz_beta.assessment import FieldedForce
from rules.games.blitz_beta.data.catalogue import CompiledCatalogue
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.fielding.permissions import LEAST_ACTIONS
from rules.games.blitz_beta.fielding.squad import Fielded
from rules.games.blitz_beta.fielding.upgrading import MOST_CACHED_UPGRADES
from rules.games.blitz_common.profiles import changed


def _row_cache() -> Callable[..., ModelReport]:
    """One for all versions, so that one bound covers them."""
    return lru_cache(maxsize=2048)(Describer._row)


class Describer:
    def __init__(self, library: CompiledCatalogue) -> None:
        self._library = library
        self._noted = [kit for kit in library.kits.values() if kit.stats.notes]
        self._kept_row = partial(library.catalogue.parts.once(None, _row_cache), self)

    def describe(self, plan: ForceRules, muster: FieldedForce) -> Description:
        groups, savings = [], muster.slots.savings
        for primary, support in muster.groups:
            first = self._squad(primary, savings.get(primary))
            second = self._squad(support, savings.get(support))
            groups.append(group_report(primary.group, first, second))
        return Description(tuple(groups), muster.price, plan.notes + self._upgrade_notes(muster))

    def _upgrade_notes(self, force: FieldedForce) -> tuple[Note, ...]:
        held = {u for pair in force.groups for s in pair for _, m in s.members for u in m.held}
        return tuple([note for kit in self._noted if kit.upgrade.id in held for note in kit.notes])

    def _squad(self, squad: Fielded, saving: PricePart | None) -> SquadReport:
        models = []
        for line, model in squad.members:
            row_of = self._kept_row if len(line.upgrades) <= MOST_CACHED_UPGRADES else self._row
            row = row_of(model, line.count, squad.held)
            named = line.name or line.notes
            models.append(replace(row, name=line.name, notes=line.notes) if named else row)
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

    def _row(self, model: Model, count: int, squad_upgrades: frozenset[str]) -> ModelReport:
        """With no name or notes, so that it serves every line of such models."""
        line = Line("", model.chassis.unit, count, model.rank)
        profile = model.profile
        for upgrade in sorted(squad_upgrades):
            profile = changed(profile, self._library.kits[upgrade].changes)
        stats = self._library.armoury.stat_line(profile)
        typed = line.unit.cost is None
        return priced_model_report(
            line, stats, model.cost, model.price, model.upgrades, model.actions, typed
        )


def _size(squad: Fielded) -> str:
    least = LEAST_ACTIONS if squad.role == "primary" else 0
    text = within(squad.actions, "action", least, squad.most_actions)
    if free := squad.actions - squad.counted_actions:
        return f"{text}, with {free} not counted towards the maximum"
    return text
