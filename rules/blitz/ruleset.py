"""The Blitz Beta rules, compiled against one catalogue."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from rules import values
from rules.blitz import choices, permits
from rules.blitz.assessment import Muster, muster
from rules.blitz.completion import BlitzRecruiter
from rules.blitz.coverage import coverage
from rules.blitz.describe import Describer
from rules.blitz.fielding import Depot
from rules.blitz.library import Library
from rules.blitz.permits import Permit
from rules.blitz.plan import Plan
from rules.blitz.savings import savings
from rules.blitz.selectors import Place
from rules.catalogue import Catalogue
from rules.findings import Remedy
from rules.force import Force, Line, Squad
from rules.game import Assessment, Choice, Coverage, Game, Memo, Option, Ruleset
from rules.points import Points
from rules.records import Unit, Upgrade
from rules.report import StatLine


class BlitzRules(Ruleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.library = Library(catalogue)
        self.depot = Depot()
        self._describer = Describer(self.library)
        self._plans = lru_cache(maxsize=128)(partial(Plan, self.library))
        self._units_on_offer = lru_cache(maxsize=128)(permits.units_on_offer)

    def plan(self, force: Force) -> Plan:
        """The rules that bind this force: its permissions, prices and constraints."""
        options, sublist = force.options, force.sublist.id if force.sublist else ""
        elite, allies = options.get("elite", False), options.get("allies", "")
        return self._plans(force.faction.id, sublist, elite, allies)

    def permits(self, force: Force, place: Place) -> list[Permit]:
        """The units that a squad of this force could take, with their limits and prices."""
        return permits.permits(self.plan(force), self.depot, place)

    def muster(self, force: Force) -> Muster:
        """The force's squads as they are fielded."""
        return muster(self.plan(force), self.depot, force, {})

    def assess(self, force: Force, memo: Memo) -> Assessment:
        plan = self.plan(force)
        result = muster(plan, self.depot, force, memo)
        describe = partial(self._describer.describe, plan, result)
        return Assessment(result.cost, result.findings, describe)

    def stat_line(self, unit: Unit) -> StatLine:
        return self.library.armoury.stat_line(self.library.units[unit.id].profile)

    def recruiter(self, force: Force) -> BlitzRecruiter:
        return BlitzRecruiter(force, self.plan(force), self.depot)

    def coverage(self) -> Iterable[Coverage]:
        return coverage(self.library)

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        return savings(self.muster(force), excess)

    def unit_choices(self, force: Force, squad: Squad) -> Iterable[Unit]:
        return [chassis.unit for chassis in self._units_on_offer(self.plan(force))]

    def uas_of(self, force: Force, unit: Unit) -> Iterable[str]:
        return permits.uas_on_offer(self.plan(force), self.library.units[unit.id])

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        return choices.ranks_for_new(self.plan(force), self.depot, force, squad, unit)

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterable[Choice]:
        return choices.upgrade_choices(self.plan(force), self.depot, squad, line)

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
