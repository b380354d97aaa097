"""Each sentence of the rulings that changes a side's dice, skill or score."""

import pytest
from msgspec.structs import replace

from rules.combat.attack import Attack, Combatant
from rules.combat.dice import Pool
from rules.document.errors import UnreadableError
from tests.rules.combat.attacks import attack, odds
from tests.support import shipped

BRACED, FAST = {"attacker_posture": "braced"}, {"attacker_posture": "top-speed"}
LOBBED = 'IF(Range:9-18/48")'
# The attack's dice and skill, then the defence's.
BETA = [
    ("3 4 3 4", BRACED | {"target_posture": "top-speed"}),
    ("1 4 1 4", FAST | {"target_posture": "braced"}),
    ("3 4 2 4", FAST | {"own": "Stabilizer Stable"}),
    ("4 4 2 4", {"weapon": "Stabilizer Precise"}),
    ("3 4 2 4", {"own": "Stable"}),
    ("1 4 2 4", FAST | {"own": "Stable"}),
    ("2 4 2 4", {"own": "Stable", "code": "LVB"}),
    ("2 4 2 4", BRACED | {"weapon": "Precise IF", "indirect": True, "elevated": True}),
    ("2 4 2 4", {"range": 6}),
    ("2 4 2 4", {"range": 18}),
    ("1 4 2 4", {"range": 18.5}),
    ("0 4 2 4", {"range": 36, "code": "LATM"}),
    ("2 3 2 4", {"code": "LLC"}),
    ("2 5 2 4", {"code": "LLC", "range": 5}),
    ("2 2 2 4", {"code": "LLC", "weapon": "Link", "own": "ANN"}),
    ("2 7 2 4", {"code": "LLC", "range": 5, "GUN": "-"}),
    ("2 4 2 4", {"weapon": 'Proximity:3"', "range": 2}),
    ("0 4 2 4", {"code": "LFM", "range": 20}),
    ("2 4 2 4", {"weapon": LOBBED, "range": 7}),
    ("0 4 2 4", {"weapon": LOBBED, "range": 40, "indirect": True}),
    ("2 4 2 4", {"code": "LFM", "weapon": "Guided", "range": 30, "guided": True}),
    ("4 4 2 4", {"flank": True, "elevated": True}),
    ("4 4 2 4", {"flank": True, "target": "Flank:+2D6 Shield:+1D6"}),
    ("2 4 2 4", {"flank": True, "target": "Flank:+0D6"}),
    ("4 4 3 4", {"flank": True, "TYPE": "Infantry", "weapon": "Frag", "target": "Shield:+1D6"}),
    ("4 4 2 4", {"TYPE": "Infantry", "weapon": "Ammo:AT Ammo:Frag(AI)", "ammo": "Frag"}),
    ("2 4 2 4", {"TYPE": "Infantry", "weapon": "Ammo:AT Ammo:Frag(AI)"}),
    ("4 6 2 4", {"TYPE": "Vehicle (Flyer)", "weapon": "Flak Link", "cover": "heavy"}),
    ("2 4 3 4", {"airborne": True, "weapon": "AA", "cover": "heavy", "target": "Agile"}),
    ("2 6 1 4", {"TYPE": "Fortification", "target_posture": "top-speed"}),
    ("2 4 1 4", {"TYPE": "Fortification", "weapon": "Ammo:AS"}),
    ("2 4 6 4", {"cover": "heavy", "target": "Stealth Agile"}),
    ("2 4 2 4", {"cover": "medium", "weapon": "Spray", "target": "Stealth Shield:+1D6"}),
    ("2 4 2 4", {"code": "LVB", "cover": "light", "elevated": True}),
    ("2 4 3 4", {"code": "LVB", "cover": "light", "range": 1}),
    ("2 4 3 3", {"hull_down": True, "cover": "light", "target": "AMS", "code": "LRP"}),
    ("2 4 3 3", {"hull_down": True, "target": "Shield:+1D6"}),
    ("2 4 1 4", {"hull_down": True, "target": "AMS"}),
    ("2 4 2 3", {"target": "AMS", "code": "LATM"}),
    ("2 4 1 4", {"target": "AMS(Aux)", "code": "LATM", "damage": (0, 4)}),
    ("5 4 3 4", {"code": "LVB", "own": "Brawler:2", "weapon": "Brawler:1", "target": "Brawler:1"}),
    ("2 4 1 4", {"code": "LVB", "GUN": "6+", "target": "Brawler:+2D6", "blade": None}),
    ("3 4 2 4", {"code": "LVB", "target": "Brawler:+2D6", "flank": True}),
    ("3 4 4 4", {"code": "LVB", "target": "Brawler:+2D6", "flank": True, "blade": "FT"}),
    ("2 4 2 4", {"damage": (4, 4), "own": "Rugged:Weapons", "target": "Rugged:Movement"}),
    ("1 4 1 4", {"damage": (4, 4), "own": "Fragile:Movement", "target": "Fragile:Weapons"}),
    ("0 4 0 4", {"damage": (4, 4), "own": "Fragile:Weapons", "target": "Fragile:Movement"}),
    ("0 4 2 4", {"damage": (4, 3), "own": "Rugged:Weapons Fragile:Weapons", "code": "LVB"}),
    ("2 4 2 4", {"damage": (4, 0), "own": "Rugged:Movement Fragile:Weapons", "code": "LVB"}),
]
# The attack's dice and what is added to its score, then the defence's.
BRIGANDS = [
    ("3 0 2 0", {"GUN": "3+"}),
    ("2 0 3 0", {"GUN": "5+"}),
    ("2 0 2 0", {"GUN": "3+", "code": "LVB", "cover": "heavy", "range": 50}),
    ("2 3 2 1", {"own": "ANN", "weapon": "Precise", "code": "LLC", "target": "ANN"}),
    ("0 0 2 0", {"own": "ANN", "code": "LLC", "attack_extra": -3}),
    ("2 0 2 0", FAST | {"own": "Stable"}),
    ("3 0 2 0", {"own": "Stable", "weapon": "Stabilizer"}),
    ("1 0 1 0", {"damage": (4, 4), "target": "Rugged:Movement ANN(Aux)"}),
    ("1 0 2 0", {"range": 6}),
    ("2 0 2 0", {"range": 18}),
    ("2 0 2 0", {"range": 0, "RANGE": '0-6/9"'}),
    ("0 0 2 0", {"range": 19, "code": "LATM"}),
    ("2 0 2 0", {"range": 19, "code": "LLC"}),
    ("1 0 2 0", {"code": "LFM", "cover": "heavy", "target": "Shield:1"}),
    ("0 0 2 0", {"code": "LRP", "indirect": True, "range": 30}),
    ("1 0 2 0", {"code": "LRP", "indirect": True, "range": 30, "weapon": 'AE:3"'}),
    ("3 0 2 0", {"code": "LATM", "weapon": "Guided", "guided": True, "range": 30}),
    ("3 0 2 0", {"flank": True, "target": "Shield:2"}),
    ("4 0 2 0", {"flank": True, "TYPE": "Vehicle (Hover)"}),
    ("4 0 2 0", {"flank": True, "TYPE": "Infantry", "weapon": "Frag:2"}),
    ("4 0 3 0", {"airborne": True, "weapon": "AA"}),
    ("2 0 5 0", {"cover": "heavy", "target": "Shield:1"}),
    ("2 0 2 0", {"cover": "light", "target": "Shield:1", "weapon": "Spray"}),
    ("3 0 3 0", {"code": "LVB", "own": "Brawler:1", "target": "Brawler:2", "blade": None}),
]


@pytest.mark.parametrize(
    ("game", "figure", "table"), [("blitz-beta", "skill", BETA), ("brigands", "bonus", BRIGANDS)]
)
def test_each_modifier(game, figure, table):
    for expected, terms in table:
        found = odds(game, **terms)
        sides = found.attack, found.defence
        assert " ".join(f"{s.dice} {getattr(s, figure)}" for s in sides) == expected, terms
        for side in sides:
            assert side.dice == max(0, 2 + sum(modifier.dice for modifier in side.modifiers))
            assert all(modifier.label and modifier.source for modifier in side.modifiers)


def test_fire_resistance_follows_vulnerability():
    def burnt(**terms):
        return odds("blitz-beta", PEN="6/1F", **terms).mean - odds("blitz-beta").mean

    # A die fails on 1 face at 2+, on 3 at 4+ and on 5 at 6+.
    assert burnt(target="Resist:Fire") == pytest.approx(burnt() / 3)
    assert burnt(target="Resist:Fire Vuln:Fire") == pytest.approx(burnt())


def test_agile_is_no_help_against_blast_or_spray():
    for weapon in ('Blast:2"', "Spray"):
        assert odds("brigands", weapon=weapon, target="Agile").hit == odds("brigands").hit


def test_old_damage_counts_towards_the_states():
    found = odds("blitz-beta", damage=(0, 4))
    assert found.crippled == pytest.approx(sum(found.damage[:2]))
    assert found.destroyed == pytest.approx(sum(found.damage[2:]))


@pytest.mark.parametrize("game", ["blitz-beta", "brigands"])
@pytest.mark.parametrize(
    ("path", "terms"),
    [
        ("/situation/range", {"range": 36.5}),
        ("/situation/indirect", {"indirect": True}),
        ("/situation/guided", {"guided": True}),
        ("/weapon", {"weapon": "Aux", "damage": (4, 0)}),
        ("/weapon", {"code": "LVB", "airborne": True}),
        ("/attacker/damage", {"damage": (6, 0)}),
        ("/target/damage", {"damage": (0, 6)}),
        ("/target/unit", {"AR": "-"}),
    ],
)
def test_what_cant_be_is_refused(game, path, terms):
    with pytest.raises(UnreadableError) as refusal:
        odds(game, **terms)
    assert refusal.value.problems[0].path == path


def test_traits_left_out_are_named():
    terms = {"own": "Autopilot Rugged:Weapons", "weapon": "Split:2", "target": "SMS:H(Agile) Arms"}
    assert odds("blitz-beta", **terms).ignored == ("Autopilot", "SMS", "Split")
    assert odds("brigands", **terms).ignored == ("Autopilot", "Rugged", "SMS", "Split")


@pytest.mark.parametrize("game", ["blitz-beta", "brigands"])
def test_a_shooter_shoots_as_its_whole_card_does(game):
    ruleset = shipped(game)
    combat = ruleset.combat()
    target = Combatant(next(iter(combat.typical_targets.values())))
    for card in map(ruleset.stat_line, ruleset.catalogue.data.units):
        for weapon in (each for each in card.weapons if not combat.handling(each).melee):
            whole, part = (
                combat.engage(Attack(Combatant(each), weapon, target))
                for each in (card, combat.shooter(card))
            )
            assert (whole.contest, whole.rule) == (part.contest, part.rule)


def test_a_bomb_loses_a_die_only_when_dropped_indirectly():
    bomb = {"code": "MBB", "weapon": "IF", "RANGE": "Drop"}
    dice = [odds("blitz-beta", indirect=way, **bomb).attack.dice for way in (False, True)]
    assert dice == [2, 1]


@pytest.mark.parametrize(
    ("game", "terms", "name", "words"),
    [
        ("blitz-beta", {"PEN": "8", "AR": 7}, "A hit", "PEN 8 − AR 7"),
        ("blitz-beta", {"weapon": "AP"}, "AP", "twice"),
        ("blitz-beta", {"weapon": "AT Link"}, "AT", "that is 3+"),
        ("blitz-beta", {"weapon": "AT", "AR": 7}, "AT", "that is 6,"),
        ("blitz-beta", {"weapon": "Blast:2D6", "AR": 7}, "Blast", "2 dice: +1 for each 6+"),
        (
            "blitz-beta",
            {"PEN": "3/2F", "target": "Vuln:Fire"},
            "Fire",
            "for each below 6",
        ),
        ("blitz-beta", {"PEN": "3/1C"}, "Corrosion", "1 die: +1 if any is below 4"),
        ("blitz-beta", {"TYPE": "Infantry"}, "Infantry", "1 at most"),
        ("brigands", {"weapon": "AP:2"}, "AP", "up to 2"),
        ("brigands", {"weapon": "Fire:2", "target": "Resist:F"}, "Fire", "2 dice: +1 for each 6+"),
        ("brigands", {"weapon": "Haywire", "target": "Vuln:H"}, "Haywire", "+1, as"),
        ("brigands", {"weapon": "Corrosion"}, "Corrosion", "each point of margin"),
        ("brigands", {"target": "Field_Armor"}, "Field Armor", "1 less"),
        ("brigands", {"weapon": "AS", "TYPE": "Fortification"}, "AS", "doubled"),
    ],
)
def test_each_step_of_the_damage_is_put_in_words(game, terms, name, words):
    steps = shipped(game).combat().damage_steps(attack(game, **terms))
    assert [step.name for step in steps] == list(dict.fromkeys(["A hit", name]))
    assert words in steps[-1].effect


def test_a_model_that_counts_as_crippled_loses_its_aux_but_keeps_its_hull():
    fit = attack("brigands", code="LATM", target="AMS(Aux)")
    haywired = replace(fit, target=replace(fit.target, crippled=True))
    before, after = (shipped("brigands").combat().engage(each) for each in (fit, haywired))
    assert (before.contest.defence, after.contest.defence) == (Pool(2, rerolls=1), Pool(1))
    assert after.thresholds == before.thresholds
