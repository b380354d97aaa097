"""The text of a file that holds a list. Any other file is refused by name, with what to do."""

import re

from rules.document import limits
from rules.document.decoding import decode_declared, decode_text
from rules.document.errors import UnreadableError

_PASTE = "not text or JSON. Paste the list's text instead."
_BATTLESCRIBE = (
    "This is a BattleScribe {}, which can't be read here. "
    "Share the roster as text from BattleScribe or New Recruit, and paste that instead."
)
_BINARY = {
    # A zip file gives each member's name 26 bytes after its mark.
    rb"(?s)(?=PK\x03\x04).*?PK\x03\x04.{26}[^\0-\x1f]{0,255}?\.(?i:ros)": _BATTLESCRIBE.format(
        "or New Recruit save file (.rosz)"
    ),
    rb"PK\x03\x04": f"This is an archive or an office document, {_PASTE}",
    rb"%PDF-": f"This is a PDF, {_PASTE}",
    rb"\{\\rtf": f"This is a rich text document, {_PASTE}",
    rb"\x89PNG|\xff\xd8\xff": f"This is a picture, {_PASTE}",
}
_SAVED_BY_A_TOOL = {
    r"(?:<\?xml[^>]*+>\s*+)?<roster\b": _BATTLESCRIBE.format("or New Recruit save file (.ros)"),
    r"(?is)<(?:\?xml|!doctype|html).*battlescribe": _BATTLESCRIBE.format("web page or data file"),
    r'(?s)\{(?!.*"groups"\s*+:)\s*+"roster"\s*+:\s*+\{': (
        "This is New Recruit's JSON form of a BattleScribe roster, which can't be read here. "
        "Export the list from New Recruit as text, and paste that instead."
    ),
    r'(?s)\{(?!.*"groups"\s*+:).*"cgs"\s*+:': (
        "This is a Gearforce save file (.gf), which can't be read here. "
        'Paste the list as text instead: a line for each group, such as "Group 1 (GP)", '
        'and under it one for each model, such as "2x Hunter".'
    ),
}
_ACCOUNT = re.compile(rb'(?s)(?:\xef\xbb\xbf)?\s*+\{\s*+"account"\s*+:.*"forces"\s*+:\s*+\[')


class AccountDownloadError(UnreadableError):
    """The file holds all of an account's forces, which have an import of their own."""


def text_of(data: bytes, charset: str = "") -> str:
    """Goes by content, since a file may be renamed, piped or pasted. Raises UnreadableError."""
    for pattern, refusal in _BINARY.items():
        if re.match(pattern, data):
            raise UnreadableError.at("", refusal)
    if _ACCOUNT.match(data):
        raise AccountDownloadError.at(
            "", "This is an account's download, not one list. Import it from the Account page."
        )
    if len(data) > limits.BODY_BYTES:
        raise UnreadableError.at("", "The roster is larger than 1 MB.")
    text = decode_declared(data, charset) if charset else decode_text(data)
    for tool_pattern, refusal in _SAVED_BY_A_TOOL.items():
        if re.match(tool_pattern, text.lstrip()):
            raise UnreadableError.at("", refusal)
    return text
