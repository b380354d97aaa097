"""Writing a game's units, borrowed ones included."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal

from armybuilder.catalogue.records.content import as_fields
from armybuilder.catalogue.sheets.columns import Column, columns_of
from armybuilder.catalogue.sheets.guarding import guard, looks_like_formula
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData

_WIDEST_COLUMN = 45


def to_csv(game: Game, data: CatalogueData) -> str:
    columns = columns_of(game, data)
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(guard(column.heading) for column in columns)
    for row in _rows(columns, data):
        writer.writerow(
            text if column.is_number and not looks_like_formula(text) else guard(text)
            for column, text in zip(columns, row, strict=True)
        )
    return output.getvalue()


def to_xlsx(game: Game, data: CatalogueData) -> bytes:
    # Imported here, so that a worker which never sees a workbook stays small.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    columns = columns_of(game, data)
    rows = [[column.heading for column in columns], *_rows(columns, data)]
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Units", "C2"
    for across, column in enumerate(columns, 1):
        texts = [row[across - 1] for row in rows]
        layout = sheet.column_dimensions[get_column_letter(across)]
        layout.width = min(max(map(len, texts)) + 3, _WIDEST_COLUMN)
        if not column.is_number:
            # The whole column, so that 4/2 typed into a new row stays text too.
            layout.number_format = "@"
        for down, text in enumerate(texts, 1):
            if text and column.is_number and down > 1:
                sheet.cell(down, across).value = Decimal(text)
            elif text:
                cell = sheet.cell(down, across, _escaped(guard(text, in_text_cell=True)))
                cell.data_type, cell.number_format = "s", "@"
                if looks_like_formula(text):
                    cell.quotePrefix = True
        sheet.cell(1, across).font = Font(bold=True)
    sheet.auto_filter.ref = sheet.dimensions
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _escaped(text: str) -> str:
    """In a workbook, _x000D_ is the code of a character unless its underscore is coded too."""
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def _rows(columns: list[Column], data: CatalogueData) -> Iterator[list[str]]:
    for unit in data.units:
        fields = as_fields(unit) | {"faction": unit.faction}
        yield [column.write(column.value(fields)) for column in columns]
