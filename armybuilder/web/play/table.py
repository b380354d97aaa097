"""The play screen: from a list, for a game that is stored, and for someone who follows it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from armybuilder import tokens
from armybuilder.forces.checking import Checked
from armybuilder.hosting.ratelimits import throttle
from armybuilder.play import games, logs, seats, snapshots
from armybuilder.play.models import PlayedGame
from armybuilder.play.snapshots import Snapshot, Source
from armybuilder.web import repeats
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import subjects
from armybuilder.web.visitors import editor_of, remember, with_browser
from rules import registry
from rules.document.decoding import decode_stored
from rules.play import TooManyModelsError

NO_GAME = "There is no such game. It may have been deleted."
_NOT_YOURS = "This game is someone else's. To play it on this device, open its private link."
# How many more games of the list a device can start before it has a network again.
_SPARE_GAMES = 8


@private_form
def play_force(request: HttpRequest, force_id: str, frozen: bool = False) -> HttpResponse:
    def check() -> Checked:
        subject = subjects.find(force_id, frozen)
        return subject.check(secrets=subject.shows_secrets(request))

    if not tokens.is_id(force_id):
        raise Http404("There is no such force.")
    return play(request, Source(request.path, force_id), check)


def play(request: HttpRequest, source: Source, check: Callable[[], Checked]) -> HttpResponse:
    """The whole view for playing any list. It carries on the visitor's game of it, or shows a new
    one; a post starts another. `check` gives what this visitor may see, or raises Http404.
    """
    player = with_browser(request)
    if request.method != "POST" and (game := games.in_play(player, source.path)):
        changed = False
        with suppress(Http404):  # A game outlives its list.
            changed = snapshots.basis_of(check()) != game.basis
        return _screen(request, snapshots.of_game(game), game, list_changed=changed)
    try:
        snapshot = snapshots.take(check(), source)
    except Http404:
        # The list is gone, but its player can have another game of what they last played.
        last = games.of_player(player).filter(source=source.path).first()
        if last is None or request.method != "POST":
            raise
        snapshot = snapshots.of_game(last)
    except TooManyModelsError as error:
        return render(request, "play/too_many.html", {"refusal": error}, status=422)
    if request.method != "POST":
        return _screen(request, snapshot, None)
    throttle(request, "create")
    repeats.mint(request, lambda _: games.start(snapshot, player))
    return remember(request, redirect(source.path))


@private_page
def resume(request: HttpRequest, played_id: str) -> HttpResponse:
    game = own_game(request, played_id)
    return _screen(request, snapshots.of_game(game), game)


@private_page
def watch(request: HttpRequest, played_id: str) -> HttpResponse:
    """The public version for everyone, its player included."""
    game = public_game(played_id)
    context = _shown(game.public_table or game.table) | {
        "read_only": True,
        "played_id": game.pk,
        "played": game,
        "address": request.path,
    }
    return _unlisted(render(request, "play/table.html", context))


def own_game(request: HttpRequest, played_id: str) -> PlayedGame:
    game = games.find(played_id)
    if game is None:
        raise Http404(NO_GAME)
    if not seats.may_play(game, editor_of(request)):
        raise PermissionDenied(_NOT_YOURS)
    return game


def public_game(played_id: str) -> PlayedGame:
    if game := games.find_public(played_id):
        return game
    raise Http404(NO_GAME)


def _screen(
    request: HttpRequest, snapshot: Snapshot, game: PlayedGame | None, **more: Any
) -> HttpResponse:
    played_id = game.pk if game else tokens.new_id()
    spares = [tokens.new_id() for _ in range(_SPARE_GAMES)]
    context = _shown(snapshot.table) | {
        "read_only": False,
        "played_id": played_id,
        "played": game,
        "address": reverse("game", args=[played_id]),
        "source": snapshot.source,
        "spares": spares,
        "ticket": snapshots.ticket(snapshot, [played_id, *spares]),
        "most_taps": logs.MOST_TAPS,
        "most_action_bytes": logs.MOST_ACTION_BYTES,
    }
    return remember(request, _unlisted(render(request, "play/table.html", context | more)))


def _shown(stored_table: str) -> dict[str, Any]:
    table = decode_stored(stored_table)
    return {"table": table, "game": registry.games().get(table["game"])}


def _unlisted(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex"
    return response
