"""The rules that bind one kind of force, flattened once: its faction, sub-list and options."""

from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from rules.catalogue.records import GENERIC
from rules.document.report import Note
from rules.games.blitz_beta.data.catalogue import CompiledCatalogue
from rules.games.blitz_beta.sublists import vocabulary as words
from rules.games.blitz_beta.sublists.compiling import E, Rule
from rules.games.blitz_beta.sublists.selectors import SquadFacts
from rules.games.blitz_common.ua_limits import ANY

_Rules = tuple[Rule[E], ...]


class ForceRules:
    """Never changed once made. Checks read it, and so never name a faction or sub-list."""

    def __init__(
        self, library: CompiledCatalogue, faction: str, sublist: str, elite: bool, allies: str
    ):
        self.library = library
        self.faction = library.catalogue.factions[faction]
        chosen = library.catalogue.sublists.get(sublist)
        # Another faction's sub-list is an error, and gives nothing.
        self.sublist = chosen if chosen and chosen.faction == faction else None
        self.name = (self.sublist or self.faction).name
        self.home = frozenset({faction, GENERIC})

        rules = library.rules_for(self.faction, self.sublist)
        settings: list[Rule[words.Settings]] = [rule for rule in rules if rule.kind == "set"]
        self.elite_rule = next((rule for rule in settings[::-1] if rule.effect.elite), None)
        self.elite_setting = self.elite_rule.effect.elite if self.elite_rule else None
        self.elite = elite or self.elite_setting == "always"
        unmet = "not-elite" if self.elite else "elite"
        self.rules = tuple(rule for rule in rules if rule.when != unmet)
        self._read_settings()
        self._read_permissions(allies)
        self._read_prices()
        self._read_constraints()
        self.selectors = tuple({s: None for rule in self.rules for s in rule.selectors})
        self.notes = tuple(Note(r.name, r.effect, r.source) for r in self._of("note"))

    @cached_property
    def usual_uas(self) -> tuple[str, ...]:
        """The UAs of the force's own units and its allies', which is what "any UA" comes to."""
        rules = [rule for rule in self.access if rule not in self.library.shared_rules]
        found = {
            ua
            for unit, chassis in self.library.units.items()
            for ua in chassis.marks
            if chassis.faction in self.home
            or any(unit in r.models.units and not r.factions and r.squads.admits(ua) for r in rules)
        }
        return tuple(sorted(found - {ANY}))

    def may_duel(self, kind: str) -> bool:
        return kind == "Gear" or kind in self.duelist_types

    def counts_for(self, squad: SquadFacts) -> _Rules[words.Count]:
        """Most counts concern models or upgrades that most squads lack, so one test skips them."""
        concerned = squad.any & self.count_bits or squad.held & self._counted_upgrades
        return self.counts if concerned else self.constant_counts

    def _of(self, kind: str) -> _Rules[Any]:
        return tuple(rule for rule in self.rules if rule.kind == kind)

    def _read_settings(self) -> None:
        given: dict[str, Any] = {}
        self.rank_costs: dict[str, int] = {}
        for rule in self._of("set"):
            given |= {key: value for key, value in asdict(rule.effect).items() if value is not None}
            self.rank_costs |= rule.effect.rank_costs or {}
        self.support_upgrades: bool = given.get("support_upgrades", False)
        self.support_veterans: bool = self.elite or given.get("support_veterans", False)
        self.xo_in_each_squad: bool = given.get("xo_per") == "squad"
        self.duelist_commanders: bool = given.get("duelist_commanders", False)
        duelists = given.get("duelists", 1)
        self.most_duelists: int | None = None if duelists == "any" else duelists
        self.duelist_types: dict[str, int] = {
            kind.strip().title(): most for kind, most in given.get("duelist_types", {}).items()
        }

    def _read_permissions(self, allies: str) -> None:
        access: _Rules[words.Access] = self._of("access")
        self.ally_rule = next((rule for rule in access if rule.factions), None)
        self.ally_choices = tuple({faction: None for rule in access for faction in rule.factions})
        self.allies = allies if allies in self.ally_choices else ""
        self.access = tuple(r for r in access if not r.factions or self.allies in r.factions)
        self.denials: _Rules[words.Deny] = self._of("deny")
        self.availabilities: _Rules[words.Availability] = self._of("availability")
        self.limits: _Rules[words.Limit] = self._of("limit")
        self.allowances: _Rules[words.Allow] = self._of("allow")
        self.bans: _Rules[words.Forbid] = self._of("forbid")
        self.modifiers: _Rules[words.Modify] = self._of("modify")
        self.sizes: _Rules[words.Size] = self._of("size")

    def _read_prices(self) -> None:
        prices: _Rules[words.Price] = self._of("price")
        # A saving that applies once is taken off the price that the other rules leave.
        self.prices = tuple(r for once in (None, "model") for r in prices if r.effect.once == once)
        self.squad_prices = tuple(rule for rule in prices if rule.effect.once == "squad")
        self.budgets: _Rules[words.Budget] = self._of("budget")

    def _read_constraints(self) -> None:
        self.needs_veteran: _Rules[words.NeedsVeteran] = self._of("needs_veteran")
        self.personal_veterans: _Rules[words.PersonalVeteran] = self._of("personal_veteran")
        self.extra_veterans: _Rules[words.ExtraVeteran] = self._of("extra_veteran")
        self.shared_veteran_bits = sum({rule.models.bit for rule in self._of("shared_veteran")})
        self.aparts: _Rules[words.Apart] = self._of("apart")
        self.checks: dict[str, Rule[str]] = {rule.effect: rule for rule in self._of("check")}
        self.counts: _Rules[words.Count] = self._of("count")
        self._counted_upgrades = {u for rule in self.counts for u in rule.squads.upgrades}
        self.constant_counts = tuple(
            rule for rule in self.counts if not (_trigger(rule) or rule.squads.upgrades)
        )
        self.count_bits = sum({_trigger(rule) for rule in self.counts})
        self.floors = tuple(
            rule
            for rule in self.counts
            if rule.effect.per == "force" and (rule.effect.min or rule.effect.percent)
        )


def _trigger(rule: Rule[words.Count]) -> int:
    """A bit that a squad must have for this count to concern it, or 0."""
    if rule.squads.any:
        return rule.squads.any.bit
    return rule.models.bit if rule.effect.models and not rule.effect.min else 0
