"""Reading a route's path and query, with a refusal that names the parameter."""

from collections.abc import Sequence
from typing import TypeVar

from rest_framework.request import Request

from armybuilder.api.problems import bad_parameter
from armybuilder.catalogue import versions
from rules import registry
from rules.catalogue.game import Game
from rules.catalogue.index import Index
from rules.catalogue.records import Record
from rules.document import values
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=str)


def text(request: Request, name: str) -> str:
    try:
        return values.text(request.query_params.get(name), name).strip()
    except UnreadableError as error:
        raise bad_parameter(error) from None


def whole(request: Request, name: str, most: int) -> int | None:
    try:
        return values.whole(given, name, most) if (given := text(request, name)) else None
    except UnreadableError as error:
        raise bad_parameter(error) from None


def choice(request: Request, name: str, choices: Sequence[S]) -> S:
    """One of the choices; the first if none is given."""
    given = text(request, name).lower() or choices[0]
    for option in choices:
        if option == given:
            return option
    raise bad_parameter(values.unknown("choice", given, name, tuple(choices)))


def record(request: Request, name: str, index: Index[R]) -> R | None:
    try:
        return values.record(index, given, name) if (given := text(request, name)) else None
    except UnreadableError as error:
        raise bad_parameter(error) from None


def game(name: str, status: int = 404) -> Game:
    found = registry.find(name)
    if found is None:
        raise bad_parameter(values.unknown("game", name, "game", tuple(registry.games())), status)
    return found


def ruleset(request: Request, game_id: str, name: str = "catalogue") -> Ruleset:
    """The game at the version that the query names, or else the current one."""
    found, version = game(game_id), text(request, name)
    try:
        return versions.ruleset(found, version)
    except versions.UnknownVersionError:
        current = (versions.current_version(found),)
        raise bad_parameter(values.unknown("catalogue", version, name, current)) from None
