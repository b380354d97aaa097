"""How a game's book is read, and how its catalogue has changed."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.catalogue import changes, versions
from armybuilder.web.pages import inputs

CHANGES_ON_A_PAGE = 200


@require_safe
def rulings(request: HttpRequest, game_id: str) -> HttpResponse:
    game = inputs.game_or_404(game_id)
    rows = list(versions.ruleset(game).coverage())
    context = {
        "game": game,
        "coverage": [row for row in rows if row.status != "left out"],
        "left_out": [row for row in rows if row.status == "left out"],
    }
    return render(request, "pages/rulings.html", context)


@require_safe
def catalogue_versions(request: HttpRequest, game_id: str) -> HttpResponse:
    """Compares `old` with `new`; by default, the current version with the one before it."""
    game = inputs.game_or_404(game_id)
    log = changes.published(game)
    steps = list(zip(log, [*log[1:], None], strict=True))
    new = inputs.text(request.GET, "new") or versions.current_version(game)
    before = (earlier.version for entry, earlier in steps if earlier and entry.version == new)
    old = inputs.text(request.GET, "old") or next(before, new)
    try:
        found = changes.between(game, old, new)
    except versions.UnknownVersionError:
        raise Http404(f"{game.name} has no such catalogue version here.") from None
    context = {
        "game": game,
        "steps": steps,
        "choices": {entry.version: entry for entry in reversed(log)}.values(),
        "old": old,
        "new": new,
        "page": inputs.page_of(request, found, CHANGES_ON_A_PAGE),
    }
    return render(request, "pages/versions.html", context)
