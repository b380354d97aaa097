"""Who may play a game: whoever started it, and whoever opened its private link."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from armybuilder import quotas, tokens
from armybuilder.forces.access import Editor
from armybuilder.play.models import PlayedGame, Seat


def held(player: Editor) -> QuerySet[Seat]:
    return Seat.objects.filter(holder__in=player.holders)


def may_play(game: PlayedGame, player: Editor) -> bool:
    return held(player).filter(game=game).exists()


@transaction.atomic
def give(game_id: str, player: Editor) -> None:
    """To the player's account, or else their browser."""
    seat = {"game_id": game_id, "holder": player.holder}
    if not Seat.objects.filter(**seat).exists():
        quotas.charge(rows=1)
        Seat.objects.get_or_create(defaults={"user": player.user}, **seat)


def key_of(game: PlayedGame) -> str:
    """The private link's key. It is stored nowhere, and can be shown at any time."""
    return salted_hmac(__name__, f"{game.pk} {game.salt}", algorithm="sha256").hexdigest()[:48]


def is_key(game: PlayedGame, key: str) -> bool:
    return key.isascii() and constant_time_compare(key, key_of(game))


@transaction.atomic
def revoke_others(game: PlayedGame, player: Editor) -> None:
    """End the private link, and the seat of everyone else."""
    PlayedGame.objects.filter(pk=game.pk).update(salt=tokens.new_id())
    game.seats.exclude(pk__in=held(player).values("pk")).delete()


def copy_seats(browser_digest: str, to: Editor) -> None:
    for game_id in Seat.objects.filter(holder=browser_digest).values_list("game", flat=True):
        give(game_id, to)


@transaction.atomic
def move_seats(browser: str, to: Editor) -> None:
    with quotas.waived():
        copy_seats(tokens.digest(browser), to)
    held(Editor(browser=browser)).delete()
