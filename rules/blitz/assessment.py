"""Checking a force: each group on its own, then the rules that span the force."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules.blitz import signs
from rules.blitz.checks import command, counts, duelists, faults, membership, options, veterans
from rules.blitz.fielding import Depot
from rules.blitz.plan import Plan
from rules.blitz.squad import Fielded, field_squad
from rules.findings import Finding
from rules.force import Force, Group
from rules.game import Memo
from rules.points import Points, tidy
from rules.report import PricePart

# Each with the sign that a squad must show for the check to find anything.
SQUAD_CHECKS = (
    (signs.FOREIGN, membership.availability),
    (signs.MISPLACED, membership.shared_ua),
    (signs.NUMBERED, membership.unit_limits),
    (signs.FAULTY, faults.own_faults),
    (signs.RATIONED, membership.upgrade_limits),
    (signs.DEPUTY, command.deputies),
    (signs.VETERAN, veterans.squad_veterans),
    (signs.DUELIST, duelists.duelists_in),
)


class Muster(Struct, frozen=True):
    """A force, fielded and priced."""

    groups: list[tuple[Fielded, Fielded]]
    slots: veterans.Slots
    # What the force saves beyond its groups' own costs.
    price: tuple[PricePart, ...]
    cost: Points
    findings: list[Finding]


def muster(plan: Plan, depot: Depot, force: Force, memo: Memo) -> Muster:
    groups, primaries = [], []
    squads: list[Fielded] = []
    findings = list(options.options(plan, force))
    cost: Points = 0
    present = 0
    for group in force.groups:
        result = memo.get((group, plan))
        if result is None:
            result = memo[group, plan] = _check_group(plan, depot, group)
        primary, support, own = result
        groups.append((primary, support))
        primaries.append(primary)
        squads += (primary, support) if support.members else (primary,)
        findings += own
        cost += primary.cost + support.cost
        present |= primary.any | support.any

    slots = veterans.assign_slots(plan, groups)
    findings += command.chain_of_command(plan, primaries)
    findings += command.family_ties(plan, squads)
    findings += veterans.veteran_squads(plan, slots)
    findings += duelists.duelist_numbers(plan, squads)
    findings += counts.counts(plan, squads)
    for rule in plan.aparts:
        if rule.effect.per == "force" and present & rule.models.bit:
            findings += counts.apart(rule, squads, "The force")
    price = tuple(_budgets(plan, squads, force.limit)) if plan.budgets else ()
    for part in (*price, *slots.savings.values()):
        cost += part.cost
    return Muster(groups, slots, price, cost, findings)


def _check_group(plan: Plan, depot: Depot, group: Group) -> tuple[Fielded, Fielded, list[Finding]]:
    primary = field_squad(plan, depot, group, group.primary)
    support = field_squad(plan, depot, group, group.support, primary)
    findings: list[Finding] = []
    for squad in (primary, support):
        if finding := membership.size(squad, primary):
            findings.append(finding)
        if shown := squad.signs:
            for sign, check in SQUAD_CHECKS:
                if shown & sign:
                    findings += check(squad)
        if plan.library.compulsory:
            findings += membership.compulsory_units(squad)
    if plan.checks:
        findings += counts.combined_arms(primary, support)
    for rule in plan.aparts:
        if rule.effect.per == "group" and (primary.any | support.any) & rule.models.bit:
            findings += counts.apart(rule, (primary, support), group.label)
    return primary, support, findings


def _budgets(plan: Plan, squads: Sequence[Fielded], limit: int) -> Iterator[PricePart]:
    # A model is paid for from one budget at most.
    earlier = 0
    for rule in plan.budgets:
        spent = sum(
            line.count * model.unit_cost
            for squad in squads
            for line, model in squad.matching(rule.models.bit)
            if not model.bits & earlier
        )
        earlier |= rule.models.bit
        allowance = limit * rule.effect.percent // 100
        if saving := min(spent, allowance):
            yield PricePart(f"{rule.name} (up to {allowance} TV free)", -tidy(saving))
