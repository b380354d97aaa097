"""Whatever a file holds, it is applied or refused with a SheetError."""

import csv
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from armybuilder.catalogue import versions
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import arrange, by_id, encode
from armybuilder.catalogue.sheets.columns import columns_of
from armybuilder.catalogue.sheets.exporting import to_csv, to_xlsx
from armybuilder.catalogue.sheets.grid import LARGEST_FILE, SheetError, read_grid
from rules.registry import games
from tests.catalogue.sheets.support import applied, workbook

SEEDED = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
BOOK = workbook([["id", "cost"], ["north/hunter", 7]])
SHEET = "xl/worksheets/sheet1.xml"
AWKWARD = [
    "",
    "\0",
    "\ud800",
    "NaN",
    "-inf",
    "1e999",
    "9" * 400,
    "1e-99",
    "٣",
    "{a: 1}",
    "[[",
    "=1",
]
CELLS = st.sampled_from([*AWKWARD, "7", "4/2", "yes", "none", "a/b", "core"]) | st.text(max_size=8)


def rewritten(change):
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(BOOK)) as source,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
    return output.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: rewritten(lambda xml: xml + b" " * 21_000_000), "unpacks to more than 20 MB"),
        (lambda: rewritten(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "damaged"),
        (lambda: BOOK[:-100], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as XLSX or CSV"),
        (lambda: b"x" * (LARGEST_FILE + 1), "larger than 5 MB"),
        (lambda: b"id,cost\n" + b"a,1\n" * 10_000, "more than 10,000 rows"),
        (lambda: b"id,cost\n" + b"a," * 300, "more than 200 columns"),
        (lambda: b"id,cost\n" + b"a" * 200_000, "Row 2 is not valid CSV"),
    ],
)
def test_a_damaged_or_oversized_file_is_refused(make, cause):
    with pytest.raises(SheetError, match=cause):
        read_grid(make())


@pytest.mark.parametrize("number", [b"NaN", b"1e999", b"9" * 400])
def test_a_workbooks_impossible_number_is_refused(db, number):
    with pytest.raises(SheetError):
        applied(rewritten(lambda xml: xml.replace(b"<v>7</v>", b"<v>%b</v>" % number)))


@SEEDED
@given(st.binary(max_size=60), st.integers(0, 700), st.booleans())
def test_any_bytes_give_a_grid_or_a_refusal(noise, place, in_workbook):
    def spliced(content):
        return content[: place % len(content)] + noise + content[place % len(content) :]

    content = rewritten(spliced) if in_workbook else spliced(b"id,cost\nnorth/hunter,7\n")
    with suppress(SheetError):
        header, lines = read_grid(content)
        assert all(line.number > header.number for line in lines)


@SEEDED
@given(st.data())
def test_any_cells_are_refused_or_can_be_stored_and_exported(db, choose):
    game = games()[choose.draw(st.sampled_from(["brutality", "schnell", "silcore"]))]
    data = versions.own_data(game)
    headings = [column.heading for column in columns_of(game, data)][1:]
    key = choose.draw(st.just(data.units[0].id) | CELLS)
    text = io.StringIO()
    csv.writer(text).writerows(
        [["id", choose.draw(st.sampled_from(headings))], [key, choose.draw(CELLS)]]
    )
    try:
        result = applied(text.getvalue().encode(errors="surrogatepass"), game).data
    except SheetError as refusal:
        assert str(refusal).encode()
        return
    tables.write(game, result)
    assert encode(arrange(tables.read(game), like=result)) == encode(result)
    changed = type(result)(units=result.units[:1], uas=result.uas)
    assert to_csv(game, changed) and to_xlsx(game, changed)


def with_notes(cell):
    heading = b'<c r="C1" t="inlineStr"><is><t>notes</t></is></c></row><row r="2">'
    return rewritten(
        lambda xml: xml.replace(b'</row><row r="2">', heading).replace(
            b"</row></sheetData>", cell + b"</row></sheetData>"
        )
    )


@pytest.mark.parametrize(
    ("cell", "notes"),
    [
        (b'<c r="C2" t="str"><f>IF(B2&gt;9,"dear","")</f><v></v></c>', ""),
        (b'<c r="C2" t="str"><f>"a"&amp;"b"</f><v>ab</v></c>', "ab"),
        (b'<c r="C2" t="inlineStr"><is><t>one_x000D_\ntwo</t></is></c>', "one\ntwo"),
        (b'<c r="C2" t="inlineStr"><is><t>_xD83D__xDE00_</t></is></c>', "\U0001f600"),
    ],
)
def test_a_workbooks_cell_reads_as_it_shows(db, cell, notes):
    assert by_id(applied(with_notes(cell)).data, "units")["north/hunter"].notes == notes


def test_a_formula_that_was_never_computed_is_not_taken_for_text(db):
    with pytest.raises(SheetError, match=r"column notes.*no stored result"):
        applied(with_notes(b'<c r="C2"><f>A2</f><v/></c>'))
