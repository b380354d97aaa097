"""The worked cases, and the bare form against Brigands' Appendix 5."""

import json
from itertools import product

import pytest

import rules
from rules.combat.dice import Pool, scores
from tests.rules.combat.enumeration import first_rolls, score
from tests.support import CASES, shipped

MEAN_DAMAGE = """
    1.06 0.53 0.30 0.17 0.10 0.06  1.76 1.00 0.62 0.39 0.24 0.15  2.38 1.48 0.97 0.65 0.43 0.28
    2.98 1.97 1.37 0.97 0.67 0.46  3.57 2.48 1.81 1.33 0.97 0.70  4.14 3.01 2.28 1.73 1.31 0.98
"""
HIT = """
    58.33 37.96 25.08 16.35 10.45 6.55  76.39 58.72 43.78 31.47 21.87 14.76
    86.11 72.76 59.14 46.07 34.50 25.00  91.80 82.39 71.32 59.26 47.32 36.41
    95.18 88.85 80.49 70.34 59.22 48.10  97.20 93.08 87.08 79.08 69.50 59.08
"""


def bare(attack, defence, game="brigands", skills=(4, 4), pen=6):
    sides = [
        {"dice": n, "skill": skill} for n, skill in zip((attack, defence), skills, strict=True)
    ]
    request = {"attack": sides[0], "defence": sides[1], "pen": pen, "armor": 6}
    return rules.odds(request, shipped(game))


@pytest.mark.parametrize(
    "case", json.loads((CASES / "odds.json").read_bytes()), ids=lambda case: case["name"]
)
def test_worked_case(case):
    found = rules.odds(case["request"], shipped(case["request"]["game"]))
    assert (found.attack.dice, found.defence.dice) == (case["attack_dice"], case["defence_dice"])
    for figure in ("hit", "mean", "destroyed"):
        assert getattr(found, figure) == pytest.approx(case[figure], abs=1e-6)


def test_appendix_5_but_for_its_misprints():
    means = [sum(n * chance for n, chance in scores(Pool(dice)).items()) for dice in range(7)]
    assert [round(mean, 2) for mean in means] == [1, 3.5, 4.72, 5.58, 6.31, 6.96, 7.58]
    off = {"mean": [], "hit": []}
    cells = zip(product(range(1, 7), repeat=2), MEAN_DAMAGE.split(), HIT.split(), strict=True)
    for dice, mean, hit in cells:
        found = bare(*dice)
        for name, exact, printed in (("mean", found.mean, mean), ("hit", 100 * found.hit, hit)):
            assert exact == pytest.approx(float(printed), abs=0.05)
            if f"{exact:.2f}" != printed:
                off[name].append(dice)
    assert off == {"mean": [(2, 3), (4, 4), (5, 1), (6, 2)], "hit": [(3, 6)]}


@pytest.mark.parametrize("skills", [(2, 7), (7, 3), (5, 6)])
def test_the_bare_form_is_the_same_in_both_games_and_by_enumeration(skills):
    for dice in product(range(5), repeat=2):
        table = first_rolls(*dice).items()
        hit = sum(p for (a, d), p in table if score(a, skills[0]) >= score(d, skills[1]))
        found = bare(*dice, skills=skills)
        assert found == bare(*dice, "blitz-beta", skills)
        assert (found.hit, found.crippled, found.destroyed) == (pytest.approx(hit), None, None)


def test_the_extremes():
    assert (bare(0, 0).hit, bare(0, 0).damage) == (1, (0.5, 0.5))
    assert bare(0, 0, pen=0).damage == (1,)
    assert bare(0, 20).hit == pytest.approx(6**-20, rel=1e-9, abs=0)
    most = bare(20, 20)
    assert (len(most.damage), sum(most.damage)) == (25, pytest.approx(1))
    # Every attack die is 4+ with a 6 among them, and every defence die is 1.
    assert most.damage[-1] == pytest.approx((3**20 - 2**20) / 6**40, rel=1e-9, abs=0)
    assert bare(20, 0, skills=(7, 4)).damage[5] == pytest.approx(1 - (5 / 6) ** 20)
