import msgspec
import pytest

from rules import registry
from tests.support import shipped

ONE_LINE = 200


@pytest.mark.parametrize("game", registry.games())
def test_everything_that_a_player_chooses_says_what_it_is(api, client, game):
    entry = api("GET", f"games/{game}/").json()
    factions = api.all(f"games/{game}/factions/")
    sides = [*factions, *(sublist for faction in factions for sublist in faction["sublists"])]
    for each in [*sides, *entry["ranks"], *api.all(f"games/{game}/upgrades/")]:
        assert 0 < len(each["summary"]) <= ONE_LINE, each["id"]

    home = client.get("/", {"game": game})
    assert "not the 3.x rules" in home.text
    assert entry["edition"]
    assert entry["battle_size"]
    shown = [entry["edition"], entry["battle_size"], *(each["summary"] for each in sides)]
    assert [text for text in shown if text.replace("'", "&#x27;") not in home.text] == []


@pytest.mark.parametrize(
    ("upgrade", "summary"),
    [
        ("north/headhunter", "EW 6+ to 5+; gains Command:+1D6."),
        ("nucoal/voltigeur-cv", "HABM becomes LATM; EW 6+ to 5+; gains ECCM."),
        ("peace-river/crusader-v", "LFM becomes MFM; loses Vuln."),
        ("north/thunderhammer-bastion", "Gains APC:2 and Resist:Blast; may join IN units."),
    ],
)
def test_an_upgrade_is_summed_up_from_what_it_changes(upgrade, summary):
    ruleset = shipped("blitz-beta")
    assert ruleset.summary_of(ruleset.catalogue.upgrades[upgrade]) == summary


def test_a_summary_follows_a_change_to_the_figures():
    ruleset = shipped("blitz-beta")
    printed = ruleset.catalogue.upgrades["north/headhunter"]
    changed = msgspec.structs.replace(printed, stats={"set": {"ew": "3+"}})
    assert ruleset.summary_of(changed) == "EW 6+ to 3+."


@pytest.mark.parametrize(
    ("game", "printed", "meaning"),
    [
        ("blitz-beta", "", "Up to 2 in a Primary Unit; up to 1 in a Support Unit."),
        ("blitz-beta", "0-1", "Up to 1 in a Primary Unit; none in a Support Unit."),
        ("blitz-beta", "SU", "None in a Primary Unit; any number in a Support Unit."),
        ("blitz-beta", "CMD 0-1", "Up to 1 in a Primary Unit, as commanders only."),
        ("brigands", "0+", "Any number in a unit."),
        ("brigands", "CMD 0-1", "Up to 2 in a unit, as commanders only."),
    ],
)
def test_a_printed_limit_is_put_in_words(game, printed, meaning):
    assert registry.games()[game].guide.limits(printed) == meaning


@pytest.mark.parametrize("game", registry.games())
def test_one_unit_is_its_entry_in_the_list(api, game):
    listed = api("GET", f"games/{game}/units/").json()["results"][0]
    assert api("GET", f"games/{game}/units/{listed['id']}/").json() == listed


@pytest.mark.parametrize("spelling", ["north%2Fhunter-gunner", "North/ hunter  GUNNER"])
def test_one_unit_is_found_by_its_printed_name(api, spelling):
    assert api("GET", f"games/blitz-beta/units/{spelling}/").json()["id"] == "north/hunter-gunner"


def test_an_unknown_unit_is_refused_with_the_nearest(api):
    reply = api("GET", "games/blitz-beta/units/north/huntr/")
    assert (reply.status_code, reply["Content-Type"]) == (404, "application/problem+json")
    assert "north/hunter" in reply.json()["errors"][0]["nearest"]
    assert api("GET", "games/blitz-beta/units/%00/").status_code == 404
