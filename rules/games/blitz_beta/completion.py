"""Blitz Beta for list completion. It reads `ForceRules`, and so names no sub-list."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from math import ceil
from typing import Any
from weakref import WeakKeyDictionary

from rules.catalogue.records import GENERIC, Unit
from rules.completion.leaders import deputy_costs, name_leaders
from rules.completion.recruiting import Bounds, FilledSquad, Recruit, Recruiter, Site
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import candidates, permissions
from rules.games.blitz_beta.fielding.model import Model, Order
from rules.games.blitz_beta.fielding.permissions import LEAST_ACTIONS, MOST_ACTIONS
from rules.games.blitz_beta.fielding.upgrading import ModelCache, orders_of
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_beta.sublists.selectors import SquadFacts
from rules.games.blitz_common.records import CGL, CO, VETERAN, VETERAN_UNIT
from rules.games.blitz_common.ua_limits import ANY

# `Recruit.bits` holds the model's selector bits above this one.
_NEEDS_VETERANS = 1
_ALLIED, _BORROWED, _FORTIFICATION = 0.3, 0.01, 0.002
# They last as long as their plan does, and a ruleset keeps only so many plans.
_POOLS: WeakKeyDictionary[ForceRules, dict[tuple[Role, str], tuple[Recruit, ...]]] = (
    WeakKeyDictionary()
)


class BlitzRecruiter(Recruiter):
    useful = ("light-grenades", "light-explosives", "anti-air", "recon-drone")
    miniatures = ("recon-drone",)
    measure = "action"

    def __init__(self, force: Force, plan: ForceRules, depot: ModelCache) -> None:
        super().__init__(force)
        self.plan, self.depot = plan, depot
        self._pools = _POOLS.setdefault(plan, {})
        self._ranks = {line.rank for line in force.lines()}
        self._squad_counts = [
            rule
            for rule in plan.counts
            if (rule.effect.per == "squad" or rule.effect.max == 0)
            and rule.effect.of in ("models", "actions")
            and rule.models.printed
            and rule.squads.asks <= {"role", "ua", "any", "all"}
            and all(s is None or s.printed for s in (rule.squads.any, rule.squads.all))
        ]
        self.unlike_support = "combined-arms" in plan.checks
        free = sum(force.limit * rule.effect.percent // 100 for rule in plan.budgets)
        self.leeway = free + (max(plan.rank_costs.values(), default=0) * len(plan.squad_prices)), 0

    def uas(self, role: Role, index: int) -> Sequence[str]:
        return [ua.id for ua in self.plan.library.catalogue.data.uas if self._open(role, ua.id)]

    def _open(self, role: Role, ua: str) -> bool:
        retired = self.plan.library.catalogue.uas[ua].retired
        return ua != ANY and not retired and bool(self.recruits(role, ua))

    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        if (role, ua) not in self._pools:
            place = SquadFacts(role, ua)
            found = candidates.candidates_for(self.plan, self.depot, place) if ua else []
            # A UA that nothing but fortifications could fill is no UA of this army's.
            if ua != ANY and all(candidate.model.chassis.fortification for candidate in found):
                found = []
            self._pools[role, ua] = tuple(filter(None, (self._recruit(c, place) for c in found)))
        return self._pools[role, ua]

    def _recruit(self, candidate: candidates.Candidate, place: SquadFacts) -> Recruit | None:
        plan = self.plan
        plain, orders = candidate.model, self._compulsory(candidate.model)
        if candidate.unit.cost is None or (plan.elite and plain.chassis.fortification):
            return None
        rank = CGL if candidate.mark.commander else ""
        model = self._model(candidate.unit, place, rank, orders) if orders or rank else plain
        if self._banned(model, place):
            return None
        return Recruit(
            unit=candidate.unit,
            cost=ceil(model.cost),
            size=model.actions,
            most=candidate.most,
            upgrades=tuple(upgrade for upgrade, _, _ in orders),
            kind=model.kind,
            side="" if candidate.origin == GENERIC else candidate.origin,
            appeal=self._appeal(model),
            needs_rank=candidate.mark.commander,
            leads=not model.medic,
            commands=self._commands(model, place, orders),
            bits=model.bits << 1 | model.needs_veteran_squad,
        )

    def standing(self, squad: Squad, ua: str, line: Line) -> Recruit:
        place, orders = SquadFacts(squad.role, ua), orders_of(line.upgrades)
        model = self.depot.model(self.plan, line.unit.id, squad.role, ua, line.rank, orders)
        side = permissions.origin(self.plan, model.faction, model.bits, place)
        return Recruit(
            unit=line.unit,
            cost=ceil(model.cost),
            size=model.actions,
            upgrades=tuple(upgrade for upgrade, _, _ in self._compulsory(model)),
            kind=model.kind,
            side=side if side and side != GENERIC else "",
            needs_rank=any(fault.code == "commander-only" for fault in model.faults),
            leads=not model.medic,
            commands=self._commands(model, place, orders),
            bits=model.bits << 1 | model.needs_veteran_squad,
            line=line,
        )

    def bounds(self, site: Site, primary_size: int) -> Bounds:
        primary = site.role == "primary"
        usual = most = MOST_ACTIONS if primary else (primary_size + 1) // 2
        for rule in self.plan.sizes:
            if rule.squads.role in (None, site.role) and rule.squads.admits(site.ua):
                most = max(most, rule.effect.max or 0) if primary else most
                most += MOST_ACTIONS if rule.others else 0
        return Bounds(LEAST_ACTIONS if primary else 1, usual, most)

    def quote(self, site: Site, recruits: Sequence[Recruit]) -> int | None:
        members = (*site.standing, *recruits)
        place = _squad_facts(site, members)
        for rule in self._squad_counts:
            count, bit = rule.effect, rule.models.bit
            if (count.min or place.any & bit) and rule.squads.test(place):
                held = [m.size for m in members if m.bits >> 1 & bit]
                number = sum(held) if count.of == "actions" else len(held)
                if number < count.min or (count.max is not None and number > count.max):
                    return None
        if site.role == "primary" and self.plan.sizes and _too_large(self.plan, place, members):
            return None
        ranks = deputy_costs(site, recruits, self.plan.rank_costs)
        return None if ranks is None else ranks + sum([recruit.cost for recruit in recruits])

    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        plan, site, soldiers = self.plan, posting.site, posting.soldiers
        if site.role == "primary":
            name_leaders(soldiers, commanding)
        if "family-ties" in plan.checks and (shared := self._family_upgrade):
            for soldier in soldiers:
                line = soldier.recruit.line
                held = [bought.upgrade.id for bought in line.upgrades] if line else []
                if soldier.rank and shared not in held:
                    soldier.upgrades += (shared,)
        held = [bought.upgrade.id for bought in site.squad.upgrades] if site.squad else []
        may_be = site.role == "primary" or plan.support_veterans
        if may_be and not plan.elite and VETERAN_UNIT not in held and self._needs_vets(posting):
            posting.upgrades.append(VETERAN_UNIT)

    def lacks_command(self) -> bool:
        return CO not in self._ranks

    def owed(self, primaries: Sequence[str]) -> Collection[str]:
        for rule in self.plan.floors:
            if rule.effect.of in ("squads", "groups") and rule.squads.uas:
                share = -(-(len(primaries) + 1) * rule.effect.percent // 100)
                if sum(ua in rule.squads.uas for ua in primaries) < max(share, rule.effect.min):
                    return rule.squads.uas
        return ()

    def lasting(self, finding: Finding) -> bool:
        plan = self.plan
        if finding.code == "ua-limit":
            settled = all(rule.squads.asks <= {"role", "ua"} for rule in plan.limits)
        elif finding.code == "unit-unavailable":
            rules: tuple[Rule[Any], ...] = (*plan.access, *plan.denials)
            settled = all(rule.squads.asks <= {"role", "ua"} for rule in rules)
        elif finding.code == "ua-mismatch":
            settled = "/models/" in finding.path
        elif finding.code == "over-limit":
            # Under a rule that changes prices, naming a leader can make the force cheaper.
            settled = not (plan.prices or plan.squad_prices)
        else:
            return super().lasting(finding)
        return settled and not finding.unfinished

    def covers(self, units: Collection[Unit]) -> bool:
        plan, ids = self.plan, {unit.id for unit in units}
        kits = plan.library.kits
        bought_actions = [
            rule for rule in plan.allowances if any(kits[u].changes.act for u in rule.upgrades)
        ]
        conditional = [
            rule
            for rule in plan.rules
            if rule.kind in ("access", "deny", "limit", "price", "availability")
            and (rule.models.upgrades or not rule.squads.asks <= {"role", "ua"})
            and (rule.kind != "price" or not rule.upgrades)
        ]
        return not (
            any(unit.cost is None for unit in units)
            or any(unit in plan.library.granting for unit in ids)
            or any(ids & rule.models.units for rule in (*bought_actions, *conditional))
        )

    def _model(self, unit: Unit, place: SquadFacts, rank: str, orders: tuple[Order, ...]) -> Model:
        return self.depot.model(self.plan, unit.id, place.role, place.ua, rank, orders)

    def _compulsory(self, model: Model) -> tuple[Order, ...]:
        return ((VETERAN, "", 1),) if self.plan.elite and not model.vet else ()

    def _banned(self, model: Model, place: SquadFacts) -> bool:
        """Whether a rule forbids this model in this place, whoever stands beside it."""
        return any(
            rule.effect.max == 0
            and model.bits & rule.models.bit
            and rule.squads.asks <= {"role", "ua"}
            and rule.squads.test(place)
            for rule in self.plan.counts
        )

    def _commands(self, model: Model, place: SquadFacts, orders: tuple[Order, ...]) -> bool:
        if model.medic or place.role != "primary":
            return False
        if not any(rule.models.ranks or rule.models.commander for rule in self.plan.counts):
            return True
        return not self._banned(self._model(model.chassis.unit, place, CO, orders), place)

    def _appeal(self, model: Model) -> float:
        plan = self.plan
        if model.chassis.fortification:
            return _FORTIFICATION
        if model.faction == plan.faction.id:
            return 1.0
        rules = permissions.access_to(plan, model.chassis)
        if all(rule in plan.library.shared_rules for rule in rules):
            return _BORROWED
        return 1.0 if any(rule.counts_as for rule in rules) else _ALLIED

    def _needs_vets(self, posting: FilledSquad) -> bool:
        members = [soldier.recruit for soldier in posting.soldiers]
        if any(member.bits & _NEEDS_VETERANS for member in members):
            return True
        if not self.plan.needs_veteran:
            return False
        place = _squad_facts(posting.site, members)
        for soldier in posting.soldiers:
            if soldier.rank:
                place.any |= self._model(soldier.recruit.unit, place, soldier.rank, ()).bits
        return any(rule.squads.test(place) for rule in self.plan.needs_veteran)

    @cached_property
    def _family_upgrade(self) -> str:
        """The veteran upgrade that most of the player's commanders have, or else the cheapest."""
        held = Counter(b.upgrade for line in self.force.lines() if line.rank for b in line.upgrades)
        upgrades = [u for u in self.plan.library.upgrades_of("veteran").values() if not u.retired]
        upgrades.sort(key=lambda upgrade: (-held[upgrade], upgrade.cost or 0))
        return upgrades[0].id if upgrades else ""


def _squad_facts(site: Site, members: Sequence[Recruit]) -> SquadFacts:
    some, every = 0, -1
    for member in members:
        some |= member.bits
        every &= member.bits
    return SquadFacts(site.role, site.ua, any=some >> 1, all=every >> 1 if members else 0)


def _too_large(plan: ForceRules, place: SquadFacts, members: Sequence[Recruit]) -> bool:
    most, uncounted = MOST_ACTIONS, 0
    for rule in plan.sizes:
        if not rule.squads.asks <= {"role", "ua", "any", "all"}:
            return False
        if rule.squads.test(place):
            most = most if rule.effect.max is None else rule.effect.max
            uncounted |= rule.others.bit if rule.others else 0
    return sum([m.size for m in members if not m.bits >> 1 & uncounted]) > most
