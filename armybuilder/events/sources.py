"""The ways that a list reaches an event: a stored force, a link to one, pasted text or a file.

Each raises UnreadableError.
"""

from msgspec import Struct

from armybuilder.catalogue import versions
from armybuilder.events import judging
from armybuilder.events.models import Event
from armybuilder.forces import access, links
from armybuilder.forces.access import Editor
from armybuilder.rosters.importing import read_any
from rules.catalogue.game import Game
from rules.catalogue.names import quoted
from rules.document.draft import Document
from rules.document.errors import Problem, UnreadableError
from rules.document.force import Ruleset

_MOST_LINES_NAMED = 10


class Picked(Struct, frozen=True):
    # As `judging.accept` gives it.
    document: Document
    # The stored force that it came from, if the visitor may edit that.
    force_id: str = ""
    # What the reader had to guess, or doubts.
    remarks: tuple[str, ...] = ()


def from_force(event: Event, force_id: str, visitor: Editor) -> Picked:
    force = access.find(force_id)
    if force is None or not access.may_edit(force, visitor):
        raise UnreadableError.at("", "That force is no longer among yours. Choose another.")
    return Picked(judging.accept(event, force.document), force.pk)


def from_link(event: Event, link: str, host: str, visitor: Editor) -> Picked:
    document, force_id = links.document_at(link, host, visitor)
    return Picked(judging.accept(event, document), force_id)


def from_text(event: Event, text: str, host: str, visitor: Editor) -> Picked:
    """A link, a roster or JSON. A roster with a line that isn't understood is no whole list."""
    if links.is_link(text):
        return from_link(event, text.strip(), host, visitor)

    def rulesets(game: Game, version: str) -> Ruleset:
        return versions.ruleset(game, event.catalogue if game is event.rules else "")

    data = text.encode(errors="replace")
    imported = read_any(data, rulesets, game=event.game, limit=event.limit, charset="utf-8")
    document = judging.accept(event, imported.document)
    if imported.unread:
        raise UnreadableError(
            Problem("", f"Line {one.line}, {quoted(one.text.strip())}: {one.reason}")
            for one in imported.unread[:_MOST_LINES_NAMED]
        )
    guesses = [one.message for one in imported.assumed if one.field not in ("name", "limit")]
    return Picked(document, "", (*guesses, *imported.warnings))
