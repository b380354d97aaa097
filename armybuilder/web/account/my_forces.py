"""The visitor's forces and their bin, with or without an account."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder import tokens
from armybuilder.forces import access
from armybuilder.forces.models import StoredForce
from armybuilder.web.pages import inputs, listing
from armybuilder.web.visitors import editor_of, remember
from rules import registry

PAGE_SIZE = 20


@require_safe
@never_cache
def my_forces(request: HttpRequest, in_bin: bool = False) -> HttpResponse:
    mine = access.forces_of(editor_of(request))
    binned = mine.filter(deleted__isnull=False)
    shown = binned.order_by("-deleted", "pk") if in_bin else mine.filter(deleted=None)
    query = inputs.text(request.GET, "q")
    page = inputs.page_of(request, _matching(shown, query), PAGE_SIZE)
    found = mine.in_bulk(list(page))
    just_deleted = inputs.text(request.GET, "deleted")
    context = {
        "rows": listing.rows(found[pk] for pk in page if pk in found),
        "page": page,
        "query": query,
        "in_bin": in_bin,
        "binned": binned.count(),
        "just_deleted": just_deleted and binned.filter(pk=just_deleted).first(),
        "submission": tokens.new_token(),
    }
    return remember(request, render(request, "account/my_forces.html", context))


def _matching(forces: QuerySet[StoredForce], query: str) -> Any:
    """The ids of the forces whose name or game holds every word."""
    if not query:
        return forces.values_list("pk", flat=True)
    # Compared here, because SQLite ignores case for ASCII letters only.
    words = query.casefold().split()
    games = {game.id: game.name for game in registry.games().values()}
    return [
        pk
        for pk, name, game in forces.values_list("pk", "name", "game")
        if all(word in f"{name} {games.get(game, '')}".casefold() for word in words)
    ]
