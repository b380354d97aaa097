"""Cutting text into lines, and a line into tokens that know their place in it."""

import re
from decimal import Decimal
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.rosters.markdown import is_own_markdown, unescape
from armybuilder.rosters.quoting import QUOTED
from rules.catalogue.names import fold
from rules.catalogue.points import Points, tidy
from rules.document import limits
from rules.document.errors import UnreadableError

MOST_LINES = 20_000
MOST_TOKENS_ON_A_LINE = 4000
# Enough for 2,000 models with a dozen upgrades each. A line counts as ten tokens itself.
MOST_TOKENS = 120_000

_HAS_WORDS = re.compile(r"[^\W_]")
_FENCE = re.compile(r"```\w*")
_BROKEN = re.compile("[\0\ud800-\udfff]")
# Bullets of any kind, quoting and heading marks, then perhaps a number such as "1." or "a)".
_MARGIN = re.compile(
    r"""[^\w"“”„«「⟦‹'‘(\[~/\ufffd]*"""
    r"(?:(?:\(?\d{1,4}[.)](?!\d)|\(?[a-z]\)|(?<=#)\d{1,4}\b(?![-–]#?\d)|\[[ xX]\]|o\s)[\s*-]*)?"
)
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u00ad])"
# Digits and letters are cut apart, as is the x of "2xHunter"; a name joins them up again. A number
# straight after a comma is a cell, as in "Jager,3,18". Repeats are bounded to bound the memory.
_TOKEN = re.compile(
    rf"""(?P<quoted>{QUOTED}|(?<!\S)['‘][^'‘’]+['’](?!\w))
    |(?P<with>[wW]/(?![oO]\b)|(?<=\s)w\.?(?=\s)|[-=]>|→|(?<=\s)[Uu]pgraded\ (?:to|with)\b)
    |(?P<number>(?<=,)\d+(?:\.\d+)?|\d+(?:[.,]\d+(?![\dx×])){{0,20}}(?:\.\d+)?)
    |(?P<word>(?<=\d)[xX]|[xX](?=\d)|(?:(?![xX]\d){_LETTER}){{1,200}})
    |(?P<skip>[\s_`\u200b-\u200f\u2060\ufeff\ufe0f]+|\*\*+|(?<!\d)(?<!\d\s)\*(?!\s?\d))
    |(?P<mark>.)""",
    re.VERBOSE | re.DOTALL,
)
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL = re.compile(r"\d{1,20}(?:\.\d{1,400})?")
_SAME_MARKS = {
    **dict.fromkeys("([{（", "("),
    **dict.fromkeys(")]}）", ")"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("×✕✖*", "×"),
    **dict.fromkeys("，、·•", ","),
    "：": ":",
}


class Source(Struct, frozen=True):
    """A line that has something on it."""

    number: int
    # As it was given, and with the escapes of our own Markdown undone.
    raw: str
    text: str
    # The indent, bullet and numbering before the line's own words.
    margin: str
    # The text before a layout restated it, if one did.
    typed: str = ""
    # What the layout guessed in doing so, or why it couldn't.
    guess: str = ""
    fault: str = ""
    # Whether the layout gives each model a line of its own.
    single: bool = False

    @property
    def body(self) -> str:
        return self.text[len(self.margin) :].strip()

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs(4))


class Token(Struct, frozen=True):
    kind: Literal["word", "number", "quoted", "mark", "end"]
    # A word or number folded, a mark in its standard form, or a quotation as it stands.
    key: str
    start: int
    end: int
    bracketed: bool = False


class Allowance:
    """Bounds the work that one text can cause."""

    def __init__(self) -> None:
        self._left = MOST_TOKENS

    def spend(self, tokens: int) -> None:
        self._left -= tokens + 10
        if self._left < 0:
            raise UnreadableError.at("", "This has too many words to be a list of models.")


def split_lines(text: str) -> list[Source]:
    if len(text) > limits.BODY_BYTES:
        raise UnreadableError.at("", "The text is larger than 1 MB.")
    text = _BROKEN.sub("\ufffd", text).lstrip("\ufeff").rstrip("\x1a")
    escaped = is_own_markdown(text)
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        if _HAS_WORDS.search(line) and not _FENCE.fullmatch(line.strip()):
            lines.append(source(number, line, unescape(line) if escaped else line))
            if len(lines) > MOST_LINES:
                raise UnreadableError.at("", f"The text has more than {MOST_LINES:,} lines.")
    return lines


def source(number: int, raw: str, text: str) -> Source:
    margin = _MARGIN.match(text)
    return Source(number, raw, text, margin[0] if margin else "")


def restated(line: Source, text: str, guess: str = "") -> Source:
    """The line in plain words, for the parser."""
    margin = source(line.number, "", text).margin
    typed = line.typed or line.text
    return replace(line, text=text, margin=margin, typed=typed, guess=guess or line.guess)


def tokenize(line: Source) -> list[Token]:
    """The tokens after the margin; for a line that is too long, one more than the most allowed."""
    tokens: list[Token] = []
    depth = 0
    for match in _TOKEN.finditer(line.text, len(line.margin)):
        kind, text, span = match.lastgroup, match[0], match.span()
        if kind == "word":
            tokens.append(
                Token("word", text.lower() if text.isascii() else fold(text), *span, depth > 0)
            )
        elif kind == "number":
            tokens.append(Token("number", fold(text), *span, depth > 0))
        elif kind == "quoted":
            tokens.append(Token("quoted", text, *span, depth > 0))
        elif kind != "skip":
            key = "with" if kind == "with" else _SAME_MARKS.get(text, text)
            depth = max(0, depth + (key == "(") - (key == ")"))
            tokens.append(Token("mark", key, *span, depth > 0))
        if len(tokens) > MOST_TOKENS_ON_A_LINE:
            break
    return tokens


def number_of(text: str) -> Points | None:
    """A figure such as "12", "1,582", "12.5" or "12,5"; None for anything else."""
    plain = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".")
    if not _DECIMAL.fullmatch(plain):
        return None
    number = Decimal(plain)
    return tidy(number) if number == number.to_integral_value() else number
