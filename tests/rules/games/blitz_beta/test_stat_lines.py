"""Models as they are fielded."""

import pytest

from tests.rules.games.blitz_beta.forces import RULES, force, report


def models(who, primary):
    return report(force(who, primary), fixes=False).groups[0].primary.models


def stats(who, primary):
    return models(who, primary)[0].stats


def weapons(line):
    return [weapon.label for weapon in line.weapons]


def test_a_unit_as_printed():
    line = RULES.stat_line(RULES.catalogue.units["north/hunter"])
    assert list(line.values.values()) == ['5" W', "6", "5/1", "1", "4+", "4+", "6+", "Gear", '2"']
    assert weapons(line) == ["LAC (Arm, Split:2)", "LRP", "APGL", "LPZ", "LVB (Arm)"]
    assert line.damage == {"Hull": 5, "Structure": 1}
    assert line.weapons[1].stats == {"Range": '6-12/24"', "PEN": "7"}
    assert line.weapons[-1].traits == ("AT", "Arm")


def test_a_mounting_can_give_the_pen():
    (weapon,) = RULES.stat_line(RULES.catalogue.units["generic/rp-turret"]).weapons
    assert weapon.stats["PEN"] == "10"
    assert "PEN:10" not in weapon.traits


def test_one_models_upgrade_leaves_the_others_alone():
    leader, plain = models("north", "GP: hunter cgl headhunter anti-air, 3 hunter")
    assert (leader.stats.values["EW"], weapons(leader.stats)[0]) == ("5+", "LAC (Arm, Split:2, AA)")
    assert plain.stats == RULES.stat_line(RULES.catalogue.units["north/hunter"])


@pytest.mark.parametrize(
    ("who", "primary", "has", "lacks"),
    [
        ("north", "GP: hunter co", "Command:+1D6", ""),
        ("north", "GP: hunter co headhunter", "Command:+2D6", "Command:+1D6"),
        ("north/umf", "GP: hunter co headhunter", "Command:+3D6", ""),
        ("south/sra", "GP: jager cgl", "Command:+1D6", ""),
        ("north", "GP: hunter veteran melee-specialist", "Brawler:+2D6", ""),
        ("north", "GP: hunter melee-specialist", "Arms", "Brawler:+2D6"),
        ("north", "GP: hunter recon-drone", "Drone Bay:1", ""),
        ("north", "ST: mammoth mammoth-ai", "AutoAI:MAPR", "AutoAI:MMG"),
        ("nucoal/pg", "GP: chasseur cgl satellite-uplink", "SatUp:4+", "SatUp:5+"),
        ("nucoal/pg", "SK: cuirassier cgl cuirassier-cv", "SatUp:4+ (Aux)", ""),
        ("nucoal/kada", "GP: chasseur xo", "Duelist", ""),
        ("peace-river/poc", "GP military-police: warrior", "Shield:+1D6", ""),
    ],
)
def test_traits(who, primary, has, lacks):
    traits = stats(who, primary).traits
    assert has in traits
    assert lacks not in traits


def test_traits_with_different_words_stand_side_by_side():
    traits = stats("north", "GP: hunter veteran rugged-weapons rugged-sensors").traits
    assert {"Rugged:Weapons", "Rugged:Sensors", "Vet"} <= set(traits)


def test_sensor_jamming_joins_an_ecm_once():
    for unit in RULES.catalogue.data.units:
        if unit.faction == "north" and "ECM:" in str(RULES.stat_line(unit).traits):
            (ecm,) = [t for t in stats("north/umf", f"RC: {unit.id}").traits if t.startswith("ECM")]
            assert ecm.count("SJ") == 1


@pytest.mark.parametrize(
    ("who", "primary", "heading", "value"),
    [
        ("north/wfp", "GP: hunter stripped-down", "MR", '6" W'),
        ("north/wfp", "GP: hunter stripped-down", "DC", "4/1"),
        ("south/ese", "GP: south/jager basilisk basilisk", "MR", '6" W'),
        ("nucoal/en", "HV: fusilier", "MR", '10" H'),
        ("nucoal/en", "IN: infantry-squad", "MR", '3" I'),
        ("nucoal/en", "ANY: bunker", "MR", '0"'),
        ("nucoal/th", "GP: chasseur jannite-grel", "ACT", "2"),
        ("nucoal", "GP: chasseur jannite-grel", "ACT", "1"),
    ],
)
def test_figures(who, primary, heading, value):
    assert stats(who, primary).values[heading] == value


@pytest.mark.parametrize(
    ("who", "primary", "has", "lacks"),
    [
        ("north", "SK: arrow-jaguar anti-air@LATM", "LSAM", "LATM"),
        ("north", "SK: arrow-jaguar anti-air", "MAC (Arm, AA)", "LSAM"),
        ("north", "GP heavy-grenades: hunter", "HHG", ""),
        ("north/nlc", "GP warrior-monks: hunter", 'MVB (Arm, Reach:2", Brawler:+1D6)', "LVB (Arm)"),
        ("south/sra", "GP: jager cgl", 'LVB (Arm, Reach:1")', "LVB (Arm)"),
        ("north", "SK: jaguar duelist duelist-link duelist-reach", 'LVB (Arm, Link, Reach:1")', ""),
        ("peace-river/poc", "GP military-police: warrior", "APGL", "LRP"),
        ("utopia", "CO: commando-armiger anti-air@LATM commando-armiger-at", "LSAM", "MRP"),
    ],
)
def test_weapons(who, primary, has, lacks):
    labels = weapons(stats(who, primary))
    assert has in labels
    assert lacks not in labels


def test_grenades_go_only_to_models_with_arms():
    infantry, _ = models("north", "GP light-grenades: infantry-squad, hunter")
    assert "LHG" not in weapons(infantry.stats)


def test_a_components_weapon_can_be_upgraded():
    turret = stats("cef", "HT: hht-90 anti-air").components["Turret"]
    assert "MSAM" in weapons(turret)


def test_drones_have_stat_lines_of_their_own():
    parts = stats("utopia", "RC: recce-armiger recon-drone recon-drone").components
    assert {name: part.values["MR"] for name, part in parts.items()} == {"Recon Drone ×2": '8" H'}


def test_a_price_opens_into_its_parts():
    (model,) = models("north/umf", "GP: hunter co headhunter veteran ace-gunner rugged-sensors")
    assert [(part.label, part.cost) for part in model.price] == [
        ("Hunter", 6),
        ("Headhunter", 1),
        ("Veteran", 2),
        ("Ace Gunner", 2),
        ("Rugged Sensors", 1),
        ("The best money can buy", -1),
        ("The best money can buy: Ace Gunner", -2),
    ]
    assert [upgrade.cost for upgrade in model.upgrades] == [1, 2, 0, 1]


def test_play_notes_follow_the_sub_list_and_the_upgrades():
    def titles(*arguments):
        return {note.title for note in report(force(*arguments)).notes}

    assert titles("north", "GP: hunter") == set()
    assert titles("nucoal/lp", "GP: chasseur") == {"Pathfinders"}
    assert titles("north", "GP: | SK: jaguar duelist") == {"Lead by example", "Lone wolf"}
