"""The rules that bind one kind of force, flattened once: its faction, sub-list and options."""

from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from rules.blitz import vocabulary as words
from rules.blitz.library import Library
from rules.blitz.marks import ANY
from rules.blitz.rulebook import Rule
from rules.records import GENERIC
from rules.report import Note


class Plan:
    """Never changed once made. Checks read it, and so never name a faction or sub-list."""

    def __init__(self, library: Library, faction: str, sublist: str, elite: bool, allies: str):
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

    def _of(self, kind: str) -> tuple[Rule[Any], ...]:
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
        access: tuple[Rule[words.Access], ...] = self._of("access")
        self.ally_rule = next((rule for rule in access if rule.factions), None)
        self.ally_choices = tuple({faction: None for rule in access for faction in rule.factions})
        self.allies = allies if allies in self.ally_choices else ""
        self.access = tuple(r for r in access if not r.factions or self.allies in r.factions)
        self.denials: tuple[Rule[words.Deny], ...] = self._of("deny")
        self.availabilities: tuple[Rule[words.Availability], ...] = self._of("availability")
        self.limits: tuple[Rule[words.Limit], ...] = self._of("limit")
        self.allowances: tuple[Rule[words.Allow], ...] = self._of("allow")
        self.bans: tuple[Rule[words.Forbid], ...] = self._of("forbid")
        self.modifiers: tuple[Rule[words.Modify], ...] = self._of("modify")
        self.sizes: tuple[Rule[words.Size], ...] = self._of("size")

    def _read_prices(self) -> None:
        prices: tuple[Rule[words.Price], ...] = self._of("price")
        # A saving that applies once is taken off the price that the other rules leave.
        self.prices = tuple(r for once in (None, "model") for r in prices if r.effect.once == once)
        self.squad_prices = tuple(rule for rule in prices if rule.effect.once == "squad")
        self.budgets: tuple[Rule[words.Budget], ...] = self._of("budget")

    def _read_constraints(self) -> None:
        self.needs_veteran: tuple[Rule[words.NeedsVeteran], ...] = self._of("needs_veteran")
        self.personal_veterans: tuple[Rule[words.PersonalVeteran], ...] = self._of(
            "personal_veteran"
        )
        self.extra_veterans: tuple[Rule[words.ExtraVeteran], ...] = self._of("extra_veteran")
        self.shared_veteran_bits = sum({rule.models.bit for rule in self._of("shared_veteran")})
        self.aparts: tuple[Rule[words.Apart], ...] = self._of("apart")
        self.checks: dict[str, Rule[str]] = {rule.effect: rule for rule in self._of("check")}
        self.counts: tuple[Rule[words.Count], ...] = self._of("count")
        # Most counts concern models or upgrades that most squads lack, so one test skips them.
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
