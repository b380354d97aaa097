"""The one query that opens a force for editing."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from armybuilder.accounts.models import User
from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.store import keys
from armybuilder.forces.workspace import Edit, Workspace
from tests.web.builder.forces import two_groups

pytestmark = pytest.mark.django_db
MORE = Edit("more", {"at": "0-primary-1"}, base=1, own=0, submission="tap")


def opens(force, editor):
    try:
        return Workspace.open(force.pk, editor, MORE).stored == force
    except PermissionDenied:
        return False


def test_it_lets_in_just_those_who_may_edit():
    owner, guest, stranger = map(User.objects.create_user, ("sam", "jo", "al"))
    force, other = (store.create(two_groups(), Editor(user)) for user in (owner, stranger))
    welcome = [Editor(guest), Editor(browser="phone")]
    for editor in welcome:
        keys.admit(force, editor)
    welcome += [Editor(owner), Editor(stranger, "phone"), Editor(token=keys.issue_token(force))]
    others = [
        Editor(),
        Editor(stranger),
        Editor(browser="x"),
        Editor(token=keys.issue_token(other)),
    ]
    for editor in welcome + others:
        assert opens(force, editor) == access.may_edit(force, editor) == (editor in welcome)
    store.delete(force)
    with pytest.raises(Http404):
        opens(force, Editor(owner))


def test_two_copies_of_an_edit_that_race_make_one_revision():
    editor = Editor(browser="phone")
    force = store.create(two_groups(), editor)
    first, second = (Workspace.open(force.pk, editor, MORE) for _ in range(2))
    assert first.run(MORE).label and not second.run(MORE).label
    assert (second.saved, force.revisions.count()) == (True, 2)
    revision = Workspace.open(force.pk, editor, MORE).stored.revisions_read[2]
    assert (revision.body, revision.undo_to) == (first.stored.body, 1)
