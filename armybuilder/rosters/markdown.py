"""A roster as Markdown, for forums: headings and lists only, which every dialect has."""

import re

from armybuilder.rosters.outline import Row, outline
from armybuilder.rosters.sheet import Sheet

# Not every dialect lets a backslash disarm HTML, and all of them know these.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_CHARACTERS = {entity: character for character, entity in _ENTITIES.items()}
_SYNTAX = re.compile(r"[\\`*_\[\]|~#$^&<>]")
_ESCAPED = re.compile(r"\\([\\`*_\[\]|~#$^])|&(?:amp|lt|gt);")
# A price in brackets is no link, and is easier to read without backslashes.
_PRICE = re.compile(r"\\\[([\w ,.-]+)\\\]$")
_OWN_LINE = re.compile(r"^[ \t]*[-*] \*\*(?:Game|Verdict):\*\* ", re.MULTILINE)
_HEADINGS = {"title": "#", "group": "##", "squad": "###"}


def to_markdown(sheet: Sheet) -> str:
    lines: list[str] = []
    for row in outline(sheet):
        for line in _lines(row):
            if line or (lines and lines[-1]):
                lines.append(line)
    return "\n".join(lines).rstrip("\n") + "\n"


def is_own_markdown(text: str) -> bool:
    return bool(_OWN_LINE.search(text))


def unescape(line: str) -> str:
    return _ESCAPED.sub(lambda match: match[1] or _CHARACTERS[match[0]], line)


def _escape(text: str) -> str:
    escaped = _SYNTAX.sub(lambda match: _ENTITIES.get(match[0], f"\\{match[0]}"), text)
    return _PRICE.sub(r"[\1]", escaped)


def _lines(row: Row) -> list[str]:
    label, text = _escape(row.label), _escape(row.text)
    if row.kind == "gap":
        return [""]
    if row.kind in _HEADINGS:
        return ["", f"{_HEADINGS[row.kind]} {label} {text}", ""]
    margin = "    " if row.kind == "model detail" else ""
    return [f"{margin}- **{label}** {text}" if label else f"- {text}"]
