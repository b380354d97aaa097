"""Published catalogues, compiled. A process keeps the ones it has used, so checking a force
costs one query: the current version.
"""

import re
from functools import lru_cache

import msgspec
from django.db import connection

from armybuilder.catalogue.models import Snapshot
from rules.game import Game, Ruleset
from rules.records import CatalogueData
from rules.registry import games

_VERSION = re.compile(r"[0-9a-f]{12}")


class UnknownVersionError(LookupError):
    pass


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


@lru_cache(maxsize=16)
def _compiled(game: Game, version: str) -> Ruleset:
    snapshots = Snapshot.objects.filter(game=game.id, version=version)
    snapshot = snapshots.first() if _VERSION.fullmatch(version) else None
    if snapshot is None:
        raise UnknownVersionError(version)
    data = msgspec.json.decode(snapshot.data, type=CatalogueData)
    if game.borrows:
        lender = ruleset(games()[game.borrows], snapshot.borrowed_version)
        data = game.borrow(lender.catalogue.data) + data
    return game.compile(data, version)
