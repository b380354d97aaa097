"""Figures that a record holds twice, where an edit has left the two at odds."""

from collections.abc import Iterator

from armybuilder.catalogue.records.content import by_id
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game, Mismatch
from rules.catalogue.records import KINDS, CatalogueData, Record


def new_mismatches(
    game: Game, old: CatalogueData, new: CatalogueData
) -> Iterator[tuple[Record, Mismatch]]:
    """`new` is known to compile. What `old` has already is let be, so it blocks no other edit."""
    for kind in KINDS:
        before = by_id(old, kind)
        for key, record in by_id(new, kind).items():
            for mismatch in game.mismatches(record):
                if key not in before or mismatch not in game.mismatches(before[key]):
                    yield record, mismatch


def refusals(game: Game, old: CatalogueData, new: CatalogueData) -> list[CatalogueError]:
    """Kept apart from compiling, because a published version must open whatever it holds."""
    return [
        CatalogueError(mismatch.message, record.id, mismatch.field)
        for record, mismatch in new_mismatches(game, old, new)
        if mismatch.refused
    ]
