"""A revealed list by its link, to import it or to play against it."""

from django.http import Http404

from armybuilder.events import access, judging
from armybuilder.forces.links import Entered, LinkError


def find(entry_id: str, number: int) -> Entered:
    try:
        entry = access.entry(entry_id)
    except Http404 as error:
        raise LinkError(str(error)) from None
    if entry.removed:
        raise LinkError(access.NO_ENTRY)
    if not (entry.event.is_revealed and 1 <= number <= len(entry.documents)):
        raise LinkError("There is no such list, or its event has not revealed it.")
    document = entry.documents[number - 1]
    return Entered(judging.judge(entry.event, [document]).lists[0].force.document)
