"""A CSV or XLSX file as a header and rows of cells, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any, Literal, NamedTuple

from rules.catalogue.names import fold
from rules.document.decoding import decode_text
from rules.document.errors import UnreadableError

LARGEST_FILE = 5_000_000
_LARGEST_UNPACKED = 20_000_000
_MOST_ROWS = 10_000
_MOST_COLUMNS = 200
_MOST_CELLS = _MOST_ROWS * _MOST_COLUMNS
_MOST_SHEETS = 10
# How far down the header may be, and the last row that a workbook can have.
_HEADER_ROWS = 50
_LAST_ROW = 1_048_576

_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_NO_HEADER = "No row has a column headed id. Start from an export, which has the right headings."


class SheetError(ValueError):
    """The file is refused as a whole."""

    def __init__(self, *problems: str) -> None:
        self.problems = problems
        super().__init__("\n".join(problems))


class Cell(NamedTuple):
    text: str
    # What a workbook says that it is. Every cell of a CSV file is text.
    type: Literal["text", "number", "date", "formula"] = "text"


class Line(NamedTuple):
    number: int
    cells: list[Cell]


class Grid(NamedTuple):
    header: Line
    # The rows below it that aren't empty.
    lines: list[Line]


def read_grid(content: bytes) -> Grid:
    if len(content) > LARGEST_FILE:
        raise SheetError(f"The file is larger than {LARGEST_FILE // 1_000_000} MB.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise SheetError("This is an .xls or password-protected workbook. Save it as XLSX or CSV.")
    lines = _workbook(content) if content.startswith(b"PK\x03\x04") else _delimited(content)
    if not lines:
        raise SheetError("The file is empty.")
    header = _header(lines)
    if header is None:
        raise SheetError(_NO_HEADER)
    below = [line for line in lines if line.number > header.number]
    return Grid(header, [line for line in below if line.cells != header.cells])


def _header(lines: list[Line]) -> Line | None:
    headers = [
        line for line in lines[:_HEADER_ROWS] if any(fold(c.text) == "id" for c in line.cells)
    ]
    return max(headers, key=_width, default=None)


def _width(line: Line | None) -> int:
    return sum(1 for cell in line.cells if cell.text.strip()) if line else 0


def _filled(rows: Iterable[list[Cell]]) -> list[Line]:
    lines = (Line(number, cells) for number, cells in enumerate(rows, 1))
    filled = list(islice(filter(_width, lines), _MOST_ROWS + 1))
    if len(filled) > _MOST_ROWS:
        raise SheetError(f"The file has more than {_MOST_ROWS:,} rows.")
    return filled


def _delimited(content: bytes) -> list[Line]:
    try:
        text = decode_text(content).removesuffix("\x1a")
    except UnreadableError:
        raise SheetError("This is not XLSX, nor CSV in UTF-8, UTF-16 or Windows-1252.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SheetError(f"Line {line} has a NUL byte, so the file is damaged or is not CSV.")
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    delimiters = stated[1] if stated and stated[1] not in '"\r ' else ",;\t|"
    delimiter = max(delimiters, key=lambda candidate: _header_width(text, candidate))
    return _filled(_records(text, delimiter, strict=True))


def _header_width(text: str, delimiter: str) -> int:
    try:
        return _width(_header(_filled(islice(_records(text, delimiter), _HEADER_ROWS))))
    except SheetError:
        return 0


def _records(text: str, delimiter: str, strict: bool = False) -> Iterator[list[Cell]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for record in reader:
            number += 1
            if any(field.strip() for field in record[_MOST_COLUMNS:]):
                raise SheetError(f"Row {number} has more than {_MOST_COLUMNS} columns.")
            yield [Cell(field) for field in record[:_MOST_COLUMNS]]
    except csv.Error as error:
        message = f"Row {number + 1} is not valid CSV ({error}). Look for a stray quotation mark."
        raise SheetError(message) from None


def _workbook(content: bytes) -> list[Line]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than a member claims to hold.
            if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
                megabytes = _LARGEST_UNPACKED // 1_000_000
                raise SheetError(f"The workbook unpacks to more than {megabytes} MB.")
            if "[Content_Types].xml" not in archive.namelist():
                raise SheetError("This is not an XLSX workbook. Save it as XLSX or CSV.")
        with warnings.catch_warnings(action="ignore"):
            return _first_table(content)
    except SheetError:
        raise
    except Exception as error:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each its own way.
        raise SheetError("The workbook is damaged. Save it again as XLSX or CSV.") from error


def _first_table(content: bytes) -> list[Line]:
    # Imported here, so that a worker which never sees a workbook stays small.
    from openpyxl import load_workbook

    def sheets(computed: bool) -> list[Any]:
        source = io.BytesIO(content)
        return load_workbook(
            source, read_only=True, data_only=computed, keep_links=False
        ).worksheets

    for place, sheet in enumerate(sheets(computed=False)[:_MOST_SHEETS]):
        lines = _filled(_sheet_rows(sheet))
        if not _header(lines):
            continue
        if any(cell.type == "formula" for line in lines for cell in line.cells):
            lines = _computed(lines, sheets(computed=True)[place])
        # A workbook leaves out the empty cells at the end of a row.
        width = max(len(line.cells) for line in lines)
        return [Line(number, cells + [Cell("")] * (width - len(cells))) for number, cells in lines]
    raise SheetError(_NO_HEADER)


def _sheet_rows(sheet: Any) -> Iterator[list[Cell]]:
    return ([_cell(cell) for cell in row] for row in _stored_rows(sheet))


def _stored_rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    cells = 0
    for row in islice(sheet.iter_rows(), _LAST_ROW):
        cells += len(row)
        if cells > _MOST_CELLS:
            raise SheetError("The sheet is too large. Copy its table into a new workbook.")
        yield row[:_MOST_COLUMNS]


def _computed(lines: list[Line], results: Any) -> list[Line]:
    """A formula with no stored result stays as it is, so that it can't pass for an empty cell."""
    rows = dict(lines)
    for number, row in enumerate(_stored_rows(results), 1):
        cells = rows.get(number, [])
        for place, result in enumerate(row[: len(cells)]):
            # openpyxl gives an empty result no value, but keeps its type, "str".
            if result.value is not None or result.data_type == "str":
                cells[place] = _cell(result)
    return list(filter(_width, lines))


def _cell(stored: Any) -> Cell:
    value = stored.value
    if stored.data_type == "f":
        # Array formulas come as objects.
        text = value if isinstance(value, str) else getattr(value, "text", None)
        return Cell(text or "=", "formula")
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), "date")
    if isinstance(value, bool):
        return Cell("yes" if value else "no")
    if isinstance(value, int | float):
        return Cell(f"{value:.15g}", "number")
    return Cell(_unescaped(value) if value else "")


def _unescaped(text: str) -> str:
    """A workbook writes a carriage return as _x000D_, and may write an emoji as two such codes."""
    from openpyxl.utils.escape import unescape

    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
