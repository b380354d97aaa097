"""The home page, and the ways that a force comes to be: new, from the example, or as a copy."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces import access, listing, store
from armybuilder.forces.examples import legal_example
from armybuilder.forces.models import StoredForce
from armybuilder.hosting.ratelimits import throttle
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs, subjects
from armybuilder.web.visitors import remember, with_browser
from rules import registry
from rules.catalogue.game import Game
from rules.catalogue.records import Faction, Sublist
from rules.checking.secrecy import without_mark
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.draft import Document
from rules.document.errors import Problem, UnreadableError
from rules.document.force import Ruleset
from rules.document.reader import identify, read
from rules.document.writer import write

RECENT = 6


@private_page
def home(request: HttpRequest) -> HttpResponse:
    return _home(request, registry.find(inputs.text(request.GET, "game")))


def _home(
    request: HttpRequest, game: Game | None, refusal: UnreadableError | None = None
) -> HttpResponse:
    # The browser gets its key with the form, so that both halves of a double tap carry it.
    editor = with_browser(request)
    mine = access.forces_of(editor)
    recent = list(mine.filter(deleted=None)[:RECENT])
    game = game or (registry.find(recent[0].game) if recent else None) or registry.default()
    context = {
        "game": game,
        "factions": factions_of(versions.ruleset(game)),
        "limit": inputs.text(request.POST, "limit") or game.default_limit,
        "name": inputs.text(request.POST, "name"),
        "limits": limits,
        "problems": refusal.problems if refusal else (),
        "rows": listing.rows(recent, editor),
        "has_forces": bool(recent) or mine.exists(),
        "submission": tokens.new_token(),
    }
    response = render(request, "pages/home.html", context, status=400 if refusal else 200)
    return remember(request, response)


def factions_of(ruleset: Ruleset) -> list[tuple[Faction, list[Sublist]]]:
    data = ruleset.catalogue.data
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
        return open_new(request, legal_example(game), "Opened the example")
    except UnreadableError as refusal:
        return _home(request, game, refusal)


@private_form
def copy(request: HttpRequest, force_id: str, frozen: bool = False) -> HttpResponse:
    """The share page can hold no CSRF token, so its button leads to this form first."""
    subject = subjects.find(force_id, frozen)
    checked = subject.check(secrets=subject.shows_secrets(request))
    problems: tuple[Problem, ...] = ()
    if request.method == "POST":
        document = without_mark(checked.force.document)
        if checked.force.name and subject.is_owner(request):
            suffix = " (copy)"
            name = checked.force.name[: limits.NAME - len(suffix)] + suffix
            document = {**document, "name": name}
        try:
            return open_new(request, document, "Copied")
        except UnreadableError as refusal:  # It was stored before a limit that it is past.
            problems = tuple(refusal.problems)
    with_browser(request)
    context = {
        **subjects.roster_context(checked),
        "back": subject.path,
        "withheld": checked.force.withheld,
        "problems": problems,
        "submission": tokens.new_token(),
    }
    response = render(request, "pages/copy.html", context, status=400 if problems else 200)
    return remember(request, response)


def open_new(request: HttpRequest, document: Document, label: str) -> HttpResponse:
    """Store the visitor's new force and open it in the builder. Raises UnreadableError."""
    return remember(request, redirect("builder", store_new(request, document, label).pk))


def store_new(request: HttpRequest, document: Document, label: str) -> StoredForce:
    throttle(request, "create")
    # A page has one token for all its buttons, so a repeat is the same token and the same force.
    submission = inputs.text(request.POST, "submission")
    submission = submission and f"{submission} {request.path} {encode_json(document).decode()}"
    # An export's verdict would go stale with the first edit.
    kept = {key: value for key, value in document.items() if key != subjects.VERDICT_KEY}
    return store.create(kept, with_browser(request), label=label, submission=submission)
