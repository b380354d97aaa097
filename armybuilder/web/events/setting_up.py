"""Making an event, changing its terms, and deleting it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.catalogue.models import Snapshot
from armybuilder.events import access, clocks, organising, removals, terms, verdicts
from armybuilder.events.models import Event
from armybuilder.forces.access import Editor
from armybuilder.hosting.ratelimits import RateLimitedError, throttle
from armybuilder.slow_views import slow
from armybuilder.web import repeats
from armybuilder.web.events import keys
from armybuilder.web.methods import private_form
from armybuilder.web.visitors import remember, with_browser
from rules import registry
from rules.document import limits
from rules.document.errors import UnreadableError

_JUDGING_TERMS = ("limit", "catalogue", "lists")
_MOST_VERSIONS = 30
_DELETED = "The event and its entries are deleted."


@private_form
def new_event(request: HttpRequest) -> HttpResponse:
    maker = with_browser(request)
    if request.method != "POST":
        game = registry.find(request.GET.get("game", "")[: limits.NAME]) or registry.default()
        form = {"game": game.id, "limit": str(game.default_limit), "lists": "1"}
        return _page(request, form | {"reveal": "deadline"}, None)
    form = _typed(request)
    try:
        given = terms.read(_sent(form))
        throttle(request, "event")
        token = repeats.mint(
            request, lambda new: access.issue_token(organising.create(given, maker), token=new)
        )
    except UnreadableError as refusal:
        return _page(request, form, None, 400, problems=refusal.problems)
    except RateLimitedError as refusal:
        response = _page(request, form, None, 429, problems=[refusal])
        response["Retry-After"] = refusal.retry_after
        return response
    if event := access.organised_by(Editor(token=token)).first():
        return keys.show_once(request, event, None, token)
    return redirect("my-events")  # The form was sent again, after its link was revoked.


@slow
@private_form
def change(request: HttpRequest, event_id: str) -> HttpResponse:
    event = keys.organised(request, event_id)
    if request.method != "POST":
        return _page(request, _as_typed(event), event)
    form = _typed(request)
    try:
        given = terms.read(_sent(form, event), event)
    except UnreadableError as refusal:
        return _page(request, form, event, 400, problems=refusal.problems)
    preview = _preview(event, given)
    if preview and request.POST.get("seen") != preview["seen"]:
        return _page(request, form, event, preview=preview)
    organising.change(event, given)
    messages.success(request, "The event is saved.")
    return redirect("desk", event.pk)


@repeats.once("my-events", _DELETED)
@private_form
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    event = keys.organised(request, event_id)
    if request.method != "POST":
        context = {"event": event, "count": access.entries_of(event).count()}
        return render(request, "events/delete.html", context)
    removals.erase([event.pk])
    messages.success(request, _DELETED)
    return redirect("my-events")


def _typed(request: HttpRequest) -> dict[str, str]:
    given = (field for field in terms.FIELDS if field in request.POST)
    return {field: str(request.POST[field]).replace("\r\n", "\n").strip() for field in given}


def _as_typed(event: Event) -> dict[str, str]:
    form = {field: str(getattr(event, field)) for field in terms.FIELDS}
    local = event.deadline and event.deadline.astimezone(clocks.zone_of(event.time_zone))
    return form | {"deadline": f"{local:%Y-%m-%dT%H:%M}" if local else ""}


def _sent(form: dict[str, str], event: Event | None = None) -> dict[str, Any]:
    """The form as the API would be sent it."""
    sent: dict[str, Any] = dict(form)
    typed, zone = sent.pop("deadline", None), clocks.read_zone(form.get("time_zone"), "/time_zone")
    # Left alone, a deadline keeps its seconds, and its side of a change of the clocks.
    untouched = event and (typed, zone) == (_as_typed(event)["deadline"], event.time_zone)
    if typed is not None and not untouched:
        deadline = clocks.read_local(typed, zone, "/deadline")
        sent["deadline"] = deadline and deadline.isoformat()
    return sent


def _preview(event: Event, given: terms.Terms) -> dict[str, Any]:
    """What the organiser must see before these terms are saved; empty if nothing."""
    changed = terms.applied(event, given)
    rejudges = any(getattr(changed, field) != getattr(event, field) for field in _JUDGING_TERMS)
    reveals = changed.is_revealed and not event.is_revealed
    if not ((rejudges or reveals) and access.entries_of(event).exists()):
        return {}
    shifts = verdicts.shifts(event, changed) if rejudges else []
    # If an entry arrives meanwhile and would change too, the preview is shown again.
    seen = [getattr(changed, field) for field in _JUDGING_TERMS], reveals
    digest = tokens.digest(f"{seen} {[shift.entry.pk for shift in shifts]}")
    return {"rejudges": rejudges, "shifts": shifts, "reveals": reveals, "seen": digest}


def _page(
    request: HttpRequest, form: dict[str, str], event: Event | None, status: int = 200, **more: Any
) -> HttpResponse:
    zones = clocks.zone_names()
    context = more | {
        "form": form,
        "event": event,
        "limits": limits,
        "zones": zones if not event or event.time_zone in zones else (event.time_zone, *zones),
        "usual_limits": {game.id: game.default_limit for game in registry.games().values()},
    }
    if event:
        published = Snapshot.objects.filter(game=event.game).order_by("-created")
        dates = dict(published.values_list("version", "created")[:_MOST_VERSIONS])
        dates |= published.filter(version=event.catalogue).values_list("version", "created")
        current = versions.current_version(event.rules)
        context |= {"game": event.rules, "catalogues": dates.items(), "current": current}
    return remember(request, render(request, "events/settings.html", context, status=status))
