"""Starting, finding and removing games."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec.structs import asdict

from armybuilder import erasing, quotas, tokens
from armybuilder.accounts.models import User
from armybuilder.forces.access import Editor
from armybuilder.forces.models import FrozenForce
from armybuilder.forces.packing import pack
from armybuilder.moderation import takedowns
from armybuilder.moderation.models import Takedown
from armybuilder.play import seats
from armybuilder.play.models import Opponent, PlayedGame, Seat
from armybuilder.play.snapshots import Snapshot

_UNTOUCHED_LASTS = timedelta(days=30)
_MOST_CLEARED_AT_ONCE = 200
# What a game's name, source and outcome may add to its row.
_LABEL_BYTES = 1500


@transaction.atomic
def start(snapshot: Snapshot, player: Editor, game_id: str = "") -> PlayedGame:
    """If a game has that id already, it is returned as it is, with no seat for this player."""
    quotas.charge(len(pack(snapshot.table)) + len(pack(snapshot.public_table)) + _LABEL_BYTES)
    frozen = FrozenForce.objects.filter(pk=snapshot.source_id).values_list("force", flat=True)
    fields = asdict(snapshot) | {"force_id": frozen.first() or snapshot.source_id}
    game, is_new = PlayedGame.objects.get_or_create(pk=game_id or tokens.new_id(), defaults=fields)
    if is_new:
        seats.give(game.pk, player)
    return game


def find(game_id: str) -> PlayedGame | None:
    return _standing().filter(pk=game_id).first() if tokens.is_id(game_id) else None


def find_public(game_id: str) -> PlayedGame | None:
    """None too if the host has taken its list down, since the game shows that list."""
    game = find(game_id)
    return None if game and takedowns.is_hidden_by_host(game.source_id) else game


def find_opponent(game: PlayedGame, uid: str) -> Opponent | None:
    return game.opponents.filter(uid=uid).first() if tokens.is_id(uid) else None


def of_player(player: Editor) -> QuerySet[PlayedGame]:
    """The latest first."""
    return _standing().filter(pk__in=seats.held(player).values("game")).order_by("-created", "pk")


def in_play(player: Editor, source: str) -> PlayedGame | None:
    """The last game that the player started from this address, unless it is finished."""
    game = of_player(player).filter(source=source).first()
    return game if game and not game.outcome else None


def _standing() -> QuerySet[PlayedGame]:
    games = PlayedGame.objects.defer("table", "public_table")
    return games.filter(~Exists(Takedown.objects.filter(pk=OuterRef("pk"))))


KIND = takedowns.Kind("game", "game-watch", lambda page: bool(find_public(page)))


@transaction.atomic
def delete(game_id: str) -> None:
    """Its id is remembered, so that a device that still has the game can't bring it back."""
    takedowns.take_down(KIND.name, game_id, by_owner=True)
    erase([game_id])


def erase(game_ids: list[str]) -> None:
    erasing.erase(PlayedGame.objects.filter(pk__in=game_ids))


def leave_with_account(instance: User, **_: object) -> None:
    """Called as an account is removed. A game stays if another account plays it too."""
    others = Seat.objects.filter(game=OuterRef("game"), user__isnull=False).exclude(user=instance)
    for game_id in instance.seats.filter(~Exists(others)).values_list("game", flat=True):
        delete(game_id)


def abandoned(since: datetime) -> QuerySet[PlayedGame]:
    """Games that are in no account, and that nobody has played since."""
    in_account = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False)
    return PlayedGame.objects.filter(~Exists(in_account), updated__lt=since)


def prune(since: datetime) -> int:
    return erasing.erase_gradually(abandoned(since))


def clear_untouched() -> None:
    """A device that has such a game stores it again with its first tap."""
    old = Q(length=0, created__lt=timezone.now() - _UNTOUCHED_LASTS)
    erasing.erase_gradually(PlayedGame.objects.filter(old), most=_MOST_CLEARED_AT_ONCE)
