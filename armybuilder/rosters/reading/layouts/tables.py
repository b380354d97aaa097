"""Rows from a spreadsheet, under a header such as "Unit,Qty,TV"."""

import csv
import re

from armybuilder.rosters.quoting import quote
from armybuilder.rosters.reading.words.tokens import Source, restated
from rules.catalogue.names import fold

_LONGEST_ROW = 1000
_COLUMNS = {
    "count": ("qty", "quantity", "count", "no", "number", "num", "amount", "models", ""),
    "unit": ("unit", "units", "model", "name", "unitname", "gear", "type"),
    "variant": ("variant", "rank", "command"),
    "pilot": ("pilot",),
    "upgrades": ("upgrade", "upgrades", "options", "equipment"),
    "each": ("each", "tveach", "costeach", "pointseach", "unitcost"),
    "price": ("tv", "cv", "pts", "points", "cost", "price", "total", "totaltv", "threatvalue"),
}
_KINDS = {name: kind for kind, names in _COLUMNS.items() for name in names}
_FORMS = {
    "count": "{}x",
    "variant": "({})",
    "upgrades": "w/ {}",
    "each": "[{} each]",
    "price": "[{} pts]",
}
_NUMBER = re.compile(r"\d[\d.,]*")


def without_columns(lines: list[Source]) -> list[Source]:
    plain: list[Source] = []
    kinds: list[str] = []
    delimiter = ""
    for line in lines:
        if header := _header(line):
            delimiter, kinds = header
        elif kinds and len(cells := _cells(line, delimiter)) > 1:
            plain.append(restated(line, _row(kinds, cells)))
        else:
            plain.append(line)
    return plain


def _cells(line: Source, delimiter: str) -> list[str]:
    if delimiter not in line.text or len(line.text) > _LONGEST_ROW:
        return []
    text = line.text.strip().strip("|") if delimiter == "|" else line.text
    return [cell.strip(" *") for cell in next(csv.reader([text], delimiter=delimiter), [])]


def _header(line: Source) -> tuple[str, list[str]] | None:
    for delimiter in "\t|;,":
        kinds = [_KINDS.get(fold(cell), "") for cell in _cells(line, delimiter)]
        once = kinds.count("unit") == 1 and kinds.count("count") <= 1
        if once and len(kinds) > 1 and all(kinds):
            return delimiter, kinds
    return None


def _row(kinds: list[str], cells: list[str]) -> str:
    """The cells in the order of a typed line. One that doesn't suit its column is left as it is."""
    order, parts = list(_COLUMNS), []
    for kind, cell in sorted(zip(kinds, cells, strict=False), key=lambda c: order.index(c[0])):
        suits = kind not in ("count", "each", "price") or _NUMBER.fullmatch(cell)
        if fold(cell):
            form = _FORMS.get(kind, "{}") if suits else "{}"
            parts.append(quote(cell) if kind == "pilot" else form.format(cell))
    row = " ".join(parts + cells[len(kinds) :])
    total = re.fullmatch(r"(?:\d+x )?total:? .*?([\d.,]+) pts\]", row, re.I)
    return f"Total: {total[1]}" if total else row
