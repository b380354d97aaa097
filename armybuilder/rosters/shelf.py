"""Reading a pasted list of miniatures."""

from armybuilder.rosters.results import Shelf, Unread
from rules.game import Ruleset

__all__ = ["Shelf", "read_shelf"]


def read_shelf(text: str, ruleset: Ruleset, faction: str = "") -> Shelf:
    owned: dict[str, int] = {}
    unread = []
    for number, line in enumerate(text.splitlines(), 1):
        if unit := ruleset.catalogue.units.find(line, faction):
            owned[unit.id] = owned.get(unit.id, 0) + 1
        elif line.strip():
            unread.append(Unread(number, line, "There is no such unit."))
    return Shelf(owned, tuple(unread))
