"""Restating the layouts of other tools as plain lines. None of them reads a model: what a layout
doesn't know as its own boilerplate is left for the parser to account for.
"""

from armybuilder.rosters.reading.layouts.builders import Export, plain_export, without_containers
from armybuilder.rosters.reading.layouts.forums import without_bbcode
from armybuilder.rosters.reading.layouts.numbering import without_numbering
from armybuilder.rosters.reading.layouts.pilots import with_pilots_quoted
from armybuilder.rosters.reading.layouts.tables import without_columns
from armybuilder.rosters.reading.words.tokens import Source
from armybuilder.rosters.reading.words.vocabulary import Vocabulary


def plain_lines(lines: list[Source], vocabulary: Vocabulary | None = None) -> Export:
    """Without a vocabulary, the result is only good for finding the game and the faction."""
    lines = without_bbcode(lines)
    if any(line.body.startswith("Verdict:") for line in lines):
        return Export(without_numbering(lines, vocabulary) if vocabulary else lines, own=True)
    export = plain_export(without_columns(lines), vocabulary)
    if vocabulary and export.tool:
        export.lines = without_containers(export.lines, vocabulary)
    elif vocabulary:
        export.lines = with_pilots_quoted(without_numbering(export.lines, vocabulary), vocabulary)
    return export
