"""Putting a pasted list of miniatures on a shelf."""

from msgspec import Struct

from armybuilder.forces.access import Editor
from armybuilder.rosters.shelf import Unread, read_shelf
from armybuilder.shelves import store
from rules.document import limits
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset


class Pasted(Struct, frozen=True):
    total: int
    unread: tuple[Unread, ...]
    # For each unit that the shelf had already: how many it had, and how many the text lists.
    overlap: dict[str, tuple[int, int]]

    @property
    def added(self) -> dict[str, int]:
        """The overlap's counts, if the text lists more miniatures."""
        return {unit: min(sum(both), limits.COUNT) for unit, both in self.overlap.items()}

    @property
    def replaced(self) -> dict[str, int]:
        """The overlap's counts, if the text lists the same miniatures again."""
        return {unit: listed for unit, (_, listed) in self.overlap.items()}


def paste(editor: Editor, ruleset: Ruleset, text: str, faction: str = "") -> Pasted:
    """Stores the lines that can be read, lowering no count. Raises UnreadableError."""
    found = read_shelf(text, ruleset, faction)
    if not (found.owned or found.unread):
        message = 'That lists no miniatures. Write a line for each, such as "4x Name".'
        raise UnreadableError.at("", message)
    had = store.contents(editor, ruleset.game).owned
    store.merge(editor, {store.shelf_game(ruleset.game): store.Contents(found.owned)})
    overlap = {unit: (had[unit], count) for unit, count in found.owned.items() if unit in had}
    return Pasted(sum(found.owned.values()), found.unread, overlap)
