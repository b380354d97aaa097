import pytest

from armybuilder.catalogue import versions
from rules import registry
from tests.support import shipped
from tests.web.pages.support import GAMES, publish, url, words

pytestmark = pytest.mark.django_db


def listed(client, **filters):
    return list(
        client.get(url("units", "blitz-beta", **filters)).context["page"].paginator.object_list
    )


def test_filters_narrow_the_units_together(client):
    everything = listed(client)
    assert len(everything) == len(shipped("blitz-beta").catalogue.units)
    found = listed(client, faction="north", ua="GP", type="Gear", min=7, max=8, q="hunter")
    ids = {unit.id for unit in found}
    assert {"north/hunter-gunner", "north/assault-hunter"} <= ids and "north/hunter" not in ids
    assert all(unit.faction == "north" and 7 <= unit.cost <= 8 for unit in found)
    assert {unit.stats["type"] for unit in listed(client, type="Gear")} >= {"Gear", "Gear (Hover)"}
    assert "north/hunter-gunner" in {unit.id for unit in listed(client, q="MAC")}
    costs = [unit.cost for unit in listed(client, faction="north", sort="-cost")]
    assert costs == sorted(costs, reverse=True)


def test_the_next_page_keeps_the_filters(client):
    page = client.get(url("units", "blitz-beta", faction="north"))
    assert 'href="?faction=north&amp;page=2"' in page.text


def test_a_units_page_has_every_column(client):
    said = words(client.get(url("unit", "blitz-beta", "north/hunter")))
    expected = ('5" W', "5/1", "LAC (Arm, Split:2)", '6-18/36"', "(GP) Any number", "Headhunter")
    for text in (*expected, "Hunter Gunner", "North Force Models"):
        assert text in said
    assert "line 3" not in said
    assert shipped("blitz-beta").explain("Arms")[0].summary in said


@pytest.mark.parametrize("game", GAMES)
def test_unit_pages_show_mended_cells_and_the_games_notice(client, game):
    units = shipped(game).catalogue.data.units
    assert url("unit", game, units[0].id) in client.get(url("units", game, q=units[0].name)).text
    for unit in [*units[:: len(units) // 6 + 1], *[one for one in units if one.mended][:2]]:
        said = words(client.get(url("unit", game, unit.id)))
        for text in (unit.name, registry.games()[game].notice, *unit.mended.values()):
            assert " ".join(text.split()) in said


def test_a_retired_unit_leaves_the_list_and_keeps_its_page(client):
    publish("blitz-beta", "north/hunter", retired=True)
    assert "north/hunter" not in {unit.id for unit in listed(client)}
    assert "Retired" in words(client.get(url("unit", "blitz-beta", "north/hunter")))


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_has_an_anchor_and_every_rule_a_row(client, game):
    page = client.get(url("rulings", game))
    said = words(page)
    assert all(f'id="{ruling.id}"' in page.text for ruling in registry.games()[game].rulings)
    rows = shipped(game).coverage()
    assert all(f"{row.rule} {row.reason or row.status}" in said for row in rows)


def test_any_two_versions_can_be_compared(client):
    first = versions.current_version(registry.games()["blitz-beta"])
    publish("blitz-beta", "north/hunter", cost=7)
    last = publish("blitz-beta", "north/hunter", cost=8)
    assert "Hunter 7 → 8 TV" in words(client.get(url("versions", "blitz-beta")))
    assert "Hunter 8 → 6 TV" in words(
        client.get(url("versions", "blitz-beta", old=last, new=first))
    )
    assert client.get(url("versions", "blitz-beta", old="0123456789ab")).status_code == 404
