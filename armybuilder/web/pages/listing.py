"""A visitor's forces as the rows of a list."""

from collections.abc import Iterable

from msgspec import Struct

from armybuilder.forces.checking import Checked, check_document
from armybuilder.forces.models import StoredForce


class Row(Struct, frozen=True):
    stored: StoredForce
    checked: Checked


def rows(forces: Iterable[StoredForce]) -> list[Row]:
    # Checked afresh, since a stored total would outlive a correction to the checker.
    return [Row(stored, check_document(stored.document, fixes=False)) for stored in forces]
