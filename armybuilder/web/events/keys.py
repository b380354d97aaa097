"""Who may use a page of an event, and the private links that let others in."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from armybuilder.events import access
from armybuilder.events.models import Entry, Event
from armybuilder.web import repeats
from armybuilder.web.methods import private_page
from armybuilder.web.visitors import editor_of, remember, with_browser

# Carries a new token across the redirect to the page that shows it once.
_COOKIE = "armybuilder_new_link"
_COOKIE_SECONDS = 600


def organised(request: HttpRequest, event_id: str) -> Event:
    event = access.event(event_id)
    if not access.organises(event, editor_of(request)):
        raise PermissionDenied("This page is the organiser's. Open their private link to use it.")
    return event


def roles(request: HttpRequest, entry: Entry) -> tuple[bool, bool]:
    """Whether the visitor is the entry's player, and whether they are the organiser."""
    visitor = editor_of(request)
    return access.holds(entry, visitor), access.organises(entry.event, visitor)


def held(request: HttpRequest, entry_id: str) -> Entry:
    """An entry of which the visitor is the player or the organiser."""
    entry = access.entry(entry_id)
    if not any(roles(request, entry)):
        raise PermissionDenied(
            "This entry is someone else's. If it is yours, open its private link."
        )
    return entry


def _page_of(event: Event, entry: Entry | None) -> str:
    return reverse("entry", args=[entry.pk]) if entry else reverse("desk", args=[event.pk])


def show_once(request: HttpRequest, event: Event, entry: Entry | None, token: str) -> HttpResponse:
    """Go to the entry's page or the desk, which shows this token's link."""
    response, secure = redirect(page := _page_of(event, entry)), request.is_secure()
    response.set_cookie(
        _COOKIE, token, _COOKIE_SECONDS, path=page, secure=secure, httponly=True, samesite="Lax"
    )
    return remember(request, response)


def new_link(request: HttpRequest, event: Event, entry: Entry | None = None) -> str:
    """The link that `show_once` sent, or "". Answer through `shown`."""
    token = request.COOKIES.get(_COOKIE, "")
    if not access.opens(token, event, entry):
        return ""
    route, page = ("entry-key", entry.pk) if entry else ("event-key", event.pk)
    return request.build_absolute_uri(reverse(route, args=[page, token]))


def shown(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if _COOKIE in request.COOKIES:
        response.delete_cookie(_COOKIE, request.path, samesite="Lax")
    return remember(request, response)


@private_page
def open_desk(request: HttpRequest, event_id: str, token: str) -> HttpResponse:
    return _open(request, access.event(event_id), None, token)


@private_page
def open_entry(request: HttpRequest, entry_id: str, token: str) -> HttpResponse:
    entry = access.entry(entry_id)
    return _open(request, entry.event, entry, token)


@require_POST
def replace_desk_link(request: HttpRequest, event_id: str) -> HttpResponse:
    return _replace(request, organised(request, event_id), None)


@require_POST
def replace_entry_link(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = held(request, entry_id)
    return _replace(request, entry.event, entry)


def _open(request: HttpRequest, event: Event, entry: Entry | None, token: str) -> HttpResponse:
    """Redirects at once, so that the token stays out of the address bar."""
    if not access.opens(token, event, entry):
        raise PermissionDenied("This private link has been revoked, or wasn't copied whole.")
    access.admit(event, entry, with_browser(request))
    response = redirect(_page_of(event, entry))
    response["Referrer-Policy"] = "no-referrer"
    return remember(request, response)


def _replace(request: HttpRequest, event: Event, entry: Entry | None) -> HttpResponse:
    visitor = editor_of(request)
    token = repeats.mint(request, lambda new: access.replace_token(event, entry, visitor, new))
    messages.success(request, "The old private link no longer works.")
    return show_once(request, event, entry, token)
