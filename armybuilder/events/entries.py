"""Every write to an entry. Each takes the event's lock, and only then reads the clock, so a hand-in
that races the deadline or another is either stored whole or refused.

Each may raise ConflictError, Http404 or quotas.OverQuotaError.
"""

import unicodedata
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Sum
from django.http import Http404
from msgspec import Struct

from armybuilder import quotas, tokens
from armybuilder.events import access, clocks, terms, verdicts
from armybuilder.events.models import Amendment, Entry, Event
from armybuilder.events.organising import locked
from armybuilder.forces.access import Editor
from armybuilder.forces.packing import pack
from rules.catalogue.names import quoted
from rules.document.decoding import encode_json
from rules.document.draft import Document

MOST_ENTRIES = 256
# Of all the lists of an event, as JSON. A typical list has 1,500.
_MOST_EVENT_BYTES = 8 * 1024 * 1024
MOST_CHANGES = 100
_CHANGE_BYTES = 100
_LISTS = ("body", "size", "digest", "verdict", "verdict_basis")


class ConflictError(Exception):
    """The event can't take this as it stands. The message is for the player."""


class Submission(Struct, frozen=True):
    # From `terms.name` and `judging.accept`. A replacement with no documents only renames.
    player: str
    documents: Sequence[Document]
    # The organiser is bound by no deadline, and what they do shows on the entry.
    by_organiser: bool = False


def hand_in(event: Event, sent: Submission, visitor: Editor) -> Entry:
    """Add an entry, or replace the one of that name if the visitor holds it."""
    new = _unsaved(event, sent)
    with transaction.atomic():
        quotas.charge(_cost(new))
        event = new.event = locked(event)
        namesake = event.entries.filter(name_key=new.name_key).first()
        if namesake and access.holds(namesake, visitor):
            return _replace(_current(event, namesake), new, sent.by_organiser)
        if not sent.by_organiser:
            require_open(event, None)
        _require_room(event, new)
        new.created = new.handed_in = event.now
        if sent.by_organiser:
            _note(new, f"Added{' late' * event.is_closed} by the organiser")
        new.save(force_insert=True)
        if not sent.by_organiser:
            access.admit(event, new, Editor(visitor.user, visitor.browser), maker=True)
    return new


@transaction.atomic
def bring_back(
    event: Event, sent: Submission, handed_in: datetime, changes: list[Amendment]
) -> None:
    """Add an entry from an account's download, with its own time and history."""
    history = encode_json(changes).decode()
    quotas.charge(len(history.encode()))
    entry = hand_in(event, sent, Editor())
    Entry.objects.filter(pk=entry.pk).update(handed_in=handed_in, history=history)


def replace(entry: Entry, sent: Submission) -> Entry:
    new = _unsaved(entry.event, sent)
    with transaction.atomic():
        quotas.charge(_cost(new))
        return _replace(_current(locked(entry.event), entry), new, sent.by_organiser)


@transaction.atomic
def withdraw(entry: Entry) -> None:
    """By its player. Nothing of it is kept."""
    entry = _current(locked(entry.event), entry)
    require_open(entry.event, entry)
    entry.delete()


@transaction.atomic
def remove(entry: Entry) -> None:
    """By the organiser, who can put it back. Past MOST_ENTRIES of them, the oldest is erased."""
    entry = _current(locked(entry.event), entry)
    entry.removed, entry.name_key, entry.reopened = entry.event.now, None, False
    _note(entry, "Removed by the organiser")
    entry.save()
    removed = entry.event.entries.exclude(removed=None).order_by("-removed")
    surplus = list(removed.values_list("pk", flat=True)[MOST_ENTRIES:])
    Entry.objects.filter(pk__in=surplus).delete()


@transaction.atomic
def put_back(entry: Entry) -> None:
    quotas.charge(_CHANGE_BYTES)
    entry = _current(locked(entry.event), entry, removed=True)
    if entry.removed:
        entry.removed, entry.name_key = None, name_key(entry.player)
        _require_room(entry.event, entry)
        _note(entry, "Put back by the organiser")
        entry.save()


@transaction.atomic
def set_reopened(entry: Entry, reopened: bool) -> Entry:
    quotas.charge(_CHANGE_BYTES)
    entry = _current(locked(entry.event), entry)
    if reopened and not entry.event.is_closed:
        raise ConflictError("The deadline has not passed, so this entry is still open.")
    if entry.reopened != reopened:
        entry.reopened = reopened
        _note(entry, f"{'Reopened' if reopened else 'Locked again'} by the organiser")
        entry.save()
    return entry


def is_open(event: Event, entry: Entry | None = None) -> bool:
    """To a player: for this entry, or for a new one."""
    if entry is None:
        return not event.is_closed
    return not entry.removed and (entry.reopened or not event.is_closed)


def name_key(player: str) -> str:
    """Letter case, width, spacing and invisible characters make no other name."""
    return tokens.digest(terms.visible(unicodedata.normalize("NFKC", player).casefold()))


def _unsaved(event: Event, sent: Submission) -> Entry:
    body = encode_json(sent.documents)
    entry = Entry(event=event, player=sent.player, name_key=name_key(sent.player))
    entry.body, entry.size, entry.digest = body.decode(), len(body), tokens.digest(body.decode())
    verdicts.stamp(event, entry)
    return entry


def _cost(entry: Entry) -> int:
    return len(f"{entry.player}{pack(entry.body)}{entry.verdict}".encode()) + _CHANGE_BYTES


def _current(event: Event, entry: Entry, *, removed: bool = False) -> Entry:
    found = access.entries().filter(pk=entry.pk).first()
    if found is None or (found.removed and not removed):
        raise Http404(access.NO_ENTRY)
    found.event = event
    return found


def _replace(entry: Entry, new: Entry, by_organiser: bool) -> Entry:
    event = entry.event
    if not by_organiser:
        require_open(event, entry)
    _require_room(event, new, instead_of=entry)
    who = "the organiser" if by_organiser else "its player, after the deadline"
    is_noted = by_organiser or event.is_closed
    if new.player != entry.player and is_noted:
        _note(entry, f"Renamed from {quoted(entry.player)} by {who}")
    entry.player, entry.name_key = new.player, new.name_key
    if new.documents and new.digest != entry.digest:
        for field in _LISTS:
            setattr(entry, field, getattr(new, field))
        entry.version, entry.handed_in = entry.version + 1, event.now
        entry.reopened = entry.reopened and by_organiser
        if is_noted:
            _note(entry, f"Replaced by {who}")
    entry.save()
    return entry


def require_open(event: Event, entry: Entry | None) -> None:
    if event.deadline and not is_open(event, entry):
        ask = "reopen this entry" if entry else "add a late one"
        closed = clocks.in_words(event.deadline, event.time_zone)
        raise ConflictError(f"Entries closed on {closed}. Only the organiser can {ask}.")


def _require_room(event: Event, entry: Entry, instead_of: Entry | None = None) -> None:
    if event.entries.filter(name_key=entry.name_key).exclude(pk=(instead_of or entry).pk).exists():
        raise ConflictError(
            f"There is already an entry under the name {quoted(entry.player)}. Replacing it takes "
            "its key: its private link or token, or the browser that handed it in. If it is "
            "someone else's, add something to the name."
        )
    others = access.entries_of(event).exclude(pk=(instead_of or entry).pk)
    used = others.aggregate(count=Count("pk"), size=Sum("size", default=0))
    if used["count"] >= MOST_ENTRIES and not instead_of:
        raise ConflictError(f"This event is full: it holds {MOST_ENTRIES} entries at most.")
    if used["size"] + entry.size > _MOST_EVENT_BYTES:
        most = f"{_MOST_EVENT_BYTES // 2**20} MB"
        raise ConflictError(f"This event is full: its lists may take {most} in all.")


def _note(entry: Entry, what: str) -> None:
    changes = [*entry.changes, Amendment(entry.event.now, what)]
    entry.history = encode_json(changes[-MOST_CHANGES:]).decode()
