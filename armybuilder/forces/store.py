"""Every write to a stored force. A change appends a revision; nothing is overwritten."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from armybuilder import tokens
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import read_document
from armybuilder.forces.models import EditKey, FrozenForce, Revision, StoredForce
from rules import limits
from rules.decoding import encode_json
from rules.errors import UnreadableError
from rules.reader import identify
from rules.values import absent

_LABEL_LENGTH = 300
# Room for the pin, so that a document sent at the size limit can still be stored.
_MOST_STORED_BYTES = limits.BODY_BYTES + 64


class StaleError(Exception):
    """The force has changed, or gone, since the revision that a write was based on."""


def create(
    document: Any, editor: Editor, *, label: str = "Created", submission: str = ""
) -> StoredForce:
    """Store a new force for the editor's account, or else their browser. A repeated `submission`
    returns the force that it made the first time. Raises UnreadableError.
    """
    fields = _pinned_fields(document)
    scope = f"user {editor.user.pk}" if editor.user else editor.browser
    mark = _mark(scope, submission)
    try:
        with transaction.atomic():
            force = StoredForce.objects.create(owner=editor.user, **fields)
            Revision.objects.create(
                force=force, number=1, body=force.body, label=label[:_LABEL_LENGTH], submission=mark
            )
            if editor.browser and editor.user is None:
                digest = tokens.digest(editor.browser)
                EditKey.objects.create(force=force, digest=digest, is_browser=True)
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
    return _append(force, document, label, submission, undo_to=force.head, redo_to=None)


def was_applied(force: StoredForce, submission: str) -> bool:
    """Whether this form post has already made a revision."""
    mark = _mark(force.pk, submission)
    return mark is not None and Revision.objects.filter(submission=mark).exists()


def revision(force: StoredForce, number: int | None = None) -> Revision:
    """The head, or the revision with this number. Raises Revision.DoesNotExist."""
    return force.revisions.get(number=force.head if number is None else number)


def undo(force: StoredForce, *, submission: str = "") -> StoredForce:
    """Does nothing if there is nothing to undo; `redo` likewise."""
    target = _named_by_head(force, "undo_to")
    if target is None:
        return force
    label = f"Undo: back to revision {target.number}"
    return _append(force, target.document, label, submission, target.undo_to, force.head)


def redo(force: StoredForce, *, submission: str = "") -> StoredForce:
    target = _named_by_head(force, "redo_to")
    if target is None:
        return force
    label = f"Redo: on to revision {target.number}"
    return _append(force, target.document, label, submission, force.head, target.redo_to)


def restore(force: StoredForce, number: int, *, submission: str = "") -> StoredForce:
    label = f"Restored revision {number}"
    return save(force, revision(force, number).document, label=label, submission=submission)


def freeze(force: StoredForce, number: int | None = None) -> FrozenForce:
    """Freezing a revision again returns the same link, with its first date."""
    chosen = revision(force, number)
    frozen, _ = FrozenForce.objects.get_or_create(
        force=force, number=chosen.number, defaults={"body": chosen.body}
    )
    return frozen


def delete(force: StoredForce) -> None:
    """Move it to the bin."""
    StoredForce.objects.filter(pk=force.pk, deleted=None).update(deleted=timezone.now())


def undelete(force: StoredForce) -> None:
    StoredForce.objects.filter(pk=force.pk).update(deleted=None)


def erase(force: StoredForce) -> None:
    """Remove a force that is in the bin, with its history, for good. Frozen copies stay."""
    StoredForce.objects.filter(pk=force.pk, deleted__isnull=False).delete()


def _named_by_head(force: StoredForce, field: str) -> Revision | None:
    number = force.revisions.filter(number=force.head).values(field)
    return force.revisions.filter(number__in=number).first()


def _append(
    force: StoredForce,
    document: Any,
    label: str,
    submission: str,
    undo_to: int | None,
    redo_to: int | None,
) -> StoredForce:
    fields = {**_pinned_fields(document), "head": force.head + 1, "updated": timezone.now()}
    try:
        with transaction.atomic():
            # A conditional UPDATE picks the one winner; row locks do nothing on SQLite.
            unchanged = StoredForce.objects.filter(pk=force.pk, head=force.head, deleted=None)
            if not unchanged.update(**fields):
                raise StaleError
            Revision.objects.create(
                force=force,
                number=fields["head"],
                body=fields["body"],
                label=label[:_LABEL_LENGTH],
                undo_to=undo_to,
                redo_to=redo_to,
                submission=_mark(force.pk, submission),
            )
    except IntegrityError:
        raise StaleError from None
    for name, value in fields.items():
        setattr(force, name, value)
    return force


def _pinned_fields(document: Any) -> dict[str, Any]:
    force = read_document(document)
    body = encode_json({**document, "catalogue": force.ruleset.catalogue.version})
    if len(body) > _MOST_STORED_BYTES:
        raise UnreadableError.at("", "The force would be larger than 1 MB.")
    return {"body": body.decode(), "game": force.ruleset.game.id, "name": force.name}


def _mark(scope: str, submission: str) -> str | None:
    return tokens.digest(f"{scope}\n{submission}") if submission else None
