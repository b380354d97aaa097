"""Taking forces and frozen pages down, withdrawing a frozen link, and pruning abandoned forces."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from armybuilder import erasing
from armybuilder.forces import access
from armybuilder.forces.models import EditKey, FrozenForce, StoredForce
from armybuilder.moderation import takedowns


def _hide(force_id: str, date: datetime) -> None:
    """Into the bin, which `undelete` then won't take it out of. Its frozen pages go down too."""
    StoredForce.objects.filter(pk=force_id, deleted=None).update(deleted=date)
    for frozen_id in FrozenForce.objects.filter(force=force_id).values_list("pk", flat=True):
        takedowns.take_down(FROZEN.name, frozen_id)


def _show(force_id: str, date: datetime) -> None:
    # One that its owner had put in the bin stays there.
    StoredForce.objects.filter(pk=force_id, deleted=date).update(deleted=None)


FORCE = takedowns.Kind("force", "share", lambda page: bool(access.find(page)), _hide, _show)
FROZEN = takedowns.Kind("frozen list", "frozen", lambda page: bool(access.find_frozen(page)))


def erase_force(force_id: str) -> None:
    """With its frozen pages."""
    FrozenForce.objects.filter(force=force_id).delete()
    StoredForce.objects.filter(pk=force_id).delete()


def erase_frozen(frozen_id: str) -> None:
    FrozenForce.objects.filter(pk=frozen_id).delete()


@transaction.atomic
def withdraw(frozen_id: str) -> None:
    """The link says from now on that it was withdrawn. Freezing again makes another."""
    takedowns.take_down(FROZEN.name, frozen_id, by_owner=True)
    erase_frozen(frozen_id)


def abandoned(since: datetime) -> QuerySet[StoredForce]:
    """Forces that no account can edit, and that nobody has changed, shared or frozen since."""
    keys = EditKey.objects.filter(Q(user__isnull=False) | Q(created__gte=since))
    frozen = FrozenForce.objects.filter(created__gte=since)
    return StoredForce.objects.filter(
        ~Exists(keys.filter(force=OuterRef("pk"))),
        ~Exists(frozen.filter(force=OuterRef("pk"))),
        owner=None,
        updated__lt=since,
    ).exclude(deleted__gte=since)


def prune(since: datetime) -> int:
    """Erase what is `abandoned`. Frozen pages stay."""
    return erasing.erase_gradually(abandoned(since))
