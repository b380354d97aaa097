"""Taking whole histories into an account, as its download holds them.

A force gets a new id, since a file that chose its id could take over an erased force's share
link. So forces and revisions are known again by when they were made.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any

from django.db import transaction
from msgspec import Meta, Raw, Struct

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.archives import mapped
from armybuilder.archives.fields import Id, Moment, check_moments
from armybuilder.forces import store
from armybuilder.forces.models import Revision, StoredForce
from rules.document.decoding import decode_json
from rules.document.errors import UnreadableError

# A revision, after the number that it has in the file.
_Numbered = tuple[int, Revision]
# One part costs less than an account may store in an hour.
_PART_REVISIONS = 2000
_PART_BYTES = 8_000_000


class _KeptRevision(Struct):
    number: int
    created: Moment
    force: Raw
    label: str = ""
    # 0 in a download that doesn't say, where undo leads to the revision before.
    undo_to: int | None = 0
    redo_to: int | None = None

    def __post_init__(self) -> None:
        mapped.note_read(len(self.force))


class _KeptFrozen(Struct):
    id: Id
    number: int


class History(Struct):
    id: Id
    created: Moment
    updated: Moment
    revisions: Annotated[list[_KeptRevision], Meta(min_length=1)]
    deleted: Moment | None = None
    frozen: list[_KeptFrozen] = []

    def __post_init__(self) -> None:
        revised = (revision.created for revision in self.revisions)
        check_moments(self.created, self.updated, self.deleted, *revised)


class Outcome(Struct):
    is_new: bool = False
    added: int = 0
    # Revisions that this site can't read.
    left_out: int = 0
    # Whether a revision's catalogue version is unknown here, and the current one stands in.
    repinned: bool = False
    # Its id on this site.
    force_id: str = ""


def known_to(user: User) -> dict[datetime, set[str]]:
    """The ids of the account's forces before an import, by when each was made."""
    known: dict[datetime, set[str]] = {}
    for created, force_id in user.forces.values_list("created", "pk"):
        known.setdefault(created, set()).add(force_id)
    return known


def take_in(user: User, history: History, known: dict[datetime, set[str]]) -> Outcome:
    """Add the force, or those of its revisions that the account lacks. Nothing is overwritten.

    Raises UnreadableError if its newest revision can't be read, or store.StaleError. After an
    OverQuotaError, taking the same history in again goes on from where this stopped.
    """
    mark = tokens.digest(f"user {user.pk} imported {history.id}")
    force = _already_here(user, history.id, mark, known.get(history.created, set()))
    here = Counter(force.revisions.values_list("created", flat=True) if force else ())
    lacking: list[_KeptRevision] = []
    for kept in history.revisions:
        if here[kept.created]:
            here[kept.created] -= 1
        else:
            lacking.append(kept)
    # An old revision that has only now become readable must not displace the newest.
    if not lacking or lacking[-1] is not history.revisions[-1]:
        return Outcome(force_id=force.pk if force else "")
    outcome = Outcome(is_new=force is None)
    _body(lacking[-1], outcome)  # If the newest can't be read, nothing is stored.
    force = force or StoredForce(owner=user, head=0, deleted=history.deleted)
    outcome.force_id = force.pk
    frozen_ids = {one.number: one.id for one in history.frozen}
    for part in _parts(_renumbered(lacking, force.head, outcome)):
        revisions = [revision for _, revision in part]
        if not force.head:
            # The mark is unique, so two imports at once can't both make the force.
            revisions[0].submission = mark
        with transaction.atomic():
            store.extend(force, revisions, history.created, history.updated)
            # No frozen copy is made from a file, which could forge its date.
            for number, revision in part:
                if number in frozen_ids:
                    store.rejoin_frozen(frozen_ids[number], revision)
        force.head, force.body = revisions[-1].number, revisions[-1].body
        outcome.added += len(revisions)
    return outcome


def _renumbered(lacking: list[_KeptRevision], head: int, outcome: Outcome) -> Iterator[_Numbered]:
    """Those that can be read, to follow `head`. One at a time, since a history may be huge."""
    numbers: dict[int, int] = {}
    for kept in lacking:
        try:
            body = _body(kept, outcome)
        except UnreadableError:
            outcome.left_out += 1
            continue
        before = None if kept.undo_to is None else head or None
        revision = Revision(
            number=head + 1,
            body=body,
            label=kept.label.replace("\0", ""),
            created=kept.created,
            undo_to=numbers.get(kept.undo_to or 0, before),
            redo_to=numbers.get(kept.redo_to or 0),
        )
        head = numbers[kept.number] = revision.number
        yield kept.number, revision


def _parts(revisions: Iterator[_Numbered]) -> Iterator[list[_Numbered]]:
    part: list[_Numbered] = []
    size = 0
    for number, revision in revisions:
        if len(part) == _PART_REVISIONS or size > _PART_BYTES:
            yield part
            part, size = [], 0
        part.append((number, revision))
        size += len(revision.body.encode())
    yield part


def _already_here(user: User, force_id: str, mark: str, twins: set[str]) -> StoredForce | None:
    """The force itself, its earlier import, or the only one that was made at the same moment."""
    # It may have been imported and then handed over, which frees its mark.
    store.release_mark(mark, user)
    marked = Revision.objects.filter(submission=mark)
    ids = [force_id, *marked.values_list("force", flat=True), *(twins if len(twins) == 1 else ())]
    found = user.forces.in_bulk(ids)
    return next((found[one] for one in ids if one in found), None)


def _body(kept: _KeptRevision, outcome: Outcome) -> str:
    mapped.note_read(len(kept.force))
    document: Any = decode_json(bytes(kept.force))
    try:
        return store.pinned_body(document)
    except UnreadableError as error:
        if error.problems[0].path != "/catalogue":
            raise
    body = store.pinned_body({**document, "catalogue": None})
    outcome.repinned = True
    return body
