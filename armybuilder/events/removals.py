"""Deleting events, taking them down, and pruning abandoned ones."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from armybuilder import erasing
from armybuilder.accounts.models import User
from armybuilder.events import access
from armybuilder.events.models import Entry, Event, Key
from armybuilder.moderation import takedowns

EVENT = takedowns.Kind("event", "event", lambda page: access.events().filter(pk=page).exists())
ENTRY = takedowns.Kind(
    "entry",
    "entry",
    lambda page: access.entries().filter(pk=page, removed=None).exists(),
    part_of=lambda page: Entry.objects.filter(pk=page).values_list("event", flat=True).first(),
)


def erase(event_ids: Iterable[str]) -> None:
    """With their entries."""
    erasing.erase(Event.objects.filter(pk__in=list(event_ids)))


def made_by(user: User) -> QuerySet[Event]:
    made = Key.objects.filter(user=user, entry=None, is_maker=True)
    return Event.objects.filter(pk__in=made.values("event"))


def leave_with_account(instance: User, **_: object) -> None:
    """Called as an account is removed. What it handed in to others' events stays with them."""
    erase(made_by(instance).values_list("pk", flat=True))


def abandoned(since: datetime) -> QuerySet[Event]:
    """Events that no account runs, with no change and no deadline since."""
    in_account = Key.objects.filter(event=OuterRef("pk"), entry=None, user__isnull=False)
    return Event.objects.filter(~Exists(in_account), updated__lt=since).exclude(deadline__gte=since)


def prune(since: datetime) -> int:
    """One at a time, since each may hold hundreds of entries."""
    return erasing.erase_gradually(abandoned(since), batch=1)
