"""Reading what an organiser sets. Every refusal is an UnreadableError that points at its field."""

import re
from collections.abc import Callable, Collection
from copy import copy
from datetime import datetime
from typing import Any

from armybuilder.catalogue import versions
from armybuilder.events import clocks
from armybuilder.events.models import Event
from armybuilder.forces.checking import pinned_ruleset
from rules import registry
from rules.catalogue import names
from rules.catalogue.game import Game
from rules.document import keys, limits, values
from rules.document.errors import Problem, UnreadableError

_REVEALS = ("deadline", "now", "never")
MOST_LISTS = 2
FIELDS = ("name", "game", "limit", "catalogue", "lists", "notes", "deadline", "time_zone", "reveal")
# Unicode's default ignorable code points that Python counts as printable, and the blank in braille.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)

Terms = dict[str, Any]


def read(sent: object, event: Event | None = None) -> Terms:
    """Every field of a new event, or those of this event that were sent."""
    fields = known_fields(sent, FIELDS)
    game = event.rules if event else _game(fields.get("game"), "/game")
    readers: dict[str, Callable[[Any, str], object]] = {
        "name": name,
        "game": lambda value, path: _same_game(value, path, game),
        "limit": lambda value, path: values.whole(value, path, limits.LIMIT),
        "catalogue": lambda value, path: _catalogue(value, path, game, event),
        "lists": lambda value, path: _lists(value, path, event),
        "notes": lambda value, path: values.text(value, path, limits.NOTES),
        "deadline": clocks.read_instant,
        "time_zone": clocks.read_zone,
        "reveal": lambda value, path: _reveal(value, path, event),
    }
    terms: Terms = {}
    problems: list[Problem] = []
    for field, reader in readers.items():
        if event is None or field in fields:
            try:
                terms[field] = reader(fields.get(field), f"/{field}")
            except UnreadableError as refusal:
                problems += refusal.problems
    if problems:
        raise UnreadableError(problems)
    deadline: datetime | None = terms.get("deadline")
    is_named = fields.get("time_zone") or (event and not clocks.is_offset(event.time_zone))
    if deadline and not is_named:
        terms["time_zone"] = clocks.offset_of(deadline)
    return terms


def applied(event: Event, terms: Terms) -> Event:
    """The event as it would be. Nothing is saved."""
    changed = copy(event)
    for field, value in terms.items():
        setattr(changed, field, value)
    return changed


def known_fields(sent: object, known: Collection[str]) -> dict[str, Any]:
    """Other keys are ignored, so a reply can be sent back. A misspelt one is refused."""
    if not isinstance(sent, dict):
        raise values.wrong("", "an object", sent)
    for key in sent:
        is_strange = key not in known and not key.startswith("x-") and key != "revealed"
        if is_strange and (meant := names.near_miss(key, known)):
            message = f'There is no field {names.quoted(key)}. Did you mean "{meant}"?'
            raise UnreadableError.at(keys.pointer("", key), message, [meant])
    return {key: sent[key] for key in known if key in sent}


def name(value: object, path: str) -> str:
    """On one line, and with something to see."""
    text = " ".join(values.text(value, path).split())
    if not visible(text):
        raise UnreadableError.at(path, "The name is missing.")
    return text


def visible(text: str) -> str:
    """Only what can be seen of it, with single spaces."""
    return " ".join("".join(filter(str.isprintable, _BLANKS.sub("", text))).split())


def _game(value: object, path: str) -> Game:
    given, known = values.text(value, path), tuple(registry.games())
    if game := registry.find(given):
        return game
    if not given:
        raise UnreadableError.at(path, f"The game is missing: {', '.join(known)}.", known)
    raise values.unknown("game", given, path, known)


def _same_game(value: object, path: str, game: Game) -> str:
    if _game(value, path) is not game:
        raise UnreadableError.at(path, "An event's game can't be changed. Make another event.")
    return game.id


def _catalogue(value: object, path: str, game: Game, event: Event | None) -> str:
    version = values.text(value, path).strip() or (event.catalogue if event else "current")
    if version == "current":
        return versions.current_version(game)
    return pinned_ruleset(game, version).catalogue.version


def _lists(value: object, path: str, event: Event | None) -> int:
    if values.absent(value):
        return event.lists if event else 1
    return values.whole(value, path, MOST_LISTS)


def _reveal(value: object, path: str, event: Event | None) -> str:
    given = values.text(value, path).strip().lower() or (event.reveal if event else _REVEALS[0])
    if given not in _REVEALS:
        raise values.unknown("choice", given, path, _REVEALS)
    return given
