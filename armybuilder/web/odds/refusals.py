"""What these pages say in place of odds."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.catalogue import versions
from rules import registry
from rules.catalogue.game import Game
from rules.combat.attack import why_no_odds
from rules.document.errors import UnreadableError


def games_with_odds() -> list[Game]:
    return [game for game in registry.games().values() if not why_no_odds(versions.ruleset(game))]


def refusal(request: HttpRequest, game: Game, error: UnreadableError) -> HttpResponse:
    """A game or a catalogue with no odds is no fault of the address, so that is a 200."""
    problem = error.problems[0]
    unsupported = problem.path in ("/game", "/catalogue") and not problem.nearest
    context = {"game": game, "message": problem.message, "with_odds": games_with_odds()}
    return render(request, "odds/refusal.html", context, status=200 if unsupported else 400)
