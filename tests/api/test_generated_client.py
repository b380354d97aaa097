"""A client that openapi-python-client generates from the schema works on every route.

To add a route, call it by its operation id in one of the journeys below, or in a new one:

    @journey
    def counting(api):
        assert api.count_models(body=EXAMPLE).total == 4
"""

import importlib
import inspect
import json
import re
import subprocess
import sys
import typing
from io import BytesIO

import pytest

from armybuilder.accounts.models import ApiToken, User
from armybuilder.api.document_schema import EXAMPLE
from armybuilder.catalogue.fixtures import read_example
from rules import registry

pytestmark = pytest.mark.server

GAME = EXAMPLE["game"]
JOURNEYS = []
journey = JOURNEYS.append


@journey
def browsing(api):
    assert {game.id for game in api.list_games().results} == set(registry.games())
    for game in registry.games():
        version = api.get_game(game).catalogue
        assert api.list_versions(game).results[0].version == version
        assert api.list_changes(game, from_=version, to=version).count == 0
        for kind in ("factions", "units", "upgrades", "uas", "weapons", "traits", "rulings"):
            page = getattr(api, f"list_{kind}")(game, page_size=20)
            assert len(page.results) == min(20, page.count)
    assert "north/hunter" in [unit.id for unit in api.list_units(GAME, q="hunter").results]
    assert api.get_unit(GAME, "north/hunter").name == "Hunter"


@journey
def rolling(api):
    cards = {"attacker": {"unit": "north/hunter"}, "target": {"unit": "south/jager"}}
    shot = {"game": GAME, "faction": "north", "weapon": "LAC", "situation": {"range": 12}}
    assert 0 < api.odds(body=shot | cards).hit < 1


@journey
def checking(api):
    for game in registry.games():
        assert api.validate(body=read_example(game)).legal
    assert not api.validate(body=EXAMPLE | {"limit": 1, "sublist": None, "notes": ""}).legal
    refusal = api.validate(body=EXAMPLE | {"faction": "nroth"}, status=400)
    assert refusal.errors[0].pointer == "/faction"
    assert api.complete(body={"force": EXAMPLE, "models": "fewer"}).suggestions


@journey
def exporting_and_importing(api):
    roster = api.export(body=EXAMPLE, to="text")
    imported = api.import_(body=api.file(roster.encode()))
    assert imported.unread == []
    assert api.validate(body=imported.force.to_dict()).cost == api.validate(body=EXAMPLE).cost
    api.export(body=EXAMPLE, to="pdf")
    assert api.reply.content.startswith(b"%PDF")


@journey
def storing(api):
    created = api.create_force(body=EXAMPLE, status=201)
    first, owner = api.reply.headers["ETag"], {"token": created.edit_token}
    api.get_force(created.id, if_none_match=first, status=304, **owner)
    saved = api.replace_force(created.id, body=EXAMPLE | {"name": "Two"}, if_match=first, **owner)
    second = api.reply.headers["ETag"]
    assert saved.force["name"] == api.get_force(created.id).force["name"] == "Two"

    frozen = api.freeze_force(created.id, if_match=second, status=201, **owner)
    assert api.get_frozen(frozen.id).force["name"] == "Two"
    api.delete_force(created.id, if_match=first, status=412, **owner)
    api.delete_force(created.id, if_match=second, status=204, **owner)


@journey
def an_accounts_forces(api):
    token = ApiToken.issue(User.objects.create_user("miranda"), "A client")
    created = api.create_force(body=EXAMPLE, token=token, status=201)
    assert [force.id for force in api.list_forces(token=token).results] == [created.id]


@journey
def running_an_event(api):
    terms = {"name": "Open", "game": GAME, "limit": 100, "deadline": "2999-05-01T18:00:00+02:00"}
    event = api.create_event(body=terms, status=201)
    desk = {
        "token": api.replace_organiser_token(
            event.id, token=event.organiser_token, status=201
        ).organiser_token
    }
    entry = api.hand_in(event.id, body={"player": "Ann", "forces": [EXAMPLE]}, status=201)
    own = {"token": entry.entry_token}
    assert api.replace_entry(event.id, entry.id, body={"player": "Anne"}, **own).player == "Anne"
    assert api.get_event(event.id).entries[0].legal
    assert api.change_event(event.id, body={"deadline": "2020-01-01T00:00:00Z"}, **desk).closed
    api.remove_entry(event.id, entry.id, status=409, **own)
    assert api.reopen_entry(event.id, entry.id, body={"reopened": True}, **desk).reopened
    assert api.get_entry(event.id, entry.id, **own).reports[0].cost == entry.reports[0].cost
    assert "Anne" in api.export_event(event.id, to="csv", **desk)
    api.delete_event(event.id, status=204, **desk)


class GeneratedApi:
    """Each operation as a method that returns the parsed reply; `reply` is the whole last one.

    A dict or a string is turned into the generated model or enum that the operation asks for.
    """

    def __init__(self, folder, url):
        self.package, self.url, self.driven = importlib.import_module(folder.name), url, set()
        self.modules = {
            path.stem: f"{folder.name}.api.{path.parent.name}.{path.stem}"
            for path in folder.glob("api/*/[!_]*.py")
        }

    def file(self, content):
        return self.package.types.File(BytesIO(content))

    def __getattr__(self, name):
        operation = importlib.import_module(self.modules[name]).sync_detailed

        def call(*arguments, status=200, token=None, **named):
            options = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}
            client = self.package.Client(self.url, **options)
            if token:
                client = self.package.AuthenticatedClient(self.url, token, **options)
            given = inspect.signature(operation).bind_partial(*arguments, **named).arguments
            hints = typing.get_type_hints(operation)
            typed = {key: _as_declared(hints[key], value) for key, value in given.items()}
            with client:
                self.reply = operation(client=client, **typed)
            assert self.reply.status_code == status, self.reply.content
            self.driven.add(name)
            return self.reply.parsed

        return call


def _as_declared(hint, value):
    kind = (typing.get_args(hint) or [hint])[0]
    if isinstance(value, dict):
        return kind.from_dict(value)
    return kind(value) if isinstance(value, str) else value


def test_a_generated_client_drives_every_route(live_server, client, tmp_path, monkeypatch):
    schema = client.get("/api/v1/schema/").json()
    (tmp_path / "schema.json").write_text(json.dumps(schema))
    (tmp_path / "config.json").write_text('{"post_hooks": []}')  # The hooks only format.
    command = "generate --path schema.json --config config.json --meta none --output-path generated"
    done = subprocess.run(
        [sys.executable, "-m", "openapi_python_client", *command.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    printed = done.stdout + done.stderr
    assert done.returncode == 0, printed
    assert not re.search("will not be generated|Unable to", printed), printed

    monkeypatch.syspath_prepend(tmp_path)
    api = GeneratedApi(tmp_path / "generated", live_server.url)
    assert len(api.modules) == sum(map(len, schema["paths"].values())), printed
    for drive in JOURNEYS:
        drive(api)
    undriven = sorted(api.modules.keys() - api.driven)
    assert not undriven, f"Call {undriven} in a journey; the top of {__file__} shows how."


def test_the_headers_of_a_conditional_request_are_declared(api):
    paths = api("GET", "schema/").json()["paths"]
    one, created = paths["/api/v1/forces/{force_id}/"], paths["/api/v1/forces/"]["post"]
    assert {"ETag", "Location"} == set(created["responses"]["201"]["headers"])
    for method, status in [("get", "200"), ("get", "304"), ("put", "200")]:
        assert "ETag" in one[method]["responses"][status]["headers"]
    assert "Retry-After" in one["put"]["responses"]["503"]["headers"]


def test_if_none_match_star_means_only_if_there_is_no_such_force(api):
    created = api("POST", "forces/", EXAMPLE)
    path, token = f"forces/{created.json()['id']}/", created.json()["edit_token"]
    assert api("GET", path, If_None_Match="*").status_code == 304
    assert api("GET", "forces/unknown/", If_None_Match="*").status_code == 404
    renamed = EXAMPLE | {"name": "Overwritten"}
    for tag in ("*", created["ETag"]):
        assert api("PUT", path, renamed, token, If_None_Match=tag).status_code == 412
        assert api("PUT", path, renamed, token, If_None_Match=tag, If_Match="*").status_code == 412
        assert api("DELETE", path, token=token, If_None_Match=tag).status_code == 412
    assert api("GET", path, token=token)["ETag"] == created["ETag"]
