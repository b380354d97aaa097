"""What a card says of the cells that the scanned book lost or garbled."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from rules.catalogue.records import Purchase
from rules.catalogue.sources import without_lines

_UNSURE = re.compile(
    r"lost|guess|missing|illegible|empty|doubtful|left out|surviv|restored|inferred|read as",
    re.IGNORECASE,
)
# The garbled text itself is of no use at the table.
_AS_SCANNED = re.compile(r"^Scanned as '.*'; ")
_NOT_FOR_PLAY = ("name", "availabilities")


class Doubts(Struct, frozen=True):
    # The card's headings to mark, such as "MR" or "Weapons".
    headings: tuple[str, ...] = ()
    text: str = ""


def doubts_of(records: Iterable[Purchase], cells: Mapping[str, str]) -> Doubts:
    """A loss or a guess is explained; a cell that was only pieced together is just named."""
    unsure, pieced, headings = [], [], []
    for record in records:
        for cell, note in record.mended.items():
            heading = cells.get(cell, "")
            headings.append(heading)
            if cell not in _NOT_FOR_PLAY and _UNSURE.search(note):
                said = without_lines(_AS_SCANNED.sub("", note))
                unsure.append(f"{heading or cell.capitalize()}: {said}")
            elif heading:
                pieced.append(heading)
    if pieced:
        unsure.append(f"{', '.join(dict.fromkeys(pieced))}: read from a damaged scan.")
    return Doubts(tuple(dict.fromkeys(filter(None, headings))), " ".join(dict.fromkeys(unsure)))
