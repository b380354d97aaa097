"""Where an imported sheet goes: into the draft, or straight into a new version. All but the writing
is done outside the transaction, because on SQLite that makes players' saves wait.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.db import transaction

from armybuilder.catalogue import drafts, releases, versions
from armybuilder.catalogue.changes import Change, compare, history
from armybuilder.catalogue.models import Head, Publication
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.merging import merge
from armybuilder.catalogue.review.cautions import cautions
from armybuilder.catalogue.review.reverting import reverts
from armybuilder.catalogue.sheets.grid import Grid, SheetError
from armybuilder.catalogue.sheets.importing import apply_sheet
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData

_MOST_TRIES = 5
_KEEPS_CHANGING = "Someone else keeps changing this catalogue. Try again when they have finished."


class Imported(NamedTuple):
    changes: list[Change]
    # Warnings, and whatever else the keeper should know.
    remarks: list[str]


def into_draft(game: Game, grid: Grid, *, dry_run: bool = False) -> Imported:
    """Raises SheetError."""
    for _ in range(_MOST_TRIES):
        stamp, draft = _stamp(game), drafts.read(game)
        data, remarks = apply_sheet(game, draft, grid)
        if dry_run or _store(game, stamp, tables.prepare_write(game, tables.read(game), data)):
            warnings = _warnings(game, draft, data, history(game))
            return Imported(compare(game, draft, data), warnings + remarks)
    raise SheetError(_KEEPS_CHANGING)


def into_version(game: Game, grid: Grid, *, dry_run: bool = False) -> Imported:
    """Publish the file's changes and no others: a pending draft stays pending."""
    for _ in range(_MOST_TRIES):
        stamp, current, published = _stamp(game), versions.own_data(game), history(game)
        data, remarks = apply_sheet(game, current, grid)
        changes = compare(game, current, data)
        if changes and not dry_run:
            present, candidates = tables.read(game), releases.plan({game: data})
            releases.verify(candidates)
            draft, hidden = merge(current, present, data)
            release = partial(releases.release, candidates, "Imported from a spreadsheet")
            if not _store(game, stamp, release, tables.prepare_write(game, present, draft)):
                continue
            remarks += [
                f"The pending draft keeps its own {'.'.join(place.path)} for {place.id}."
                for place in hidden
            ]
        return Imported(changes, _warnings(game, current, data, published) + remarks)
    raise SheetError(_KEEPS_CHANGING)


def _stamp(game: Game) -> object:
    """Every game's version is in it, since one may borrow from another."""
    return dict(Head.objects.values_list("game", "version")), tables.fingerprint(game)


@transaction.atomic
def _store(game: Game, stamp: object, *writes: Callable[[], object]) -> bool:
    """False if another keeper has changed what the writes were worked out from."""
    tables.lock()
    if _stamp(game) != stamp:
        return False
    for write in writes:
        write()
    return True


def _warnings(
    game: Game, before: CatalogueData, after: CatalogueData, published: list[Publication]
) -> list[str]:
    if before == after:
        return []
    undone = reverts(game, before, after, published)
    return undone + cautions(releases.plan({game: after}), before)
