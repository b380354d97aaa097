"""What one address can add in an hour, measured in the database, and what a hall needs.

QUOTA_SCALE=1 runs the efforts at the real allowance, and `-s` prints what each added.
"""

import io
import json
import os
import random
import time
from base64 import b64encode
from itertools import count, cycle

import pytest
from django.db import connection
from django.test import Client

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.catalogue.versions import current_version
from armybuilder.events.models import Event
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.examples import legal_example
from armybuilder.forces.store import keys
from armybuilder.hosting import allowances, ratelimits
from armybuilder.hosting.allowances import ALLOWANCES
from armybuilder.hosting.models import Counter
from armybuilder.play import logs
from armybuilder.web.visitors import COOKIE
from rules import registry
from tests.play.support import Screen, entry
from tests.support import hunters

SCALE = int(os.environ.get("QUOTA_SCALE", "1000"))
HOURLY = ALLOWANCES["address"][0].most
LARGE = min(1_000_000, HOURLY // SCALE // 8)
TAPS_AT_ONCE = max(5, logs.MOST_AT_ONCE // SCALE)
BLITZ = registry.games()["blitz-beta"]
JSON = "application/json"
noise = random.Random(1)


def file_sizes():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT oid, pg_relation_size(oid) FROM pg_class"
                " WHERE relnamespace IN ('public'::regnamespace, 'pg_toast'::regnamespace)"
            )
        else:
            cursor.execute(
                "SELECT 0, (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return dict(cursor.fetchall())


def bytes_added(before):
    """PostgreSQL has a file for each table and index. The last page of each may be nearly empty,
    and is left out, since a small run would scale it up too.
    """
    last_page = 8192 if connection.vendor == "postgresql" else 0
    return sum(max(0, size - before[file] - last_page) for file, size in file_sizes().items())


def padded(size):
    return hunters(**{"x-pad": b64encode(noise.randbytes(size * 3 // 4)).decode()})


def stranger():
    client = Client()
    client.cookies[COOKIE] = tokens.new_token()
    return client


def saving(document, *, freeze=False):
    """A new token for each save, so that only the address's allowance stops it."""
    force = store.create(hunters(), Editor())
    path = f"/api/v1/forces/{force.pk}/"
    for number in count():
        headers = {"If-Match": "*", "Authorization": f"Bearer {keys.issue_token(force)}"}
        yield Client().put(path, document | {"name": str(number)}, JSON, headers=headers)
        if freeze:
            yield Client().post(f"{path}freeze/", headers=headers)


def copying():
    force = store.create(padded(LARGE), Editor())
    while True:
        yield stranger().post(f"/f/{force.pk}/copy/")


def joining():
    force = store.create(hunters(), Editor())
    link = f"/f/{force.pk}/key/{keys.issue_token(force, owner=True)}/"
    while True:
        yield stranger().get(link)


def shelving():
    while True:
        yield stranger().post("/games/blitz-beta/shelf/", {"unit": "north/hunter", "count": 1})


def creating():
    while True:
        client, document = stranger(), padded(LARGE)
        yield client.post("/import/", {"text": json.dumps(document)})


def renaming():
    force = store.create(padded(LARGE), Editor())
    link = f"/f/{force.pk}/key/{keys.issue_token(force)}/"
    while True:
        base = force.revisions.count()
        yield (client := stranger()).get(link)
        fields = {"do": "describe", "base": base, "name": f"Name {base}", "touched_name": 1}
        yield client.post(f"/f/{force.pk}/edit/", fields)


def reporting():
    """Other people's forces, each of which takes only so many reports."""
    pages = [store.create(hunters(), Editor()).pk for _ in range(HOURLY // SCALE // 40_000 + 2)]
    for page in cycle(pages):
        reason = "".join(chr(noise.randrange(0x20000, 0x2A000)) for _ in range(1000))
        yield stranger().post(f"/report/{page}/", {"reason": reason})


def signing_up():
    for number in count():
        fields = {"username": f"{number:x>150}", "email": f"{number:x>240}@example.org"}
        fields |= dict.fromkeys(("password1", "password2"), "a long password")
        yield stranger().post("/account/signup/", fields | {"csrfmiddlewaretoken": "a" * 64})


def importing_accounts():
    """Many small revisions, whose rows outweigh their text."""
    date = "2030-01-01T00:00:00Z"
    revision = {"created": date, "force": hunters(groups=[]), "label": "x" * 300}
    revisions = [revision | {"number": number} for number in range(max(10, 2000 // SCALE))]
    history = {"id": "a" * 20, "created": date, "updated": date, "revisions": revisions}
    download = json.dumps({"account": {}, "forces": [history]}).encode()
    for number in count():
        (client := Client()).force_login(User.objects.create(username=f"importer{number}"))
        yield client.post("/account/import/", {"file": io.BytesIO(download)})


def starting_games():
    """Names that don't compress, since a game stores its force's."""
    document = hunters()
    (line, *_) = lines = document["groups"][0]["primary"]["models"]
    lines[:] = [line | {"count": 1, "name": noise.randbytes(30).hex()} for _ in range(4)]
    force = store.create(document, Editor())
    while True:
        yield stranger().post(f"/f/{force.pk}/play/")


def tapping(padding):
    """A new visitor every few requests, so that only the address's allowance stops it."""
    force = store.create(hunters(), Editor())
    while True:
        screen = Screen(stranger(), f"/f/{force.pk}/play/", script=False)
        for _ in range(4):
            taps = [
                entry(noise.randbytes(20).hex(), x=noise.randbytes(padding // 2).hex())
                for _ in range(TAPS_AT_ONCE)
            ]
            yield screen.send(*taps, ticket=screen.ticket)


def seating():
    force = store.create(hunters(), Editor())
    path, key = Screen(stranger(), f"/f/{force.pk}/play/").private_link()
    while True:
        yield stranger().post(path, {"key": key})


def facing():
    force, *others = (store.create(hunters(name=str(number)), Editor()) for number in range(11))
    while True:
        screen = Screen(stranger(), f"/f/{force.pk}/play/", script=False)
        yield screen.send(ticket=screen.ticket)
        for other in others:
            yield screen.add_opponent(f"http://testserver/f/{other.pk}/")


def organising(notes):
    while True:
        terms = {"name": "Open", "game": "blitz-beta", "limit": 100}
        yield stranger().post("/events/new/", terms | {"notes": noise.randbytes(notes // 2).hex()})


def entering(document):
    while True:
        event = Event.objects.create(game="blitz-beta", limit=100, catalogue=current_version(BLITZ))
        for number in range(50):
            fields = {"player": str(number), "forces": [document]}
            # A new token each time, so that only the address's allowance stops it.
            headers = {"Authorization": f"Bearer {tokens.new_token()}"}
            path = f"/api/v1/events/{event.pk}/entries/"
            yield Client().post(path, fields, JSON, headers=headers)


def refused(reply):
    return reply.status_code >= 400 or "One network address may store" in reply.text


EFFORTS = {
    "new forces": creating,
    "renaming": renaming,
    "reports": reporting,
    "accounts": signing_up,
    "accounts' downloads": importing_accounts,
    "large saves": lambda: saving(padded(LARGE)),
    "saves of half a page": lambda: saving(padded(1700)),
    "freezing": lambda: saving(padded(1700), freeze=True),
    "copies": copying,
    "keys": joining,
    "shelves": shelving,
    "games": starting_games,
    "small taps": lambda: tapping(0),
    "large taps": lambda: tapping(logs.MOST_ACTION_BYTES - 10),
    "seats at a game": seating,
    "opponents": facing,
    "events": lambda: organising(0),
    "events with notes": lambda: organising(2000),
    "small entries": lambda: entering(hunters()),
    "large entries": lambda: entering(padded(min(LARGE, 120_000))),
}


@pytest.mark.parametrize("effort", EFFORTS)
def test_an_hours_worst_effort_from_one_address_adds_under_200_mb(effort, allow, monkeypatch):
    allow("address", HOURLY // SCALE)
    for action in ratelimits.LIMITS:
        monkeypatch.setitem(ratelimits.LIMITS, action, ())
    replies, start = EFFORTS[effort](), time.time()
    next(replies)
    before = file_sizes()
    # The last second of one window and the first of the next.
    for moment in (start + 3590, start + 3700):
        monkeypatch.setattr(allowances.time, "time", lambda moment=moment: moment)
        assert not refused(next(replies))
        assert "One network address may store" in next(filter(refused, replies)).text
    added = bytes_added(before) * HOURLY / ALLOWANCES["address"][0].most
    print(f"{effort}: {added / 1e6:.0f} MB")
    assert added < 200e6


def test_a_force_padded_to_1_mb_is_soon_refused(client, monkeypatch):
    now = time.time()
    monkeypatch.setattr(allowances.time, "time", lambda: now)
    document = hunters(**{"x-pad": "x" * 1_000_000})
    made = client.post("/api/v1/forces/", document, JSON).json()
    headers = {"If-Match": "*", "Authorization": f"Bearer {made['edit_token']}"}
    before = file_sizes()
    for number in range(40):
        renamed = document | {"name": str(number)}
        reply = client.put(f"/api/v1/forces/{made['id']}/", renamed, JSON, headers=headers)
        if reply.status_code != 200:
            break
    assert reply.status_code == 429
    assert "A visitor may store 15 MB an hour" in reply.json()["detail"]
    assert int(reply["Retry-After"]) == 3600
    assert bytes_added(before) < 2_000_000


def test_a_hall_of_100_players_notices_nothing():
    """Each player's hour: 5 new lists, 300 edits, and a frozen link and an edit link for each list.
    The first player's costs are measured, and the rest of the hour is charged at those.
    """

    def cost(path, **fields):
        before = Counter.objects.order_by("-used").values_list("used", flat=True).first() or 0
        assert player.post(path, fields).status_code < 400
        return Counter.objects.order_by("-used")[0].used - before

    player = stranger()
    force = store.create(
        legal_example(registry.default()), Editor(browser=player.cookies[COOKIE].value)
    )
    here = f"/f/{force.pk}/"
    each_list = cost(f"{here}copy/") + cost(f"{here}history/1/freeze/") + cost(f"{here}links/")
    edit = cost(f"{here}edit/", do="describe", base=1, name="Dawn patrol", touched_name=1)
    assert edit > 600
    for number in range(100):
        payers = {"address": "127.0.0.1", "visitor": f"player {number}"}
        allowances.take(5 * each_list + 300 * edit, payers)
    print(f"hall: {100 * (5 * each_list + 300 * edit) / 1e6:.0f} MB; an edit {edit} bytes")
    assert stranger().post(f"{here}copy/").status_code == 302
