"""The players' page, which shows the organiser no more than anyone, and a visitor's events."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.events import access, verdicts
from armybuilder.events.models import Event
from armybuilder.events.verdicts import Line, Row
from armybuilder.rosters.liveries import Livery, livery_of
from armybuilder.web.methods import private_page
from armybuilder.web.pages import inputs
from armybuilder.web.pages.subjects import qr_image
from armybuilder.web.visitors import editor_of, remember

_PAGE_SIZE = 50
# A hall asks for the same one, and drawing it takes longer than the rest of the page.
_qr_image = lru_cache(maxsize=32)(qr_image)


class _Entrant(NamedTuple):
    id: str
    player: str
    legal: bool
    # Empty until the reveal.
    lists: tuple[Line, ...]


class _Bar(NamedTuple):
    faction: str
    worn: Livery
    players: int
    width: str


@private_page
def event_page(request: HttpRequest, event_id: str) -> HttpResponse:
    event, visitor = access.event(event_id), editor_of(request)
    entrants = [_entrant(event, row) for row in verdicts.rows(event)]
    link = request.build_absolute_uri(request.path)
    context = {
        "event": event,
        "game": event.rules,
        "id": event.pk,
        "link": link,
        "qr": _qr_image(link),
        "entrants": sorted(entrants, key=lambda one: one.player.casefold()),
        "bars": _bars(event, entrants),
        "mine": access.held_by(visitor).filter(event=event).defer("body"),
        "organiser": access.organises(event, visitor),
    }
    return remember(request, render(request, "events/event.html", context))


@private_page
def my_events(request: HttpRequest) -> HttpResponse:
    visitor = editor_of(request)
    page = inputs.page_of(request, access.events_of(visitor), _PAGE_SIZE)
    listed = [event.pk for event in page]
    running = set(access.organised_by(visitor).filter(pk__in=listed).values_list("pk", flat=True))
    held = list(access.held_by(visitor).filter(event__in=listed).defer("body"))
    rows = [
        (event, event.pk in running, [entry for entry in held if entry.event_id == event.pk])
        for event in page
    ]
    return remember(request, render(request, "events/mine.html", {"rows": rows, "page": page}))


def _entrant(event: Event, row: Row) -> _Entrant:
    lists = row.verdict.lists if event.is_revealed else ()
    return _Entrant(row.entry.pk, row.entry.player, row.verdict.legal, lists)


def _bars(event: Event, entrants: list[_Entrant]) -> list[_Bar]:
    firsts = [one.lists[0] for one in entrants if one.lists]
    counts = Counter((line.faction, line.faction_id) for line in firsts)
    most = max(counts.values(), default=1)
    return [
        _Bar(name, livery_of(event.rules, faction), players, f"{100 * players / most:.1f}%")
        for (name, faction), players in sorted(counts.items(), key=lambda one: (-one[1], one[0]))
    ]
