"""The published versions of a game, and what differs between two of them."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from armybuilder.catalogue import versions
from armybuilder.catalogue.models import Publication
from armybuilder.catalogue.records.content import Path, as_fields, by_id, same
from rules.catalogue.game import Game
from rules.catalogue.records import KINDS, CatalogueData, Purchase, Record
from rules.document.decoding import encode_json

_NOUNS = {"sublist": "sub-list", "ua": "UA"}
_LONGEST_SHOWN = 200


class Published(Struct, frozen=True):
    version: str
    created: datetime
    note: str
    is_current: bool


class Change(Struct, frozen=True, kw_only=True):
    # faction, sublist, ua, unit, upgrade, weapon or trait.
    kind: str
    id: str
    name: str
    change: Literal["added", "changed", "retired", "removed"]
    # For "changed": a field, dotted where it is nested, such as "cost" or "stats.armor".
    field: str = ""
    old: Any = None
    new: Any = None
    text: str

    @property
    def for_players(self) -> str:
        """`text`, but a changed rule is given in its own words, not as a keeper writes it."""
        lists = isinstance(self.old, list | None) and isinstance(self.new, list | None)
        if not (lists and self.field.startswith("rules.")):
            return self.text
        old, new = self.old or [], self.new or []
        gained = [each for each in new if each not in old]
        words = " ".join(each.get("text", "") for each in gained if isinstance(each, dict))
        verb = "changed" if old and new else "is new" if new else "was removed"
        lead = f"{self.name}: the rule {self.field.removeprefix('rules.')} {verb}."
        return f"{lead} {words}".strip()


def history(game: Game) -> list[Publication]:
    """Newest first."""
    return list(Publication.objects.filter(game=game.id).order_by("-pk"))


def published(game: Game) -> list[Published]:
    """Each time that a version became current, newest first. A rollback lists its version again."""
    return [
        Published(entry.version, entry.created, entry.note, is_current=place == 0)
        for place, entry in enumerate(history(game))
    ]


def between(game: Game, old: str, new: str) -> list[Change]:
    """Borrowed records included, as the game reads them. Raises UnknownVersionError."""
    return compare(game, *(game.adapt(versions.whole_data(game, each)) for each in (old, new)))


def compare(game: Game, old: CatalogueData, new: CatalogueData) -> list[Change]:
    found: list[Change] = []
    for kind in KINDS:
        before, after = by_id(old, kind), by_id(new, kind)
        for key in after | before:
            if not same(before.get(key), after.get(key)):
                found += _changes(game, kind.removesuffix("s"), before.get(key), after.get(key))
    return found


def shown(value: Any) -> str:
    """A field's value in a sentence."""
    if value in (None, "", [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        text = ", ".join(value)
    elif isinstance(value, list | dict):
        text = encode_json(value).decode().replace('":', ": ").replace(',"', ", ").replace('"', "")
    else:
        text = str(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _changes(game: Game, kind: str, old: Any, new: Any) -> Iterator[Change]:
    record: Record = new or old
    noun = _NOUNS.get(kind, kind)

    def change(how: Any, text: str, **details: Any) -> Change:
        return Change(kind=kind, id=record.id, name=record.name, change=how, text=text, **details)

    if old is None:
        priced = isinstance(new, Purchase) and new.cost is not None
        price = f", {new.cost} {game.words.points}" if priced else ""
        yield change("added", f"New {noun}: {record.name}{price}")
    elif new is None:
        yield change("removed", f"Removed {noun}: {record.name}")
    else:
        for path, before, after in _differences(as_fields(old), as_fields(new), ()):
            if path == ("retired",) and after:
                yield change("retired", f"Retired {noun}: {record.name}")
            elif path != ("aliases",) or not _only_keeps_old_name(old, new):
                text = _sentence(game, record.name, path, before, after)
                yield change("changed", text, field=".".join(path), old=before, new=after)


def _only_keeps_old_name(old: Record, new: Record) -> bool:
    return old.name != new.name and new.aliases == (*old.aliases, old.name)


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from _differences(old.get(key), new.get(key), (*path, key))
    elif not same(old, new):
        yield path, old, new


def _sentence(game: Game, name: str, path: Path, old: Any, new: Any) -> str:
    match path:
        case ("cost",):
            points = "" if new is None else f" {game.words.points}"
            prices = ("no price" if cost is None else str(cost) for cost in (old, new))
            return f"{name} {' → '.join(prices)}{points}"
        case ("name",):
            return f"{old} is now called {new}"
        case ("retired",):
            return f"{name} is back in use"
        case ("availabilities", ua) if old is None or new is None:
            verb = "gains" if old is None else "loses"
            return f"{name} {verb} the {game.words.ua} {ua} {old or new or ''}".rstrip()
        case ("availabilities", ua):
            return f"{name}: limit in {ua} {old or 'standard'} → {new or 'standard'}"
    label = " ".join(path[1:] if path[0] == "stats" else path).replace("_", " ")
    if isinstance(old, list) and isinstance(new, list):
        gained = [item for item in new if item not in old]
        lost = [item for item in old if item not in new]
        moves = {"gains": gained, "loses": lost}
        if parts := [f"{verb} {shown(items)}" for verb, items in moves.items() if items]:
            return f"{name} ({label}) {' and '.join(parts)}"
    return f"{name}: {label} {shown(old)} → {shown(new)}"
