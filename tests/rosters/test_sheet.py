import subprocess
import sys
from xml.etree import ElementTree

import pytest

from armybuilder.catalogue.fixtures import read_example
from armybuilder.rosters.qr import qr_svg
from rules import registry
from tests.rosters.support import patrol, sheet_of
from tests.support import report_of


@pytest.mark.parametrize("game_id", registry.games())
def test_the_rows_add_up_to_the_reports_total(game_id):
    document = read_example(game_id)
    sheet = sheet_of(document)
    squads = [squad for group in sheet.groups for squad in group.squads]
    for squad in squads:
        rows = (*squad.models, *squad.upgrades, *squad.charges)
        assert sum(float(row.cost) for row in rows) == float(squad.cost)
    assert sum(float(part.cost) for part in (*squads, *sheet.charges)) == report_of(document).cost


def test_a_card_has_final_stats_weapons_and_damage():
    leader, troopers, _ = sheet_of(patrol("Bob")).cards
    assert (leader.title, leader.subtitle, leader.rank, leader.each) == ("Bob", "Hunter", "CO", "7")
    assert [card.profiles[0].values["EW"] for card in (leader, troopers)] == ["5+", "6+"]
    assert '6-18/36"' in leader.profiles[0].weapons[0].values
    assert [track.boxes for track in troopers.profiles[0].damage] == [5, 1]
    assert troopers.numbers == (1, 2, 3)


def test_a_long_line_takes_several_cards():
    cards = sheet_of(patrol(models=[{"unit": "north/hunter", "count": 10}])).cards
    assert [card.numbers for card in cards[:2]] == [(1, 2, 3, 4, 5, 6, 7, 8), (9, 10)]


def test_the_glossary_has_just_the_traits_and_figures_in_use():
    def terms(*models):
        return {term.code or term.name for term in sheet_of(patrol(models=list(models))).glossary}

    assert {"Arms", "Burst", "DC", "PEN"} <= terms({"unit": "north/hunter"})
    assert "Agile" in terms({"unit": "north/jaguar"}) - terms({"unit": "north/hunter"})


def test_typed_prices_are_marked():
    assert sheet_of(read_example("schnell")).typed
    assert not sheet_of(patrol()).typed


def test_the_qr_code_is_svg_with_no_style():
    svg = qr_svg("https://example.com/f/<a>")
    assert ElementTree.fromstring(svg).get("viewBox")
    assert "style" not in svg and "example" not in svg
    assert qr_svg("") == qr_svg("x" * 5000) == ""


def test_the_package_loads_neither_django_nor_typst():
    modules = ", ".join(f"armybuilder.rosters.{m}" for m in ("pdf", "text", "importing", "shelf"))
    script = f"import sys, {modules}; print({{'django', 'typst'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
