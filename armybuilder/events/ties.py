"""Which stored forces are meant for an event, so that the builder can say how each stands there."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef
from msgspec import Struct

from armybuilder import quotas
from armybuilder.events import entries
from armybuilder.events.models import Entry, Event, Tie
from armybuilder.events.organising import locked
from armybuilder.forces.models import StoredForce
from armybuilder.moderation.models import Takedown
from rules.checking.secrecy import without_mark
from rules.document.draft import Document

_MOST_SHOWN = 3
# For `Workspace.open`, so that a tap on a force that has no event costs no further query.
COLUMN_BESIDE_FORCE = ", EXISTS (SELECT 1 FROM events_tie t WHERE t.force_id = f.id) AS has_ties"


class Standing(Struct, frozen=True):
    event: Event
    # None unless the force is one of an entry's lists.
    entry: Entry | None
    moved_on: bool
    is_open: bool


@transaction.atomic
def tie(event: Event, force_id: str) -> None:
    quotas.charge(rows=1)
    Tie.objects.get_or_create(force_id=force_id, event=locked(event))


def sources(entry: Entry) -> dict[int, str]:
    """The id of the force that each list came from, by the list's number."""
    return dict(entry.ties.values_list("number", "force_id"))


@transaction.atomic
def record(entry: Entry, force_ids: Sequence[str]) -> None:
    """Call it in the hand-in's transaction, with "" for a list from no force of theirs."""
    quotas.charge(rows=sum(map(bool, force_ids)))
    entry.ties.update(entry=None, number=0)
    for number, force_id in enumerate(force_ids, 1):
        if force_id:
            place = {"entry": entry, "number": number}
            Tie.objects.update_or_create(force_id=force_id, event=entry.event, defaults=place)


def standings(force: StoredForce) -> list[Standing]:
    """For its editors alone. The latest first."""
    if not getattr(force, "has_ties", True):
        return []
    down = Takedown.objects.filter(pk__in=[OuterRef("event"), OuterRef("entry")])
    ties = Tie.objects.filter(~Exists(down), force_id=force.pk).select_related("event", "entry")
    found = []
    for one in ties.order_by("-pk")[:_MOST_SHOWN]:
        entry = one.entry if one.entry and not one.entry.removed else None
        handed_in = map(_substance, entry.documents) if entry else ()
        moved_on = bool(entry) and _substance(force.document) not in handed_in
        found.append(Standing(one.event, entry, moved_on, entries.is_open(one.event, entry)))
    return found


def _substance(document: Document) -> Document:
    """The event sets the limit and the catalogue, so a change to those is none."""
    return without_mark(document) | {"limit": None, "catalogue": None}
