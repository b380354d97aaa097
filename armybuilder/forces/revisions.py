"""A force's revisions, each with its verdict and what it changed."""

from msgspec import Struct

from armybuilder.forces.checking import Checked, check_document
from armybuilder.forces.models import Revision, StoredForce
from rules.editing import differences
from rules.editing.differences import Difference


class Entry(Struct, frozen=True):
    revision: Revision
    checked: Checked
    differences: list[Difference]
    frozen_id: str | None


def entries(stored: StoredForce, oldest: int, newest: int) -> list[Entry]:
    """Newest first."""
    # One more than is asked for, for the oldest to be compared with.
    wanted = stored.revisions.filter(number__range=(oldest - 1, newest)).order_by("number")
    frozen = dict(stored.frozen.values_list("number", "pk"))
    found: list[Entry] = []
    for one in wanted:
        checked = check_document(one.document, fixes=False)
        changes = differences.between(found[-1].checked.force, checked.force) if found else []
        found.append(Entry(one, checked, changes, frozen.get(one.number)))
    return found[::-1][: newest - oldest + 1]
