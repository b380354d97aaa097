"""The text exports of BattleScribe and New Recruit, which share their data and much of a layout."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.rosters.quoting import quote
from armybuilder.rosters.reading.lines.steps import DUELIST
from armybuilder.rosters.reading.words.cursor import Cursor, LineError, end_of
from armybuilder.rosters.reading.words.tokens import Source, restated, source
from armybuilder.rosters.reading.words.vocabulary import Vocabulary
from rules.catalogue.matching import slips_for
from rules.catalogue.names import fold

_LONGEST_LINE = 1000
# What copying from a web page makes of spaces and dashes.
_WEB_MARKS = str.maketrans("\u00a0\u202f–—", "  --")
_POINTS = r"threat value|tv|cv|pts?|points?"
_COST = rf"-?\d[\d.,]{{0,12}} ?(?:{_POINTS}|actions?|action\(s\)|sp|cp|pl|skill points?)"
_COSTS = re.compile(rf"\[ ?{_COST}(?:, ?{_COST}){{0,6}} ?\]", re.I)
_PRICE = re.compile(rf"(\d[\d.,]*) ?(?:{_POINTS})\b", re.I)
_SIGNS = {
    "New Recruit": re.compile(
        r"#+ ?\+\+ .*\+\+|\+ ?(?:faction keyword|total army points):|char\d+: "
        r"|\W*(?:created|exported) with \W?new ?recruit",
        re.I,
    ),
    "BattleScribe": re.compile(
        rf"\+\+.*{_COSTS.pattern} ?\+\+|\W*created with \W?battlescribe|[^\"]*\d action\(s\)", re.I
    ),
}
_BOILERPLATE = re.compile(
    r"\W*(?:(?:created|exported) with \W?(?:battlescribe|new ?recruit).*"
    r"|https?://\S*(?:battlescribe|newrecruit)\S*|(?:categories|rules|profiles|abilities): .*"
    r"|configuration:?|show/hide options.*)",
    re.I,
)
_TITLE = re.compile(r"\+\+\+ ?(.*?) ?\+\+\+")
_FORCE = re.compile(r"(?:#+ ?)?\+\+ ?(.*?) ?\+\+")
_CATEGORY = re.compile(r"\+ ?([^+]*?) ?\+|#+ ?(.*)")
_FACT = re.compile(r"\+ ?([A-Z]{2}[A-Za-z ]*): ?(.*)")
_LAST_BRACKET = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$")
_UA_LABELS = (
    *("unitoptionsandavailability", "unitavailability", "unitoptions", "availability"),
    *("unitrole", "primaryrole", "secondaryrole"),
)
_NESTING = re.compile(r"(?:\. ?|[•◦] ?|\s)*")
_WHOLE_FORCE = ("armyroster", "roster", "army", "force", "mainforce", "standard", "standardforce")
# The tournament header's facts. Those with no label repeat what the lines below say.
_FACTS = {
    **dict.fromkeys(("list name", "army name"), "Name"),
    **dict.fromkeys(("player", "player name", "team name"), "Player"),
    **{"total army points": "Total", "points limit": "Limit", "roster note": "Notes"},
    **dict.fromkeys(("number of units", "warlord", "enhancement", "secondary"), ""),
}
_CATALOGUE_FACTS = ("faction keyword", "factions used", "detachment", "allied units")
_FACT_KEYS = {fold(key): key for key in (*_FACTS, *_CATALOGUE_FACTS)}


class Export(Struct):
    lines: list[Source]
    # The tool that wrote them, if either did.
    tool: str = ""
    # The names of the tool's data files, which may say the game, the faction or the sub-list.
    catalogues: list[str] = []
    # Whether it is our own, which says exactly where each model stands, rightly or wrongly.
    own: bool = False


def plain_export(lines: list[Source], vocabulary: Vocabulary | None) -> Export:
    texts = [line.text.replace("**", "").translate(_WEB_MARKS).rstrip() for line in lines]
    short = [text.strip() for text in texts if len(text) <= _LONGEST_LINE]
    tool = next((tool for tool, sign in _SIGNS.items() if any(map(sign.match, short))), "")
    if not tool:
        return Export(lines)
    export = Export([], tool)
    titled = " - [" in texts[0] or any("++" in text for text in texts[1:2])
    for line, text in zip(lines, texts, strict=True):
        if len(text) > _LONGEST_LINE:
            export.lines.append(line)
            continue
        try:
            for plain in _restate(text, titled and line is lines[0], export.catalogues, vocabulary):
                export.lines.append(replace(restated(line, plain), single=True))
        except LineError as error:
            export.lines.append(replace(line, fault=error.reason))
    return export


def _restate(
    text: str, first: bool, catalogues: list[str], vocabulary: Vocabulary | None
) -> Iterator[str]:
    price = _PRICE.search("".join(_COSTS.findall(text)[-1:]))
    total = [f"Total: {price[1]}"] if price else []
    bare = " ".join(_COSTS.sub("", text).split())
    if _BOILERPLATE.fullmatch(bare):
        return
    if title := _TITLE.fullmatch(bare):
        yield from (f"Name: {quote(_less_catalogue(title[1], catalogues, None))}", *total)
    elif force := _FORCE.fullmatch(bare):
        name = _less_catalogue(force[1], catalogues, vocabulary)
        if fold(name) == "total":
            yield from total
        elif fold(name) not in _WHOLE_FORCE:
            yield f"{name}:"
    elif first and price:
        *names, name = bare.removesuffix(" -").split(" - ")
        catalogues += names
        yield from (f"Name: {quote(name.lstrip('# '))}", *total)
    elif fact := _FACT.fullmatch(bare):
        yield from _fact(fact[1].lower().strip(), fact[2], catalogues, vocabulary)
    elif category := _CATEGORY.fullmatch(bare):
        yield from _category(category[1] or category[2] or "", vocabulary)
    elif ":" in bare and slips_for(bare.partition(":")[0], _UA_LABELS):
        yield f"UA:{bare.partition(':')[2]}"
    else:
        yield _selection(text)


def _less_catalogue(name: str, catalogues: list[str], vocabulary: Vocabulary | None) -> str:
    found = _LAST_BRACKET.search(name)
    if not found or (vocabulary and fold(found[1]).removeprefix("ua") in vocabulary.uas.meanings):
        return name
    catalogues.append(found[1])
    return name[: found.start()].strip()


def _fact(
    key: str, value: str, catalogues: list[str], vocabulary: Vocabulary | None
) -> Iterator[str]:
    key = _FACT_KEYS[near[0]] if (near := slips_for(key, list(_FACT_KEYS))) else key
    if key in _CATALOGUE_FACTS:
        catalogues.append(value)
        part = value.rpartition(" - ")[2]
        if key == "faction keyword" and vocabulary and vocabulary.factions.resembles(part):
            yield f"Faction: {part}"
    elif (label := _FACTS.get(key, key.title())) and fold(value):
        yield f"{label}: {value}"


def _category(name: str, vocabulary: Vocabulary | None) -> Iterator[str]:
    """A category such as "Gear" only sorts the models, unless it says their place in the force."""
    if fold(name) == DUELIST:
        yield f"{name}:"
    elif vocabulary and name:
        cursor = Cursor(source(0, "", name), vocabulary, "")
        heads = cursor.find(vocabulary.headings) or vocabulary.roles.resembles(cursor.peek().key)
        if heads or cursor.leading_count() or cursor.find_variant():
            yield name
        elif end_of(cursor.find(vocabulary.upgrades)) == len(cursor.tokens) > 0:
            raise LineError("If the models below have this upgrade, put it on each one's line.")


def _selection(text: str) -> str:
    """A model, with its choices after a colon or on lines nested under it."""
    nesting = _NESTING.match(text)
    depth = len(nesting[0]) if nesting else 0
    text = re.sub(r"^Char\d+: ?", "", text[depth:], flags=re.I)
    text = re.sub(r"^(?:Selections|Enhancements?):", "Upgrades:", text)
    text = _COSTS.sub(lambda costs: f"[{p[0]}]" if (p := _PRICE.search(costs[0])) else "[]", text)
    text = re.sub(r"(\]|(?:pts|points|TV)\)) ?:", r"\1 w/", text, count=1).removesuffix(" w/")
    return " " * depth + text.replace("[]", "")


def without_containers(lines: list[Source], vocabulary: Vocabulary) -> list[Source]:
    """Where "3x Jager" has those same models listed under it, they must not count twice."""
    plain: list[Source] = []
    for line, *nested in _trees(lines):
        count, family = _models(line, vocabulary) if nested else (0, "")
        direct = [_models(n, vocabulary) for n in nested if n.indent <= nested[0].indent]
        if not family or all(kin != family for _, kin in direct):
            plain += [line, *nested]
        elif (
            all(kin == family for _, kin in direct)
            and count in (0, sum(number or 1 for number, _ in direct))
            and " w/" not in line.text
        ):
            depth = nested[0].indent
            plain += [restated(n, " " * (n.indent - depth) + n.text.lstrip()) for n in nested]
        else:
            fault = "Are these the models of the line above, or more? List each model once."
            plain += [line, *(replace(n, fault=fault) for n in nested)]
    return plain


def _trees(lines: list[Source]) -> list[list[Source]]:
    trees: list[list[Source]] = []
    for line in lines:
        if trees and line.indent > trees[-1][0].indent:
            trees[-1].append(line)
        else:
            trees.append([line])
    return trees


def _models(line: Source, vocabulary: Vocabulary) -> tuple[int, str]:
    """The count that starts a line, or 0, and the family of the unit after it, or ""."""
    cursor = Cursor(line, vocabulary, "")
    try:
        count = cursor.take_count() if cursor.leading_count() else 0
    except LineError:
        return 0, ""
    found = cursor.find(vocabulary.units)
    if not found or found.end < cursor.purchase_end():
        return 0, ""
    return count, found.meanings[0].family or found.meanings[0].id
