"""Citations as a player can follow them."""

import re

_LINES = r"lines? [0-9]+(?:(?:-|, | and )[0-9]+)*"
_MENTION = re.compile(rf" ?\({_LINES}\)|(?:,| at) {_LINES}")


def without_lines(text: str) -> str:
    """The text less its line numbers, which count a scan's lines and are in no printed book."""
    return _MENTION.sub("", text) if "line" in text else text
