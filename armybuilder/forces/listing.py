"""A player's forces as the rows of a list."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import Checked, check_document, read_document
from armybuilder.forces.models import HoldsDocument, StoredForce
from rules import registry


class Row(Struct, frozen=True):
    stored: StoredForce
    checked: Checked
    # The player is a guest in it.
    shared: bool = False


def rows(forces: Iterable[StoredForce], editor: Editor | None = None) -> list[Row]:
    listed = list(forces)
    shared = {stored.pk for stored in listed} if editor else set()
    if editor:
        shared -= set(access.owned_by(editor).filter(pk__in=shared).values_list("pk", flat=True))
    # Checked afresh, since a stored total would outlive a correction to the checker.
    return [Row(one, check_document(one.document, fixes=False), one.pk in shared) for one in listed]


def matching(forces: QuerySet[StoredForce], query: str) -> Any:
    """The ids of the forces whose name or game holds every word."""
    if not query:
        return forces.values_list("pk", flat=True)
    # Compared here, because SQLite ignores case for ASCII letters only.
    words = query.casefold().split()
    games = {game.id: game.name for game in registry.games().values()}
    return [
        pk
        for pk, name, game in forces.values_list("pk", "name", "game")
        if all(word in f"{name} {games.get(game, '')}".casefold() for word in words)
    ]


def force_title(stored: HoldsDocument) -> str:
    """As `Force.title`, without reading the force's groups."""
    return read_document({**stored.document, "groups": [{}]}).title
