"""A roster as plain text, for chat. Indents are only for the eye: it reads back without them."""

from armybuilder.rosters.outline import outline
from armybuilder.rosters.sheet import Sheet

_MARGINS = {"model": "- ", "model detail": "    ", "detail": "  "}


def to_text(sheet: Sheet) -> str:
    return "".join(
        _MARGINS.get(row.kind, "") + " ".join(filter(None, (row.label, row.text))) + "\n"
        for row in outline(sheet)
    )
