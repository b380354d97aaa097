"""Events in an account's download, and taking them in again.

An event gets a new id and new keys, and is known again by when it was made. Its entries are judged
here afresh.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from django.db import transaction
from msgspec import Meta, Raw, Struct

from armybuilder.accounts.models import User
from armybuilder.archives.fields import Moment, check_moments
from armybuilder.catalogue import versions
from armybuilder.events import access, entries, judging, organising, terms
from armybuilder.events.models import Amendment, Entry, Event
from armybuilder.forces.access import Editor
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError
from rules.document.reader import identify

_LONGEST_AMENDMENT = 300


class _KeptEntry(Struct):
    player: str
    forces: list[Any]
    handed_in: Moment
    changes: Annotated[list[Amendment], Meta(max_length=entries.MOST_CHANGES)]

    def __post_init__(self) -> None:
        check_moments(self.handed_in, *(change.at for change in self.changes))
        if any(len(change.what) > _LONGEST_AMENDMENT for change in self.changes):
            raise ValueError("a change is too long")


class _KeptEvent(Struct):
    terms: dict[str, Any]
    created: Moment
    entries: Annotated[list[_KeptEntry], Meta(max_length=entries.MOST_ENTRIES)]

    def __post_init__(self) -> None:
        check_moments(self.created)


def events(user: User) -> Iterator[list[bytes]]:
    """Those that the account runs, each with every entry."""
    for event in list(access.organised_by(Editor(user))):
        head = {"id": event.pk, "terms": _terms(event), "created": event.created}
        yield [encode_json(head | {"entries": list(map(_entry, access.entries_of(event)))})]


def handed_in(user: User) -> Iterator[list[bytes]]:
    """The account's own entries. They are for its records, and are not taken in again."""
    for entry_id in list(access.held_by(Editor(user)).values_list("pk", flat=True)):
        if entry := access.entries().select_related("event").filter(pk=entry_id).first():
            event = {"id": entry.event_id, "terms": _terms(entry.event)}
            yield [encode_json(_entry(entry) | {"removed": entry.removed, "event": event})]


def take_in(user: User, raw: Raw, notes: list[str]) -> bool:
    """Add the event, whole or not at all, unless the account has it. Returns whether it did.

    Raises ValueError, or quotas.OverQuotaError.
    """
    kept = msgspec.json.decode(raw, type=_KeptEvent)
    given = terms.read(kept.terms | {"catalogue": "current"})
    game, pin = identify(kept.terms)
    with transaction.atomic():
        # So that two imports at once can't both make it.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if access.organised_by(Editor(user)).filter(created=kept.created).exists():
            return False
        try:
            given["catalogue"] = versions.ruleset(game, pin).catalogue.version
        except versions.UnknownVersionError:
            notes.append(
                f"The event “{given['name']}” was on a catalogue version that this site lacks. "
                "It now has the current one, so check its verdicts."
            )
        event = organising.create(given | {"created": kept.created}, Editor(user))
        for one in kept.entries:
            try:
                player, documents = (
                    terms.name(one.player, ""),
                    judging.accept_all(event, one.forces),
                )
                sent = entries.Submission(player, documents, by_organiser=True)
                entries.bring_back(event, sent, one.handed_in, one.changes)
            except (UnreadableError, entries.ConflictError) as error:
                notes.append(f"In “{event.name}”, “{one.player[:50]}” was left out. {error}")
    return True


def _terms(event: Event) -> dict[str, Any]:
    return {field: getattr(event, field) for field in terms.FIELDS}


def _entry(entry: Entry) -> dict[str, Any]:
    fields = {"id": entry.pk, "player": entry.player, "forces": Raw(entry.body)}
    return fields | {"handed_in": entry.handed_in, "changes": entry.changes}
