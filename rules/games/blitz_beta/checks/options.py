"""The force's own choices: its limit, sub-list, allies and the elite option."""

from collections.abc import Iterator
from functools import partial

from rules.checking.wording import series
from rules.document.findings import Finding, Remedy
from rules.document.force import Force
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.checks.citations import Citation
from rules.games.blitz_beta.checks.veterans import leave_elite
from rules.games.blitz_beta.data.force_rules import ForceRules

USUAL_LIMITS = range(100, 501)

_USUAL_LIMIT = Citation("unusual-limit", "Beta Rules A.2.0", "B1")
_OWN_SUBLIST = Citation("faction-rule", "Beta Rules A.2.5", "B50")
_NO_ALLIES = Citation("ignored-option", "Beta Rules A.2.5", "B50")


def options(plan: ForceRules, force: Force) -> Iterator[Finding]:
    """A force takes only its own faction's sub-list, and only the options that those give it."""
    factions = plan.library.catalogue.factions
    if force.limit not in USUAL_LIMITS:
        message = f"Games are usually of 100 to 500 TV; this force's limit is {force.limit}."
        yield _USUAL_LIMIT.warning(message, "/limit")
    if force.sublist and not plan.sublist:
        owner = factions[force.sublist.faction].name
        message = f"{force.sublist.name} is a sub-list of {owner}, not of {force.faction.name}."
        remedy = remedies.set_field("Use no sub-list", "/sublist", None)
        yield _OWN_SUBLIST.error(message, "/sublist", lambda: [remedy])
    if plan.elite and plan.elite_setting == "never" and (rule := plan.elite_rule):
        message = f"A {plan.name} force can't be elite."
        citation = Citation("veteran", rule.source, rule.ruling)
        yield citation.error(message, "/options/elite", lambda: [leave_elite()])
    if (allies := force.options.get("allies")) and not plan.allies:
        name = factions[allies].name
        if plan.ally_rule:
            offered = series((factions[faction].name for faction in plan.ally_choices), "or")
            message = f"A {plan.name} force's allies are {offered}, not {name}."
            citation = Citation("faction-rule", plan.ally_rule.source, "B50")
            yield citation.error(message, "/options/allies", partial(_other_allies, plan))
        else:
            message = f"A {plan.name} force doesn't choose allies, so {name} is ignored."
            yield _NO_ALLIES.warning(message, "/options/allies")


def _other_allies(plan: ForceRules) -> Iterator[Remedy]:
    yield remedies.set_field("Choose no allies", "/options/allies", None)
    yield from (remedies.choose_allies(plan, faction) for faction in plan.ally_choices)
