"""An account's download, imported again."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import Revision, StoredForce
from armybuilder.shelves import store as shelves
from rules import registry
from tests.web.pages.support import patrol, url, words

pytestmark = pytest.mark.django_db


class Account:
    def __init__(self, name):
        self.user, self.client = User.objects.create_user(name), Client()
        self.client.force_login(self.user)

    def download(self):
        return json.loads(b"".join(self.client.get(url("account-data")).streaming_content))

    def upload(self, data):
        body = data if isinstance(data, bytes) else json.dumps(data).encode()
        reply = self.client.post(url("account-import"), {"file": SimpleUploadedFile("a", body)})
        assert reply.status_code in (200, 400)
        return words(reply)


@pytest.fixture
def old():
    account = Account("old")
    account.force = store.create(patrol(), Editor(account.user))
    store.save(account.force, patrol(limit=120), label="Set the limit")
    store.undo(account.force)
    store.delete(store.create(patrol(name="Binned"), Editor(account.user)))
    blitz = registry.games()["blitz-beta"]
    shelves.set_counts(Editor(account.user), blitz, {"north/hunter": 6})
    shelves.set_variants(Editor(account.user), blitz, True)
    return account


@pytest.fixture
def new():
    return Account("new")


def held(download):
    forces = sorted(download["forces"], key=lambda force: force["created"])
    return download["shelves"], [force | {"id": ""} for force in forces]


def patrol_in(download):
    return next(force for force in download["forces"] if not force["deleted"])


def test_it_comes_back_whole_and_only_once(old, new):
    kept = old.download()
    assert "Imported 2 forces, 4 revisions and 1 shelf." in new.upload(kept)
    for account, file in [(new, kept), (old, kept), (old, new.download())]:
        assert "2 forces were already here" in account.upload(file)
        assert held(account.download()) == held(kept)


def test_it_may_be_larger_than_any_other_page_takes(old, new):
    assert "Imported 2 forces" in new.upload(
        json.dumps(old.download()).encode() + b" " * 11_000_000
    )


def test_a_download_of_the_first_release_has_no_undo_marks(old, new):
    kept = old.download()
    for revision in (one for force in kept["forces"] for one in force["revisions"]):
        del revision["undo_to"], revision["redo_to"]
    new.upload(b"\xef\xbb\xbf" + json.dumps(kept).encode())
    force = new.user.forces.get(deleted=None)
    assert store.undo(force).document["limit"] == 120


def test_a_later_download_adds_revisions_and_an_earlier_one_takes_none(old, new):
    earlier = old.download()
    new.upload(earlier)
    store.save(old.force, patrol(name="Later"), label="Renamed")
    assert "1 that you had gained" in new.upload(old.download())
    new.upload(earlier)
    assert held(new.download()) == held(old.download())


def test_a_removed_account_gets_its_frozen_links_back(old, new):
    frozen = store.freeze(old.force)
    kept = old.download()
    old.user.delete()
    new.upload(kept)
    assert frozen.pk in new.client.get(url("links", new.user.forces.get(deleted=None).pk)).text


def test_what_this_site_cannot_read_is_named_and_the_rest_is_kept(old, new):
    kept = old.download()
    first, second, _ = patrol_in(kept)["revisions"]
    first["force"]["catalogue"] = "0123456789ab"
    second["force"]["faction"] = "nowhere"
    next(one for one in kept["forces"] if one["deleted"])["revisions"][0]["force"]["game"] = "chess"
    said = new.upload(kept)
    assert "“Binned” was not imported" in said and "catalogue version that this site lacks" in said
    assert "can't read 1 of its older revisions" in said
    new.upload(kept)
    force = new.user.forces.get()
    assert force.head == 2 and new.client.get(url("history", force.pk)).status_code == 200


@pytest.mark.parametrize(
    "damage",
    [
        lambda kept: b"",
        lambda kept: b"\xff\xfe{",
        lambda kept: json.dumps(kept).encode()[:-40],
        lambda kept: b'{"account":' + b"[" * 100_000,
        lambda kept: patrol(),
        lambda kept: kept | {"shelves": {"blitz-beta": {"owned": {"a\0": 1}}}},
        lambda kept: kept | {"forces": [patrol_in(kept) | {"revisions": []}]},
        lambda kept: (
            kept | {"forces": [patrol_in(kept) | {"created": "0001-01-01T00:00:00+09:00"}]}
        ),
    ],
)
def test_any_other_file_is_refused_whole(old, new, damage):
    before = StoredForce.objects.count(), Revision.objects.count()
    assert "Nothing was imported" in new.upload(damage(old.download()))
    assert (StoredForce.objects.count(), Revision.objects.count()) == before
