import pytest

from rules import registry

BLITZ = "games/blitz-beta"


def ids(entries):
    return [entry["id"] for entry in entries]


def test_games(api):
    games = api.all("games/")
    books = [game for game in games if not game["scale_of"]]
    assert ids(books) == ["blitz-beta", "brigands", "schnell", "silcore", "brutality"]
    scales = {game["id"]: (game["scale"], game["scale_of"]) for game in games}
    assert (scales["silcore"], scales["silcore-melee"]) == (("Tactical", ""), ("Melee", "silcore"))


def test_factions_carry_their_sublists(api):
    factions = {entry["id"]: ids(entry["sublists"]) for entry in api.all(f"{BLITZ}/factions/")}
    assert sorted(factions["north"]) == ["ng", "nlc", "umf", "wfp"]
    assert (len(factions), sum(map(len, factions.values()))) == (10, 23)


def test_units_are_paged_and_whole(api):
    units = {unit["id"]: unit for unit in api.all(f"{BLITZ}/units/")}
    hunter = units["north/hunter"]
    assert (len(units), hunter["name"], hunter["cost"], hunter["actions"]) == (539, "Hunter", 6, 1)
    assert hunter["availabilities"][0] == {"ua": "GP", "limit": "0+"}


def test_unit_filters_combine(api):
    assert len(api.all(f"{BLITZ}/units/?faction=north&ua=&q=")) == 99
    found = api.all(f"{BLITZ}/units/?faction=North&ua=rc&q=ferret%20gunner")
    assert ids(found) == ["north/ferret-mk-2-gunner"]


@pytest.mark.parametrize("game", registry.games())
@pytest.mark.parametrize("part", ["factions", "units", "upgrades", "rulings", "versions"])
def test_every_game_has_every_list(api, game, part):
    assert api.all(f"games/{game}/{part}/")


@pytest.mark.parametrize(
    ("path", "status", "parameter"),
    [
        ("games/chess/units/", 404, "game"),
        (f"{BLITZ}/units/?faction=nort", 400, "faction"),
        (f"{BLITZ}/units/?q=%00", 400, "q"),
        (f"{BLITZ}/units/?catalogue=old", 400, "catalogue"),
        (f"{BLITZ}/changes/?from=0123456789ab", 400, "from"),
    ],
)
def test_a_bad_parameter_is_named(api, path, status, parameter):
    response = api("GET", path)
    assert (response.status_code, response.json()["errors"][0]["parameter"]) == (status, parameter)


def test_health(client, db):
    assert client.get("/healthz").json()["status"] == "ok"
