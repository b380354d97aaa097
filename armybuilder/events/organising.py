"""Making an event and changing its terms. Either may raise quotas.OverQuotaError."""

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from armybuilder import quotas
from armybuilder.events import access
from armybuilder.events.models import Event
from armybuilder.events.terms import Terms
from armybuilder.forces.access import Editor


@transaction.atomic
def create(terms: Terms, maker: Editor) -> Event:
    quotas.charge(_size(terms))
    event = Event.objects.create(**terms)
    access.admit(event, None, Editor(maker.user, maker.browser), maker=True)
    return event


@transaction.atomic
def change(event: Event, terms: Terms) -> Event:
    """Returns the event as it then stands. Raises Http404 if it has just been deleted."""
    if (growth := _size(terms) - _size({field: getattr(event, field) for field in terms})) > 0:
        quotas.charge(growth)
    Event.objects.filter(pk=event.pk).update(**terms)
    if "deadline" in terms and terms["deadline"] != event.deadline:
        # An entry is reopened past one deadline, not past a later one too.
        event.entries.filter(reopened=True).update(reopened=False)
    return locked(event)


def locked(event: Event) -> Event:
    """The event as it stands, with its clock not yet read. Other writers wait for the transaction.

    An UPDATE, because SQLite has no row locks.
    """
    if not Event.objects.filter(pk=event.pk).update(updated=timezone.now()):
        raise Http404(access.NO_EVENT)
    return Event.objects.get(pk=event.pk)


def _size(terms: Terms) -> int:
    return len(f"{terms.get('name', '')}{terms.get('notes', '')}".encode())
