import pytest

SHOT = {
    "game": "blitz-beta",
    "faction": "north",
    "attacker": {"unit": "Hunter"},
    "weapon": "LAC",
    "target": {"unit": "south/jager"},
}
BARE = {"game": "brigands", "attack": {"dice": 3}, "defence": {"dice": 2}, "pen": 6, "armor": 6}


def test_the_reply(api):
    reply = api("POST", "odds/", SHOT).json()
    assert " ".join(reply) == "attack defence hit damage mean crippled destroyed ignored"
    burst = {"label": "Burst", "dice": 1, "source": "Beta Rules A.3"}
    assert reply["attack"] == {"dice": 3, "skill": 4, "bonus": 0, "modifiers": [burst]}
    assert (reply["hit"], reply["ignored"]) == (pytest.approx(0.727623, abs=1e-6), ["Split"])
    bare = api("POST", "odds/", BARE).json()
    assert (bare["damage"], bare["destroyed"]) == (reply["damage"], None)


def test_the_published_catalogue_of_brigands_has_its_own_weapons(api):
    weapons = {weapon["id"]: weapon for weapon in api.all("games/brigands/weapons/")}
    assert (len(weapons), weapons["LBZ"]["stats"]["range"]) == (119, '4-12/24"')
    target = {"unit": "south/jager", "upgrades": ["precautions"]}
    armored, plain = (
        api("POST", "odds/", SHOT | {"game": "brigands"} | change).json()["mean"]
        for change in ({"target": target}, {})
    )
    assert 0 < armored < plain


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ([], ""),
        (SHOT | {"game": "schnell"}, "/game"),
        (SHOT | {"catalogue": "0" * 12}, "/catalogue"),
        (SHOT | {"wepon": "LAC"}, "/wepon"),
        (SHOT | {"weapon": "HRF"}, "/weapon"),
        (SHOT | {"weapon": "\0"}, "/weapon"),
        (SHOT | {"faction": None}, "/faction"),
        (SHOT | {"target": {"unit": "cef/hht-90"}}, "/target/unit"),
        (SHOT | {"target": {"unit": "jager", "damage": -1}}, "/target/damage"),
        (SHOT | {"target": {"unit": "jager", "upgrades": ["wings"]}}, "/target/upgrades/0"),
        (SHOT | {"target": {"unit": "jager", "upgrades": ["veteran"] * 51}}, "/target/upgrades"),
        (SHOT | {"situation": {"ammo": "AT"}}, "/situation/ammo"),
        (SHOT | {"situation": {"cover": "wall"}}, "/situation/cover"),
        (SHOT | {"situation": {"attack_extra": 7}}, "/situation/attack_extra"),
        *(
            (SHOT | {"situation": {"range": n}}, "/situation/range")
            for n in (-1, 1e99, True, "far")
        ),
        (SHOT | {"game": "brigands", "situation": {"elevated": False}}, "/situation/elevated"),
        *((BARE | {"attack": {"dice": n}}, "/attack/dice") for n in (21, -1, 1.5, True, None)),
        (BARE | {"defence": {"dice": 1, "skill": 8}}, "/defence/skill"),
        (BARE | {"situation": {}}, "/situation"),
    ],
)
def test_a_bad_request_names_its_cause(api, body, pointer):
    reply = api("POST", "odds/", body)
    assert (reply.status_code, reply["Content-Type"]) == (400, "application/problem+json")
    assert reply.json()["errors"][0]["pointer"] == pointer


def test_a_game_without_odds_says_so(api):
    assert "There are no odds for" in api("POST", "odds/", BARE | {"game": "silcore"}).text
