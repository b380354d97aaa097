"""A player's list of games, a game's links, and deleting one."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from armybuilder.forces import access
from armybuilder.play import games, seats
from armybuilder.web import repeats
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs
from armybuilder.web.pages.subjects import qr_image
from armybuilder.web.play.offline import have_device_forget
from armybuilder.web.play.table import NO_GAME, own_game
from armybuilder.web.visitors import editor_of, remember, with_browser

_PAGE_SIZE = 20


@private_page
def my_games(request: HttpRequest, force_id: str = "") -> HttpResponse:
    """With a force, only the visitor's own games of it: nobody sees who else has played it."""
    stored = access.shared_force(force_id) if force_id else None
    mine = games.of_player(editor_of(request))
    page = inputs.page_of(request, mine.filter(force_id=force_id) if stored else mine, _PAGE_SIZE)
    return remember(request, render(request, "play/games.html", {"page": page, "stored": stored}))


@private_form
def links(request: HttpRequest, played_id: str) -> HttpResponse:
    """A post ends the private link, and makes another."""
    game = own_game(request, played_id)
    if request.method == "POST":
        seats.revoke_others(game, editor_of(request))
        messages.success(request, "The old private link has ended, for those who had used it too.")
        return redirect("game-links", played_id)
    # A browser sends a fragment nowhere, so the key reaches no log, referrer or link preview.
    join = request.build_absolute_uri(reverse("game-join", args=[played_id]))
    private = f"{join}#{seats.key_of(game)}"
    public = request.build_absolute_uri(reverse("game-watch", args=[played_id]))
    context = {
        "played": game,
        "private": private,
        "private_qr": qr_image(private),
        "public": public,
        "public_qr": qr_image(public),
    }
    return render(request, "play/game_links.html", context)


@private_form
def join(request: HttpRequest, played_id: str) -> HttpResponse:
    game, player = games.find(played_id), with_browser(request)
    if game is None:
        raise Http404(NO_GAME)
    if request.method != "POST":
        return remember(request, render(request, "play/join.html"))
    if not seats.may_play(game, player):
        if not seats.is_key(game, inputs.text(request.POST, "key")):
            raise PermissionDenied("This private link has ended, or was not copied whole.")
        seats.give(game.pk, player)
    return remember(request, redirect("game", played_id))


@private_form
@repeats.once("my-games", "The game is deleted.")
def delete(request: HttpRequest, played_id: str) -> HttpResponse:
    game = own_game(request, played_id)
    if request.method != "POST":
        return render(request, "play/delete.html", {"played": game})
    games.delete(game.pk)
    messages.success(request, "The game is deleted.")
    response = redirect("my-games")
    have_device_forget(request, response, game.pk)
    return response
