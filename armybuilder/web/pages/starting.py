"""The home page, and the ways that a force comes to be: new, from the example, or as a copy."""

import jsonpatch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces import access, store
from armybuilder.forces.checking import check_document
from armybuilder.hosting.ratelimits import throttle
from armybuilder.web.pages import inputs, listing, subjects
from armybuilder.web.visitors import remember, with_browser
from rules import limits, registry
from rules.decoding import encode_json
from rules.draft import Document
from rules.errors import UnreadableError
from rules.game import Game
from rules.reader import identify, read
from rules.records import Faction, Sublist
from rules.writer import write

RECENT = 6
MOST_EXAMPLE_FIXES = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request, registry.find(inputs.text(request.GET, "game")))


def _home(
    request: HttpRequest, game: Game | None, refusal: UnreadableError | None = None
) -> HttpResponse:
    # The browser gets its key with the form, so that both halves of a double tap carry it.
    mine = access.forces_of(with_browser(request))
    recent = list(mine.filter(deleted=None)[:RECENT])
    game = game or (registry.find(recent[0].game) if recent else None) or registry.default()
    context = {
        "game": game,
        "games": registry.games().values(),
        "factions": _factions(game),
        "limit": inputs.text(request.POST, "limit") or game.default_limit,
        "name": inputs.text(request.POST, "name"),
        "limits": limits,
        "problems": refusal.problems if refusal else (),
        "rows": listing.rows(recent),
        "has_forces": bool(recent) or mine.exists(),
        "submission": tokens.new_token(),
    }
    response = render(request, "pages/home.html", context, status=400 if refusal else 200)
    return remember(request, response)


def _factions(game: Game) -> list[tuple[Faction, list[Sublist]]]:
    data = versions.ruleset(game).catalogue.data
    return [
        (faction, [one for one in data.sublists if one.faction == faction.id and not one.retired])
        for faction in data.factions
        if faction.playable and not faction.retired
    ]


@require_POST
def new_force(request: HttpRequest) -> HttpResponse:
    # One button names both, as "north:wfp".
    faction, _, sublist = inputs.text(request.POST, "faction").partition(":")
    document = {
        "game": inputs.text(request.POST, "game"),
        "name": inputs.text(request.POST, "name"),
        "faction": faction,
        "sublist": sublist or inputs.text(request.POST, "sublist"),
        "limit": inputs.text(request.POST, "limit"),
        "groups": [{}],
    }
    game = None
    try:
        game, _ = identify(document)
        document["limit"] = document["limit"] or str(game.default_limit)
        return open_new(request, write(read(document, versions.ruleset(game))), "Created")
    except UnreadableError as refusal:
        return _home(request, game, refusal)


@require_POST
def example(request: HttpRequest, game_id: str) -> HttpResponse:
    game = inputs.game_or_404(game_id)
    try:
        return open_new(request, _legal_example(game), "Opened the example")
    except UnreadableError as refusal:
        return _home(request, game, refusal)


def _legal_example(game: Game) -> Document:
    """The shipped example, with the checker's own fixes if a data keeper's edits have broken it."""
    document = read_example(game.id)
    for _ in range(MOST_EXAMPLE_FIXES):
        fixes = [fix for error in check_document(document).report.errors for fix in error.fixes]
        if not fixes:
            break
        document = jsonpatch.apply_patch(document, fixes[0].patch)
    return document


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def copy(request: HttpRequest, force_id: str, frozen: bool = False) -> HttpResponse:
    """The share page can hold no CSRF token, so its button leads to this form first."""
    subject = subjects.find(force_id, frozen)
    checked = subject.check(secrets=subject.shows_secrets(request))
    if request.method == "POST":
        document = checked.force.document
        if checked.force.name and subject.is_owner(request):
            suffix = " (copy)"
            document = {
                **document,
                "name": checked.force.name[: limits.NAME - len(suffix)] + suffix,
            }
        return open_new(request, document, "Copied")
    with_browser(request)
    context = {
        **subjects.roster_context(checked),
        "back": subject.path,
        "submission": tokens.new_token(),
    }
    return remember(request, render(request, "pages/copy.html", context))


def open_new(request: HttpRequest, document: Document, label: str) -> HttpResponse:
    """Store the visitor's new force and open it in the builder. Raises UnreadableError."""
    throttle(request, "create")
    # A page has one token for all its buttons, so a repeat is the same token and the same force.
    submission = inputs.text(request.POST, "submission")
    submission = submission and f"{submission} {request.path} {encode_json(document).decode()}"
    # An export's verdict would go stale with the first edit.
    kept = {key: value for key, value in document.items() if key != subjects.VERDICT_KEY}
    stored = store.create(kept, with_browser(request), label=label, submission=submission)
    return remember(request, redirect("builder", stored.pk))
