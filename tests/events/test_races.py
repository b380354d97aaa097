import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from armybuilder.events import entries, organising
from armybuilder.events.models import Event
from tests.api.conftest import Api
from tests.events.support import Desk
from tests.support import hunters

pytestmark = pytest.mark.django_db(transaction=True)


def send(call, start=lambda: None):
    try:
        start()
        return Api(Client())(*call)
    finally:
        connection.close()


def at_once(*calls):
    start = Barrier(len(calls)).wait
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: send(call, start), calls))


def test_races_lose_nothing(api, monkeypatch, settings):
    """One test, since emptying the database after each takes seconds."""
    settings.RATE_LIMITS = True
    desk = Desk(api)

    def hand_in(player, count=4):
        return "POST", f"{desk.path}entries/", {"player": player, "forces": [hunters(count)]}

    def statuses(replies):
        return sorted(reply.status_code for reply in replies)

    # Hand-ins, and a change of limit among them.
    change = "PATCH", desk.path, {"limit": 25}, desk.token
    replies = at_once(*(hand_in(player, 5) for player in "ABCDE"), change, ("GET", desk.path))
    assert statuses(replies) == [200] * 2 + [201] * 5
    assert [entry["legal"] for entry in desk.entries()] == [False] * 5

    # One name: the entry that is kept is the one that was told so.
    replies = at_once(*(hand_in("Ann", count) for count in (3, 4, 5, 6)))
    assert statuses(replies) == [201, 409, 409, 409]
    ann = next(reply.json() for reply in replies if reply.status_code == 201)
    assert desk.entry("GET", ann).json()["forces"] == ann["forces"]

    # Replacements: the verdict is that of the lists that are kept.
    path = f"{desk.path}entries/{ann['id']}/"
    puts = [("PUT", path, {"forces": [hunters(n)]}, ann["entry_token"]) for n in (4, 5, 4, 6)]
    assert statuses(at_once(*puts)) == [200] * 4
    assert desk.entries()[-1]["legal"] == desk.entry("GET", ann).json()["legal"]

    with monkeypatch.context() as patch:
        patch.setattr(entries, "MOST_ENTRIES", 7)
        assert statuses(at_once(*map(hand_in, "WXYZ"))) == [201, 409, 409, 409]

    # A hand-in that waits for the event's lock while the deadline comes is refused whole.
    settings.RATE_LIMITS = False
    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            organising.locked(Event.objects.get())
            waiting = pool.submit(send, hand_in("Late"))
            Event.objects.update(deadline=timezone.now() + timedelta(seconds=0.2))
            time.sleep(0.25)
        assert waiting.result().status_code == 409
    assert len(desk.entries()) == 7

    desk.change(deadline=None)
    replies = at_once(*map(hand_in, "PQR"), ("DELETE", desk.path, None, desk.token))
    assert set(statuses(replies)) <= {201, 204, 404}
    assert not Event.objects.exists()
