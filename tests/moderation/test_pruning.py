from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import EditKey, FrozenForce, StoredForce
from armybuilder.forces.store import keys
from tests.support import hunters


def test_only_long_abandoned_anonymous_forces_are_pruned(db, capsys):
    user = User.objects.create_user("miranda")
    left, edited, shared, frozen, binned, guested = (
        store.create(hunters(), Editor(browser="key")) for _ in range(6)
    )
    owned, kept_page = store.create(hunters(), Editor(user)), store.freeze(left)
    keys.admit(guested, Editor(user))
    long_ago = timezone.now() - timedelta(days=800)
    StoredForce.objects.update(updated=long_ago)
    EditKey.objects.update(created=long_ago)
    FrozenForce.objects.update(created=long_ago)
    store.save(edited, hunters(5), label="Added")
    keys.issue_token(shared)
    store.freeze(frozen)
    store.delete(binned)

    call_command("prune", "--days", "730", "--dry-run")
    listed, summary = capsys.readouterr().out.splitlines()
    assert (listed[:20], summary) == (left.pk, "Would erase 1 force left for over 730 days.")
    assert StoredForce.objects.count() == 7
    call_command("prune", "--days", "730")
    assert set(StoredForce.objects.all()) == {edited, shared, frozen, binned, guested, owned}
    assert FrozenForce.objects.filter(pk=kept_page.pk).exists()


@pytest.mark.parametrize("arguments", [(), ("--days", "0"), ("--days", "9" * 20)])
def test_nothing_is_pruned_without_a_sensible_age(arguments):
    with pytest.raises(CommandError, match="--days"):
        call_command("prune", *arguments)
