"""Published catalogues, compiled. A process keeps the ones it has used, so checking a force
costs one query: the current version.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from django.db import connection

from armybuilder.catalogue import snapshots
from armybuilder.catalogue.snapshots import UnknownVersionError as UnknownVersionError
from rules.catalogue.game import Game
from rules.catalogue.index import Catalogue
from rules.catalogue.records import CatalogueData
from rules.catalogue.shared_parts import SharedParts
from rules.document.force import Ruleset
from rules.registry import games

# About 2 kB each. A version adds what it changes, and its own indexes weigh as much as 100 more.
_MOST_PARTS = 30_000
_PARTS_A_VERSION = 100

_looked_up: ContextVar[dict[Game, str] | None] = ContextVar("looked_up", default=None)


class NotLoadedError(RuntimeError):
    """No version of the game has been published yet."""


def current_version(game: Game) -> str:
    found = _looked_up.get()
    if found is None:
        return _look_up(game)
    return found.get(game) or found.setdefault(game, _look_up(game))


@contextmanager
def looked_up_once() -> Iterator[Mapping[Game, str]]:
    """Within it, a game's current version is queried once. It yields those found so far."""
    found: dict[Game, str] = {}
    before = _looked_up.set(found)
    try:
        yield found
    finally:
        _looked_up.reset(before)


def _look_up(game: Game) -> str:
    # Plain SQL, because building a queryset takes longer than checking a force.
    with connection.cursor() as cursor:
        cursor.execute("SELECT version FROM catalogue_head WHERE game = %s", [game.id])
        row = cursor.fetchone()
    if row is None:
        raise NotLoadedError(f"The catalogue of {game.name} is not loaded.")
    return str(row[0])


def ruleset(game: Game, version: str = "") -> Ruleset:
    """The game at this version, or at the current one. Raises UnknownVersionError."""
    return _compiled.find(game, version or current_version(game))


def own_data(game: Game, version: str = "") -> CatalogueData:
    """The game's own records at this version, or at the current one."""
    return _stored(game, version or current_version(game))[0]


def whole_data(game: Game, version: str = "") -> CatalogueData:
    """The same, after the records that it borrows."""
    own, borrowed_version = _stored(game, version or current_version(game))
    return borrowed_data(game, borrowed_version) + own


def borrowed_data(game: Game, lender_version: str = "") -> CatalogueData:
    if not game.borrows:
        return CatalogueData()
    return game.borrow(whole_data(games()[game.borrows], lender_version))


class _CompiledVersions:
    """They share their parts, so none can be freed alone: past the bound, all are let go."""

    def __init__(self) -> None:
        self._rulesets: dict[tuple[Game, str], Ruleset] = {}
        self._parts = SharedParts()

    def find(self, game: Game, version: str) -> Ruleset:
        return self._rulesets.get((game, version)) or self._compile(game, version)

    def _compile(self, game: Game, version: str) -> Ruleset:
        data = game.adapt(whole_data(game, version))
        if self._parts.count + _PARTS_A_VERSION * len(self._rulesets) > _MOST_PARTS:
            self._rulesets, self._parts = {}, SharedParts()
        compiled: Ruleset = game.ruleset(game, Catalogue(data, version, self._parts))
        return self._rulesets.setdefault((game, version), compiled)


_stored = lru_cache(maxsize=8)(snapshots.read)
_compiled = _CompiledVersions()
