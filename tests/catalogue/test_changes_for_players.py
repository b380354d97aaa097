from msgspec.structs import replace

from armybuilder.catalogue import changes
from tests.support import shipped


def test_a_changed_rule_is_told_in_its_own_words():
    ruleset = shipped("blitz-beta")
    old = ruleset.catalogue.data
    korps = next(each for each in old.sublists if each.name == "Port Arthur Korps")
    effects = [{**korps.rules["Commander"][0], "text": "Hovertanks lead."}]
    rules = {**korps.rules, "Commander": effects}
    edited = replace(korps, rules=rules)
    new = replace(old, sublists=tuple(edited if one is korps else one for one in old.sublists))

    (change,) = changes.compare(ruleset.game, old, new)
    assert change.for_players == "Port Arthur Korps: the rule Commander changed. Hovertanks lead."
    assert "count" in change.text
