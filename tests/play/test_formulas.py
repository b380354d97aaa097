"""A name that a holder lacks is 0 in play, so a misspelt one would go unnoticed."""

import doctest
import re
from importlib import import_module

import pytest

from armybuilder.catalogue.fixtures import read_example
from rules import registry
from rules.play import formulas
from tests.play.replaying import table_of
from tests.support import force_of, report_of

_SCOPES = {"group": "group", "groups": "group", "force": "force", "enemy": "force"}
_SCOPES |= {"models": "model", "carrier": "model", "alike": "model"}
_SUPPLIED = {
    "force": {"round", "has_enemy", "limit"},
    "group": set(),
    "model": {"cost", "squad_share", "support", "part"},
}
_FORMULAS = ("shown", "enabled", "most", "start", "when", "to")


def _in_formula(tree, scope):
    if isinstance(tree, str):
        yield scope, tree
    elif isinstance(tree, list):
        for operand in tree[1:2] if tree[0] == "pick" else tree[1:]:
            yield from _in_formula(operand, _SCOPES.get(tree[0], scope))


def _in_word(word, scope):
    """Of a mark, an effect, a roll or a change."""
    scope = _SCOPES.get(word.get("on"), scope)
    trees = [*map(word.get, _FORMULAS), *word.get("allowed", ()), word.get("key")]
    trees += [*word.get("marks", ()), *(boxes for _, boxes in word.get("tracks", ()))]
    texts = [word.get("label", ""), word.get("text", ""), *word.get("options", ())]
    for tree in [*trees, *re.findall(r"\{(\w+)\}", " ".join(texts))]:
        yield from _in_formula(tree, scope)
    for change in word.get("then", ()):
        yield from _in_word(change, scope)


def _in_tracker(tracker, scope):
    for part in ("marks", "effects", "rolls", "resets"):
        for word in tracker.get(part, ()):
            yield from _in_word(word, scope)
    for text in tracker.get("readouts", {}).values():
        yield from _in_word({"text": text}, scope)
    for tree in (*tracker.get("figures", {}).values(), *tracker.get("off", {}).values()):
        yield from _in_formula(tree, scope)


def _defined(tracker):
    return [*(mark["key"] for mark in tracker.get("marks", ())), *tracker.get("figures", ())]


@pytest.mark.parametrize("game", registry.games())
def test_every_name_means_one_thing(game):
    document = read_example(game)
    force, table = force_of(document), table_of(document)
    play = import_module(f"{type(force.ruleset).__module__.rpartition('.')[0]}.play").PLAY
    squad, row = force.groups[0].primary, report_of(document).groups[0].primary.models[0]
    facts = next(iter(play.pieces(force, squad, squad.lines[0], row))).facts
    ranks = [f"rank_{rank.id}" for rank in force.ruleset.game.ranks]
    own = [("model", card["tracker"]) for card in table["cards"]]

    known = {
        scope: [*names, *_defined(table["trackers"][scope])] for scope, names in _SUPPLIED.items()
    }
    known["model"] += [*facts, *ranks, *{name for _, one in own for name in _defined(one)}]
    assert all(len(names) == len(set(names)) for names in known.values())

    used = {
        pair
        for scope, one in (*table["trackers"].items(), *own)
        for pair in _in_tracker(one, scope)
    }
    for side in (table["odds"] or {}).values():
        used |= {pair for tree in side.values() for pair in _in_formula(tree, "model")}
    unknown = {name for scope, name in used if name not in known[scope] and name[:3] != "ua_"}
    assert unknown <= {"amount"}


def test_the_documented_formula():
    assert doctest.testmod(formulas) == (0, 1)
