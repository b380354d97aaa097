"""Keeping text as text through a spreadsheet, and noticing when that has failed."""

import re
from collections.abc import Iterable
from contextlib import suppress

from armybuilder.catalogue.cells import typed
from armybuilder.catalogue.sheets.grid import Cell

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_CONVERTIBLE = re.compile(rf"(?=.*\d)(?:{_MONTH}|[ap]m|e|[^a-z\"])++|true|false", re.I | re.S)
# What a date looks like and no stat does, then what a stat such as 10/20/30 may look like too.
_SURE_DATE = re.compile(
    rf"\d{{4}}([-/.])\d\d?\1\d\d?(?:[ T].*)?|\d\d?([-/.])\d\d?\2\d{{4}}(?: .*)?|0\d/\d\d?|\d\d?/0\d"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/., ]+\d+)?|{_MONTH}[-/ ]+\d+(?:[-/, ]+\d+)?|\d+月\d+日",
    re.I,
)
_MAYBE_DATE = re.compile(r"\d\d?([-/.])\d\d?(?:\1\d\d|\.)|\d\d?[-. ]+[^\W\d]{3,5}\.?")
_FAILED_FORMULA = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|ERROR!|##+)|Err:\d+")
_HOW_TO_KEEP = "Type it again with an apostrophe in front, which keeps it as text"


def looks_like_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@"))


def guard(text: str, *, in_text_cell: bool = False) -> str:
    """Put an apostrophe before text that a spreadsheet would compute or convert. A workbook's
    text cells are safe as they are.
    """
    converts = looks_like_formula(text) or _CONVERTIBLE.fullmatch(text)
    misread = text.startswith(("'", '="')) or _FAILED_FORMULA.fullmatch(text)
    return f"'{text}" if misread or (converts and not in_text_cell) else text


def unguard(cell: Cell) -> str:
    """The text that the cell stands for. Raises ValueError."""
    text = typed.text(cell.text)
    if cell.type == "date":
        raise ValueError(f"the spreadsheet has turned it into a date. {_HOW_TO_KEEP}")
    if _FAILED_FORMULA.fullmatch(text):
        raise ValueError("this is what is left of a formula that failed. Type the value itself")
    if quoted := re.fullmatch(r'="((?:[^"]|"")*)"', text):
        return quoted[1].replace('""', '"')
    if cell.type == "formula":
        raise ValueError("this formula has no stored result. Open the workbook and save it again")
    return text.removeprefix("'").strip()


def restore(text: str, samples: Iterable[object]) -> str:
    """Text for a column that holds these samples. Raises ValueError if a spreadsheet has made a
    date or a number of it, and takes back a harmless "7.0".
    """
    if not re.search(r"\d", text):
        return text
    known = list(dict.fromkeys(map(str, samples)))
    patterns = {_pattern(sample) for sample in known}
    example = f", as in '{known[0]}" if known else ""
    # A date's serial number, in a column that has fractions such as 4/2.
    serial = "9/9" in patterns and re.fullmatch(r"[345]\d{4}", text)
    if (
        serial
        or _SURE_DATE.fullmatch(text)
        or (_MAYBE_DATE.fullmatch(text) and _pattern(text) not in patterns)
    ):
        raise ValueError(f"the spreadsheet has turned it into a date. {_HOW_TO_KEEP}{example}")
    number = None
    with suppress(ValueError):
        number = typed.number(text)
    if number is None:
        return text
    signed = text.startswith("+")
    if not signed and "9" not in patterns and _pattern(str(number)) not in patterns:
        raise ValueError(f"it has become a bare number. {_HOW_TO_KEEP}{example}")
    return text if signed else str(number)


def _pattern(text: str) -> str:
    return re.sub(r"\d+", "9", text)
