"""Published catalogues, compiled. A process keeps the ones it has used, so checking a force
costs one query: the current version.
"""

from functools import lru_cache

from django.db import connection

from armybuilder.catalogue import snapshots
from armybuilder.catalogue.snapshots import UnknownVersionError as UnknownVersionError
from rules.game import Game, Ruleset
from rules.records import CatalogueData
from rules.registry import games


class NotLoadedError(RuntimeError):
    """No version of the game has been published yet."""


def current_version(game: Game) -> str:
    # Plain SQL, because building a queryset takes longer than checking a force.
    with connection.cursor() as cursor:
        cursor.execute("SELECT version FROM catalogue_head WHERE game = %s", [game.id])
        row = cursor.fetchone()
    if row is None:
        raise NotLoadedError(f"The catalogue of {game.name} is not loaded.")
    return str(row[0])


def ruleset(game: Game, version: str = "") -> Ruleset:
    """The game at this version, or at the current one. Raises UnknownVersionError."""
    return _compiled(game, version or current_version(game))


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


_stored = lru_cache(maxsize=16)(snapshots.read)


@lru_cache(maxsize=16)
def _compiled(game: Game, version: str) -> Ruleset:
    return game.compile(whole_data(game, version), version)
