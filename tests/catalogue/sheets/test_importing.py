import codecs
import re
from datetime import date

import pytest

from armybuilder.catalogue.records.content import by_id, encode
from armybuilder.catalogue.sheets.grid import SheetError, read_grid
from armybuilder.catalogue.sheets.storing import into_version
from armybuilder.forces.checking import check_document
from tests.catalogue.sheets.support import applied, changes_from, workbook
from tests.catalogue.support import BLITZ, BRIGANDS, GAMES, game_id, hunters, live

pytestmark = pytest.mark.django_db

CLEAN = "id,name,cost,damage\nnorth/hunter,Hunter,7,4/2\nnorth/eclair,Éclair,6.5,3/3\n"
SEMICOLONS = CLEAN.replace(",", ";")
ROWS = [["id", "name", "cost", "damage"], ["north/hunter", "Hunter", 7.0, "4/2"]]
ROWS += [["north/eclair", "Éclair", 6.5, "3/3"]]
VARIANTS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": f"sep=;\r\n{SEMICOLONS}",
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "mark and sep line": codecs.BOM_UTF8 + f"sep=;\n{SEMICOLONS}".encode(),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "separate accents": CLEAN.replace("É", "E\u0301"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "title": f"Points, spring; by id\n;;;\n{SEMICOLONS}",
    "header case": CLEAN.replace("id,name,cost,damage", "ID, Name ,TV,DAMAGE"),
    "header order": "damage,cost,name,id\n4/2,7,Hunter,north/hunter\n3/3,6.5,Éclair,north/eclair",
    "7.0": CLEAN.replace("7", "7.0"),
    "7,0": SEMICOLONS.replace("7", "7,0").replace("6.5", "6,5"),
    "7,0 in quotes": CLEAN.replace("7", '"7,0"'),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "spaces": CLEAN.replace(",", " , "),
    "total row": CLEAN + "Total,,13.5,\n",
    "empty columns": re.sub(r"(?m)^(.+)$", r",\1,,", CLEAN),
    "apostrophes": CLEAN.replace("4/2", "'4/2"),
    "text formulas": CLEAN.replace("4/2", '"=""4/2"""'),
    "printed names": CLEAN.replace("north/hunter", "North/HUNTER"),
    "xlsx": workbook(ROWS),
    "xlsx with a title and a cover": workbook([["Read me"]], [["Points"], [], *ROWS]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_reads_the_same_however_it_was_saved(variant):
    assert changes_from(VARIANTS[variant]) == [
        "Hunter: damage 5/1 → 4/2",
        "Hunter 6 → 7 TV",
        "New unit: Éclair, 6.5 TV",
    ]


@pytest.mark.parametrize(
    ("heading", "cell", "change"),
    [
        ("cost", "none", "Hunter 6 → no price"),
        ("cost", "7 TV", "Hunter 6 → 7 TV"),
        ("name", "Huntsman", "Hunter is now called Huntsman"),
        ("armor", "7,0", "Hunter: armor 6 → 7"),
        ("stats.ew", "'5+", "Hunter: ew 6+ → 5+"),
        ("traits", "Arms, SMS:G, Agile", "Hunter (traits) gains Agile"),
        ("UA", "gp (0+), Strike, FS, DG:0-2", "Hunter: limit in DG 0-1 → 0-2"),
        ("move", '6"\u00a0W', 'Hunter: move 5" W → 6" W'),
        ("retired", "TRUE", "Retired unit: Hunter"),
    ],
)
def test_a_column_changes_its_field_and_no_other(heading, cell, change):
    assert changes_from(f"id\t{heading}\nnorth/hunter\t{cell}") == [change]


def test_the_order_of_columns_changes_no_version():
    one = applied("id,name,cost,armor,damage\nnorth/sled,Sled,1,5,3/3").data
    other = applied("damage,armor,cost,name,id\n3/3,5,1,Sled,north/sled").data
    assert encode(one) == encode(other)


def test_a_short_row_leaves_its_missing_cells_alone():
    assert changes_from("id,cost,weapons\nnorth/hunter,7") == ["Hunter 6 → 7 TV"]


def test_an_unknown_column_is_ignored_with_a_remark():
    assert '"Why"' in applied("id,cost,Why\nnorth/hunter,7,Too cheap").remarks[0]


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_a_new_unit_needs_little_and_may_bring_a_faction(game):
    into_version(game, read_grid(b"id,name,cost\nsand-riders/dune-buggy,Dune Buggy,4\n"))
    assert live("sand-riders/dune-buggy", game).cost == 4
    assert by_id(applied("id,cost", game).data, "factions")["sand-riders"].name == "Sand Riders"


def test_a_new_factions_units_make_a_legal_force():
    into_version(BLITZ, read_grid(b"id,faction,name,cost,uas\n,The Bandits,Raider,5,GP 0+\n"))
    force = hunters(unit="the-bandits/raider") | {"faction": "The Bandits"}
    report = check_document(force).report
    assert report.legal and report.cost == check_document(hunters()).report.cost - 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,cost\n\nnorth/hunter,x", 'Row 3 (north/hunter), column cost, "x": it is not a number'),
        ("id,cost\nnorth/hunter,NaN", '"NaN": it is not a number'),
        ("id,cost\nnorth/hunter,1e400", "too large"),
        ("id,cost\nnorth/hunter,-1", "can't be negative"),
        ("id,cost\nnorth/hunter,", "the cost is missing"),
        ("id,cost\nnorth/hunter,6,5", 'Row 2, column 3, "5": this column has no heading'),
        ("id,cost\nnorth/huntr,7", "the nearest are north/hunter"),
        ("id,cost\n,7", "the id is missing"),
        ("id,cost\nnorth/hunter,7\nnorth/hunter,8", "row 2 is the same unit"),
        ("id,cots\nnorth/hunter,7", "Is it cost?"),
        ("id,cost,TV\nnorth/hunter,7,8", "cost stands twice"),
        ("name,cost\nHunter,7", "No row has a column headed id"),
        ("id,price list\nnorth/hunter,7", "no column to apply"),
        ("id,name\nnorth/new,New", "a new unit needs a cost"),
        ("id,name,cost\nnroth/hunter,Hunter,7", "Is it north/hunter?"),
        ("id,faction\nnorth/hunter,south", "ids never change"),
        ("id,actions\nnorth/hunter,1.5", "whole number"),
        ("id,uas\nnorth/hunter,GP; ZZ", '"ZZ" names no UA'),
        ("id,weapons\nnorth/hunter,XYZ", 'Row 2 (north/hunter), column weapons, "XYZ"'),
        ("id,name\nnorth/hunter," + "n" * 201, "longer than 200"),
        ("id,name\nnorth/hunter,#NAME?", "a formula that failed"),
        ('id,name\nnorth/hunter,"Hunter\nnorth/jaguar,J', "Row 2 is not valid CSV"),
        ("id,cost\nnorth/hunter,7\0", "Line 2 has a NUL byte"),
        ("id,gunnery\nnorth/hunter,4", 'column gunnery, "4": it has become a bare number'),
        ("id,damage\nnorth/hunter,46114", "turned it into a date"),
        (workbook([["id", "cost"], ["north/hunter", "=1+1"]]), '"=1+1": this formula has no'),
        ("", "empty"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "xlsx",
)
def test_a_refusal_names_row_column_value_and_cause(content, message):
    with pytest.raises(SheetError, match=re.escape(message)):
        applied(content)


@pytest.mark.parametrize(
    "cell",
    ["2-Apr", "Apr-02", "02. Mrz", "4/2/2026", "04/02/26", "04/02", "2026-04-02", "02.04.2026"],
)
def test_a_stat_that_became_a_date_is_refused_by_name(cell):
    with pytest.raises(SheetError, match=f'column damage, "{cell}": .* into a date'):
        applied(f"id,damage\nnorth/hunter,{cell}")


def test_a_workbooks_date_is_refused_by_name():
    with pytest.raises(SheetError, match=r'Row 2 .*column damage, "2026-04-02": .* into a date'):
        applied(workbook([["id", "damage"], ["north/hunter", date(2026, 4, 2)]]))


def test_every_bad_row_is_listed_up_to_a_limit():
    with pytest.raises(SheetError) as refusal:
        applied("id,cost\n" + ",1\n" * 50)
    assert len(refusal.value.problems) == 21


def test_a_borrowed_unit_is_changed_where_it_belongs():
    with pytest.raises(SheetError, match=f"borrowed from {BLITZ.name}"):
        applied("id,cost\nnorth/hunter,7", BRIGANDS)
