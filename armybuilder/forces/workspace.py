"""Turning a command into a revision, exactly once, whatever has happened since it was chosen."""

from typing import Any

from django.core.exceptions import PermissionDenied
from msgspec import Struct

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import read_document
from armybuilder.forces.models import Revision, StoredForce
from armybuilder.forces.packing import unpack
from armybuilder.quotas import OverQuotaError
from rules.document.draft import Document
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import read
from rules.document.writer import write
from rules.editing.applying import NOT_UNDERSTOOD, apply_command
from rules.editing.commands.change import ConflictError, Done, NotSavedError
from rules.editing.commands.fields import explain, typed_fields
from rules.editing.following import follow
from rules.editing.places import Place

_TIME_TRAVEL = {"undo": store.undo, "redo": store.redo}
_TYPED = ("name", "notes", "cost")
_MOST_TRIES = 5
# The force, if `access.may_edit` would allow it, on a row for each revision that an edit reads: the
# newest, the one that the player saw, where undo or redo leads, and any that the edit has made.
# Plain SQL, because building this queryset costs more than the queries that it saves.
_OPEN = """
    SELECT f.*, h.version, r.id AS revision_id, r.body AS revision_body, r.number, r.undo_to,
        r.redo_to, r.submission {columns}
    FROM forces_storedforce f
    JOIN forces_revision newest ON newest.force_id = f.id AND newest.number = f.head
    JOIN forces_revision r ON r.force_id = f.id AND r.number IN (
        f.head,
        %(base)s,
        CASE %(name)s WHEN 'undo' THEN newest.undo_to WHEN 'redo' THEN newest.redo_to END,
        (SELECT number FROM forces_revision WHERE submission = %(mark)s)
    )
    LEFT JOIN catalogue_head h ON h.game = f.game
    WHERE f.id = %(id)s AND f.deleted IS NULL AND (f.owner_id = %(user)s OR EXISTS (
        SELECT 1 FROM forces_editkey k
        WHERE k.force_id = f.id AND (k.digest IN (%(browser)s, %(token)s) OR k.user_id = %(user)s)
    ))
"""
_REVISION_FIELDS = ("id", "body", "number", "undo_to", "redo_to")


def in_standard_form(document: Document) -> Force:
    """Ids for names and no empty fields, so that edits and comparisons meet one spelling."""
    force = read_document(document)
    return read(write(force), force.ruleset)


class Edit(Struct, frozen=True):
    """One of `COMMANDS`, or "undo" or "redo", as a player sent it."""

    name: str
    arguments: dict[str, str]
    # The revision that the player saw, and how many more their own earlier taps have made.
    base: int
    own: int
    # The same for the same edit sent twice.
    submission: str
    touched: tuple[str, ...] = ()

    @property
    def place(self) -> Place:
        return Place.parse(self.arguments.get("at", ""))


class Workspace:
    """A stored force during one request, with the revisions that have been read."""

    def __init__(self, stored: StoredForce) -> None:
        self.stored = stored
        self.saved = False
        self._forces: dict[int, Force | None] = {}
        self._applied: dict[str, bool] = {}
        self._current_versions: dict[str, str] = {}

    @classmethod
    def open(cls, force_id: str, editor: Editor, edit: Edit, columns: str = "") -> "Workspace":
        """Fetches in one query all that running the edit and showing the result will read.
        `columns` is more SQL for `_OPEN`, and its values become attributes of `stored`.

        Raises Http404 or PermissionDenied.
        """
        mark = store.submission_mark(force_id, edit.submission)
        given = {
            "id": force_id if tokens.is_id(force_id) else None,
            "base": edit.base,
            "name": edit.name if edit.name in _TIME_TRAVEL else "",
            "mark": mark,
            "user": editor.user and editor.user.pk,
            "browser": tokens.digest(editor.browser) if editor.browser else None,
            "token": tokens.digest(editor.token) if editor.token else None,
        }
        rows: list[Any] = list(StoredForce.objects.raw(_OPEN.format(columns=columns), given))
        if not rows:
            # A force that is gone is not found, whoever asks.
            access.shared_force(force_id)
            raise PermissionDenied(access.NOT_YOURS)
        workspace = cls(rows[0])
        for row in rows:
            body = unpack(row.revision_body)
            values = (row.revision_id, body, row.number, row.undo_to, row.redo_to)
            revision = Revision.from_db("default", _REVISION_FIELDS, values)
            workspace.stored.revisions_read[row.number] = revision
        workspace._applied[edit.submission] = mark in {row.submission or "" for row in rows}
        workspace._current_versions[rows[0].game] = rows[0].version
        return workspace

    @property
    def outdated(self) -> bool:
        ruleset = self.force.ruleset
        current = self._current_versions.get(ruleset.game.id)
        return ruleset.catalogue.version != (current or versions.current_version(ruleset.game))

    @property
    def force(self) -> Force:
        force = self._forces.get(self.stored.head) or in_standard_form(self.stored.document)
        self._forces[self.stored.head] = force
        return force

    def at_revision(self, number: int) -> Force | None:
        if number == self.stored.head:
            return self.force
        if number not in self._forces:
            try:
                force = in_standard_form(store.revision(self.stored, number).document)
            except (Revision.DoesNotExist, UnreadableError):
                force = None
            self._forces[number] = force
        return self._forces[number]

    def follow(self, place: Place, since: int) -> Place | None:
        """Where a place in an earlier revision is now."""
        base = self.at_revision(since)
        if base is None or not place.is_in(base):
            return None
        return follow(place, base.document, self.force.document)

    def can_undo_and_redo(self) -> tuple[bool, bool]:
        head = store.revision(self.stored)
        return head.undo_to is not None, head.redo_to is not None

    def run(self, post: Edit) -> Done:
        """Raises NotSavedError, or Http404 if the force goes meanwhile. An edit that has been
        applied before does nothing.
        """
        for _ in range(_MOST_TRIES):
            if self._was_applied(post):
                return Done("")
            try:
                return self._travel(post) if post.name in _TIME_TRAVEL else self._edit(post)
            except store.StaleError:
                self.stored = access.shared_force(self.stored.pk)
            except UnreadableError as error:
                raise NotSavedError(explain(error), self._typed(post)) from None
            except OverQuotaError as error:
                raise NotSavedError(str(error), self._typed(post)) from None
            except NotSavedError as refusal:
                refusal.typed = refusal.typed or self._typed(post)
                raise
        raise ConflictError(self._typed(post))

    def _was_applied(self, post: Edit) -> bool:
        # The answer that `open` fetched holds for the first try only.
        known = self._applied.pop(post.submission, None)
        self.saved = store.was_applied(self.stored, post.submission) if known is None else known
        return self.saved

    def _contested(self, post: Edit) -> bool:
        return self.stored.head > post.base + post.own

    def _travel(self, post: Edit) -> Done:
        if not 0 < post.base <= self.stored.head:
            raise NotSavedError(NOT_UNDERSTOOD)
        if self._contested(post):
            # It would take back a change that this player has not seen.
            raise ConflictError
        head = self.stored.head
        _TIME_TRAVEL[post.name](self.stored, submission=post.submission)
        self.saved = self.stored.head != head
        return Done(("Undone" if post.name == "undo" else "Redone") if self.saved else "")

    def _edit(self, post: Edit) -> Done:
        base = self.at_revision(post.base)
        if base is None:
            raise NotSavedError(NOT_UNDERSTOOD)
        after, done = apply_command(
            self.force,
            post.name,
            post.place,
            post.arguments,
            base=base,
            contested=self._contested(post),
            touched=post.touched,
        )
        document = write(after)
        if document == self.force.document:
            return Done("", done.place, done.panel)
        store.save(self.stored, document, label=done.label, submission=post.submission)
        self.saved = True
        return done

    def _typed(self, post: Edit) -> dict[str, str]:
        base = self.at_revision(post.base)
        if post.name == "describe" and base and post.place.is_in(base):
            return typed_fields(base, post.place, post.arguments, post.touched)
        return {name: text for name in _TYPED if (text := post.arguments.get(name))}
