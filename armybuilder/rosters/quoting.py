"""A player's own words on one line of a roster, where they can't pass for anything else.

Words are left as typed and put between quotation marks that they don't hold. Only words with a
control character, or with every kind of mark, are escaped, and ‹these marks› say so.
"""

import re

# Word processors and phones curl straight quotes, so the reader takes these for one another.
_DOUBLE = '"“”„'
_PAIRS = ("«»", "「」", "⟦⟧")
# Controls, line breaks, surrogates, and the marks that reorder the rest of a line.
_UNSAFE = "\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff"
_UNSAFE_RUN = re.compile(f"[{_UNSAFE}]+")
_NEEDS_ESCAPE = re.compile(f"[{_UNSAFE}\\\\‹›]")
_ESCAPE = re.compile(r"\\(?:u(?!0000|[dD][89a-fA-F])([0-9a-fA-F]{4})|([nrt\\]))")
_SHORT = {"\n": "n", "\r": "r", "\t": "t", "\\": "\\"}
_LONG = {letter: character for character, letter in _SHORT.items()}

QUOTED = "|".join(
    [f"[{_DOUBLE}][^{_DOUBLE}]*[{_DOUBLE}]"]
    + [f"{pair[0]}[^{pair}]*{pair[1]}" for pair in (*_PAIRS, "‹›")]
)


def quote(text: str) -> str:
    if not _UNSAFE_RUN.search(text):
        for marks, pair in zip((_DOUBLE, *_PAIRS), ('""', *_PAIRS), strict=True):
            if not any(mark in text for mark in marks):
                return f"{pair[0]}{text}{pair[1]}"
    escaped = _NEEDS_ESCAPE.sub(lambda m: "\\" + _SHORT.get(m[0], f"u{ord(m[0]):04x}"), text)
    return f"‹{escaped}›"


def unquote(quoted: str) -> str:
    """The words inside a match of QUOTED."""
    if not quoted.startswith("‹"):
        return quoted[1:-1]
    return _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _LONG[m[2]], quoted[1:-1])


def one_line(text: str) -> str:
    """For text that is shown and never read back, such as a message that holds a name."""
    return _UNSAFE_RUN.sub(" ", text).strip()
