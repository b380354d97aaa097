"""Signs that a model gives some check work to do.

A squad that doesn't show a check's sign skips the check, which keeps a legal force quick.
"""

from collections.abc import Iterable
from typing import Any

from rules.blitz.model import Model
from rules.blitz.permissions import most_of
from rules.blitz.plan import Plan
from rules.blitz.records import SECOND, XO
from rules.blitz.rulebook import Rule
from rules.force import Role

FOREIGN, MISPLACED, NUMBERED, FAULTY, RATIONED, DEPUTY, VETERAN, DUELIST = (
    1 << bit for bit in range(8)
)


def signs_of(plan: Plan, model: Model, role: Role) -> int:
    numbered = model.mark is not None and most_of(model.mark, role) is not None
    shown = {
        FOREIGN: model.faction != plan.faction.id or _concerns(plan.denials, model),
        MISPLACED: model.mark is None,
        NUMBERED: numbered or _concerns(plan.limits, model),
        FAULTY: model.faults,
        RATIONED: model.limited or model.loose_drone,
        DEPUTY: model.rank in (XO, SECOND),
        VETERAN: model.vet or model.needs_veteran_squad or plan.elite,
        DUELIST: model.duelist,
    }
    return sum(sign for sign, present in shown.items() if present)


def _concerns(rules: Iterable[Rule[Any]], model: Model) -> bool:
    return any(model.bits & rule.models.bit for rule in rules)
