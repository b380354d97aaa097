"""The stored form of a published version."""

import hashlib
import re
from collections.abc import Callable

import msgspec

from armybuilder.catalogue.models import Snapshot
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData

# To change the shape of records, raise FORMAT and give each older format a reader that converts.
FORMAT = 1
_READERS: dict[int, Callable[[str], CatalogueData]] = {
    1: msgspec.json.Decoder(CatalogueData).decode,
}
_VERSION = re.compile(r"[0-9a-f]{12}")


class UnknownVersionError(LookupError):
    pass


def version_of(text: str, borrowed_version: str) -> str:
    return hashlib.sha256((text + borrowed_version).encode()).hexdigest()[:12]


def decode(text: str, format: int) -> CatalogueData:
    if format not in _READERS:
        raise RuntimeError(f"Catalogue format {format} needs a newer release of Armybuilder.")
    return _READERS[format](text)


def read(game: Game, version: str) -> tuple[CatalogueData, str]:
    """The game's own records at a version, and the version that it borrowed from."""
    snapshots = Snapshot.objects.filter(game=game.id, version=version)
    snapshot = snapshots.first() if _VERSION.fullmatch(version) else None
    if snapshot is None:
        raise UnknownVersionError(version)
    return decode(snapshot.data, snapshot.format), snapshot.borrowed_version
