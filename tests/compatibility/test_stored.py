"""What users stored with a release opens, whole, in this one."""

import gzip
import json

import pytest

from tests.compatibility.keep_release import ENTRY_KEYS, RELEASES
from tests.hosting.sites import PASSWORD, Site, Visitor
from tests.support import cases

_RELEASED_CASES = {case["name"] for case in cases("silcore")[:19]}
_KEEPER_AND_SHELF = """
from armybuilder.accounts.models import User
from armybuilder.catalogue.models import Unit
from armybuilder.shelves.store import of_account

print(int(Unit.objects.get(game="blitz-beta", key="north/jaguar").cost))
print(of_account(User.objects.get(username="player"))["blitz-beta"].owned)
"""


@pytest.mark.server
@pytest.mark.parametrize("source", ["database", "backup"])
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_a_released_site_opens_whole(release, source, tmp_path):
    kept = json.loads((release / "stored.json").read_text(encoding="utf-8"))
    with Site(tmp_path) as site:
        if source == "backup":
            assert site.run("restore", release / "site.backup").returncode == 0
        else:
            database = gzip.decompress((release / "site.sqlite3.gz").read_bytes())
            (tmp_path / "armybuilder.sqlite3").write_bytes(database)
        server = site.start(workers=1)
        check_forces(server, kept)
        check_players(server, kept)
        check_catalogues(server, kept)
        if release.name != "0.1.0":  # It had no events or games.
            check_event(server, kept["event"])
            check_game(server, kept["game"])
        found = server.get("/api/v1/games/blitz-beta/units/?faction=north").json()["results"]
        costs = {unit["id"]: unit["cost"] for unit in found}
        assert (costs["north/hunter"], costs["north/jaguar"]) == (7, 10)
        assert site.python(_KEEPER_AND_SHELF).splitlines() == ["11", "{'north/hunter': 7}"]


def check_forces(server, kept):
    for force in kept["forces"]:
        path, bearer = (
            f"/api/v1/forces/{force['id']}/",
            {"Authorization": f"Bearer {force['token']}"},
        )
        reply = server.get(path, headers=bearer)
        report = reply.json()["report"]
        assert reply.json()["force"] == force["force"]
        assert (report["cost"], report["legal"]) == (force["cost"], force["legal"])
        assert server.get(f"/f/{force['id']}/").status_code == 200
        game, pin = force["force"]["game"], report["catalogue"]
        for part in ("factions", "upgrades"):
            found = server.get(f"/api/v1/games/{game}/{part}/?catalogue={pin}&page_size=1000")
            assert all(each["summary"] for each in found.json()["results"])
        headers = bearer | {"If-Match": reply.headers["ETag"]}
        assert server.request("PUT", path, json=force["force"], headers=headers).status_code == 200
    with Visitor(server) as visitor:
        visitor.get(f"/f/{force['id']}/key/{force['token']}/")
        assert visitor.get(f"/f/{force['id']}/history/1/").status_code == 200
        assert visitor.get(f"/f/{force['id']}/hand-over/").status_code == 200
    assert server.get(f"/api/v1/frozen/{kept['frozen']}/").json()["report"]["cost"] == 18


def check_catalogues(server, kept):
    """The site gains this release's data, and a force on its old catalogue keeps its verdict."""

    def verdict(force):
        reply = server.request("POST", "/api/v1/validate/", json=force)
        if reply.status_code != 200:
            return None
        found = reply.json()["violations"]
        return reply.json()["cost"], {v["code"] for v in found if v["severity"] == "error"}

    pin = next(f["force"]["catalogue"] for f in kept["forces"] if f["force"]["game"] == "silcore")
    for case in cases("silcore", "silcore-fleet"):
        expected = case["cost"], set(case["errors"])
        assert verdict(case["force"]) == expected, case["name"]
        if case["force"]["game"] == "silcore":
            # A case that uses a newer record can't be read against the old catalogue.
            allowed = [expected] if case["name"] in _RELEASED_CASES else [expected, None]
            assert verdict(case["force"] | {"catalogue": pin}) in allowed, case["name"]


def check_players(server, kept):
    guest, player = kept["browsers"]["guest"], kept["browsers"]["player"]
    assert server.get(guest["builder"], cookies=guest["cookies"]).status_code == 200
    for_its_owner = guest["builder"].replace("/edit/", "/hand-over/")
    assert server.get(for_its_owner, cookies=guest["cookies"]).status_code == 200
    with Visitor(server) as visitor:
        visitor.submit("/account/login/", username="player", password=PASSWORD)
        assert visitor.get(player["builder"]).status_code == 200
    bearer = {"Authorization": f"Bearer {kept['api_token']}"}
    assert server.get("/api/v1/forces/", headers=bearer).json()["count"] == 1


def check_event(server, event):
    path = f"{event['path']}entries/{event['entry']['id']}/"
    for token in (event["organiser_token"], event["entry_token"]):
        entry = server.get(path, headers={"Authorization": f"Bearer {token}"}).json()
        assert {key: entry[key] for key in ENTRY_KEYS} == event["entry"]


def check_game(server, game):
    assert server.get(game["address"], cookies=game["cookies"]).status_code == 200
    log = server.get(f"{game['address']}log/", cookies=game["cookies"]).json()
    assert log["entries"] == game["entries"]
