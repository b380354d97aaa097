"""Events and accounts, the host, and the limits."""

import io
import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.models import ApiToken, User
from armybuilder.archives.reading import take_in
from armybuilder.archives.writing import archive
from armybuilder.events import removals
from armybuilder.events.models import Entry, Event
from armybuilder.forces import store
from armybuilder.hosting import allowances, ratelimits
from armybuilder.moderation import takedowns
from armybuilder.moderation.models import Takedown
from tests.events.support import FUTURE, PAST, Desk, opened
from tests.play.support import Screen
from tests.support import hunters

pytestmark = pytest.mark.django_db


def signed_in(client, name):
    user = User.objects.create_user(name, password="a long password")
    client.post("/account/login/", {"username": name, "password": "a long password"})
    return user


def test_signing_in_moves_events_and_entries_to_the_account(api):
    desk = Desk(api)
    entry = desk.enter()
    for name, browser, page in [
        ("organiser", desk.browser(), f"{desk.page}desk/"),
        ("player", opened(entry["entry_url"]), f"{entry['url']}replace/"),
    ]:
        elsewhere = Client()
        elsewhere.force_login(signed_in(browser, name))
        for listing in ("/events/", "/account/forces/"):
            assert desk.page in elsewhere.get(listing).text
        assert elsewhere.get(page).status_code == 200
        browser.post("/account/logout/")
        assert browser.get(page).status_code == 403


def test_an_account_downloads_its_events_and_takes_them_with_it(api, client):
    organiser, player = signed_in(client, "organiser"), User.objects.create_user("player")
    client.post("/events/new/", {"name": "Mine", "game": "blitz-beta", "limit": 25, "lists": 1})
    mine, theirs = f"events/{Event.objects.get().pk}/", Desk(api)
    for name, count in [("Ann", 4), ("Bo", 5)]:
        body = {"player": name, "forces": [hunters(count, name=f"{name}'s")]}
        api("POST", f"{mine}entries/", body, ApiToken.issue(player, "") if count == 4 else None)
    theirs.enter("Org", token=ApiToken.issue(organiser, ""))

    own = b"".join(archive(player))
    assert (b"Ann's" in own, b"Bo's" in own) == (True, False)
    file = b"".join(archive(organiser))
    store.erase_account(organiser)
    assert [entry.player for entry in Entry.objects.all()] == ["Org"]

    again = User.objects.create_user("again")
    assert [take_in(again, file)["counts"]["events"] for _ in range(2)] == [1, 0]
    [before], [after] = (json.loads(one)["events"] for one in (file, b"".join(archive(again))))
    for event in (before, after):
        for part in (event, *event["entries"]):
            del part["id"]
    assert after == before
    event = api("GET", f"events/{removals.made_by(again).get().pk}/").json()
    assert [entry["legal"] for entry in event["entries"]] == [True, False]

    damaged = json.loads(file) | {"events": [7, before | {"terms": {"game": []}}]}
    assert len(take_in(player, json.dumps(damaged).encode())["notes"]) == 2


def test_the_host_takes_down_an_event_or_one_entry(api, client, admin_client):
    desk = Desk(api)
    rude, other = desk.enter("Rude", hunters(name="Hammer")), desk.enter("Bo")
    assert client.get(f"/report/{rude['id']}/").status_code == 200
    assert "Hammer" not in admin_client.get(f"/admin/events/entry/{rude['id']}/change/").text
    admin_client.post(
        "/admin/events/entry/", {"action": "take_down", "_selected_action": rude["id"]}
    )
    assert [entry["player"] for entry in desk.entries(desk.token)] == ["Bo"]
    assert client.get(rude["url"]).status_code == desk.entry("GET", rude).status_code == 410

    takedowns.take_down("event", desk.id)
    assert client.get(desk.page).status_code == desk.entry("GET", other).status_code == 410
    assert client.get(other["url"]).status_code == 410
    takedowns.put_back(Takedown.objects.get(pk=desk.id))
    assert client.get(other["url"]).status_code == 200
    admin_client.post(f"/admin/events/event/{desk.id}/delete/", {"post": "yes"})
    assert not Entry.objects.exists()


def test_games_of_an_event_that_is_taken_down_lose_their_read_only_links(api, client, admin_client):
    desk = Desk(api, reveal="now")
    game = Screen(Client(), f"{desk.enter()['url']}1/play/")

    def followed():
        assert game.send().status_code == 200
        return client.get(f"{game.address}watch/").status_code

    takedowns.take_down("event", desk.id)
    assert followed() == 404
    takedowns.put_back(Takedown.objects.get(pk=desk.id))
    assert followed() == 200
    admin_client.post(f"/admin/events/event/{desk.id}/delete/", {"post": "yes"})
    assert (followed(), Entry.objects.exists()) == (404, False)


def test_only_abandoned_events_are_pruned(api):
    old, coming, entered, kept = (
        Desk(api, deadline=PAST),
        Desk(api, deadline=FUTURE),
        Desk(api),
        Desk(api),
    )
    signed_in(kept.browser(), "organiser")
    Event.objects.update(updated=timezone.now() - timedelta(days=100))
    entered.enter()
    for options, said in [(["--dry-run"], "Would erase"), ([], "Erased")]:
        assert Event.objects.filter(pk=old.id).exists()
        call_command("prune", "--days=90", *options, stdout=(out := io.StringIO()))
        assert f"{said} 0 forces and 1 event " in out.getvalue()
    assert set(Event.objects.values_list("pk", flat=True)) == {coming.id, entered.id, kept.id}


def test_a_hall_behind_one_address_meets_no_limit_and_a_flood_does(api, settings, monkeypatch):
    """An eighth of 128 players, each handing in four times, against an eighth of each limit."""
    settings.RATE_LIMITS = True
    [limit] = ratelimits.LIMITS["entry"]
    monkeypatch.setitem(ratelimits.LIMITS, "entry", (limit._replace(most=limit.most // 8),))
    for payer, each in allowances.ALLOWANCES.items():
        smaller = tuple(one._replace(most=one.most // 8) for one in each)
        monkeypatch.setitem(allowances.ALLOWANCES, payer, smaller)
    desk = Desk(api, lists=2)
    for player in range(16):
        entry = desk.enter(str(player), hunters(), hunters())
        for count in (5, 6, 4):
            assert desk.entry("PUT", entry, {"forces": [hunters(count)] * 2}).status_code == 200

    monkeypatch.setitem(allowances.ALLOWANCES, "address", (allowances.Allowance(1, 1),))
    assert "may store" in desk.enter("Full", status=429)["detail"]
    assert desk.entry("DELETE", entry).status_code == 204
    monkeypatch.setitem(ratelimits.LIMITS, "entry", (limit._replace(most=64),))
    assert "Too many" in desk.enter("Flood", status=429)["detail"]
    monkeypatch.setitem(ratelimits.LIMITS, "event", (ratelimits.Limit(1, 60),))
    reply = api("POST", "events/", {"name": "Another", "game": "blitz-beta", "limit": 100})
    assert (reply.status_code, "Too many" in reply.text) == (429, True)
