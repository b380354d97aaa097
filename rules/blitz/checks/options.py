"""The force's own choices: its limit, sub-list, allies and the elite option."""

from collections.abc import Iterator
from functools import partial

from rules.blitz import repairs
from rules.blitz.checks.veterans import leave_elite
from rules.blitz.plan import Plan
from rules.blitz.wording import series
from rules.findings import Finding, Remedy
from rules.force import Force

USUAL_LIMITS = range(100, 501)


def options(plan: Plan, force: Force) -> Iterator[Finding]:
    factions = plan.library.catalogue.factions
    if force.limit not in USUAL_LIMITS:
        message = f"Games are usually of 100 to 500 TV; this force's limit is {force.limit}."
        yield Finding("unusual-limit", message, "/limit", "Beta Rules A.2.0", "B1", warning=True)
    if force.sublist and not plan.sublist:
        owner = factions[force.sublist.faction].name
        yield Finding(
            "faction-rule",
            f"{force.sublist.name} is a sub-list of {owner}, not of {force.faction.name}.",
            "/sublist", "Beta Rules A.2.5", "B50",
            remedies=lambda: [repairs.set_field("Use no sub-list", "/sublist", None)],
        )  # fmt: skip
    if plan.elite and plan.elite_setting == "never" and (rule := plan.elite_rule):
        yield Finding(
            "veteran", f"A {plan.name} force can't be elite.", "/options/elite", rule.source,
            rule.ruling, remedies=lambda: [leave_elite()],
        )  # fmt: skip
    if (allies := force.options.get("allies")) and not plan.allies:
        name = factions[allies].name
        if choice := plan.ally_rule:
            offered = series((factions[faction].name for faction in plan.ally_choices), "or")
            yield Finding(
                "faction-rule", f"A {plan.name} force's allies are {offered}, not {name}.",
                "/options/allies", choice.source, "B50", remedies=partial(_other_allies, plan),
            )  # fmt: skip
        else:
            yield Finding(
                "ignored-option",
                f"A {plan.name} force doesn't choose allies, so {name} is ignored.",
                "/options/allies", "Beta Rules A.2.5", "B50", warning=True,
            )  # fmt: skip


def _other_allies(plan: Plan) -> Iterator[Remedy]:
    yield repairs.set_field("Choose no allies", "/options/allies", None)
    for faction in plan.ally_choices:
        name = plan.library.catalogue.factions[faction].name
        yield repairs.set_field(f"Choose {name} as allies", "/options/allies", faction)
