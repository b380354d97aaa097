"""Every route of an event, walked by a stranger and by a rival.

The walk is made twice, with different lists in one entry. Whatever must stay hidden differs between
the two, so every status, header and byte must be the same.
"""

import logging
import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from armybuilder.events import access
from armybuilder.events.models import Entry
from armybuilder.hosting.logs import Redacting
from tests.events.support import FUTURE, PAST, Desk, opened, southern
from tests.play.support import Screen
from tests.support import hunters
from tests.test_access import routes
from tests.web.pages.support import keep
from tests.web.pages.test_secrets import squad

ROUTES = sorted(
    {route for route in routes(get_resolver().url_patterns) if re.search("/[EN]/|events/", route)}
    - {route for route in routes(get_resolver().url_patterns) if "/admin/" in route}
)
QUERIES = {"/api/v1/events/E/export/": ["?to=csv", "?to=pdf"], "/entry/N/": ["?v=1&view=full"]}
# Masked CSRF tokens, new games' ids and tickets, and the clock.
CHANGING = re.compile(
    r"[\w.:-]{48,}|\b[a-z2-9]{20}\b|\w{3}, \d\d \w{3} \d{4} [\d:]+ GMT|csrftoken=\w+"
)


def walk(desk, entry, client, token):
    headers, seen = {"Authorization": f"Bearer {token}"} if token else {}, {}
    for route in [*ROUTES, "/report/N/", "/report/E/"]:
        values = {"E": desk.id, "N": entry["id"], "X": token or "x"}
        path = "/".join(values.get(step, step) for step in route.split("/"))
        paths = [path, *(path + query for query in QUERIES.get(route, ()))]
        paths += [path.replace("/T/", to) for to in ("/csv/", "/pdf/") if "/T/" in path]
        paths += [path.replace("/1/", "/2/")] if "/1/" in path else []
        methods = ["GET", "POST", *(["PUT", "PATCH", "DELETE"] if "/api/" in path else [])]
        for method, url in ((method, url) for method in methods for url in paths):
            with transaction.atomic():
                reply = client.generic(method, url, headers=headers)
                transaction.set_rollback(True)
            assert reply.status_code < 500
            if reply.status_code == 200 and method == "GET":
                assert "no-store" in reply["Cache-Control"], url
                assert "ETag" not in reply, url
                # The service worker keeps only a page that is marked, or a game on this device.
                assert "data-keep" not in reply.text or url.endswith("/play/"), url
            del reply["Content-Length"]  # A game's ticket is compressed with its random ids.
            shown = f"{reply.status_code} {reply.headers} {reply.text}"
            assert desk.token not in shown
            assert entry["entry_token"] not in shown
            seen[method, url] = CHANGING.sub("", shown)
    return seen


def visitors_of(rival):
    visitors = [(Client(), ""), (opened(rival["entry_url"]), rival["entry_token"])]
    for client, _ in visitors:
        client.get("/")
    return visitors


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [one for one in caplog.get_records("call") if one.levelno >= logging.WARNING] == []


def test_the_walk_finds_the_routes():
    assert {"/e/E/", "/entry/N/1/play/", "/api/v1/events/E/entries/N/"} < set(ROUTES)


def test_with_no_deadline_nothing_is_revealed(api):
    desk = Desk(api, reveal="deadline")
    desk.enter()
    assert set(desk.entries()[0]) == {"id", "player", "legal"}


@pytest.mark.parametrize("terms", [{"deadline": FUTURE}, {"deadline": PAST, "reveal": "never"}])
def test_before_the_reveal_a_rival_learns_only_the_name_and_the_verdict(api, terms):
    desk = Desk(api, limit=25)
    entry, rival = desk.enter("Ann"), desk.enter("Bo")
    desk.change(**terms)
    visitors, seen = visitors_of(rival), []
    for forces in ([hunters(6, name="Hammer", notes="Rush")], [southern(name="Anvil")] * 2):
        assert not desk.entry("PUT", entry, {"forces": forces}, desk.token).json()["legal"]
        seen.append([walk(desk, entry, *visitor) for visitor in visitors])
    assert seen[0] == seen[1]
    assert desk.entries(rival["entry_token"])[0] == {
        "id": entry["id"],
        "player": "Ann",
        "legal": False,
    }
    assert "Anvil" in opened(entry["entry_url"]).get(entry["url"]).text


@pytest.mark.parametrize("limit", [100, 1])
def test_after_the_reveal_a_rival_learns_nothing_of_secret_equipment(api, limit):
    desk = Desk(api, game="brutality", limit=limit)
    entry, rival = desk.enter("Ann", squad(False)), desk.enter("Bo", squad(False))
    desk.change(deadline=PAST)
    visitors, seen = visitors_of(rival), []
    times = Entry.objects.values("handed_in", "history", "version").get(pk=entry["id"])
    for secret in (False, True):
        desk.entry("PUT", entry, {"forces": [squad(secret) | {"name": "Hammer"}]}, desk.token)
        Entry.objects.filter(pk=entry["id"]).update(**times)
        seen.append([walk(desk, entry, *visitor) for visitor in visitors])
    assert seen[0] == seen[1]
    for page in (desk.page, f"/entry/{entry['id']}/1/play/", f"/api/v1/{desk.path}"):
        assert "Hammer" in seen[1][0]["GET", page]
    for browser in (desk.browser(), opened(entry["entry_url"])):
        assert "Holo-Copy" in browser.get(entry["url"]).text
        assert "Holo-Copy" in browser.get(f"{entry['url']}1/play/").text
        assert "Holo-Copy" not in browser.get(desk.page).text


def test_an_entrys_link_gives_nothing_before_the_reveal_and_no_secret_after(api, client):
    desk, other = Desk(api, game="brutality", lists=2), Desk(api, game="brutality")
    link = desk.enter("Ann", squad(False), squad(True) | {"name": "Hammer"})["url"] + "2/"
    game = Screen(client, f"/f/{keep(client, squad(False)).pk}/play/")

    def replies():
        return [
            api("POST", "import/", link.encode()),
            client.post("/import/", {"text": link}),
            game.add_opponent(link),
        ]

    for reply in replies():
        assert (reply.status_code, "not revealed" in reply.text) == (400, True)
    desk.change(reveal="now")
    for reply in replies():
        assert (reply.status_code < 300, "holo-copy" in reply.text.lower()) == (True, False)
    assert replies()[0].json()["force"]["name"] == "Hammer"
    handed_in = client.post(f"{other.page}hand-in/", {"player": "Bo", "text-1": link})
    assert "public version" in handed_in.text


def test_a_fault_logs_no_list_and_no_token(api, caplog, monkeypatch):
    desk = Desk(api)
    entry = desk.enter("Ann", hunters(name="Hammer"))
    monkeypatch.setattr(access, "opens", lambda *_: 1 / 0)
    reply = Client(raise_request_exception=False).get(entry["entry_url"])
    logged = "".join(map(Redacting().format, caplog.records))
    caplog.clear()
    assert (reply.status_code, "ZeroDivisionError" in logged) == (500, True)
    for hidden in ("Hammer", entry["entry_token"]):
        assert hidden not in logged + reply.text
