"""The engine against a brute-force enumeration: every pair of rules, re-rolls among them."""

from itertools import combinations

import pytest

from tests.rules.combat import enumeration
from tests.rules.combat.attacks import odds

SHARED = {
    "burst": {"weapon": "Burst:1"},
    "no attack dice": {"attack_extra": -2},
    "no defence dice": {"defence_extra": -2},
    "GUN NA": {"GUN": "NA"},
    "PILOT NA": {"PILOT": "NA"},
    "thick armor": {"AR": 2},
    "thin armor": {"AR": -2},
    "infantry": {"TYPE": "Infantry"},
    "AI": {"weapon": "AI"},
}
RULES = {
    "blitz-beta": SHARED
    | {
        "target braced": {"target_posture": "braced"},
        "link": {"weapon": "Link"},
        "airborne": {"airborne": True},
        "acrobatic": {"target": "Acrobatic"},
        "blast": {"weapon": "Blast:2D6"},
        "AP": {"weapon": "AP"},
        "AT": {"weapon": "AT"},
        "corrosion": {"PEN": "6/1C"},
        "fire": {"PEN": "6/1F"},
        "vulnerable": {"target": "Vuln:Fire Vuln:Blast"},
    },
    "brigands": SHARED
    | {
        "AE": {"weapon": 'AE:3"'},
        "precise": {"weapon": "Precise"},
        "target ANN": {"target": "ANN"},
        "agile": {"target": "Agile"},
        "AMS": {"target": "AMS", "code": "LATM"},
        "AP": {"weapon": "AP:2"},
        "fire": {"weapon": "Fire:2"},
        "haywire": {"weapon": "Haywire"},
        "corrosion": {"weapon": "Corrosion"},
        "vulnerable": {"target": "Vuln:F Vuln:H"},
        "resistant": {"target": "Resist:F"},
        "field armor": {"target": "Field_Armor"},
        "fortification": {"TYPE": "Fortification"},
        "AS": {"weapon": "AS"},
    },
}
REROLLS = {"attack re-roll": {"attack_reroll": True}, "defence re-roll": {"defence_reroll": True}}
ENUMERATE = {"blitz-beta": enumeration.beta, "brigands": enumeration.brigands}


def check(game, on):
    terms = {"weapon": "", "target": "", "AR": 6}
    for name in on:
        for key, value in (RULES[game] | REROLLS)[name].items():
            if key in ("weapon", "target"):
                terms[key] += f" {value}"
            else:
                terms[key] = terms[key] + value if key == "AR" else value
    found, (hit, damage) = odds(game, **terms), ENUMERATE[game](set(on))
    assert (found.hit, *found.damage) == pytest.approx((hit, *damage), abs=1e-11), on
    assert found.crippled == pytest.approx(sum(damage[4:6]), abs=1e-11)
    assert found.destroyed == pytest.approx(sum(damage[6:]), abs=1e-11)


@pytest.mark.parametrize("game", RULES)
def test_every_pair_of_rules(game):
    for pair in combinations(RULES[game] | REROLLS, 2):
        check(game, pair)


@pytest.mark.parametrize("game", RULES)
def test_every_rule_with_both_rerolls(game):
    for rule in RULES[game]:
        check(game, (rule, *REROLLS))


@pytest.mark.parametrize(
    ("game", "on"),
    [
        ("blitz-beta", ("burst", "link", "AP", "AT", "blast", "fire", "thick armor", "acrobatic")),
        ("brigands", ("AP", "fire", "vulnerable", "resistant", "AMS", "agile", "field armor")),
        ("brigands", ("fortification", "AS", "field armor", "corrosion", "haywire")),
    ],
)
def test_many_at_once(game, on):
    check(game, (*on, *REROLLS))
