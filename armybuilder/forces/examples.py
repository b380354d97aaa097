"""Each game's example force."""

import jsonpatch

from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces.checking import check_document
from rules.catalogue.game import Game
from rules.document.draft import Document

MOST_EXAMPLE_FIXES = 5


def legal_example(game: Game) -> Document:
    """The shipped example, with the checker's own fixes if a data keeper's edits have broken it."""
    document = read_example(game.id)
    for _ in range(MOST_EXAMPLE_FIXES):
        fixes = [fix for error in check_document(document).report.errors for fix in error.fixes]
        if not fixes:
            break
        document = jsonpatch.apply_patch(document, fixes[0].patch)
    return document
