"""The columns of a game's sheet: how each is written from a unit, and read back."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from armybuilder.catalogue.cells import typed
from armybuilder.catalogue.cells.stats import Stat, stats_of
from armybuilder.catalogue.records.content import Fields
from armybuilder.catalogue.sheets.guarding import restore
from rules.catalogue.game import Game
from rules.catalogue.index import Index
from rules.catalogue.names import fold, quoted
from rules.catalogue.records import CatalogueData, Ua
from rules.document import limits

_NO_PRICE = ("none", "noprice")


@dataclass(frozen=True)
class Column:
    heading: str
    # A field of the unit or, for `is_stat`, a key of its stats.
    field: str
    # From the cell's text and the present value. Raises ValueError.
    read: Callable[[str, Any], Any] = lambda text, _: text
    write: Callable[[Any], str] = lambda value: "" if value is None else str(value)
    is_stat: bool = False
    is_number: bool = False
    # Other headings that it answers to.
    synonyms: tuple[str, ...] = ()

    def value(self, unit: Fields) -> Any:
        return (unit["stats"] if self.is_stat else unit).get(self.field)


def columns_of(game: Game, data: CatalogueData) -> list[Column]:
    points, read_uas = game.words.points, partial(_uas, Index("UA", data.uas))
    ua_headings = ("ua", "availability", "availabilities", game.words.ua)
    first = [
        Column("id", "id", _short),
        Column("name", "name", lambda text, old: " ".join(_short(text).split()) or old),
        Column("faction", "faction", _short),
        Column("cost", "cost", partial(_cost, points), is_number=True, synonyms=(points, "points")),
        Column("actions", "actions", _actions, is_number=True),
        Column("uas", "availabilities", read_uas, _write_uas, synonyms=ua_headings),
    ]
    last = [
        Column("family", "family", _short),
        Column("tags", "tags", lambda text, _: typed.items(text), "; ".join),
        Column("aliases", "aliases", lambda text, _: typed.items(text, ";\n"), "; ".join),
        Column("retired", "retired", lambda text, _: typed.flag(text), lambda on: "yes" * on),
        Column("source", "source"),
        Column("notes", "notes"),
    ]
    taken = {fold(column.heading) for column in first + last}
    stats = [
        stat_column(stat, prefixed=fold(key) in taken) for key, stat in stats_of(data.units).items()
    ]
    return first + stats + last


def stat_column(stat: Stat, *, prefixed: bool) -> Column:
    def read(text: str, current: Any) -> Any:
        if stat.shape in ("text", "number or text"):
            text = restore(text, stat.samples)
        return stat.read(text, current)

    long_heading = f"stats.{stat.key}"
    heading = long_heading if prefixed else stat.key
    return Column(
        heading, stat.key, read, stat.write, True, stat.shape == "number", (long_heading,)
    )


def _short(text: str, _: object = None) -> str:
    return typed.text(text, limits.NAME)


def _cost(points: str, text: str, current: Any) -> Any:
    if fold(text) in _NO_PRICE:
        return None
    if not text:
        raise ValueError("the cost is missing. For a unit that players price, write none")
    cost = typed.cost(re.sub(rf"(?i){re.escape(points)}$", "", text), current)
    if cost < 0:
        raise ValueError("a unit's cost can't be negative")
    return cost


def _actions(text: str, current: int) -> int:
    actions = typed.number(text) if text else current
    if not isinstance(actions, int) or not 0 <= actions <= 1000:
        raise ValueError("actions are a whole number from 0 to 1,000")
    return actions


def _write_uas(availabilities: dict[str, str]) -> str:
    return "; ".join(f"{ua} {limit}".strip() for ua, limit in availabilities.items())


def _uas(known: Index[Ua], text: str, _: object) -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in typed.items(text):
        words = re.sub(r"[():]", " ", _short(entry)).split()
        # The shortest run of words that names a UA; the rest is its limit.
        named = ((known.find(" ".join(words[:end])), end) for end in range(1, len(words) + 1))
        ua, end = next(((ua, end) for ua, end in named if ua), (None, 0))
        if ua is None:
            raise ValueError(f"{quoted(entry)} names no UA of this game")
        if ua.id in found:
            raise ValueError(f"{ua.id} is listed twice")
        found[ua.id] = " ".join(words[end:])
    return found
