"""Checking a force: each group on its own, then the rules that span the force."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.document.assessment import Memo
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Group
from rules.document.report import PricePart
from rules.games.base import Checked, check_groups
from rules.games.blitz_beta.checks import (
    command,
    counts,
    duelists,
    membership,
    options,
    upgrades,
    veterans,
)
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import check_filters
from rules.games.blitz_beta.fielding.squad import Fielded, field_group
from rules.games.blitz_beta.fielding.upgrading import ModelCache

# Each with the filter that a squad must pass for the check to find anything.
SQUAD_CHECKS = (
    (check_filters.FOREIGN, membership.availability),
    (check_filters.MISPLACED, membership.shared_ua),
    (check_filters.NUMBERED, membership.unit_limits),
    (check_filters.FAULTY, upgrades.own_faults),
    (check_filters.RATIONED, membership.upgrade_limits),
    (check_filters.DEPUTY, command.deputies),
    (check_filters.VETERAN, veterans.squad_veterans),
    (check_filters.DUELIST, duelists.duelists_in),
)


class FieldedForce(Struct, frozen=True):
    """A force, fielded and priced."""

    groups: list[tuple[Fielded, Fielded]]
    slots: veterans.Slots
    # What the force saves beyond its groups' own costs.
    price: tuple[PricePart, ...]
    cost: Points
    findings: list[Finding]


def field_force(plan: ForceRules, depot: ModelCache, force: Force, memo: Memo) -> FieldedForce:
    groups, cost, in_groups = check_groups(force, memo, partial(_check_group, plan, depot), plan)
    primaries = [primary for primary, _ in groups]
    squads = [s for group in groups for s in group if s.members or s.role == "primary"]
    slots = veterans.assign_slots(plan, groups)
    findings = [*options.options(plan, force), *in_groups]
    findings += command.chain_of_command(plan, primaries)
    findings += command.family_ties(plan, squads)
    findings += veterans.veteran_squads(plan, slots)
    findings += duelists.duelist_numbers(plan, squads)
    findings += counts.counts(plan, squads)
    for rule in plan.aparts:
        if rule.effect.per == "force":
            findings += counts.apart(rule, squads, "The force")
    price = tuple(_budgets(plan, squads, force.limit)) if plan.budgets else ()
    for part in (*price, *slots.savings.values()):
        cost += part.cost
    return FieldedForce(groups, slots, price, cost, findings)


def _check_group(
    plan: ForceRules, cache: ModelCache, group: Group
) -> Checked[tuple[Fielded, Fielded]]:
    primary, support = field_group(plan, cache, group)
    findings: list[Finding] = []
    for squad in (primary, support):
        if finding := membership.size(squad, primary):
            findings.append(finding)
        if passed := squad.signs:
            for bit, check in SQUAD_CHECKS:
                if passed & bit:
                    findings += check(squad)
        if plan.library.compulsory:
            findings += membership.compulsory_units(squad)
    if plan.checks:
        findings += counts.combined_arms(primary, support)
    for rule in plan.aparts:
        if rule.effect.per == "group" and (primary.any | support.any) & rule.models.bit:
            findings += counts.apart(rule, (primary, support), group.label)
    return (primary, support), primary.cost + support.cost, findings


def _budgets(plan: ForceRules, squads: Sequence[Fielded], limit: int) -> Iterator[PricePart]:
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
