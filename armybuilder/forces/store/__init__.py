"""Every write to this app's tables: forces and revisions here, access in `keys` and `handovers`,
moderation in `removals`. A change to a force appends a revision; nothing is overwritten. Whatever
adds a row may raise `quotas.OverQuotaError`.
"""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from armybuilder import quotas, tokens
from armybuilder.accounts.models import User
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import read_document
from armybuilder.forces.models import EditKey, FrozenForce, Revision, StoredForce
from armybuilder.forces.packing import pack
from armybuilder.moderation import takedowns
from armybuilder.moderation.models import Takedown
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import check_upgrade_limit, identify
from rules.document.values import absent

_LABEL_LENGTH = 300
# Room for the pin, so that a document sent at the size limit can still be stored.
_MOST_STORED_BYTES = limits.BODY_BYTES + 64
# Far above a real force.
_ORDINARY_BYTES = 32 * 1024
_Limit = Callable[[Force], None]


class StaleError(Exception):
    """The force has changed, or gone, since the revision that a write was based on."""


def create(
    document: Any, editor: Editor, *, label: str = "Created", submission: str = ""
) -> StoredForce:
    """Store a new force for the editor's account, or else their browser. A repeated `submission`
    returns the force that it made the first time. Raises UnreadableError.
    """
    fields = _pinned_fields(document, check_upgrade_limit)
    scope = f"user {editor.user.pk}" if editor.user else editor.browser
    mark = submission_mark(scope, submission)
    try:
        with transaction.atomic():
            sizes = _size(fields["body"]), _revision_size(fields["body"], label)
            quotas.charge(*sizes, rows=1)
            force = StoredForce.objects.create(owner=editor.user, **fields)
            Revision.objects.create(
                force=force, number=1, body=force.body, label=label[:_LABEL_LENGTH], submission=mark
            )
            if editor.browser and editor.user is None:
                digest = tokens.digest(editor.browser)
                EditKey.objects.create(force=force, digest=digest, is_browser=True, is_owner=True)
    except IntegrityError:
        if mark is None:
            raise
        return StoredForce.objects.get(revisions__submission=mark)
    return force


def save(force: StoredForce, document: Any, *, label: str, submission: str = "") -> StoredForce:
    """Append a revision on top of `force.head`, and update `force` to it. A document with no pin
    keeps the stored one. Raises UnreadableError or StaleError.
    """
    game, _ = identify(document)
    if absent(document.get("catalogue")) and game.id == force.game:
        document = {**document, "catalogue": force.document["catalogue"]}
    limit = partial(check_upgrade_limit, before=lambda: read_document(force.document))
    return _append(force, document, label, submission, force.head, None, limit)


def pinned_body(document: Any) -> str:
    """The document as it is stored. Raises UnreadableError."""
    return str(_pinned_fields(document)["body"])


def extend(
    force: StoredForce, revisions: list[Revision], created: datetime, updated: datetime
) -> None:
    """Append revisions that were made elsewhere, with their dates. An unsaved force, whose head
    is 0, is saved as made at `created`. Raises StaleError.
    """
    newest = revisions[-1]
    fields = {**_pinned_fields(newest.document), "head": newest.number, "updated": updated}
    sizes = [_revision_size(one.body, one.label) for one in revisions]
    try:
        with transaction.atomic():
            quotas.charge(*sizes, _growth(force, fields["body"]))
            if not force.head:
                force.save(force_insert=True)
                fields["created"] = created
            if not StoredForce.objects.filter(pk=force.pk, head=force.head).update(**fields):
                raise StaleError
            for one in revisions:
                one.force, one.label = force, one.label[:_LABEL_LENGTH]
            Revision.objects.bulk_create(revisions, batch_size=100)
    except IntegrityError:
        raise StaleError from None


def release_mark(mark: str, keeper: User) -> None:
    """Free a revision's mark for reuse, unless `keeper` still owns the force."""
    Revision.objects.filter(submission=mark).exclude(force__owner=keeper).update(submission=None)


def rejoin_frozen(frozen_id: str, made_from: Revision) -> None:
    """Give a frozen copy whose force was erased to the force that now has the same revision."""
    orphan = FrozenForce.objects.filter(pk=frozen_id, force=None, body=made_from.body)
    orphan.filter(number=made_from.number).update(force=made_from.force)


def was_applied(force: StoredForce, submission: str) -> bool:
    """Whether this form post has already made a revision."""
    mark = submission_mark(force.pk, submission)
    return mark is not None and Revision.objects.filter(submission=mark).exists()


def revision(force: StoredForce, number: int | None = None) -> Revision:
    """The head, or the revision with this number. Raises Revision.DoesNotExist."""
    number = force.head if number is None else number
    if number not in force.revisions_read:
        force.revisions_read[number] = force.revisions.get(number=number)
    return force.revisions_read[number]


def undo(force: StoredForce, *, submission: str = "") -> StoredForce:
    """Does nothing if there is nothing to undo; `redo` likewise."""
    if (number := revision(force).undo_to) is None:
        return force
    target = revision(force, number)
    label = f"Undo: back to revision {target.number}"
    return _append(force, target.document, label, submission, target.undo_to, force.head)


def redo(force: StoredForce, *, submission: str = "") -> StoredForce:
    if (number := revision(force).redo_to) is None:
        return force
    target = revision(force, number)
    label = f"Redo: on to revision {target.number}"
    return _append(force, target.document, label, submission, force.head, target.redo_to)


def restore(force: StoredForce, number: int, *, submission: str = "") -> StoredForce:
    label = f"Restored revision {number}"
    return _append(force, revision(force, number).document, label, submission, force.head, None)


def freeze(force: StoredForce, number: int | None = None) -> FrozenForce:
    """Freezing a revision again returns the same link, with its first date. Raises
    takedowns.GoneError if the host has taken that down.
    """
    chosen = revision(force, number)
    with transaction.atomic():
        earlier = force.frozen.filter(number=chosen.number).values_list("pk", flat=True).first()
        if earlier is None:
            quotas.charge(_size(chosen.body))
        elif gone := takedowns.gone(earlier):
            raise gone
        frozen, _ = FrozenForce.objects.get_or_create(
            force=force, number=chosen.number, defaults={"body": chosen.body}
        )
    return frozen


def delete(force: StoredForce) -> None:
    """Move it to the bin."""
    StoredForce.objects.filter(pk=force.pk, deleted=None).update(deleted=timezone.now())


def undelete(force: StoredForce) -> None:
    """Raises takedowns.GoneError if the host has taken it down."""
    allowed = StoredForce.objects.filter(pk=force.pk).exclude(pk__in=Takedown.objects.values("pk"))
    if not allowed.update(deleted=None) and (gone := takedowns.gone(force.pk)):
        raise gone


def erase(force: StoredForce) -> None:
    """Remove a force that is in the bin, with its history, for good. Frozen copies stay."""
    StoredForce.objects.filter(pk=force.pk, deleted__isnull=False).delete()


def erase_account(user: User) -> None:
    """Its forces and its keys go with it. Frozen copies stay."""
    user.delete()


def _append(
    force: StoredForce,
    document: Any,
    label: str,
    submission: str,
    undo_to: int | None,
    redo_to: int | None,
    limit: _Limit | None = None,
) -> StoredForce:
    fields = {**_pinned_fields(document, limit), "head": force.head + 1, "updated": timezone.now()}
    size = _revision_size(fields["body"], label) + _growth(force, fields["body"])
    try:
        with transaction.atomic():
            quotas.charge(size)
            # A conditional UPDATE picks the one winner; row locks do nothing on SQLite.
            unchanged = StoredForce.objects.filter(pk=force.pk, head=force.head, deleted=None)
            if not unchanged.update(**fields):
                raise StaleError
            made = Revision.objects.create(
                force=force,
                number=fields["head"],
                body=fields["body"],
                label=label[:_LABEL_LENGTH],
                undo_to=undo_to,
                redo_to=redo_to,
                submission=submission_mark(force.pk, submission),
            )
    except IntegrityError:
        raise StaleError from None
    for name, value in fields.items():
        setattr(force, name, value)
    force.revisions_read[made.number] = made
    return force


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _growth(force: StoredForce, body: str) -> int:
    return max(0, _size(body) - _size(force.body))


def _revision_size(body: str, label: str) -> int:
    # However well a huge force packs, each save rewrites it and each download holds it whole.
    surcharge = max(0, _size(body) - _ORDINARY_BYTES) // 2
    return _size(pack(body)) + _size(label[:_LABEL_LENGTH]) + surcharge


def _pinned_fields(document: Any, limit: _Limit | None = None) -> dict[str, Any]:
    """`limit` is for a new document. One that was stored before is brought back as it is."""
    force = read_document(document)
    if limit:
        limit(force)
    body = encode_json({**document, "catalogue": force.ruleset.catalogue.version})
    if len(body) > _MOST_STORED_BYTES:
        raise UnreadableError.at("", "The force would be larger than 1 MB.")
    return {"body": body.decode(), "game": force.ruleset.game.id, "name": force.name}


def submission_mark(scope: str, submission: str) -> str | None:
    return tokens.digest(f"{scope}\n{submission}") if submission else None
