"""Handing lists in to an event."""

from datetime import datetime
from typing import Annotated, Any

from django.db import transaction
from django.http import Http404
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from armybuilder.api.authentication import editor_of, require_token
from armybuilder.api.events import EventView, shown, url
from armybuilder.api.openapi import JSON, documented, reply_header, schema_of
from armybuilder.events import access, entries, judging, terms
from armybuilder.events.entries import Submission
from armybuilder.events.models import Amendment, Entry
from armybuilder.hosting.ratelimits import throttle
from rules.document import limits, values
from rules.document.report import Report, Violation

_FIELDS = ("player", "forces")
_HOLDERS = [401, 403, 404, 410]
_Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
_Forces = Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=judging.MOST_FORCES)]


class NewEntry(Struct):
    """`forces` are force documents. Their own `limit` and `catalogue` count for nothing."""

    player: _Name
    forces: _Forces


class EntryChanges(Struct):
    """What is left out stays as it is."""

    player: _Name | UnsetType = UNSET
    forces: _Forces | UnsetType = UNSET


class Reopening(Struct):
    reopened: bool


class EntryDetail(Struct):
    """`violations` are of the lists taken together, and `changes` are the organiser's."""

    id: str
    player: str
    legal: bool
    forces: list[dict[str, Any]]
    reports: list[Report]
    violations: tuple[Violation, ...]
    handed_in: datetime
    changes: list[Amendment]
    url: str
    reopened: bool


class CreatedEntry(EntryDetail):
    """`entry_token` and `entry_url`, which opens the entry's page, are shown once."""

    entry_token: str
    entry_url: str


class Entries(EventView):
    @documented(
        "hand_in",
        {201: schema_of(CreatedEntry)},
        body={JSON: schema_of(NewEntry)},
        parameters=[reply_header("Location", "The entry's address in the API.", 201)],
        refusals=[404, 409, 410, 429],
        token=False,
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Hand in lists, legal or not. After the deadline only the organiser may.

        A name that has an entry is a 409, unless that entry's token is sent: then it is replaced.
        """
        event, visitor = access.event(event_id), editor_of(request)
        fields = terms.known_fields(request.data, _FIELDS)
        player = terms.name(fields.get("player"), "/player")
        documents = judging.accept_all(event, fields.get("forces"))
        sent = Submission(player, documents, access.organises(event, visitor))
        throttle(request._request, "entry")
        with transaction.atomic():
            entry, token = entries.hand_in(event, sent, visitor), visitor.token
            if not access.opens(token, event, entry):
                token = access.issue_token(event, entry)
        link = url(request, "entry-key", entry.pk, token)
        created = CreatedEntry(**asdict(_detail(request, entry)), entry_token=token, entry_url=link)
        headers = {"Location": url(request, "api-entry", event.pk, entry.pk)}
        return Response(created, 201, headers=headers)


class OneEntry(EventView):
    @documented("get_entry", {200: schema_of(EntryDetail)}, refusals=_HOLDERS)
    def get(self, request: Request, event_id: str, entry_id: str) -> Response:
        """The whole entry, for its player or the organiser."""
        return Response(_detail(request, _held(request, event_id, entry_id)[0]))

    @documented(
        "replace_entry",
        {200: schema_of(EntryDetail)},
        body={JSON: schema_of(EntryChanges)},
        refusals=[*_HOLDERS, 409, 429],
    )
    def put(self, request: Request, event_id: str, entry_id: str) -> Response:
        """Replace its lists or its name. After the deadline only the organiser may."""
        entry, organiser = _held(request, event_id, entry_id)
        if not organiser:
            entries.require_open(entry.event, entry)
        fields = terms.known_fields(request.data, _FIELDS)
        if not fields:
            raise values.wrong("", 'an object with "player" or "forces"', request.data)
        player, documents = terms.name(fields.get("player", entry.player), "/player"), []
        if "forces" in fields:
            documents = judging.accept_all(entry.event, fields["forces"])
        sent = Submission(player, documents, organiser)
        throttle(request._request, "entry")
        return Response(_detail(request, entries.replace(entry, sent)))

    @documented(
        "reopen_entry",
        {200: schema_of(EntryDetail)},
        body={JSON: schema_of(Reopening)},
        refusals=[*_HOLDERS, 409, 429],
    )
    def patch(self, request: Request, event_id: str, entry_id: str) -> Response:
        """The organiser lets the player hand in once more after the deadline, or locks it again."""
        entry, organiser = _held(request, event_id, entry_id)
        if not organiser:
            raise PermissionDenied("Only the organiser can reopen an entry. To change it, use PUT.")
        given = terms.known_fields(request.data, ["reopened"]).get("reopened")
        entry = entries.set_reopened(entry, values.flag(given, "/reopened"))
        return Response(_detail(request, entry))

    @documented("remove_entry", {204: None}, refusals=[*_HOLDERS, 409])
    def delete(self, request: Request, event_id: str, entry_id: str) -> Response:
        """The player withdraws it until the deadline. The organiser removes it at any time."""
        entry, organiser = _held(request, event_id, entry_id)
        (entries.remove if organiser else entries.withdraw)(entry)
        return Response(status=204)


def _held(request: Request, event_id: str, entry_id: str) -> tuple[Entry, bool]:
    """The entry, and whether it is the organiser who asks."""
    event, entry, visitor = access.event(event_id), access.entry(entry_id), editor_of(request)
    if entry.event_id != event.pk:
        raise Http404(access.NO_ENTRY)
    organiser = access.organises(event, visitor)
    allowed = organiser or access.holds(entry, visitor)
    if entry.removed:
        raise Http404("The organiser has removed this entry." if allowed else access.NO_ENTRY)
    require_token(visitor.token, "Send the entry's token, or the organiser's,")
    if not allowed:
        raise PermissionDenied("This is neither the entry's token nor the organiser's.")
    return entry, organiser


def _detail(request: Request, entry: Entry) -> EntryDetail:
    fields = asdict(shown(entry.event, entry, fixes=True))
    return EntryDetail(**fields, url=url(request, "entry", entry.pk), reopened=entry.reopened)
