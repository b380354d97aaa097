import html
import re

import pytest

import rules
from armybuilder.web.templatetags.odds import percent
from tests.support import shipped

pytestmark = pytest.mark.django_db
BETA = "/games/blitz-beta/odds/"
SHOT = {"attacker": "north/hunter", "weapon": "LAC", "target": "south/jager"}


def offered(reply):
    return {choice.key for choice, _ in (*reply.context["switches"], *reply.context["settings"])}


def test_the_page_gives_the_engines_odds_and_its_address_gives_them_again(client):
    target = ["south/jager", "rugged-movement"]
    fields = {"target": target, "target_damage": 5, "cover": "light", "range": "0", "flank": "true"}
    reply = client.get(BETA, SHOT | fields | {"attack_extra": "0", "attacker_faction": "north"})
    request = {
        "faction": "north",
        "attacker": {"unit": "hunter"},
        "weapon": "LAC",
        "target": {"unit": target[0], "upgrades": target[1:], "damage": 5},
        "situation": {"cover": "light", "range": 0, "flank": True},
    }
    assert reply.context["odds"] == rules.odds(request, shipped("blitz-beta"))
    for words in ("Light cover", "Beta Rules 7.3", "Left out of these figures: Split."):
        assert words in reply.text
    assert reply["HX-Replace-Url"] == (
        f"{BETA}?attacker=north/hunter&target=south/jager,rugged-movement&target_damage=5"
        "&weapon=LAC&range=0&cover=light&flank=true"
    )
    assert client.get(reply["HX-Replace-Url"]).context["odds"] == reply.context["odds"]
    assert sum(column.chance for column in reply.context["columns"]) == pytest.approx(1)


def test_only_what_applies_is_offered(client):
    gun = offered(client.get(BETA, SHOT))
    assert {"range", "cover", "flank", "elevated"} < gun
    assert not gun & {"indirect", "guided", "ammo", "airborne"}
    assert "airborne" in offered(client.get(BETA, SHOT | {"target": "south/varis"}))
    dropped = SHOT | {"target": "north/jaguar"}
    assert "airborne" in offered(client.get("/games/brigands/odds/", dropped))
    blade = offered(client.get(BETA, SHOT | {"weapon": "LVB"}))
    assert not blade & {"range", "cover", "elevated", "airborne"}
    assert "flank" not in offered(client.get(BETA, SHOT | {"target": "north/infantry-squad"}))
    brigands = offered(client.get("/games/brigands/odds/", SHOT | {"weapon": "LRP"}))
    assert ("indirect" in brigands, "hull_down" in brigands) == (True, False)
    upgrades = {word for word, _, _ in client.get(BETA, SHOT).context["attacker_upgrades"]}
    assert ("heavy-grenades" in upgrades, "north/headhunter" in upgrades) == (True, False)


def test_a_change_of_weapon_or_unit_drops_what_it_outdates(client):
    stale = {"weapon": "LVB", "range": 20, "airborne": "true", "indirect": "true", "ammo": "AT"}
    assert client.get(BETA, SHOT | stale).context["address"].endswith("weapon=LVB")
    assert "airborne" not in client.get(BETA, SHOT | {"airborne": "true"}).context["address"]
    changed = {"target": ["south/hun", "veteran"], "target_was": "south/jager", "target_damage": 3}
    assert "target=south/hun&weapon" in client.get(BETA, SHOT | changed).context["address"]
    assert client.get(BETA, {"attacker": "south/aa-viper"}).context["attack"].weapon.code != "LVB"
    assert "target=cef/" in client.get(BETA, SHOT | {"target_faction": "cef"}).context["address"]


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"range": 40}, 200, 'The LAC reaches 36", and the target is at 40"'),
        ({"target": "cef/hht-90", "target_part": "\0"}, 200, "HHT-90 Turret"),
        ({"target_damage": 99}, 200, "destroys it"),
        ({"attacker": "north/huntr"}, 400, "huntr"),
        ({"attacker": "north/hunter,<b>\0::x"}, 400, "No odds"),
        ({"range": "far"}, 400, "inches from 0"),
        ({"catalogue": "abc"}, 400, "has no catalogue"),
    ],
)
def test_what_has_no_odds_says_why(client, fields, status, words):
    reply = client.get(BETA, SHOT | fields)
    assert (reply.status_code, words in html.unescape(reply.text)) == (status, True)


@pytest.mark.parametrize("page", ["odds", "compare"])
def test_a_game_without_odds_says_so_and_leads_to_those_with(client, page):
    reply = client.get(f"/games/schnell/{page}/")
    assert (reply.status_code, "There are no odds for" in reply.text) == (200, True)
    assert f'href="/games/brigands/{page}/"' in reply.text


def test_each_weapon_of_a_units_page_opens_the_calculator(client):
    links = re.findall(
        r'href="([^"]+odds/\?[^"]+)"', client.get(BETA[:-5] + "units/north/hunter/").text
    )
    opened = [client.get(html.unescape(link)).context["attack"].weapon for link in links]
    assert tuple(opened) == client.get(BETA, SHOT).context["attacker"].combatant.card.weapons


@pytest.mark.parametrize("game", ["blitz-beta", "brigands"])
def test_each_weapon_of_a_component_opens_the_calculator_on_that_component(client, game):
    page = client.get(f"/games/{game}/units/cef/hht-90/").text
    links = re.findall(r'href="([^"]+odds/\?[^"]+)"', page)
    opened = [client.get(html.unescape(link)).context for link in links]
    ruleset = shipped(game)
    parts = ruleset.stat_line(ruleset.catalogue.units["cef/hht-90"]).components
    assert {(each["attacker"].part, each["attack"].weapon.label) for each in opened} == {
        (name, weapon.label) for name, part in parts.items() for weapon in part.weapons
    }
    assert {each["odds"].hit > 0 for each in opened} == {True}


def test_a_component_is_a_target_with_its_own_card_and_the_models_upgrades(client):
    body = {"target": "cef/hht-90,blast-resistance", "target_part": "Body", "target_damage": 9}
    context = client.get(BETA, SHOT | body | {"flank": "true"}).context
    card = context["target"].combatant.card
    assert (card.values["AR"], "Resist:Blast" in card.traits) == ("14", True)
    assert (context["odds"].attack.dice, context["odds"].defence.dice) == (5, 1)
    assert "target_part=Body&target_damage=9" in context["address"]
    moved = client.get(BETA, SHOT | body | {"target_part": "Turret", "target_part_was": "Body"})
    assert moved.context["target"].combatant.damage == 0


def test_overkill_takes_a_whole_dc_however_few_boxes_are_left(client):
    fresh, worn = (client.get(BETA, SHOT | {"target_damage": lost}) for lost in (0, 4))
    assert worn.context["overkill"] == fresh.context["overkill"]
    assert worn.context["overkill"].chance == pytest.approx(0.016461, abs=1e-6)
    assert "Overkill: 2%" in worn.text
    flyer = client.get(BETA, SHOT | {"target": "generic/generic-fighter", "target_damage": 4})
    assert flyer.context["overkill"].chance == pytest.approx(flyer.context["odds"].destroyed)


def test_the_damage_is_explained(client):
    text = client.get(BETA, SHOT | {"weapon": "LRP"}).text
    assert "PEN 7 − AR 6" in text and "1 die: +1 for each 4+" in text


def test_a_chance_never_rounds_to_a_certainty():
    chances = (0, 1e-30, 0.004, 0.5, 0.996, 1)
    assert [percent(each) for each in chances] == ["0%", "<1%", "<1%", "50%", ">99%", "100%"]
