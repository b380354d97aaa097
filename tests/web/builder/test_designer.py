from html import unescape

import pytest

from armybuilder.forces.models import StoredForce
from tests.support import shipped
from tests.web.builder.forces import Tab, force, group, line
from tests.web.pages.support import publish

pytestmark = pytest.mark.django_db
DESIGNER = "/games/silcore/design/"
HUNTER = {
    "unit": "north/hunter-chassis",
    "parts": "weapon:LAC:1,ammo:LAC:60,weapon:LRP/24:1,ammo:LRP/24:24,"
    "weapon:APGL:1,ammo:APGL:6,weapon:VB:1,weapon:HG:3",
}


def test_the_books_first_example_comes_to_380(client):
    reply = client.get(DESIGNER, HUNTER)
    assert (reply.context["row"].report.each, reply.context["flags"]) == (380, [])


def test_a_part_is_added_to_the_address(client):
    reply = client.get(
        DESIGNER, {"unit": HUNTER["unit"], "do": "upgrade?upgrade=weapon&on=LAC&count=1"}
    )
    assert reply.context["href"] == "?unit=north/hunter-chassis&parts=weapon:LAC:1"


@pytest.mark.parametrize("unit", ["north/hunter-chassis", "generic/warrior-chassis"])
def test_a_weapon_too_large_for_the_chassis_is_flagged(client, unit):
    reply = client.get(DESIGNER, {"unit": unit, "parts": "weapon:HRG:1"})
    assert [flag.violation.code for flag in reply.context["flags"]] == ["upgrade-unavailable"]
    assert "Chassis in this design can't have the Heavy Railgun (HRG)" in unescape(reply.text)
    titles = {item.title for section in reply.context["sections"] for item in section.items}
    assert {"Heavy Railgun", "Heavy Railgun ammo", "Lance"} <= titles


def test_a_design_joins_a_group_once():
    tab = Tab.on(force(group(line(rank="co"), ua="core"), game="silcore", limit=5000))
    form = {**HUNTER, "name": "Mine", "into": f"{tab.stored.pk} 1 0-primary", "token": "t"}
    replies = [tab.client.post(DESIGNER, form) for _ in range(2)]
    assert replies[0]["Location"] == f"{tab.address}#at-0-primary-1"
    assert [(each.get("name"), len(each.get("upgrades", ()))) for each in tab.models()] == [
        (None, 0),
        ("Mine", 8),
    ]


def test_a_design_is_priced_from_the_catalogue_of_its_force():
    tab = Tab.on(force(group(ua="core"), game="silcore"))
    pin = tab.document["catalogue"]
    publish("silcore", HUNTER["unit"], cost=333, stats={**chassis_stats(), "subtotal": 999})
    for_it = tab.client.get(DESIGNER, {**HUNTER, "from": f"{tab.stored.pk}.0-primary"})
    assert for_it.context["row"].report.each == 380
    assert "A new battle force (480 TV there)" in for_it.text
    assert f"/glossary/?catalogue={pin}&amp;q=" in for_it.text
    glossary = tab.client.get("/games/silcore/glossary/", {"catalogue": pin})
    assert glossary.context["ruleset"].catalogue.version == pin
    assert tab.client.get("/games/silcore/glossary/?catalogue=x").status_code == 404

    for_none = tab.client.get(DESIGNER, HUNTER)
    assert for_none.context["row"].report.each == 480
    assert "Combat Group 1 (380 TV there)" in for_none.text


def chassis_stats():
    return shipped("silcore").catalogue.units[HUNTER["unit"]].stats


@pytest.mark.parametrize(
    ("unit", "verdict"),
    [
        ("north/hunter-chassis", "Sound design"),
        ("generic/warrior-chassis", "is in no army list"),
        ("south/jager-chassis", "belongs to South"),
    ],
)
def test_only_a_chassis_that_the_force_can_field_is_sound(unit, verdict):
    tab = Tab.on(force(group(ua="core"), game="silcore"))
    page = tab.client.get(DESIGNER, {"unit": unit, "from": f"{tab.stored.pk}.0-primary"}).text
    assert verdict in page
    assert ("Sound design" in page) == (verdict == "Sound design")


def test_a_design_starts_a_force(client):
    address = client.post(DESIGNER, {**HUNTER, "into": "", "token": "t"})["Location"]
    assert client.get(address).context["report"].cost == 380
    assert StoredForce.objects.count() == 1


def test_a_design_goes_into_no_one_elses_force(client):
    tab = Tab.on(force(game="silcore"))
    assert client.post(DESIGNER, {**HUNTER, "into": f"{tab.stored.pk} 1"}).status_code == 403


@pytest.mark.parametrize("junk", [{"unit": "x"}, {"parts": "a"}, {"parts": "weapon:??:1"}])
def test_a_damaged_link_is_explained(client, junk):
    reply = client.get(DESIGNER, {**HUNTER, **junk})
    assert reply.status_code == 400
    assert 'id="refusal"' in reply.text


def test_a_game_without_design_rules_has_no_designer(client):
    assert client.get("/games/blitz-beta/design/").status_code == 404


@pytest.mark.parametrize(("origin", "chosen"), [("{}.1-primary", 1), ("{}.9-x", 0), ("<", 0)])
def test_a_design_is_offered_to_the_group_that_it_was_started_from(origin, chosen):
    tab = Tab.on(force(group(ua="core"), group(ua="core"), game="silcore"))
    reply = tab.client.get(DESIGNER, {**HUNTER, "from": origin.format(tab.stored.pk)})
    assert reply.text.count('1 1-primary" selected') == chosen
    assert "from=" in reply.context["href"]
