"""Events and their entries."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api import parameters, pdfs
from armybuilder.api.authentication import BearerToken, editor_of, require_token
from armybuilder.api.openapi import JSON, documented, query, reply_header, schema_of
from armybuilder.events import (
    access,
    clocks,
    exports,
    judging,
    organising,
    removals,
    terms,
    verdicts,
)
from armybuilder.events.models import Amendment, Entry, Event
from armybuilder.hosting.ratelimits import throttle
from armybuilder.rosters.pdf import to_one_pdf
from armybuilder.slow_views import slow, weigh
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.report import Report, Violation

_Reveal = Literal["deadline", "now", "never"]
_Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
_Limit = Annotated[int, Meta(ge=1, le=limits.LIMIT)]
_Lists = Annotated[int, Meta(ge=1, le=terms.MOST_LISTS)]
_FORMATS = ("csv", "pdf")
_VIEWS = ("full", "public")
_ORGANISERS = [401, 403, 404, 410]
# A report may be 25 times the size of its list, so a full event's are too much to hold at once.
_MOST_BYTES_HELD = 8 * 2**20


class EventChanges(Struct, kw_only=True):
    """`catalogue` is a version or "current". `time_zone` is an IANA name or an offset; without
    one, it is the deadline's offset. A null `deadline` is none.
    """

    name: _Name | UnsetType = UNSET
    limit: _Limit | UnsetType = UNSET
    catalogue: str | UnsetType = UNSET
    lists: _Lists | UnsetType = UNSET
    notes: str | UnsetType = UNSET
    deadline: datetime | UnsetType | None = UNSET
    time_zone: str | UnsetType = UNSET
    reveal: _Reveal | UnsetType = UNSET


class NewEvent(EventChanges, kw_only=True):
    name: _Name
    game: str
    limit: _Limit


class ListedEntry(Struct):
    """All but `id`, `player` and `legal` are for the organiser, and for anyone after the reveal.
    `violations` are of the lists taken together.
    """

    id: str
    player: str
    legal: bool
    forces: list[dict[str, Any]] | UnsetType = UNSET
    reports: list[Report] | UnsetType = UNSET
    violations: tuple[Violation, ...] | UnsetType = UNSET
    handed_in: datetime | UnsetType = UNSET
    changes: list[Amendment] | UnsetType = UNSET


class EventDetail(Struct):
    id: str
    url: str
    name: str
    game: str
    limit: int
    catalogue: str
    lists: int
    notes: str
    deadline: datetime | None
    time_zone: str
    reveal: str
    closed: bool
    revealed: bool
    entries: list[ListedEntry]


class OrganiserKey(Struct):
    """Both are shown once. `organiser_url` opens the desk."""

    organiser_token: str
    organiser_url: str


class CreatedEvent(EventDetail):
    """`organiser_token` and `organiser_url`, which opens the desk, are shown once."""

    organiser_token: str
    organiser_url: str


class EventView(APIView):
    """What any route of an event answers depends on who asks and when, so no cache may keep it."""

    authentication_classes = [BearerToken]

    @property
    def default_response_headers(self) -> dict[str, str]:
        private = {"Cache-Control": "private, no-store", "Vary": "Authorization"}
        return super().default_response_headers | private


class Events(EventView):
    @documented(
        "create_event",
        {201: schema_of(CreatedEvent)},
        body={JSON: schema_of(NewEvent)},
        parameters=[reply_header("Location", "The event's address in the API.", 201)],
        refusals=[401, 429],
        token=False,
    )
    def post(self, request: Request) -> Response:
        """Make an event, pinned to today's catalogue. With an API token, it is that account's."""
        maker = editor_of(request)
        if maker.token and not maker.user:
            require_token("", "That is not an API token. Send none, or an account's")
        given = terms.read(request.data)
        throttle(request._request, "event")
        with transaction.atomic():
            event = organising.create(given, maker)
            key = _key(request, event, access.issue_token(event))
        created = CreatedEvent(**asdict(_without_entries(request, event)), **asdict(key))
        return Response(created, 201, headers={"Location": url(request, "api-event", event.pk)})


class OneEvent(EventView):
    @documented("get_event", {200: schema_of(EventDetail)}, refusals=[404, 410], token=False)
    def get(self, request: Request, event_id: str) -> HttpResponseBase:
        """The event and all its entries. Only the organiser is ever shown secret equipment."""
        event = access.event(event_id)
        return _reply(request, event, access.organises(event, editor_of(request)))

    @documented(
        "change_event",
        {200: schema_of(EventDetail)},
        body={JSON: schema_of(EventChanges)},
        refusals=[*_ORGANISERS, 429],
    )
    def patch(self, request: Request, event_id: str) -> HttpResponseBase:
        """Change any field but `game`. Entries are judged afresh."""
        event = _organised(request, event_id)
        given = terms.read(request.data, event)
        for entry in access.entries_of(event):
            weigh(entry.documents)  # Once it has written, the request can't change threads.
        return _reply(request, organising.change(event, given), True)

    @documented("delete_event", {204: None}, refusals=_ORGANISERS)
    def delete(self, request: Request, event_id: str) -> Response:
        """Erase the event and every entry, for good."""
        removals.erase([_organised(request, event_id).pk])
        return Response(status=204)


class Token(EventView):
    @documented(
        "replace_organiser_token", {201: schema_of(OrganiserKey)}, refusals=[*_ORGANISERS, 429]
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Revoke the organiser's token and private link, and make another."""
        event = _organised(request, event_id)
        token = access.replace_token(event, None, editor_of(request))
        return Response(_key(request, event, token), 201)


@slow
class Export(EventView):
    @documented(
        "export_event",
        {
            (200, "text/csv"): {"type": "string"},
            (200, "application/pdf"): {"type": "string", "format": "binary"},
        },
        parameters=[
            query("to", "The format; csv by default.", enum=_FORMATS),
            query("paper", "For a PDF; A4 by default.", enum=pdfs.PAPERS),
            query("view", "For a PDF; public leaves out secret equipment.", enum=_VIEWS),
        ],
        refusals=[*_ORGANISERS, 422, 429],
    )
    def get(self, request: Request, event_id: str) -> HttpResponse:
        """The organiser's grid, or every list in one PDF."""
        event = _organised(request, event_id)
        to = parameters.choice(request, "to", _FORMATS)
        headers = {"Content-Disposition": f'attachment; filename="event.{to}"'}

        def link(entry: Entry) -> str:
            return url(request, "entry", entry.pk)

        if to == "csv":
            grid = exports.to_csv(event, link)
            return HttpResponse(grid, "text/csv; charset=utf-8", headers=headers)
        paper = parameters.choice(request, "paper", pdfs.PAPERS)
        public = parameters.choice(request, "view", _VIEWS) == "public"
        throttle(request._request, "event-pdf")
        sheets = exports.sheets(event, link, public=public)
        return pdfs.reply(to_one_pdf(event.name, sheets, paper), headers["Content-Disposition"])


def url(request: Request, name: str, *arguments: str) -> str:
    return request.build_absolute_uri(reverse(name, args=arguments))


def shown(event: Event, entry: Entry, *, public: bool = False, fixes: bool = False) -> ListedEntry:
    judged = judging.judge(event, entry.documents, public=public, fixes=fixes)
    forces = [one.force.document for one in judged.lists]
    reports = [one.report for one in judged.lists]
    more = judged.violations, entry.handed_in, entry.changes
    return ListedEntry(entry.pk, entry.player, judged.legal, forces, reports, *more)


def _organised(request: Request, event_id: str) -> Event:
    event, visitor = access.event(event_id), editor_of(request)
    require_token(visitor.token, "Send the organiser's token")
    if not access.organises(event, visitor):
        raise PermissionDenied("This is not the organiser's token, or it has been revoked.")
    return event


def _key(request: Request, event: Event, token: str) -> OrganiserKey:
    return OrganiserKey(token, url(request, "event-key", event.pk, token))


def _reply(request: Request, event: Event, organiser: bool) -> HttpResponseBase:
    blocks, held, size = _blocks(request, event, organiser), [], 0
    for block in blocks:
        held.append(block)
        size += len(block)
        if size > _MOST_BYTES_HELD:
            return StreamingHttpResponse(chain(held, blocks), content_type=JSON)
    return Response(Raw(b"".join(held)))


def _blocks(request: Request, event: Event, organiser: bool) -> Iterator[bytes]:
    """An `EventDetail` as JSON, an entry at a time."""
    if organiser or event.is_revealed:
        entries = (shown(event, one, public=not organiser) for one in access.entries_of(event))
    else:
        rows = verdicts.rows(event)
        entries = (ListedEntry(row.entry.pk, row.entry.player, row.verdict.legal) for row in rows)
    yield encode_json(_without_entries(request, event)).removesuffix(b"]}")
    for index, entry in enumerate(map(encode_json, entries)):
        yield b"," if index else b""
        yield entry
    yield b"]}"


def _without_entries(request: Request, event: Event) -> EventDetail:
    fields = {field: getattr(event, field) for field in terms.FIELDS}
    if event.deadline:
        fields["deadline"] = event.deadline.astimezone(clocks.zone_of(event.time_zone))
    fields |= {"closed": event.is_closed, "revealed": event.is_revealed}
    page = url(request, "event", event.pk)
    return EventDetail(event.pk, page, **fields, entries=[])
