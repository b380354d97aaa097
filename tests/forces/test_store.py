import pytest

from armybuilder.accounts.models import User
from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import EditKey, FrozenForce, StoredForce
from armybuilder.forces.store import keys
from rules.document.errors import UnreadableError
from tests.support import hunters

pytestmark = pytest.mark.django_db

BROWSER = Editor(browser="a" * 48)


@pytest.fixture
def force():
    """Revisions named "one", "two" and "three"."""
    stored = store.create(hunters(name="one"), BROWSER)
    for name in ("two", "three"):
        store.save(stored, hunters(name=name), label=name)
    return stored


def name_of(force):
    return StoredForce.objects.get(pk=force.pk).document["name"]


def test_undo_and_redo_walk_the_edits_and_lose_none(force):
    steps = [store.undo] * 3 + [store.redo, store.undo] + [store.redo] * 3
    names = [name_of(step(force)) for step in steps]
    assert names == ["two", "one", "one", "two", "one", "two", "three", "three"]
    assert force.revisions.count() == 3 + 6


def test_an_edit_after_undo_ends_redo_but_history_keeps_it(force):
    store.save(store.undo(force), hunters(name="four"), label="four")
    assert name_of(store.redo(force)) == "four"
    assert name_of(store.undo(force)) == "two"
    assert name_of(store.restore(force, 3)) == "three"


def test_a_stale_write_changes_nothing(force):
    other_tab = access.find(force.pk)
    store.save(force, hunters(name="first"), label="")
    with pytest.raises(store.StaleError):
        store.save(other_tab, hunters(name="second"), label="")
    assert name_of(force) == "first"


def test_an_unreadable_write_changes_nothing(force):
    with pytest.raises(UnreadableError):
        store.save(force, hunters(limit="lots"), label="")
    assert (name_of(force), force.head) == ("three", 3)


def test_a_repeated_submission_applies_once(force):
    assert len({store.create(hunters(), BROWSER, submission="s").pk for _ in range(2)}) == 1
    store.save(force, hunters(name="once"), label="", submission="t")
    assert store.was_applied(force, "t")
    with pytest.raises(store.StaleError):
        store.save(force, hunters(name="twice"), label="", submission="t")
    assert name_of(force) == "once"


def test_another_browser_cannot_reach_a_force_through_its_submission():
    mine = store.create(hunters(), BROWSER, submission="s")
    assert store.create(hunters(), Editor(browser="b" * 48), submission="s") != mine


def test_a_frozen_revision_outlives_its_force(force):
    frozen = store.freeze(force, 2)
    assert store.freeze(force, 2) == frozen
    store.delete(force)
    store.erase(force)
    assert FrozenForce.objects.get(pk=frozen.pk).document["name"] == "two"


def test_only_a_force_in_the_bin_is_erased(force):
    store.erase(force)
    store.delete(force)
    assert access.find(force.pk) is None
    store.undelete(force)
    assert name_of(access.find(force.pk)) == "three"


def test_adoption_moves_a_force_from_the_browser_to_the_account(force):
    user = User.objects.create_user("player")
    keys.adopt(user, BROWSER.browser)
    assert list(access.forces_of(Editor(user))) == [force]
    assert not access.may_edit(access.find(force.pk), BROWSER)


def test_adoption_never_takes_a_force_from_its_owner():
    owner, guest = User.objects.create_user("owner"), User.objects.create_user("guest")
    force = store.create(hunters(), Editor(owner))
    keys.admit_browser(force, BROWSER.browser)
    keys.adopt(guest, BROWSER.browser)
    assert access.find(force.pk).owner == owner


def test_tokens_are_stored_hashed_and_can_be_revoked(force):
    token = keys.issue_token(force)
    assert access.may_edit(force, Editor(token=token))
    assert token not in str(list(EditKey.objects.values()))
    keys.revoke_others(force, BROWSER)
    assert not access.may_edit(force, Editor(token=token))
    assert access.may_edit(force, BROWSER)
