"""Turning a posted command into a revision, exactly once, whatever has happened since its page
was drawn.
"""

from hashlib import sha256
from urllib.parse import parse_qsl

from django.http import QueryDict
from msgspec import Struct

from armybuilder.forces import store
from armybuilder.forces.checking import read_document
from armybuilder.forces.models import Revision, StoredForce
from armybuilder.web import visitors
from armybuilder.web.builder.commands import COMMANDS
from armybuilder.web.builder.commands.change import Change, ConflictError, Done, NotSavedError
from armybuilder.web.builder.commands.fields import explain, typed_fields
from armybuilder.web.builder.following import follow
from armybuilder.web.builder.places import Place
from rules.draft import Document, Draft
from rules.errors import UnreadableError
from rules.force import Force
from rules.reader import read
from rules.writer import write

_TIME_TRAVEL = {"undo": store.undo, "redo": store.redo}
_TYPED = ("name", "notes", "cost")
_MOST_TRIES = 5
_UNREADABLE = "The builder did not understand that. This is the latest list."


def whole(text: str) -> int:
    """A small number from a form or a link; 0 for anything else."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def in_standard_form(document: Document) -> Force:
    """Ids for names and no empty fields, so that edits and comparisons meet one spelling."""
    force = read_document(document)
    return read(write(force), force.ruleset)


class Post(Struct, frozen=True):
    """`do` is a command's name, then its fixed arguments as a query: "add?at=0-primary&unit=…"."""

    name: str
    arguments: dict[str, str]
    # The revision that the page showed, and how many more this page's earlier taps have made.
    base: int
    own: int
    # The same for the same form sent twice.
    submission: str

    @classmethod
    def read(cls, data: QueryDict) -> "Post":
        arguments = {key: str(data[key]) for key in data if key != "csrfmiddlewaretoken"}
        name, _, query = arguments.pop("do", "").partition("?")
        arguments |= parse_qsl(query, keep_blank_values=True)
        own = whole(arguments.pop("own", ""))
        content = repr((name, sorted(arguments.items()))).encode()
        submission = sha256(content).hexdigest() if arguments.get("token") else ""
        return cls(name, arguments, whole(arguments.get("base", "")), own, submission)

    @property
    def place(self) -> Place:
        return Place.parse(self.arguments.get("at", ""))


class Workspace:
    """A stored force during one request, with the revisions that have been read."""

    def __init__(self, stored: StoredForce) -> None:
        self.stored = stored
        self.saved = False
        self._forces: dict[int, Force | None] = {}
        self._steps: tuple[bool, bool] | None = None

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
        if self._steps is None:
            head = store.revision(self.stored)
            self._steps = head.undo_to is not None, head.redo_to is not None
        return self._steps

    def run(self, post: Post) -> Done:
        """Raises NotSavedError. A post that has been applied before does nothing."""
        for _ in range(_MOST_TRIES):
            try:
                return self._travel(post) if post.name in _TIME_TRAVEL else self._edit(post)
            except (store.StaleError, NotSavedError, UnreadableError) as error:
                if isinstance(error, store.StaleError):
                    self.stored = visitors.shared_force(self.stored.pk)
                if store.was_applied(self.stored, post.submission):
                    return Done("")
                if isinstance(error, store.StaleError):
                    continue
                refusal = (
                    error if isinstance(error, NotSavedError) else NotSavedError(explain(error))
                )
                refusal.typed = refusal.typed or self._typed(post)
                raise refusal from None
        raise ConflictError(self._typed(post))

    def _contested(self, post: Post) -> bool:
        return self.stored.head > post.base + post.own

    def _travel(self, post: Post) -> Done:
        if not 0 < post.base <= self.stored.head:
            raise NotSavedError(_UNREADABLE)
        if self._contested(post):
            # It would take back a change that this player has not seen.
            raise ConflictError
        head = self.stored.head
        self.at_revision(head)
        _TIME_TRAVEL[post.name](self.stored, submission=post.submission)
        self.saved = self.stored.head != head
        return Done(("Undone" if post.name == "undo" else "Redone") if self.saved else "")

    def _edit(self, post: Post) -> Done:
        command, base, force = COMMANDS.get(post.name), self.at_revision(post.base), self.force
        if not (command and base and post.place.level in command.levels and post.place.is_in(base)):
            raise NotSavedError(_UNREADABLE)
        place, contested = self.follow(post.place, post.base), self._contested(post)
        if place is None or base.ruleset.game is not force.ruleset.game:
            raise ConflictError
        changed = post.place.part_of(base.document) != place.part_of(force.document)
        if changed and contested and not command.merges:
            raise ConflictError
        change = Change(
            force=force,
            place=place,
            draft=Draft(force.document),
            base=base,
            base_place=post.place,
            arguments=post.arguments,
            contested=contested,
        )
        done = command.run(change)
        document = write(read(change.draft.document, force.ruleset, like=force))
        if document == force.document:
            return Done("", done.place, done.panel)
        store.save(self.stored, document, label=done.label, submission=post.submission)
        self.saved, self._steps = True, (True, False)
        return done

    def _typed(self, post: Post) -> dict[str, str]:
        base = self.at_revision(post.base)
        if post.name == "describe" and base and post.place.is_in(base):
            return typed_fields(base, post.place, post.arguments)
        return {name: text for name in _TYPED if (text := post.arguments.get(name))}
