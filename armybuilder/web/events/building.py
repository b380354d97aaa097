"""Between the builder and an event: starting a list for one, and choosing where to hand one in."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from armybuilder import tokens
from armybuilder.events import access, entries, ties
from armybuilder.events.models import Event
from armybuilder.forces import links
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import pinned_ruleset
from armybuilder.forces.models import StoredForce
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs, starting
from armybuilder.web.visitors import editor_of, own_force, remember, with_browser
from rules.document import limits
from rules.document.errors import Problem, UnreadableError
from rules.document.reader import read
from rules.document.writer import write

_MOST_OFFERED = 10


@private_form
def build(request: HttpRequest, event_id: str) -> HttpResponse:
    event, name = access.event(event_id), inputs.text(request.POST, "name")
    ruleset = pinned_ruleset(event.rules, event.catalogue)
    problems: tuple[Problem, ...] = ()
    with_browser(request)
    if request.method == "POST":
        faction, _, sublist = inputs.text(request.POST, "faction").partition(":")
        document = {"game": event.game, "name": name, "faction": faction, "sublist": sublist}
        try:
            empty = write(read({**document, "limit": event.limit, "groups": [{}]}, ruleset))
            with transaction.atomic():
                pinned = empty | {"catalogue": event.catalogue}
                stored = starting.store_new(request, pinned, f"Created for {event.name}")
                ties.tie(event, stored.pk)
            return remember(request, redirect("builder", stored.pk))
        except UnreadableError as refusal:
            problems = refusal.problems
    context = {
        "event": event,
        "game": event.rules,
        "factions": starting.factions_of(ruleset),
        "name": name,
        "limits": limits,
        "problems": problems,
        "submission": tokens.new_token(),
    }
    response = render(request, "events/build.html", context, status=400 if problems else 200)
    return remember(request, response)


@private_page
def choose_event(request: HttpRequest, force_id: str) -> HttpResponse:
    stored, visitor = own_force(request, force_id), editor_of(request)
    link, problem = inputs.text(request.GET, "link"), ""
    if link:
        try:
            event = access.event(links.event_of(link, request.get_host()))
            if event.game == stored.game:
                return redirect(_form_for(event, stored, visitor))
            problem = f"That event is for {event.rules.name}, and this list is not."
        except (links.LinkError, Http404) as refusal:
            problem = str(refusal)
    known = [standing.event for standing in ties.standings(stored)]
    known += access.events_of(visitor).filter(game=stored.game)[:_MOST_OFFERED]
    context = {
        "stored": stored,
        "offers": [(event, _form_for(event, stored, visitor)) for event in dict.fromkeys(known)],
        "link": link,
        "problem": problem,
    }
    return render(request, "events/choose.html", context, status=400 if problem else 200)


def _form_for(event: Event, stored: StoredForce, visitor: Editor) -> str:
    """A visitor with one entry there changes it."""
    held = list(access.held_by(visitor).filter(event=event, removed=None)[:2])
    if len(held) == 1 and entries.is_open(event, held[0]):
        return f"{reverse('entry-replace', args=[held[0].pk])}?force={stored.pk}"
    return f"{reverse('hand-in', args=[event.pk])}?force={stored.pk}"
