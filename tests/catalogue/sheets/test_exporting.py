import csv
import io

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from armybuilder.catalogue import versions
from armybuilder.catalogue.cells.stats import updated
from armybuilder.catalogue.records.content import as_fields, by_id, from_fields
from armybuilder.catalogue.sheets.columns import columns_of
from armybuilder.catalogue.sheets.exporting import to_csv, to_xlsx
from rules.catalogue.records import Unit
from tests.catalogue.sheets.support import applied
from tests.catalogue.support import BLITZ, GAMES, JAGUAR, game_id, live

pytestmark = pytest.mark.django_db

RISKY = ["=1+1", '="x"', "+A1", "-A1", "@SUM(A1)", "'tis", "'=1", "4/2", "1E5", "TRUE", "#REF!"]
RISKY += ["a_x000D_b"]


def only(*units):
    return replace(versions.own_data(BLITZ), units=units)


def test_csv_guards_stats_that_a_spreadsheet_would_convert():
    (jaguar,) = csv.DictReader(io.StringIO(to_csv(BLITZ, only(live(JAGUAR)))))
    assert (jaguar["damage"], jaguar["gunnery"], jaguar["armor"]) == ("'4/2", "'3+", "6")
    assert (jaguar["id"], jaguar["name"], jaguar["move"]) == (JAGUAR, "Jaguar", '6" W')


def test_a_workbook_marks_them_as_text():
    heading, cells = load_workbook(io.BytesIO(to_xlsx(BLITZ, only(live(JAGUAR))))).active.rows
    jaguar = {head.value: cell for head, cell in zip(heading, cells, strict=True)}
    assert (jaguar["damage"].value, jaguar["damage"].number_format) == ("4/2", "@")
    assert (jaguar["cost"].value, jaguar["cost"].data_type) == (live(JAGUAR).cost, "n")


def test_text_like_a_formula_stays_text_and_reads_back_unchanged():
    units = [
        Unit(id=f"north/new-{place}", name=text, notes=f"{text}\nmore", cost=1)
        for place, text in enumerate(RISKY)
    ]
    text, book = to_csv(BLITZ, only(*units)), to_xlsx(BLITZ, only(*units))
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    sheet = load_workbook(io.BytesIO(book)).active
    assert {cell.data_type for cell in sheet["B"]} == {"s"}
    for content in (text, book):
        imported = by_id(applied(content).data, "units")
        assert [imported[unit.id] for unit in units] == units


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_every_shipped_row_can_be_read_without_its_present_values(game):
    data = versions.whole_data(game)
    columns = [one for one in columns_of(game, data) if one.field not in ("id", "faction")]
    for unit in data.units:
        fields, stats = as_fields(unit), {}
        for column in columns:
            if text := column.write(column.value(as_fields(unit))):
                (stats if column.is_stat else fields)[column.field] = column.read(text, None)
        copy = from_fields("units", fields | {"stats": updated({}, stats)})
        assert copy == replace(unit, stats={k: v for k, v in unit.stats.items() if v != []})
