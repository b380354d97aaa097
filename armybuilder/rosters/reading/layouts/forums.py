"""BBCode. A struck-out line is unread rather than fielded."""

import re

from msgspec.structs import replace

from armybuilder.rosters.quoting import QUOTED
from armybuilder.rosters.reading.words.tokens import Source, restated
from rules.catalogue.names import fold

_TAGS = (
    r"[biu]|size|colou?r|font|cent(?:er|re)|left|right|align|indent|h[1-6]|heading|list|[uo]l|li"
    r"|quote|spoiler|code|pre|url|table|t[rdh]|sub|sup|highlight"
)
_CLOSING = re.compile(rf"\[/({_TAGS})\]", re.I)
_TAG = re.compile(
    rf"\[img[^\[\]]{{0,80}}\][^\[\]]*\[/img\]"
    rf"|\[(?P<closes>/?)(?P<name>{_TAGS}|\*|[hb]r)(?:[= ][^\[\]]{{0,300}})?\]|(?P<quoted>{QUOTED})",
    re.I,
)


def without_bbcode(lines: list[Source]) -> list[Source]:
    # A tag that is never closed may be something else: TR is a UA.
    tags = {name.lower() for line in lines for name in _CLOSING.findall(line.text)}
    if not tags and not any("[*]" in line.text for line in lines):
        return lines
    tags |= {"*", "hr", "br", "list", ""}
    plain, depth = [], 0
    for line in lines:
        text, at = "", 0
        for tag in _TAG.finditer(line.text):
            name = (tag["name"] or "").lower()
            if tag["quoted"] or name not in tags:
                continue
            text, at = text + line.text[at : tag.start()], tag.end()
            if name in ("list", "ul", "ol"):
                depth = max(0, depth + (-1 if tag["closes"] else 1))
            elif name in ("*", "li", "br") and not tag["closes"]:
                text += "; " if text.strip() else "  " * min(depth - 1, 8) + "- "
            elif name in ("td", "th") and tag["closes"]:
                text += "|"
        text += line.text[at:]
        if re.search(r"\[/s(?:trike)?\]", re.sub(QUOTED, "", text), re.I):
            plain.append(replace(line, fault="This is struck out. Remove the line, or its tags."))
        elif fold(text):
            plain.append(restated(line, text) if at else line)
    return plain
