"""The Blitz Beta rules, compiled against one catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial

from msgspec.structs import replace

from rules.catalogue.game import Choice, Coverage, Game, Option
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import Unit, Upgrade
from rules.combat.attack import Combat
from rules.document import values
from rules.document.assessment import Assessment, Downgrade, Memo
from rules.document.briefing import Briefing
from rules.document.findings import Remedy
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine
from rules.games.base import BaseRuleset
from rules.games.blitz_beta import cautions, choices
from rules.games.blitz_beta.army_rules import army_rules
from rules.games.blitz_beta.assessment import FieldedForce, field_force
from rules.games.blitz_beta.combat import BetaCombat
from rules.games.blitz_beta.completion import BlitzRecruiter
from rules.games.blitz_beta.coverage import coverage
from rules.games.blitz_beta.data.catalogue import CompiledCatalogue
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import candidates
from rules.games.blitz_beta.fielding.candidates import Candidate
from rules.games.blitz_beta.fielding.permissions import LEAST_ACTIONS
from rules.games.blitz_beta.fielding.squad import field_group
from rules.games.blitz_beta.fielding.upgrading import ModelCache
from rules.games.blitz_beta.over_limit import cheaper_units, savings
from rules.games.blitz_beta.report import Describer
from rules.games.blitz_beta.sublists.selectors import SquadFacts


class BlitzRuleset(BaseRuleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.library = CompiledCatalogue(catalogue)
        # Its entries are keyed by a version's own rules, and one bound covers all versions.
        self.depot = catalogue.parts.once(None, ModelCache)
        self._describer = Describer(self.library)
        self._plans = lru_cache(maxsize=128)(partial(ForceRules, self.library))
        self._units_on_offer = lru_cache(maxsize=128)(candidates.units_on_offer)

    def plan(self, force: Force) -> ForceRules:
        """The rules that bind this force: its permissions, prices and constraints."""
        options, sublist = force.options, force.sublist.id if force.sublist else ""
        elite, allies = options.get("elite", False), options.get("allies", "")
        return self._plans(force.faction.id, sublist, elite, allies)

    def permits(self, force: Force, place: SquadFacts) -> list[Candidate]:
        """The units that a squad of this force could take, with their limits and prices."""
        return candidates.candidates_for(self.plan(force), self.depot, place)

    def muster(self, force: Force) -> FieldedForce:
        """The force's squads as they are fielded."""
        return field_force(self.plan(force), self.depot, force, {})

    def assess(self, force: Force, memo: Memo) -> Assessment:
        plan = self.plan(force)
        result = field_force(plan, self.depot, force, memo)
        describe = partial(self._describer.describe, plan, result)
        return Assessment(result.cost, result.findings, describe, partial(savings, result))

    def stat_line(self, unit: Unit) -> StatLine:
        return self.library.armoury.stat_line(self.library.units[unit.id].profile)

    def briefing(self, force: Force) -> Briefing:
        return replace(super().briefing(force), rules=tuple(army_rules(self.plan(force))))

    def recruiter(self, force: Force) -> BlitzRecruiter:
        return BlitzRecruiter(force, self.plan(force), self.depot)

    def combat(self) -> Combat:
        return self._combat

    @cached_property
    def _combat(self) -> Combat:
        return BetaCombat(self, self.library)

    def coverage(self) -> Iterable[Coverage]:
        return coverage(self.library)

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        return savings(self.muster(force), excess)

    def cheaper_units(self, force: Force, groups: Sequence[Group]) -> Iterable[Downgrade]:
        plan = self.plan(force)
        return cheaper_units(s for group in groups for s in field_group(plan, self.depot, group))

    def can_shrink_to(
        self, group: Group, left: Mapping[Line, int], actions: tuple[int, int]
    ) -> bool:
        primary, support = actions
        return primary >= max(LEAST_ACTIONS, 2 * support - 1)

    def unit_choices(self, force: Force, squad: Squad) -> Iterable[Unit]:
        return [chassis.unit for chassis in self._units_on_offer(self.plan(force))]

    def uas_of(self, force: Force, unit: Unit) -> Iterable[str]:
        return candidates.uas_on_offer(self.plan(force), self.library.units[unit.id])

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        return choices.ranks_for_new(self.plan(force), self.depot, force, squad, unit)

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterable[Choice]:
        return choices.upgrade_choices(self.plan(force), self.depot, squad, line)

    def why_unbuyable(self, upgrade: Upgrade) -> str:
        kit = self.library.kits[upgrade.id]
        return super().why_unbuyable(upgrade) or cautions.why_unbuyable(self.library, kit)

    def option_choices(self, force: Force, option: Option) -> Sequence[str] | None:
        """An option that the force has set stays on show, so that the player can clear it."""
        plan, chosen = self.plan(force), force.options.get(option.id)
        if option.kind == "faction":
            return plan.ally_choices if plan.ally_choices or chosen else None
        return () if plan.elite_setting is None or chosen else None

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        """A weapon's code, from its code, its name or its label. Other upgrades take no `on`."""
        if self.library.kits[upgrade.id].changes.chosen_weapon is None:
            return ""
        weapons = self.catalogue.weapons
        return (weapons.find(on) or values.record(weapons, on.partition("(")[0] or on, path)).id
