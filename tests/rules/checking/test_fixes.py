"""There is a way back to legal, and each fix's label says what its patch does."""

import copy
import json
from collections import Counter
from random import Random
from unittest import mock

import jsonpatch
import pytest

from armybuilder.catalogue.fixtures import read_example
from benchmarks.forces import of_size
from rules import registry
from rules.checking.fixes import MOST_RECHECKS
from rules.checking.trials import Rechecker
from rules.completion.search import complete
from rules.completion.wishes import Wishes
from rules.document.decoding import encode_json
from rules.document.writer import write
from tests.support import cases, force_of, report_of, shipped, verdict_of

every_game = pytest.mark.parametrize("game", registry.games())


def applied(document, fix):
    return jsonpatch.apply_patch(document, json.loads(encode_json(fix.patch)))


def followed(document):
    """The report once the first fix has been taken until there is none."""
    for _ in range(30):
        report = report_of(document)
        fixes = [fix for error in report.errors for fix in error.fixes]
        if not fixes:
            break
        document = applied(document, fixes[0])
    return report


def cut(document, percent):
    return {**document, "limit": int(verdict_of(document)[0] * percent / 100)}


def group(ua, unit, rank="cgl", count=4, **fields):
    models = [{"unit": unit, "rank": rank, **fields}, {"unit": unit, "count": count - 1, **fields}]
    return {"primary": {"ua": ua, "models": models}}


def blitz(faction, *groups, **fields):
    return {"game": "blitz-beta", "faction": faction, "limit": 500, "groups": [*groups], **fields}


def legal(game):
    return [read_example(game), *(case["force"] for case in cases(game) if not case["errors"])]


def damaged(random, document):
    """The force with one slip in it, of a kind that any game can have."""
    document = json.loads(encode_json(write(force_of(document))))
    ruleset = shipped(document["game"])
    data = ruleset.catalogue.data
    squad = random.choice([group["primary"] for group in document["groups"]])
    line = random.choice(squad["models"])
    upgrades = line.get("upgrades", [])
    node, key, value = random.choice(
        [
            (line, "count", line.get("count", 1) + random.randint(1, 3)),
            (line, "unit", random.choice(data.units).id),
            (line, "rank", random.choice([None, *(rank.id for rank in ruleset.game.ranks)])),
            (line, "upgrades", [*upgrades, random.choice(data.upgrades).id]),
            (line, "upgrades", copy.deepcopy(upgrades) * 2),
            (squad, "models", squad["models"][1:] or squad["models"]),
            (squad, "ua", random.choice([None, *(ua.id for ua in data.uas)])),
            (document, "groups", [*document["groups"], copy.deepcopy(document["groups"][0])]),
            (document, "limit", max(1, cut(document, random.randint(60, 99))["limit"])),
        ]
    )
    node[key] = value
    return json.loads(json.dumps(document))


def contents(document):
    """Its models, by all that tells them apart, and its upgrades, by name."""
    force, models, upgrades = force_of(document), Counter(), Counter()
    for squad in force.squads():
        for owner, count in [(squad, 1), *((line, line.count) for line in squad.lines)]:
            for bought in owner.upgrades:
                upgrades[bought.upgrade.name] += bought.count * count
        for line in squad.lines:
            held = sorted((b.upgrade.id, b.on, b.count) for b in line.upgrades)
            models[line.label, line.unit.id, squad.role, line.rank, *held] += line.count
    return models, upgrades


def check_fixes(document):
    """Each fix is proven, and its label is true to its patch. Returns the errors."""
    before = report_of(document)
    models, upgrades = contents(document)
    for error in before.errors:
        for fix in error.fixes:
            patched = applied(document, fix)
            after = report_of(patched, fixes=False)
            was, now = (Counter(e.code for e in report.errors) for report in (before, after))
            assert now[error.code] < was[error.code], fix.label
            assert not now - was, fix.label
            assert after.cost - before.cost == fix.cost_change
            new_models, new_upgrades = contents(patched)
            touched = [key[0] for key in (models - new_models) + (new_models - models)]
            unsaid = [n for n in (*touched, *(upgrades - new_upgrades)) if n not in fix.label]
            assert not unsaid, fix.label
    return before.errors


def test_three_groups_over_the_limit_lose_little():
    document = blitz(
        "north",
        group("GP", "north/hunter", "co"),
        group("SK", "north/jaguar"),
        group("FS", "north/grizzly"),
        limit=100,
    )
    assert verdict_of(document) == (112, {"over-limit"})
    check_fixes(document)
    report = followed(document)
    assert report.legal
    assert report.cost >= 98


def test_the_commander_moves_when_its_group_must_go():
    groups = [group("FS", "north/grizzly", "co"), group("GP", "north/hunter")]
    [error] = check_fixes(blitz("north", *groups, limit=24))
    assert error.fixes[0].label == ("Remove Group 1 (4 × Grizzly); make the Hunter the CO (-48 TV)")


@every_game
@pytest.mark.parametrize("percent", [90, 70, 50])
def test_a_legal_case_of_three_groups_gets_back_under_a_cut_limit(game, percent):
    for document in legal(game):
        if len(document["groups"]) >= 3 or (len(document["groups"]) == 2 and percent > 50):
            check_fixes(cut(document, percent))
            assert followed(cut(document, percent)).legal


@pytest.mark.parametrize(
    ("game", "faction", "sublist", "limit"),
    [
        ("blitz-beta", "nucoal", "temple-heights", 200),
        ("blitz-beta", "utopia", None, 250),
        ("blitz-beta", "peace-river", "psbm", 200),
        ("brigands", "south", None, 200),
        ("silcore", "north", None, 15_000),
        ("brutality", None, None, 100),
    ],
)
def test_a_completed_force_gets_back_under_a_cut_limit(game, faction, sublist, limit):
    empty = {"game": game, "faction": faction or read_example(game)["faction"], "groups": []}
    force = force_of({**empty, "sublist": sublist, "limit": limit})
    document = complete(force, Wishes()).suggestions[0].force
    for percent in (90, 70, 50):
        smaller = cut(document, percent)
        check_fixes(smaller)
        report = followed(smaller)
        assert report.legal
        assert report.cost >= smaller["limit"] * 0.8


@pytest.mark.parametrize("ua", ["GP", "AR"])
def test_a_combined_task_force_squad_leaves_a_barred_ua(ua):
    tried = 0
    for unit in shipped("blitz-beta").catalogue.data.units:
        if unit.faction == "peace-river" and ua in [a.ua for a in unit.availabilities]:
            squad = group(ua, unit.id, "co", max(2, 4 // unit.actions), upgrades=["veteran"])
            document = blitz("peace-river", squad, sublist="Combined Task Force")
            [error] = [error for error in check_fixes(document) if error.code == "faction-rule"]
            assert error.fixes, unit.id
            assert followed(document).legal, unit.id
            tried += 1
    assert tried


def test_an_empty_combined_task_force_squad_is_offered_another_ua():
    groups = [group("GP", "peace-river/warrior", "co"), {"primary": {"ua": "AR"}}]
    errors = check_fixes(blitz("peace-river", *groups, sublist="Combined Task Force"))
    barred = [error for error in errors if error.path == "/groups/1/primary"]
    [error] = [error for error in barred if error.code == "faction-rule"]
    assert error.fixes[0].label.startswith("Change Group 2's Primary Unit to ")


@pytest.mark.parametrize("groups", [1, 2, 3, 5])
def test_temple_heights_gets_its_sandriders(groups):
    squads = [group("GP", "nucoal/chasseur", "cgl" if i else "co") for i in range(groups)]
    document = blitz("nucoal", *squads, sublist="temple-heights")
    assert [error.code for error in check_fixes(document)] == ["faction-rule"]
    report = followed(document)
    assert report.legal
    assert len(report.groups) == groups


@every_game
def test_labels_match_patches_in_the_cases(game):
    for case in cases(game):
        check_fixes(case["force"])


@every_game
def test_nearly_every_error_of_a_damaged_force_gets_a_true_fix(game):
    random, documents = Random(game), legal(game)
    errors = [e for _ in range(80) for e in check_fixes(damaged(random, random.choice(documents)))]
    assert sum(bool(error.fixes) for error in errors) >= 0.9 * len(errors) > 20


def test_a_huge_force_is_cut_within_the_budget():
    document = cut(of_size(400), 70)
    with mock.patch.object(
        Rechecker, "attempt", autospec=True, side_effect=Rechecker.attempt
    ) as attempt:
        report = report_of(document)
    assert attempt.call_count <= MOST_RECHECKS
    assert report.errors[0].code == "over-limit"
    assert report.errors[0].fixes
