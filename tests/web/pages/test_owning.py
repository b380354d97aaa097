import pytest

from armybuilder.forces import store
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from tests.support import force_of
from tests.web.pages.support import field, keep, patrol, publish, stranger, url, words

pytestmark = pytest.mark.django_db


def test_an_edit_link_admits_another_device_until_it_is_revoked(client):
    stored, phone = keep(client), stranger()
    link = field(client.post(url("links", stored.pk)), "edit-link")
    assert link not in client.get(url("links", stored.pk)).text
    opened = phone.get(link)
    assert opened.url == url("builder", stored.pk)
    assert opened["Referrer-Policy"] == "no-referrer" and "no-store" in opened["Cache-Control"]
    assert "Patrol" in words(phone.get(url("my-forces")))
    client.post(url("revoke", stored.pk))
    assert phone.get(url("links", stored.pk)).status_code == 403
    assert "has been revoked" in words(phone.get(link))
    assert client.get(url("links", stored.pk)).status_code == 200


def test_only_the_owner_reaches_the_owners_pages(client):
    stored, other = keep(client), stranger()
    keep(other)
    pages = [url(name, stored.pk) for name in ("links", "history", "update", "erase")]
    posts = [
        url(n, stored.pk) for n in ("links", "revoke", "update", "delete", "undelete", "erase")
    ]
    answers = [other.get(path) for path in (*pages, url("revision", stored.pk, 1))]
    answers += [other.post(path) for path in posts]
    answers += [other.post(url(name, stored.pk, 1), {"base": 1}) for name in ("restore", "freeze")]
    assert {answer.status_code for answer in answers} == {403}


def test_delete_restore_and_erase(client):
    stored = keep(client)
    client.post(url("erase", stored.pk))
    assert "Patrol is in the bin" in words(client.post(url("delete", stored.pk), follow=True))
    assert client.get(url("share", stored.pk)).status_code == 404
    client.post(url("undelete", stored.pk))
    assert client.get(url("share", stored.pk)).status_code == 200
    client.post(url("delete", stored.pk))
    assert "gone for good" in words(client.get(url("erase", stored.pk)))
    client.post(url("erase", stored.pk))
    assert not StoredForce.objects.exists()


def test_history_is_paged_and_compares_across_the_page_break(client):
    stored = keep(client)
    for limit in range(101, 122):
        store.save(stored, patrol(limit=limit), label="Set the limit")
    first, last = (words(client.get(url("history", stored.pk, page=page))) for page in (1, 2))
    assert "Revision 22 (current)" in first and "Revision 2 ·" not in first
    assert "Limit: 101 TV → 102 TV" in first
    assert "Limit: 100 TV → 101 TV" in last and "Revision 1 ·" in last
    assert "Limit: 121 TV → 100 TV" in words(client.get(url("revision", stored.pk, 1)))


def test_restoring_appends_once_and_never_over_an_unseen_edit(client):
    stored = keep(client)
    store.save(stored, patrol(name="Second"), label="Renamed")
    restore = url("restore", stored.pk, 1)
    stale = client.post(restore, {"base": 1, "submission": "old tab"})
    assert stale.status_code == 409 and "Nothing was changed" in words(stale)
    for _ in range(2):
        assert client.post(restore, {"base": 2, "submission": "tap"}).status_code == 302
    stored.refresh_from_db()
    assert (stored.head, stored.name) == (3, "Patrol")


def test_freezing_takes_the_revision_that_the_page_showed(client):
    stored = keep(client)
    assert url("freeze", stored.pk, 1) in client.get(url("links", stored.pk)).text
    store.save(stored, patrol(name="Other tab"), label="Renamed")
    frozen = client.post(url("freeze", stored.pk, 1), follow=True)
    assert "Patrol" in words(frozen) and "Other tab" not in words(frozen)
    assert stored.frozen.get().pk in client.get(url("history", stored.pk)).text


def test_the_update_page_shows_the_effects_and_one_click_takes_them(client):
    stored = keep(client)
    assert "nothing to update" in words(client.get(url("update", stored.pk)))
    stats = force_of(patrol()).ruleset.catalogue.units["north/hunter"].stats
    version = publish("blitz-beta", "north/hunter", cost=7, stats={**stats, "armor": 9})
    page = client.get(url("update", stored.pk))
    assert "Price each: 6 TV → 7 TV" in words(page) and ": 6 → 9" in words(page)
    form = {name: field(page, name) for name in ("base", "version", "submission")}
    assert [client.post(url("update", stored.pk), form).status_code for _ in range(2)] == [302, 302]
    stored.refresh_from_db()
    assert (stored.head, stored.document["catalogue"]) == (2, version)


def test_a_retired_unit_is_flagged_and_kept(client):
    stored = keep(client)
    version = publish("blitz-beta", "north/hunter", retired=True)
    assert "Hunter has been retired" in words(client.get(url("update", stored.pk)))
    client.post(url("update", stored.pk), {"base": 1, "version": version})
    stored.refresh_from_db()
    checked = check_document(stored.document)
    assert (checked.force.models, checked.report.legal) == (4, False)


def test_an_update_to_a_version_that_the_owner_never_saw_is_refused(client):
    stored = keep(client)
    seen = publish("blitz-beta", "north/hunter", cost=7)
    publish("blitz-beta", "north/hunter", cost=8)
    assert client.post(url("update", stored.pk), {"base": 1, "version": seen}).status_code == 409
    assert StoredForce.objects.get().head == 1
