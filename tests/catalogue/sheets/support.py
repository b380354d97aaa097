import io

from openpyxl import Workbook

from armybuilder.catalogue import versions
from armybuilder.catalogue.changes import compare
from armybuilder.catalogue.sheets.grid import read_grid
from armybuilder.catalogue.sheets.importing import apply_sheet
from tests.catalogue.support import BLITZ


def applied(content, game=BLITZ):
    content = content.encode() if isinstance(content, str) else content
    return apply_sheet(game, versions.own_data(game), read_grid(content))


def changes_from(content, game=BLITZ):
    data = applied(content, game).data
    return [change.text for change in compare(game, versions.own_data(game), data)]


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
