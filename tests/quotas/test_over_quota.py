import codecs
import io
import json
import time
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from armybuilder import tokens
from armybuilder.accounts.models import ApiToken, Receipt, User
from armybuilder.archives import histories
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import EditKey, FrozenForce, Handover, Revision, StoredForce
from armybuilder.hosting import allowances
from armybuilder.hosting.models import Counter
from armybuilder.hosting.upkeep import Upkeep
from armybuilder.quotas import OverQuotaError
from armybuilder.shelves.models import Holding, Shelf
from armybuilder.web.visitors import COOKIE
from tests.support import hunters

FORM = {"csrfmiddlewaretoken": "a" * 64}
TABLES = (StoredForce, Revision, EditKey, FrozenForce, Handover, Shelf, Holding, Receipt, ApiToken)


@pytest.fixture
def user(client):
    user = User.objects.create_user("miranda", password="a long password")
    client.force_login(user)
    return user


@pytest.fixture
def force(user):
    return store.save(store.create(hunters(), Editor(user)), hunters(5), label="Added")


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/new/", {"game": "blitz-beta", "faction": "north", "name": "My own words"}),
        ("/import/", {"text": json.dumps(hunters(name="My own words"))}),
        ("/f/F/edit/", {"do": "describe", "base": 2, "notes": "My own words", "touched_notes": 1}),
        ("/games/blitz-beta/shelf/", {"text": "4x Hunter\nMy own words"}),
        ("/account/", {"name": "My own words"}),
        ("/example/blitz-beta/", {}),
        ("/f/F/edit/", {"do": "undo", "base": 2}),
        ("/f/F/copy/", {}),
        ("/f/F/links/", {}),
        ("/f/F/hand-over/", {}),
        ("/f/F/history/1/freeze/", {}),
        ("/f/F/history/1/restore/", {"base": 2}),
        ("/games/blitz-beta/shelf/", {"variants": 1}),
    ],
)
def test_each_way_of_adding_is_refused_and_loses_nothing_typed(client, force, allow, path, fields):
    allow("account", 1)
    before = [model.objects.count() for model in TABLES]
    reply = client.post(path.replace("F", force.pk), FORM | fields)
    assert (reply.status_code, reply["Retry-After"]) == (429, "3600")
    assert "An account may store" in reply.text
    assert ("My own words" in reply.text) == ("My own words" in str(fields))
    assert [model.objects.count() for model in TABLES] == before


def test_over_quota_a_player_signs_in_reads_exports_deletes_and_erases(force, allow):
    client, key = Client(), tokens.new_token()
    client.cookies[COOKIE] = key
    adopted = store.create(hunters(), Editor(browser=key))
    allow("address", 1)
    client.post("/account/login/", {"username": "miranda", "password": "a long password"})
    for path in ("", "edit/", "history/", "links/", "export/json/"):
        assert client.get(f"/f/{adopted.pk}/{path}").status_code == 200
    assert len(json.loads(client.get("/account/data/").getvalue())["forces"]) == 2
    for path in ("delete/", "erase/"):
        assert client.post(f"/f/{force.pk}/{path}", FORM).status_code == 302
    assert list(StoredForce.objects.all()) == [adopted]
    client.post("/account/remove/", FORM | {"password": "a long password"})
    assert not User.objects.exists()


def test_a_sign_up_is_counted(allow):
    allow("address", 1)
    fields = {"username": "miranda", "password1": "a long password", "password2": "a long password"}
    assert "One network address may store" in Client().post("/account/signup/", fields).text
    assert not User.objects.exists()


def test_an_api_token_spends_its_accounts_allowance(user, allow):
    headers = {"Authorization": f"Bearer {ApiToken.issue(user, 'tool')}"}
    allow("account", 1)
    for sent, status in ((headers, 429), ({}, 201)):
        reply = Client().post("/api/v1/forces/", hunters(), "application/json", headers=sent)
        assert reply.status_code == status


def test_one_visitor_cannot_use_up_a_halls_allowance(monkeypatch):
    greedy = {"address": "hall", "visitor": "greedy"}
    allowances.take(15_000_000, greedy)
    for _ in range(10):
        with pytest.raises(OverQuotaError, match="Try again in 60 minutes"):
            allowances.take(15_000_000, greedy)
    assert set(Counter.objects.values_list("used", flat=True)) == {15_000_000}
    for hours in (1, 2, 3):
        later = time.time() + 3600
        monkeypatch.setattr(allowances.time, "time", lambda later=later: later)
        if hours < 3:
            allowances.take(15_000_000, greedy)
    with pytest.raises(OverQuotaError, match=r"50 MB a day.* 21 hours"):
        allowances.take(15_000_000, greedy)


def test_an_import_that_meets_the_quota_goes_on_later(client, force, allow, monkeypatch):
    store.save(force, hunters(6), label="Added again")
    download = client.get("/account/data/").getvalue()
    client.force_login(other := User.objects.create_user("other"))
    monkeypatch.setattr(histories, "_PART_REVISIONS", 2)
    allow("account", 3000)
    assert "not finished" in client.post("/account/import/", {"file": io.BytesIO(download)}).text
    assert other.forces.get().head == 2
    Counter.objects.all().delete()
    client.post("/account/import/", {"file": io.BytesIO(download)})
    bodies = [one.revisions.order_by("number") for one in (force, other.forces.get())]
    assert list(bodies[0].values_list("body", "label")) == list(
        bodies[1].values_list("body", "label")
    )


def test_receipts_expire_and_a_revoked_link_stays_revoked(client, force, monkeypatch):
    first = client.post(f"/f/{force.pk}/links/", FORM).context["edit_url"]
    client.post(f"/f/{force.pk}/links/revoke/")
    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    Upkeep().run_if_due()
    assert not Receipt.objects.exists()
    client.force_login(force.owner)
    assert client.post(f"/f/{force.pk}/links/", FORM).context["edit_url"] != first


def test_a_stranger_cannot_fill_a_session(client):
    client.post("/account/reset/", {"email": "a@example.org", "next": "/" + "x" * 2000})
    for _ in range(3):
        client.post("/games/blitz-beta/shelf/", {"variants": 1})
    assert not Session.objects.exists()


def test_history_is_stored_packed_and_a_plain_revision_still_reads(force):
    with connection.cursor() as cursor:
        store.save(force, hunters(notes="Hold the ridge. " * 100), label="Noted")
        cursor.execute("SELECT body FROM forces_revision WHERE number = 3")
        assert len(cursor.fetchone()[0]) < len(force.body) / 5
        cursor.execute("UPDATE forces_revision SET body = %s WHERE number = 1", [force.body])
    assert {one.body for one in Revision.objects.exclude(number=2)} == {force.body}
    assert Revision.objects.get(number=3).document == force.document


def test_a_large_download_is_read_from_disk_and_no_further_than_the_quota(
    client, force, allow, settings, monkeypatch
):
    for letter in "abcdef":
        store.save(force, hunters(name=letter), label="Renamed")
    download = codecs.BOM_UTF8 + client.get("/account/data/").getvalue()
    client.force_login(other := User.objects.create_user("other"))
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    monkeypatch.setattr(histories, "_PART_REVISIONS", 2)
    monkeypatch.setattr(store, "pinned_body", read := Mock(wraps=store.pinned_body))
    allow("account", 3000)
    assert "not finished" in client.post("/account/import/", {"file": io.BytesIO(download)}).text
    assert other.forces.get().head == 2
    assert read.call_count < force.head
    for damaged in (b"", download[:-9]):
        assert client.post("/account/import/", {"file": io.BytesIO(damaged)}).status_code == 400
