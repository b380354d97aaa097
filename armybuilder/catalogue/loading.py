"""Bringing the shipped fixtures into the database, without losing a keeper's edits."""

import hashlib
import logging
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from django.db import transaction

from armybuilder import __version__
from armybuilder.catalogue import releases, snapshots, versions
from armybuilder.catalogue.fixtures import fixture_files, read_fixtures
from armybuilder.catalogue.models import Conflict, Shipment
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import encode, succeed
from armybuilder.catalogue.records.merging import merge
from armybuilder.paths import FIXTURES
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.records import KINDS, CatalogueData
from rules.registry import games

logger = logging.getLogger(__name__)


def load_fixtures(folder: Path | None = None, *, retry: bool = False) -> dict[str, str]:
    """Merge in the fixtures that have changed. A game whose merge won't compile stays on its last
    version, and is returned with the reason. Only `retry` tries the same files a second time.
    """
    folder = folder or FIXTURES
    digests = {game: _digest(game, folder) for game in games().values()}
    if not _stale(digests, retry):
        return {}
    with transaction.atomic():
        tables.lock()
        # Asked again, since another server may have done the work while this one waited.
        stale = _stale(digests, retry)
        # Together first: a borrower's new fixtures may need its lender's, and the reverse.
        if not _attempt(stale, folder):
            return {}
        problems = {}
        for game, digest in stale.items():
            if problem := _attempt({game: digest}, folder):
                logger.error("The fixtures of %s were not loaded: %s", game.name, problem)
                Shipment.objects.filter(game=game.id).update(digest=digest, problem=problem)
                problems[game.id] = problem
        return problems


def has_new_fixtures() -> bool:
    return bool(_stale({game: _digest(game, FIXTURES) for game in games().values()}, retry=False))


def last_shipped(game: Game) -> CatalogueData | None:
    shipment = Shipment.objects.filter(game=game.id).first()
    return snapshots.decode(shipment.data, shipment.format) if shipment else None


def _digest(game: Game, folder: Path) -> str:
    # With the program's version, because a new release may compile what the last one couldn't.
    digest = hashlib.sha256(__version__.encode())
    for path in fixture_files(game.id, folder):
        digest.update(b"\0" + path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _stale(digests: Mapping[Game, str], retry: bool) -> dict[Game, str]:
    tried = Shipment.objects.filter(problem="") if retry else Shipment.objects.all()
    known = dict(tried.values_list("game", "digest"))
    return {game: digest for game, digest in digests.items() if known.get(game.id) != digest}


def _attempt(digests: Mapping[Game, str], folder: Path) -> str:
    """Merge all of these games or none. Returns what went wrong."""
    try:
        with transaction.atomic():
            merged = {game: _merge_in(game, digest, folder) for game, digest in digests.items()}
            releases.release(releases.plan(merged), f"Shipped with Armybuilder {__version__}")
    except CatalogueError as error:
        return str(error)
    return ""


def _merge_in(game: Game, digest: str, folder: Path) -> CatalogueData:
    """Update the draft and the record of what was shipped. Returns the records to publish."""
    shipped, base = _shipped(game, folder), last_shipped(game)
    published = draft = shipped
    if base is not None:
        published, draft = versions.own_data(game), tables.read(game)
    # New files with the same data, such as a reworded comment, must not undo a rollback.
    if base is not None and encode(base) != encode(shipped):
        incoming = succeed(base, shipped)
        merged, conflicts = merge(base, published, incoming)
        published = succeed(published, merged)
        draft, draft_conflicts = merge(base, draft, incoming)
        for kind, key, path in dict.fromkeys(conflicts + draft_conflicts):
            Conflict.objects.get_or_create(game=game.id, kind=kind, key=key, path=list(path))
    tables.write(game, draft)
    state = {"format": snapshots.FORMAT, "data": encode(shipped), "digest": digest, "problem": ""}
    Shipment.objects.update_or_create(game=game.id, defaults=state)
    return published


def _shipped(game: Game, folder: Path) -> CatalogueData:
    data = read_fixtures(game.id, folder)
    # Merging goes by id, and would hide an id that stands twice.
    for kind in KINDS:
        for key, times in Counter(record.id for record in getattr(data, kind)).items():
            if times > 1:
                raise CatalogueError(f"another {kind.removesuffix('s')} has this id", key, "id")
    return data
