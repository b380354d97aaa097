"""A quick filter for each of a squad's checks: a bit, set if a model could give it work to do.

A squad skips the checks whose filters none of its models pass, which keeps a legal force quick.
"""

from collections.abc import Iterable
from typing import Any

from rules.document.parts import Role
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.fielding.permissions import most_of
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_common.records import SECOND, XO

FOREIGN, MISPLACED, NUMBERED, FAULTY, RATIONED, DEPUTY, VETERAN, DUELIST = (
    1 << bit for bit in range(8)
)


def filters_for(plan: ForceRules, model: Model, role: Role) -> int:
    numbered = model.mark is not None and most_of(model.mark, role) is not None
    passed = {
        FOREIGN: model.faction != plan.faction.id or _concerns(plan.denials, model),
        MISPLACED: model.mark is None,
        NUMBERED: numbered or _concerns(plan.limits, model),
        FAULTY: model.faults,
        RATIONED: model.limited or model.loose_drone,
        DEPUTY: model.rank in (XO, SECOND),
        VETERAN: model.vet or model.needs_veteran_squad or plan.elite,
        DUELIST: model.duelist,
    }
    return sum(bit for bit, passes in passed.items() if passes)


def _concerns(rules: Iterable[Rule[Any]], model: Model) -> bool:
    return any(model.bits & rule.models.bit for rule in rules)
