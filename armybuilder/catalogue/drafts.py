"""A game's draft: reading it, publishing it, and moving the current version underneath it."""

from django.db import transaction

from armybuilder.catalogue import releases, versions
from armybuilder.catalogue.changes import Change, compare
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import arrange, by_id, same, succeed
from armybuilder.catalogue.records.merging import FieldAddress, merge
from armybuilder.catalogue.releases import Candidate
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.records import KINDS, CatalogueData

# Every admin page shows the state of every draft, and they seldom change between pages.
_last_read: dict[Game, tuple[tuple[str, bytes], CatalogueData]] = {}


class OutdatedError(Exception):
    """The draft or the current version has changed since the keeper looked at it."""


def read(game: Game) -> CatalogueData:
    """The game's own records as they would be published."""
    stamp = _stamp(game)
    if (kept := _last_read.get(game)) and kept[0] == stamp:
        return kept[1]
    draft = settle(game, tables.read(game))
    # Kept only if nobody wrote meanwhile, or it would be filed under the wrong stamp.
    if _stamp(game) == stamp:
        _last_read[game] = stamp, draft
    return draft


def _stamp(game: Game) -> tuple[str, bytes]:
    return versions.current_version(game), tables.fingerprint(game)


def settle(game: Game, edited: CatalogueData) -> CatalogueData:
    """Edited records as they may follow the current version, in its order."""
    current = versions.own_data(game)
    kinds = []
    for kind in KINDS:
        # An edit that was typed back may leave keys in another order, which is no change.
        old = by_id(current, kind)
        records = getattr(edited, kind)
        kinds.append(tuple(old[new.id] if same(old.get(new.id), new) else new for new in records))
    return arrange(succeed(current, CatalogueData(*kinds)), like=current)


def pending(game: Game) -> list[Change]:
    return compare(game, versions.own_data(game), read(game))


def fault(game: Game, data: CatalogueData) -> CatalogueError | None:
    """Why these records couldn't be published, if so."""
    try:
        releases.verify(releases.plan({game: data}))
    except CatalogueError as error:
        return error
    return None


def seal(game: Game, data: CatalogueData) -> str:
    """Names the step from the current version to these records, for a later confirmation."""
    return f"{versions.current_version(game)}-{releases.plan({game: data})[0].version}"


@transaction.atomic
def publish(game: Game, previewed: str, note: str = "", author: str = "") -> list[Candidate]:
    """`previewed` is the draft's seal. Raises OutdatedError or CatalogueError."""
    tables.lock()
    draft = _confirmed(game, read(game), previewed)
    released = releases.release(releases.plan({game: draft}), note, author)
    tables.write(game, draft)
    return released


@transaction.atomic
def discard(game: Game, previewed: str) -> None:
    """Raises OutdatedError, so that edits which the keeper hasn't seen are never thrown away."""
    tables.lock()
    _confirmed(game, read(game), previewed)
    tables.write(game, versions.own_data(game))


@transaction.atomic
def roll_back(game: Game, version: str, previewed: str, author: str = "") -> list[Candidate]:
    """Make an earlier version's own records current. Pending edits stay in the draft."""
    tables.lock()
    target = _confirmed(game, versions.own_data(game, version), previewed)
    return publish_under_draft(game, target, f"Rolled back to {version}", author)[0]


def publish_under_draft(
    game: Game, data: CatalogueData, note: str, author: str = ""
) -> tuple[list[Candidate], list[FieldAddress]]:
    """Publish these records and keep pending edits pending. Also returns where such an edit hides
    a new value. The caller holds the tables' lock.
    """
    draft, hidden = merge(versions.own_data(game), tables.read(game), data)
    released = releases.release(releases.plan({game: data}), note, author)
    tables.write(game, draft)
    return released, hidden


def _confirmed(game: Game, data: CatalogueData, previewed: str) -> CatalogueData:
    if seal(game, data) != previewed:
        raise OutdatedError
    return data
