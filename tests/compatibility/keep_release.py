"""Stores what a release must stay compatible with: `python -m tests.compatibility.keep_release`.

It makes a small site through the running program and keeps its database, its backup, what its
users saw, the OpenAPI schema and the public Python names. A kept release is never edited.
"""

import gzip
import html
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from armybuilder import __version__
from armybuilder.catalogue.fixtures import read_example
from rules.registry import games
from tests.hosting.sites import ApiForce, Site, Visitor
from tests.support import hunters

RELEASES = Path(__file__).parent / "releases"
ENTRY_KEYS = ("id", "player", "legal", "forces")

# What has no route that a script can easily call.
_EXTRAS = """
import json
from armybuilder.accounts.models import ApiToken, User
from armybuilder.catalogue.models import Unit
from armybuilder.forces import access, store
from armybuilder.shelves import store as shelves
from rules import registry

user = User.objects.get(username="player")
shelves.set_counts(access.Editor(user), registry.default(), {{"north/hunter": 7}})
Unit.objects.filter(game="blitz-beta", key="north/jaguar").update(cost=11)
frozen = store.freeze(access.find("{force}"), 1)
print(json.dumps({{"api_token": ApiToken.issue(user, "tool"), "frozen": frozen.pk}}))
"""


def an_event(server, force):
    terms = {"name": "Open", "game": force["game"], "limit": force["limit"]}
    event = server.post("/api/v1/events/", json=terms).json()
    path = f"/api/v1/events/{event['id']}/"
    entry = server.post(f"{path}entries/", json={"player": "Zoë", "forces": [force]}).json()
    organiser = {"Authorization": f"Bearer {event['organiser_token']}"}
    [held] = server.get(path, headers=organiser).json()["entries"]
    tokens = {"organiser_token": event["organiser_token"], "entry_token": entry["entry_token"]}
    return {"path": path, "entry": {key: held[key] for key in ENTRY_KEYS}} | tokens


def a_game(server, force):
    with Visitor(server) as visitor:
        page = visitor.get(f"/f/{force.id}/play/").text
        address, ticket = (
            html.unescape(re.search(f'data-{name}="([^"]*)"', page)[1])
            for name in ("address", "ticket")
        )
        tap = {"id": "tap", "clock": 1, "at": 0, "action": {"do": "begin"}}
        log = visitor.post(
            f"{address}log/",
            json={"entries": [tap], "ticket": ticket},
            headers={"X-CSRFToken": visitor.cookies["csrftoken"]},
        )
        assert log.json()["entries"] == [tap]
        return {"address": address, "cookies": visitor.cookies.get_dict(), "entries": [tap]}


def populate(site):
    server = site.start(workers=1)
    documents = [read_example(game) for game in games()]
    forces = [ApiForce(server, document) for document in [*documents, hunters(3, **{"x-a": 1})]]
    forces[-1].rename(server, "Jäger 猟兵 <b>")
    kept = {"forces": [], "browsers": {}}
    for name in ("player", "guest"):
        with Visitor(server) as visitor:
            page = visitor.submit("/example/blitz-beta/", form_at="/")
            if name == "player":
                visitor.sign_up(name)
            path = page.url.removeprefix(server.url)
            kept["browsers"][name] = {"cookies": visitor.cookies.get_dict(), "builder": path}
    for force in forces:
        reply = server.get(force.path, headers={"Authorization": f"Bearer {force.token}"}).json()
        figures = {"cost": reply["report"]["cost"], "legal": reply["report"]["legal"]}
        kept["forces"].append(
            {"id": force.id, "token": force.token, "force": reply["force"]} | figures
        )
    kept |= {"event": an_event(server, documents[0]), "game": a_game(server, forces[0])}
    # A keeper's published edit; `_EXTRAS` leaves another pending.
    (site.home / "edit.csv").write_text("id,cost\nnorth/hunter,7\n")
    assert site.run("catalogue", "import", "blitz-beta", site.home / "edit.csv").returncode == 0
    kept |= json.loads(site.python(_EXTRAS.format(force=forces[-1].id)))
    return kept, server.get("/api/v1/schema/").json()


def main():
    folder = RELEASES / __version__
    if folder.exists():
        sys.exit(f"{__version__} is kept already. Raise armybuilder.__version__ first.")
    with tempfile.TemporaryDirectory() as home, Site(home) as site:
        kept, schema = populate(site)
        folder.mkdir(parents=True)
        assert site.run("backup", folder / "site.backup").returncode == 0
        with closing(sqlite3.connect(site.home / "armybuilder.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{home}/copy"])
        (folder / "site.sqlite3.gz").write_bytes(gzip.compress(Path(home, "copy").read_bytes()))
    for name, value in (("stored.json", kept), ("openapi.json", schema)):
        (folder / name).write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")
    names = subprocess.check_output([sys.executable, Path(__file__).with_name("names.py")])
    (folder / "names.txt").write_bytes(names)


if __name__ == "__main__":
    main()
