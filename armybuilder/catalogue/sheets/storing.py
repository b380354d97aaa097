"""Where an imported sheet goes: into the draft, or straight into a new version. The file is read
beforehand, because on SQLite a transaction makes players' saves wait.
"""

from typing import NamedTuple

from django.db import transaction

from armybuilder.catalogue import drafts, tables, versions
from armybuilder.catalogue.changes import Change, compare
from armybuilder.catalogue.sheets.grid import Grid
from armybuilder.catalogue.sheets.importing import apply_sheet
from rules.game import Game


class Imported(NamedTuple):
    changes: list[Change]
    remarks: list[str]


@transaction.atomic
def into_draft(game: Game, grid: Grid, *, dry_run: bool = False) -> Imported:
    """Raises SheetError."""
    tables.lock()
    draft = drafts.read(game)
    data, remarks = apply_sheet(game, draft, grid)
    if not dry_run:
        tables.write(game, data)
    return Imported(compare(game, draft, data), remarks)


@transaction.atomic
def into_version(game: Game, grid: Grid, *, dry_run: bool = False) -> Imported:
    """Publish the file's changes and no others: a pending draft stays pending."""
    tables.lock()
    current = versions.own_data(game)
    data, remarks = apply_sheet(game, current, grid)
    changes = compare(game, current, data)
    if changes and not dry_run:
        _, hidden = drafts.publish_under_draft(game, data, "Imported from a spreadsheet")
        remarks += [
            f"The pending draft keeps its own {'.'.join(place.path)} for {place.id}."
            for place in hidden
        ]
    return Imported(changes, remarks)
