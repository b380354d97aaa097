import re

import pytest

from armybuilder.catalogue.fixtures import read_example
from armybuilder.rosters.doubts import doubts_of
from armybuilder.rosters.paper import lay_out
from rules import registry
from tests.rosters.support import sheet_of
from tests.support import hunters, shipped


def army(*models, **fields):
    return sheet_of(hunters(groups=[{"primary": {"ua": "GP", "models": list(models)}}], **fields))


def hunter(**fields):
    return {"unit": "north/hunter", **fields}


def test_commanders_have_the_figures_of_table_15():
    sheet = army(*(hunter(rank=rank) for rank in ("co", "xo", "cgl", "2ic")), hunter())
    figures = [tuple(card.command.figures.values()) for card in sheet.cards]
    assert figures == [("3+", "2"), ("4+", "1"), ("4+", "1"), ("5+", "1"), ()]
    assert sheet.briefing.command_points.startswith("3 a round")


def test_a_sub_list_or_a_crew_changes_a_commanders_figures():
    sheet = army(hunter(rank="co"), faction="peace-river", sublist="ctf")
    assert sheet.cards[0].command.figures == {"CMD": "3+", "CP": "3"}
    rank = registry.games()["silcore"].ranks[0].id
    group = {"primary": {"ua": "core", "models": [hunter(rank=rank, upgrades=["veteran"])]}}
    sheet = sheet_of(hunters(game="silcore", groups=[group]))
    assert sheet.cards[0].command.figures == {"Leadership": "3d6"}


@pytest.mark.parametrize("game", registry.games())
def test_every_commander_is_told_what_it_brings(game):
    paper = lay_out(sheet_of(read_example(game)))
    assert bool(paper.commanders) == bool(shipped(game).game.ranks)
    assert all(one.model.command.figures or one.model.command.remark for one in paper.commanders)


def test_every_shipped_army_rule_has_words_of_its_own():
    data = shipped("blitz-beta").catalogue.data
    armies = [(f, {"faction": f.id}) for f in data.factions if f.playable]
    armies += [(s, {"faction": s.faction, "sublist": s.id}) for s in data.sublists]
    for record, fields in armies:
        paper = lay_out(army(**fields))
        rules = {rule.title: rule.text for rule in paper.sheet.briefing.rules}
        assert all(rules[name] and "applies." not in rules[name] for name in record.rules)
        assert not [note for note in paper.reminders if note.title in rules]


def test_like_models_are_numbered_across_lines():
    sheet = army(hunter(rank="co"), hunter(name="Bess"), hunter(count=10), {"unit": "grizzly"})
    assert [model.serials for model in sheet.groups[0].squads[0].models] == ["#1", "", "#2-11", ""]
    assert [card.numbered for card in sheet.cards] == ["#1", "", "#2-9", "#10-11", ""]


def test_each_drone_has_a_stat_line_and_a_damage_box():
    bought = hunter(upgrades=["recon-drone"])
    drones = [card.profiles[1] for card in army(bought, {"unit": "south/recon-hun"}).cards]
    assert [(drone.values["MR"], len(drone.damage)) for drone in drones] == [
        ('8" H', 1),
        ('8" H', 3),
    ]


def test_brigands_drones_have_betas_figures_and_say_so():
    pair = {"unit": "utopia/recce-armiger", "upgrades": [{"id": "recon-drone", "count": 2}]}
    tank = {"unit": "cef/hht-90", "upgrades": ["hunter-killer-drone"]}
    others = (hunter(upgrades=[drone]) for drone in ("demolition-drone", "defender-drone"))
    recce, overlord, demolition, defender = army(pair, tank, *others, game="brigands").cards
    assert (recce.profiles[1].name, len(recce.profiles[1].damage)) == ("Recon Drone ×2", 2)
    killer = overlord.profiles[-1]
    assert [weapon.label for weapon in killer.weapons] == ["LMG"] and "Core" not in killer.traits
    assert demolition.profiles[1].values["AR"] == "2" and "Blitz Beta's" in demolition.doubts.text
    assert len(defender.profiles) == 1 and "agree" in defender.doubts.text


def test_a_card_marks_what_the_scan_lost():
    razorback, plain = army({"unit": "north/razorback"}, hunter()).cards
    assert razorback.doubts.headings == ("Weapons",)
    assert razorback.doubts.text.startswith("Weapons: the code of a second Arm weapon is lost.")
    assert not plain.doubts.text


@pytest.mark.parametrize("game", registry.games())
def test_every_mended_figure_is_on_its_card(game):
    ruleset = shipped(game)
    cells, data = sheet_of(read_example(game)).briefing.cells, ruleset.catalogue.data
    for record in (*data.units, *data.upgrades):
        text = doubts_of([record], cells).text
        assert bool(text) >= bool(record.mended.keys() - {"name", "availabilities", "cost"}), (
            record.id
        )
        assert not re.search(r"line \d", text)


def test_a_game_with_no_stat_lines_leaves_blanks_to_fill_in():
    profile = lay_out(sheet_of(read_example("schnell"))).sheet.cards[0].profiles[0]
    assert profile.values["Type"] == "Gear" and profile.values["LD"] == "___"
    assert profile.weapon_columns[1] == "ROF" and len(profile.weapons) == 3


def test_a_long_note_moves_whole_to_the_end():
    long = "word " * 200
    paper = lay_out(army(hunter(notes=long), hunter(notes="red"), notes="Plan"))
    first, second = paper.sheet.groups[0].squads[0].models
    assert len(first.notes) < 100 and second.notes == "red"
    assert [(note.title, note.text) for note in paper.notes] == [
        ("Force", "Plan"),
        ("Hunter #1", long),
    ]
