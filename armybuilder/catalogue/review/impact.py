"""What a new version would do to the forces that players have stored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.apps import apps

from armybuilder.catalogue import versions
from armybuilder.catalogue.releases import Candidate
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.points import Points
from rules.checking.trials import Rechecker
from rules.document.decoding import decode_stored
from rules.document.draft import Document
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.reader import read

_BATCH = 100


@dataclass
class Impact:
    """Counts of forces, each judged by the current version and by the new one."""

    game: Game
    forces: int = 0
    repriced: int = 0
    turn_illegal: int = 0
    turn_legal: int = 0
    # They name a record that the new version lacks, so they can only stay on their own.
    stranded: int = 0


def on_stored_forces(candidates: Iterable[Candidate]) -> list[Impact]:
    """Raises CatalogueError if a candidate won't compile."""
    impacts = []
    for candidate in candidates:
        try:
            current = versions.ruleset(candidate.game)
        except CatalogueError:
            # This release can't compile the current version, and the candidate is the cure.
            continue
        impacts.append(measure(current, candidate.ruleset, stored_documents(candidate.game)))
    return impacts


def stored_documents(game: Game) -> Iterator[Document]:
    """A batch at a time, each by a query of its own, so no cursor or transaction stays open."""
    forces = apps.get_model("forces", "StoredForce").objects.filter(game=game.id, deleted=None)
    last = ""
    while batch := list(
        forces.filter(pk__gt=last).order_by("pk").values_list("pk", "body")[:_BATCH]
    ):
        last = batch[-1][0]
        yield from (decode_stored(body) for _, body in batch)


def measure(old: Ruleset, new: Ruleset, documents: Iterable[Document]) -> Impact:
    impact = Impact(new.game)
    for document in documents:
        impact.forces += 1
        before, after = _verdict(document, old), _verdict(document, new)
        if before and after:
            (old_cost, was_legal), (new_cost, is_legal) = before, after
            impact.repriced += old_cost != new_cost
            impact.turn_illegal += was_legal and not is_legal
            impact.turn_legal += is_legal and not was_legal
        elif before:
            impact.stranded += 1
    return impact


def _verdict(document: Document, ruleset: Ruleset) -> tuple[Points, bool] | None:
    try:
        verdict = Rechecker(read(document, ruleset)).verdict
    except UnreadableError:
        return None
    return verdict.cost, not verdict.error_counts()
