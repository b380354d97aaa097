"""Owners and guests, handing over, and the cookie that holds a browser's key."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import EditKey, Handover, StoredForce
from armybuilder.forces.store import keys
from armybuilder.shelves import store as shelves
from armybuilder.web import visitors
from rules import registry
from tests.play.support import Screen
from tests.web.pages.support import PASSWORD, field, keep, key_of, patrol, stranger, url, words

pytestmark = pytest.mark.django_db

BLITZ = registry.games()["blitz-beta"]
SIGN_UP = {"username": "guest", "password1": PASSWORD, "password2": PASSWORD}


def invite(client, stored):
    guest = stranger()
    guest.get(field(client.post(url("links", stored.pk)), "edit-link"))
    return guest


def role(client, stored):
    if client.get(url("hand-over", stored.pk)).status_code == 200:
        return "owner"
    return "guest" if client.get(url("history", stored.pk)).status_code == 200 else None


def test_a_guest_who_signs_up_stays_a_guest_until_revoked(client):
    stored = keep(client)
    guest, laptop = invite(client, stored), stranger()
    guest.post(url("signup"), SIGN_UP)
    laptop.force_login(User.objects.get())
    assert [role(one, stored) for one in (client, guest, laptop)] == ["owner", "guest", "guest"]
    assert "Shared with me" in words(laptop.get(url("my-forces")))
    assert "Shared with me" not in words(client.get(url("my-forces")))
    assert "Revoke 1 edit link and 1 guest" in words(client.get(url("links", stored.pk)))
    assert url("revoke", stored.pk) not in guest.get(url("links", stored.pk)).text
    client.post(url("revoke", stored.pk))
    assert [role(one, stored) for one in (client, guest, laptop)] == ["owner", None, None]


def test_a_guest_who_goes_takes_nothing_along(client):
    stored = keep(client)
    member, visitor = invite(client, stored), invite(client, stored)
    member.post(url("signup"), SIGN_UP)
    member.post(url("account-remove"), {"password": PASSWORD})
    for one in (visitor, client):
        one.post(url("leave", stored.pk))
    assert not User.objects.exists()
    assert [role(one, stored) for one in (client, member, visitor)] == ["owner", None, None]


def test_a_guests_token_freezes_through_the_api(client):
    stored = keep(client)
    path = f"/api/v1/forces/{stored.pk}/freeze/"
    bearer = {"Authorization": f"Bearer {keys.issue_token(stored)}"}
    first, again = (stranger().post(path, headers=bearer) for _ in range(2))
    assert (first.status_code, first.json()["id"]) == (201, stored.frozen.get().pk)
    assert again.json() == first.json() and "Patrol" in words(client.get(first.json()["share_url"]))


def test_the_token_given_on_creation_is_the_owners(client):
    made = stranger().post("/api/v1/forces/", patrol(), "application/json").json()
    stored, tool = StoredForce.objects.get(), Editor(token=made["edit_token"])
    client.get(made["edit_url"])
    guest = invite(client, stored)
    client.post(url("revoke", stored.pk))
    assert (role(client, stored), role(guest, stored)) == ("owner", None)
    assert access.owns(stored, tool)
    client.post(url("revoke", stored.pk), {"everyone": "1"})
    assert role(client, stored) == "owner" and not access.may_edit(stored, tool)


@pytest.mark.parametrize("has_account", [False, True])
def test_a_handover_link_works_once_and_leaves_the_giver_a_guest(client, has_account):
    stored, phone, late = keep(client), stranger(), stranger()
    if has_account:
        client.post(url("signup"), SIGN_UP)
    link = field(client.post(url("hand-over", stored.pk)), "handover-link")
    assert "your own link" in words(client.post(link))
    assert "Take over Patrol?" in words(phone.get(link)) and role(phone, stored) is None
    phone.post(link)
    assert late.post(link).status_code == 403
    assert [role(one, stored) for one in (phone, client, late)] == ["owner", "guest", None]
    client.post(url("account-remove"), {"password": PASSWORD})
    assert role(phone, stored) == "owner"


@pytest.mark.parametrize("how", ["revoked", "replaced", "old"])
def test_a_handover_link_ends(client, how):
    stored = keep(client)
    link = field(client.post(url("hand-over", stored.pk)), "handover-link")
    if how == "old":
        Handover.objects.update(created=timezone.now() - timedelta(days=8))
    else:
        client.post(url("revoke" if how == "revoked" else "hand-over", stored.pk))
    assert stranger().post(link).status_code == 403
    assert role(client, stored) == "owner"


def test_moving_to_a_new_phone_brings_everything(client):
    friend, phone = stranger(), stranger()
    mine, binned, theirs = keep(client), keep(client, patrol(name="Old")), keep(friend)
    store.delete(binned)
    client.get(field(friend.post(url("links", theirs.pk)), "edit-link"))
    shelves.set_counts(Editor(browser=key_of(client)), BLITZ, {"north/hunter": 6})
    phone.post(field(client.post(url("move")), "handover-link"))
    assert [role(phone, one) for one in (mine, theirs)] == ["owner", "guest"]
    assert role(friend, theirs) == "owner"
    assert phone.get(url("erase", binned.pk)).status_code == 200
    assert shelves.contents(Editor(browser=key_of(phone)), BLITZ).owned == {"north/hunter": 6}


def test_a_binned_force_is_restored_from_its_own_address(client):
    stored = keep(client)
    store.delete(stored)
    assert url("undelete", stored.pk) in client.get(url("builder", stored.pk)).text
    assert client.post(url("undelete", stored.pk), {"open": "1"}).url == url("builder", stored.pk)


def test_stored_keys_migrate_to_the_account_or_else_the_oldest():
    user = User.objects.create_user("player")
    loose, kept = store.create(patrol(), Editor()), store.create(patrol(), Editor(user))
    for force, digest, age in [(loose, "a", 1), (loose, "b", 2), (loose, "c", 2), (kept, "d", 9)]:
        EditKey.objects.create(force=force, digest=digest)
        EditKey.objects.filter(digest=digest).update(created=loose.created - timedelta(days=age))
    migration = import_module("armybuilder.forces.migrations.0003_oldest_key_owns")
    migration.mark_owners(apps, SimpleNamespace(connection=connection))
    roles = dict(EditKey.objects.values_list("digest", "is_owner"))
    assert roles == {"a": False, "b": True, "c": False, "d": False}


@pytest.mark.parametrize("header", ["", 'a="open; armybuilder_browser=cut-short'])
def test_a_key_that_could_not_be_read_is_not_overwritten(client, header):
    stored, key = keep(client), key_of(client)
    client.get(url("home"), headers={"Cookie": header, "User-Agent": "Firefox"})
    assert key_of(client) == key and role(client, stored) == "owner"


def test_lists_come_back_after_a_visit_that_showed_no_cookie(client):
    before = keep(client)
    client.get(url("home"))
    blind = stranger()
    blind.get(url("home"))
    during = keep(blind)
    shelves.set_counts(Editor(browser=key_of(blind)), BLITZ, {"north/hunter": 2})
    client.cookies.update(blind.cookies)
    for _ in range(2):
        client.get(url("home"))
        assert [role(client, one) for one in (before, during)] == ["owner", "owner"]
    assert {key.digest for key in EditKey.objects.all()} == {tokens.digest(key_of(client))}
    assert shelves.contents(Editor(browser=key_of(client)), BLITZ).owned == {"north/hunter": 2}


def test_games_and_events_come_back_after_a_visit_that_showed_no_cookie(client):
    client.get(url("home"))
    blind = stranger()
    blind.get(url("home"))
    game = Screen(blind, f"/f/{keep(blind).pk}/play/")
    desk = blind.post("/events/new/", {"name": "Open", "game": BLITZ.id, "limit": 100}).url
    for status in (403, 200, 200):
        assert [client.get(page).status_code for page in (game.address, desk)] == [status] * 2
        client.cookies.update(blind.cookies)


def test_a_sign_in_lasts_a_year_from_the_last_visit(client):
    client.force_login(User.objects.create_user("player"))
    sessions = apps.get_model("sessions", "Session").objects
    sessions.update(expire_date=timezone.now() + timedelta(days=2))
    reply = client.get(url("home"))
    assert reply.cookies["sessionid"]["max-age"] == visitors.KEPT_FOR.total_seconds()
    assert sessions.get().expire_date > timezone.now() + timedelta(days=365)
