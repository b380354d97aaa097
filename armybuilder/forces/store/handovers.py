"""Giving forces a new owner, by a link that works once. The old owner stays on as a guest."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from armybuilder import quotas, tokens
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.models import Handover, StoredForce
from armybuilder.forces.store import keys

_LASTS = timedelta(days=7)


@transaction.atomic
def offer(token: str, *, force: StoredForce | None = None, browser: str = "") -> None:
    """Offer one force, or all that a browser has. It ends an earlier offer of the same."""
    quotas.charge(rows=1)
    given = {"force": force, "browser": browser and tokens.digest(browser)}
    Handover.objects.filter(Q(**given) | Q(created__lte=timezone.now() - _LASTS)).delete()
    Handover.objects.create(digest=tokens.digest(token), **given)


def waiting() -> QuerySet[Handover]:
    return Handover.objects.filter(created__gt=timezone.now() - _LASTS)


def find(token: str) -> Handover | None:
    return waiting().filter(digest=tokens.digest(token)).first()


def is_giver(handover: Handover, editor: Editor) -> bool:
    if handover.force:
        return access.owns(handover.force, editor)
    return handover.browser == tokens.digest(editor.browser)


@transaction.atomic
def take(handover: Handover, taker: Editor) -> bool:
    """False if someone else was first."""
    quotas.charge(rows=1)
    if not Handover.objects.filter(pk=handover.pk).delete()[0]:
        return False
    if handover.force:
        _give(handover.force, taker)
    for key in access.browser_keys(handover.browser):
        if key.is_owner:
            _give(key.force, taker)
        else:
            keys.admit(key.force, taker)
    return True


def _give(force: StoredForce, taker: Editor) -> None:
    StoredForce.objects.filter(pk=force.pk).update(owner=None)
    force.keys.update(is_owner=False)
    force.handovers.all().delete()
    if force.owner:
        keys.admit(force, Editor(force.owner))
    keys.admit(force, taker, owner=True)
