"""Games in an account's download, and taking them in again.

A game gets a new id, as a force does, and is known again by when it began. Its descriptions are
taken as they are, since a game is a snapshot that no catalogue may change.
"""

from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.urls import reverse
from msgspec import Meta, Raw, Struct

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.archives.fields import Id, Moment, check_moments
from armybuilder.forces.access import Editor
from armybuilder.play import games, logs, opponents
from armybuilder.play.models import PlayedGame
from armybuilder.play.snapshots import Snapshot
from rules import registry
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.report import StatLine
from rules.play.describing import FORMAT

_IdOrNone = Annotated[str, Meta(pattern=rf"^(?:{tokens.ID_PATTERN})?\Z")]
# Several times that of the largest force that can be played.
_MOST_TABLE_BYTES = 4_000_000


class _Kept(Struct):
    """One game of a download, as `archives.writing` writes it."""

    name: Annotated[str, Meta(max_length=limits.NAME, pattern=r"^[^\x00]*\Z")]
    source: Annotated[str, Meta(max_length=200, pattern=r"^(?:/[a-z0-9-]+)*/\Z")]
    source_id: _IdOrNone
    force_id: _IdOrNone
    basis: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    created: Moment
    outcome: logs.Outcome
    table: dict[str, Any]
    public_table: dict[str, Any] | None
    opponents: Annotated[dict[Id, dict[str, Any]], Meta(max_length=opponents.MOST_OPPONENTS)]
    log: Annotated[list[logs.Entry], Meta(max_length=logs.MOST_ENTRIES)]

    def __post_init__(self) -> None:
        check_moments(self.created)


class _Model(Struct):
    id: str
    name: str
    card: Annotated[int, Meta(ge=0)]


class _Group(Struct):
    name: str
    models: list[_Model]


class _Card(Struct):
    stats: StatLine


class _Topic(Struct):
    rules: list[Any] = []


class _Table(Struct):
    """What this site's pages read of a description. The rest is for the play screen's script."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    game: str
    game_name: str
    title: str
    faction: str
    catalogue: Annotated[str, Meta(pattern=r"^\w{1,64}\Z")]
    cost: float
    words: dict[str, Any]
    groups: list[_Group]
    cards: list[_Card]
    notes: list[Any] = []
    reference: list[_Topic] = []

    def __post_init__(self) -> None:
        if self.game not in registry.games():
            raise ValueError("this site doesn't have its rules")
        if any(model.card >= len(self.cards) for group in self.groups for model in group.models):
            raise ValueError("a model has no card")


class UnreadableGameError(ValueError):
    pass


def take_in(user: User, raw: Raw, force_ids: dict[str, str]) -> bool:
    """Add the game, or what the account lacks of it. Returns whether it is new.

    `force_ids` has the id here of each force in the file. Raises UnreadableGameError. After an
    OverQuotaError, taking the same game in again goes on from where this stopped.
    """
    try:
        kept = msgspec.json.decode(raw, type=_Kept)
        snapshot = _snapshot(kept, force_ids)
        theirs = {uid: _text(table) for uid, table in kept.opponents.items()}
        game, is_new = _found_or_started(user, kept, snapshot, force_ids)
        for uid, table in theirs.items():
            opponents.keep(game, table, uid)
        before = game.length
        for start in range(0, len(kept.log), logs.MOST_AT_ONCE):
            logs.append(game, kept.log[start : start + logs.MOST_AT_ONCE])
    except (ValueError, RecursionError, logs.FullError, PlayedGame.DoesNotExist) as error:
        raise UnreadableGameError(str(error)) from None
    if is_new or game.length > before:
        logs.settle(game, kept.outcome, len(kept.log))
    return is_new


@transaction.atomic
def _found_or_started(
    user: User, kept: _Kept, snapshot: Snapshot, force_ids: dict[str, str]
) -> tuple[PlayedGame, bool]:
    # So that two imports at once can't both start it.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if game := games.of_player(Editor(user)).filter(created=kept.created, basis=kept.basis).first():
        return game, False
    game = games.start(snapshot, Editor(user))
    force_id = force_ids.get(kept.force_id, game.force_id)
    PlayedGame.objects.filter(pk=game.pk).update(created=kept.created, force_id=force_id)
    return game, True


def _snapshot(kept: _Kept, force_ids: dict[str, str]) -> Snapshot:
    source, source_id = kept.source, kept.source_id
    if source_id in force_ids:
        source_id = force_ids[source_id]
        source = reverse("play", args=[source_id])
    public = _text(kept.public_table) if kept.public_table else ""
    return Snapshot(source, source_id, kept.basis, kept.name, _text(kept.table), public)


def _text(table: dict[str, Any]) -> str:
    msgspec.convert(table, _Table)
    text = encode_json(table)
    if len(text) > _MOST_TABLE_BYTES:
        raise ValueError("its force is too large")
    return text.decode()
