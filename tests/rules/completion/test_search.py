import os
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from itertools import product

import pytest

from armybuilder.catalogue.fixtures import read_example
from rules.completion.search import complete
from rules.completion.wishes import Wishes
from tests.support import case_id, cases, force_of, hunters, report_of, shipped

BLITZ = shipped("blitz-beta").catalogue.data
ARMIES = [(f.id, None) for f in BLITZ.factions if f.playable]
ARMIES += [(sublist.faction, sublist.id) for sublist in BLITZ.sublists]


def finish(document, **wishes):
    return complete(force_of(document), Wishes(**wishes))


def models(document):
    force = force_of(document)
    return [
        (squad, line) for squad in force.squads() for line in squad.lines for _ in range(line.count)
    ]


@pytest.mark.parametrize(("faction", "sublist"), ARMIES)
def test_every_army_reaches_its_limit(faction, sublist):
    found = finish(hunters(faction=faction, sublist=sublist, groups=[], limit=150)).suggestions
    assert found[0].report.cost >= 149
    assert all(report_of(suggestion.force).legal for suggestion in found)


@pytest.mark.parametrize(
    "case", cases("blitz-beta", "brigands", "silcore", "brutality")[::5], ids=case_id
)
def test_whatever_the_force_its_choices_are_kept(case):
    document = {**case["force"], "x-tool": {"kept": 1}}
    untouched, result = deepcopy(document), finish(document)
    assert document == untouched
    assert bool(result.suggestions) != bool(result.reason)
    assert result.suggestions or case["errors"]
    for suggestion in result.suggestions:
        assert suggestion.force["x-tool"] == {"kept": 1}
        left = models(suggestion.force)
        for squad, line in sorted(
            models(document), key=lambda m: (not m[1].rank, -len(m[1].upgrades))
        ):
            bought = [b.upgrade for b in line.upgrades]
            matches = [
                (other, kept)
                for other, kept in left
                if (other.path, kept.unit, kept.name) == (squad.path, line.unit, line.name)
                and line.rank in ("", kept.rank)
                and [b.upgrade for b in kept.upgrades][: len(bought)] == bought
            ]
            left.remove(matches[0])


def best_by_brute_force(document, owned):
    """Every way to deal the shelf into two groups, put to the checker."""
    uas = {
        u: {a.ua for a in shipped(document["game"]).catalogue.units[u].availabilities}
        for u in owned
    }
    deals = [[d for d in product(range(n + 1), repeat=4) if sum(d) <= n] for n in owned.values()]
    best = 0
    for deal in product(*deals):
        squads = [
            [u for u, d in zip(owned, deal, strict=True) for _ in range(d[i])] for i in range(4)
        ]
        if (
            len(squads[0]) < max(2, len(squads[2]))
            or (squads[3] and not squads[2])
            or len(squads[2]) == 1
        ):
            continue
        shared = [sorted(set.intersection(*[uas[u] for u in s])) if s else [""] for s in squads]
        for chosen in product(*shared):
            written = [
                {
                    "ua": ua,
                    "models": [{"unit": u, "rank": "" if i else rank} for i, u in enumerate(s)],
                }
                for ua, s, rank in zip(chosen, squads, ("co", "", "cgl", ""), strict=True)
            ]
            groups = [
                {"primary": written[i], "support": written[i + 1]} for i in (0, 2) if squads[i]
            ]
            report = report_of({**document, "groups": groups}, fixes=False)
            best = max(best, report.cost if report.legal else 0)
    return best


@pytest.mark.parametrize(
    ("game", "limit", "owned"),
    [
        ("blitz-beta", 100, {"north/hunter": 5, "north/grizzly": 3}),
        ("blitz-beta", 53, {"north/hunter": 4, "north/grizzly": 2, "north/mammoth": 1}),
        ("blitz-beta", 100, {"north/kodiak": 3, "north/hunter-gunner": 4}),
        ("brigands", 61, {"north/hunter-gunner": 4, "north/grizzly": 3}),
    ],
)
def test_a_small_shelf_gets_the_best_there_is(game, limit, owned, monkeypatch):
    monkeypatch.setattr("rules.completion.search.top_up", lambda checker, trial: trial)
    document = hunters(game=game, limit=limit, groups=[])
    best = finish(document, owned=owned).suggestions[0]
    assert best.report.cost == best_by_brute_force(document, owned)
    assert Counter(line.unit.id for _, line in models(best.force)) <= Counter(owned)


@pytest.mark.parametrize(
    ("document", "owned", "outcome", "words"),
    [
        (hunters(groups=[]), {"north/hunter": 3}, "impossible", "3 actions of GP models"),
        (hunters(), {"north/hunter": 3}, "impossible", "you own 3"),
        (hunters(limit=23), None, "impossible", "1 over its limit"),
        (hunters(limit=23, sublist="umf"), None, "none-found", "over its limit"),
        (hunters(7), None, "impossible", "7 actions"),
        (hunters(2, limit=14), None, "", "only 2 of the 14"),
        (hunters(game="schnell", faction="generic", groups=[]), None, "impossible", "no prices"),
        (
            hunters(groups=[], faction="nucoal", sublist="pak"),
            {"nucoal/chasseur": 4},
            "none-found",
            "CO",
        ),
    ],
)
def test_reasons(document, owned, outcome, words):
    result = finish(document, owned=owned)
    assert not result.suggestions and words in result.reason and outcome in result.outcome


@pytest.mark.parametrize(("faction", "limit"), [("north", 3300), ("south", 5000), ("earth", 3240)])
def test_upgrades_spend_the_last_points(faction, limit):
    document = {"game": "silcore", "faction": faction, "limit": limit, "groups": []}
    best = finish(document).suggestions[0]
    assert limit - 1 <= best.report.cost <= limit and report_of(best.force).legal


def test_added_models_that_are_alike_share_a_line_and_the_players_own_stay_apart():
    document = read_example("silcore-melee")
    own = document["groups"][0]["primary"]["models"]
    found = finish(document | {"limit": 3 * document["limit"]}).suggestions
    assert found
    for suggestion in found:
        lines = suggestion.force["groups"][0]["primary"]["models"]
        added = [str(sorted((line | {"count": 1}).items())) for line in lines[len(own) :]]
        assert lines[: len(own)] == own and len(set(added)) == len(added)


def test_the_last_points_go_on_new_models_and_need_no_further_miniature():
    document = hunters(limit=53)
    best = finish(document, owned={"north/hunter": 8}).suggestions[0]
    assert 48 < best.report.cost <= 53 and "drone" not in str(best.force)
    own = document["groups"][0]["primary"]["models"]
    assert best.force["groups"][0]["primary"]["models"][: len(own)] == own


def test_brigands_last_points_buy_initiative():
    document = hunters(game="brigands", groups=[], limit=52)
    best = finish(document, owned={"north/hunter": 8}).suggestions[0]
    assert best.report.cost == 51 and "initiative" in str(best.force)


def test_a_force_far_short_of_its_limit_is_not_padded():
    best = finish(hunters(limit=100), owned={"north/hunter": 8}).suggestions[0]
    assert best.report.cost == 48


def test_steering():
    def added(**wishes):
        results = [finish(hunters(groups=[], limit=250), seed=seed, **wishes) for seed in range(3)]
        return [m for result in results for s in result.suggestions for m in models(s.force)]

    plain = added()
    assert len(added(models="fewer")) < len(plain) < len(added(models="more"))
    support = [
        sum(s.ua == "FS" for s, _ in found) for found in (plain, added(more=("Fire Support",)))
    ]
    assert support[1] > 2 * support[0]
    units = shipped("blitz-beta").library.units
    assert "Infantry" not in {units[m.unit.id].profile.kind for _, m in added(none=("infantry",))}


def test_a_seed_repeats_in_another_process():
    code = f"import {__name__} as t\n"
    code += "print([s.force for s in t.finish(t.hunters(), seed=5).suggestions])"
    environment = {**os.environ, "PYTHONHASHSEED": "11"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    here, other = ([s.force for s in finish(hunters(), seed=n).suggestions] for n in (5, 6))
    assert printed.strip() == str(here) != str(other)
