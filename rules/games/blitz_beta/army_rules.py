"""The named rules of a force's faction and sub-list, as a player reads them."""

from collections.abc import Iterator

from rules.document.report import Note
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.briefing_file import rule_summary


def army_rules(plan: ForceRules) -> Iterator[Note]:
    armies = [(plan.faction, plan.library.faction_rules[plan.faction.id])]
    own = [(plan.sublist, plan.library.sublist_rules[plan.sublist.id])] if plan.sublist else []
    for army, rules in (*own, *armies):
        for name in dict.fromkeys(rule.name for rule in rules):
            entries = [rule for rule in rules if rule.name == name]
            notes = [rule.effect for rule in entries if rule.kind == "note"]
            checks = dict.fromkeys(rule.text for rule in entries if rule.kind != "note")
            summary = rule_summary(__name__, army.id, name) or " ".join(checks)
            yield Note(name, " ".join([summary, *notes]).strip(), entries[0].source)
