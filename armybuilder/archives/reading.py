"""Importing an account's download again."""

import codecs
from collections import Counter
from mmap import mmap
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from armybuilder.accounts.models import User
from armybuilder.archives import histories, mapped, organised, played
from armybuilder.archives.histories import History
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.quotas import OverQuotaError
from armybuilder.shelves import store as shelves
from armybuilder.shelves.store import Contents
from rules import registry
from rules.document import limits
from rules.document.errors import UnreadableError

_MOST_FORCES = 10_000
_MOST_REVISIONS = 500_000
_MOST_GAMES = 10_000
_MOST_EVENTS = 1000
_MOST_UNITS = 10_000
_Unit = Annotated[str, Meta(max_length=limits.NAME, pattern=r"^[^\x00]+\Z")]
_Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class _Shelf(Struct):
    owned: Annotated[dict[_Unit, _Count], Meta(max_length=_MOST_UNITS)] = {}
    variants: bool = False


class _Download(Struct):
    account: msgspec.Raw
    forces: Annotated[list[History], Meta(max_length=_MOST_FORCES)]
    shelves: dict[str, _Shelf] = {}
    games: Annotated[list[msgspec.Raw], Meta(max_length=_MOST_GAMES)] = []
    events: Annotated[list[msgspec.Raw], Meta(max_length=_MOST_EVENTS)] = []

    def __post_init__(self) -> None:
        if sum(len(force.revisions) for force in self.forces) > _MOST_REVISIONS:
            raise ValueError(f"it has more than {_MOST_REVISIONS:,} revisions")


def take_in(user: User, file: bytes | mmap) -> dict[str, Any]:
    """Returns counts of what it added, and notes for the player. Raises UnreadableError."""
    with mapped.releasing(file):
        return _take_all(user, file)


def _take_all(user: User, file: bytes | mmap) -> dict[str, Any]:
    start = len(codecs.BOM_UTF8) if file[: len(codecs.BOM_UTF8)] == codecs.BOM_UTF8 else 0
    try:
        download = msgspec.json.decode(memoryview(file)[start:], type=_Download)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        message = f"That is not an account's download, or it is damaged: {error}."
        raise UnreadableError.at("", message) from None
    counts, shelved = Counter[str](), 0
    notes: list[str] = []
    try:
        ids = _take_forces(user, download, counts, notes)
        _take_shelves(user, download)
        shelved = len(download.shelves)
        _take_games(user, download, ids, counts, notes)
        _take_events(user, download, counts, notes)
    except OverQuotaError as error:
        notes.append(
            f"The import is not finished. {error} Importing the same file again adds the rest."
        )
    return {"counts": counts, "notes": notes, "shelves": shelved}


def _take_forces(
    user: User, download: _Download, counts: Counter[str], notes: list[str]
) -> dict[str, str]:
    """Returns each force's id here, by its id in the file."""
    known, ids = histories.known_to(user), {}
    for history in download.forces:
        try:
            outcome = histories.take_in(user, history, known)
        except UnreadableError as error:
            notes.append(f"{_name(history)} was not imported. {error.problems[0].message}")
            continue
        except store.StaleError:
            notes.append(f"{_name(history)} was being changed. Import the file again to be sure.")
            continue
        counts["new" if outcome.is_new else "extended" if outcome.added else "known"] += 1
        if outcome.force_id:
            ids[history.id] = outcome.force_id
        counts["revisions"] += outcome.added
        if outcome.repinned:
            notes.append(
                f"{_name(history)} was built on a catalogue version that this site lacks. "
                "It now has the current one, so check its cost."
            )
        if outcome.left_out:
            notes.append(
                f"{_name(history)}: this site can't read {outcome.left_out:,} of its older "
                "revisions, which are left out."
            )
    return ids


def _take_games(
    user: User, download: _Download, ids: dict[str, str], counts: Counter[str], notes: list[str]
) -> None:
    for number, game in enumerate(download.games, 1):
        mapped.note_read(len(game))
        try:
            counts["games"] += played.take_in(user, game, ids)
        except played.UnreadableGameError as error:
            notes.append(f"Game {number:,} of the file was not imported whole: {error}")


def _take_events(user: User, download: _Download, counts: Counter[str], notes: list[str]) -> None:
    for number, event in enumerate(download.events, 1):
        mapped.note_read(len(event))
        try:
            counts["events"] += organised.take_in(user, event, notes)
        except (ValueError, RecursionError) as error:
            notes.append(f"Event {number:,} of the file was not imported: {error}")


def _take_shelves(user: User, download: _Download) -> None:
    for game_id, shelf in download.shelves.items():
        if game := registry.games().get(game_id):
            brought = Contents(shelf.owned, shelf.variants)
            shelves.merge(Editor(user), {shelves.shelf_game(game): brought})


class _Named(Struct):
    name: str = ""


def _name(history: History) -> str:
    try:
        name = msgspec.json.decode(history.revisions[-1].force, type=_Named).name
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        name = ""
    return f"“{name[: limits.NAME]}”" if name else f"The force {history.id}"
