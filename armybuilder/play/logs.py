"""A game's log: a set of entries that only grows. Devices put them in order and replay them."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from msgspec import Meta, Raw, Struct

from armybuilder import quotas
from armybuilder.play.models import LogEntry, PlayedGame

# A device takes no tap past this. The server takes more, since two may get there apart.
MOST_TAPS = 10_000
MOST_ENTRIES = 12_000
MOST_ACTION_BYTES = 1000
# In one request, and in one reply.
MOST_AT_ONCE = 500

# What a script can count exactly.
_Whole = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Outcome = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*\Z")]


class Entry(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,40}\Z")]
    clock: _Whole
    at: _Whole
    action: dict[str, Any]

    def __post_init__(self) -> None:
        if len(msgspec.json.encode(self.action)) > MOST_ACTION_BYTES:
            raise ValueError(f"an action may have {MOST_ACTION_BYTES:,} bytes")


class Page(Struct, frozen=True):
    # How many entries come before these. 0, whatever was asked, if the reader has lost its place.
    start: int
    entries: list[Raw]
    more: bool


class FullError(Exception):
    def __init__(self) -> None:
        super().__init__(f"This game's log is full: it holds {MOST_ENTRIES:,} entries.")


def append(game: PlayedGame, entries: Iterable[Entry]) -> None:
    """Add those that the log lacks, all or none. Raises FullError, or PlayedGame.DoesNotExist."""
    new = _lacking(game, {entry.id: entry for entry in entries})
    if not new:
        return
    bodies = {uid: msgspec.json.encode(entry) for uid, entry in new.items()}
    stored = PlayedGame.objects.filter(pk=game.pk)
    with transaction.atomic():
        quotas.charge(*map(len, bodies.values()))
        # This locks the game, so entries are committed in the order of their numbers.
        stored.update(updated=timezone.now())
        length = stored.values_list("length", flat=True).get()
        new = _lacking(game, new)
        if length + len(new) > MOST_ENTRIES:
            raise FullError
        LogEntry.objects.bulk_create(
            LogEntry(
                game=game,
                number=number,
                uid=uid,
                secret=bool(entry.action.get("secret")),
                body=bodies[uid].decode(),
            )
            for number, (uid, entry) in enumerate(new.items(), length + 1)
        )
        stored.update(length=F("length") + len(new))
    game.length = length + len(new)


def read(game: PlayedGame, after: int = 0, last: str = "", *, secrets: bool) -> Page:
    """What follows the reader's first `after` entries, of which the last had the id `last`.

    If it hadn't, the site was restored from a backup, and the reader starts again. A follower
    counts only public entries, so no gap shows where a secret one is.
    """
    rows = game.entries.order_by("number").values_list("uid", "body")
    if secrets:
        found = list(rows.filter(number__gte=after)[: MOST_AT_ONCE + 1])
    else:
        found = list(rows.filter(secret=False)[max(after - 1, 0) :][: MOST_AT_ONCE + 1])
    more = len(found) > MOST_AT_ONCE
    if after and not (found and found.pop(0)[0] == last):
        return read(game, secrets=secrets)
    return Page(after, [Raw(body) for _, body in found[:MOST_AT_ONCE]], more)


def settle(game: PlayedGame, outcome: str, seen: int) -> None:
    """Note how the game stands, but only on the word of a device that has `seen` every entry."""
    if outcome != game.outcome:
        PlayedGame.objects.filter(pk=game.pk, length=seen).update(outcome=outcome)
        game.refresh_from_db(fields=["outcome"])


def _lacking(game: PlayedGame, entries: dict[str, Entry]) -> dict[str, Entry]:
    known = set(game.entries.filter(uid__in=list(entries)).values_list("uid", flat=True))
    return {uid: entry for uid, entry in entries.items() if uid not in known}
