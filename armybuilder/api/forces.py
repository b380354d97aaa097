"""Stored forces."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.urls import reverse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api import etags
from armybuilder.api.authentication import BearerToken, HasAccountOrCreates, MayEdit, editor_of
from armybuilder.api.openapi import (
    FORCE,
    PAGING,
    documented,
    header,
    page_of,
    reply_header,
    schema_of,
)
from armybuilder.api.paging import paged
from armybuilder.api.problems import RefusedError
from armybuilder.forces import access, store
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import FrozenForce, StoredForce
from armybuilder.forces.store import keys
from armybuilder.hosting.ratelimits import throttle
from armybuilder.moderation import takedowns
from rules.document.report import Report

_STALE = (
    "The force has changed since that ETag, or the ETag is of a view that hid something. "
    "GET it again with the token, and apply your change to that."
)
_ETAG = reply_header("ETag", "Send it back in If-Match, or in If-None-Match.", 200, 201, 304)
_IF_MATCH = header("If-Match", "An ETag, so as to act only on the revision that you read.")


class ForceEntry(Struct):
    id: str
    share_url: str
    force: dict[str, Any]
    report: Report


class CreatedForce(ForceEntry):
    """`edit_token` and `edit_url`, which opens the builder, are the owner's, and shown once."""

    edit_token: str
    edit_url: str


class FrozenEntry(ForceEntry):
    frozen: datetime


class ForceSummary(Struct):
    id: str
    share_url: str
    game: str
    name: str
    updated: datetime


class Forces(APIView):
    authentication_classes = [BearerToken]
    permission_classes = [HasAccountOrCreates]

    @documented("list_forces", {200: page_of(ForceSummary)}, parameters=PAGING, refusals=[401, 404])
    def get(self, request: Request) -> Response:
        """The forces of the account that an API token belongs to."""
        mine = access.forces_of(editor_of(request)).filter(deleted=None).defer("body")
        response = paged(
            request,
            mine,
            lambda f: ForceSummary(f.pk, _url(request, "share", f.pk), f.game, f.name, f.updated),
        )
        response["Cache-Control"] = "private, no-store"
        return response

    @documented(
        "create_force",
        {201: schema_of(CreatedForce)},
        body=FORCE,
        parameters=[_ETAG, reply_header("Location", "The force's address in the API.", 201)],
        refusals=[401, 429],
        token=False,
    )
    def post(self, request: Request) -> Response:
        """Store a force, legal or not, pinned to its catalogue version.

        With an API token, it belongs to that account.
        """
        document = request.data
        throttle(request._request, "create")
        with transaction.atomic():
            stored = store.create(document, editor_of(request))
            token = keys.issue_token(stored, owner=True)
        entry, headers = _view(request, stored, owner=True)
        edit_url = _url(request, "edit-link", stored.pk, token)
        created = CreatedForce(
            entry.id, entry.share_url, entry.force, entry.report, token, edit_url
        )
        return Response(
            created, 201, headers=headers | {"Location": _url(request, "api-force", stored.pk)}
        )


class _ForceView(APIView):
    authentication_classes = [BearerToken]
    permission_classes = [MayEdit]

    def _editable(self, request: Request, force_id: str) -> StoredForce:
        stored = _find(request, force_id)
        self.check_object_permissions(request, stored)
        return stored


class OneForce(_ForceView):
    @documented(
        "get_force",
        {200: schema_of(ForceEntry), 304: None},
        parameters=[header("If-None-Match", "An ETag from an earlier reply, or *."), _ETAG],
        refusals=[404, 410],
        token=False,
    )
    def get(self, request: Request, force_id: str) -> Response:
        """A force and its report. Secret equipment is shown only to the holder of a token."""
        stored = _find(request, force_id)
        entry, headers = _view(request, stored, owner=access.may_edit(stored, editor_of(request)))
        if etags.is_among(headers["ETag"], request.headers.get("If-None-Match", "")):
            return Response(status=304, headers=headers)
        return Response(entry, headers=headers)

    @documented(
        "replace_force",
        {200: schema_of(ForceEntry)},
        body=FORCE,
        parameters=[header("If-Match", "Needed: the ETag of the revision before this."), _ETAG],
        refusals=[401, 403, 404, 410, 412, 428, 429],
    )
    def put(self, request: Request, force_id: str) -> Response:
        """Save a new revision. A document with no `catalogue` keeps the stored pin."""
        stored = self._editable(request, force_id)
        _check_precondition(request, stored)
        if not request.headers.get("If-Match", "").strip():
            raise RefusedError(428, "Send If-Match with the ETag of the force as you read it.")
        document = etags.document_to_save(stored, request.headers["If-Match"], request.data)
        try:
            store.save(stored, document, label="Saved through the API")
        except store.StaleError:
            raise RefusedError(412, _STALE) from None
        entry, headers = _view(request, stored, owner=True)
        return Response(entry, headers=headers)

    @documented(
        "delete_force", {204: None}, parameters=[_IF_MATCH], refusals=[401, 403, 404, 410, 412]
    )
    def delete(self, request: Request, force_id: str) -> Response:
        """Move a force to its owner's bin. Its links stop working."""
        stored = self._editable(request, force_id)
        _check_precondition(request, stored)
        store.delete(stored)
        return Response(status=204)


class Freeze(_ForceView):
    @documented(
        "freeze_force",
        {201: schema_of(FrozenEntry)},
        parameters=[_IF_MATCH],
        refusals=[401, 403, 404, 410, 412, 429],
    )
    def post(self, request: Request, force_id: str) -> Response:
        """Freeze the newest revision for an event. Freezing it again gives the same copy."""
        stored = self._editable(request, force_id)
        _check_precondition(request, stored)
        return Response(_frozen_entry(request, store.freeze(stored)), 201)


class Frozen(APIView):
    @documented("get_frozen", {200: schema_of(FrozenEntry)}, refusals=[404, 410])
    def get(self, request: Request, frozen_id: str) -> Response:
        """A revision that was frozen for an event, as anyone may see it."""
        frozen = access.find_frozen(frozen_id)
        if frozen is None:
            raise takedowns.gone(frozen_id) or RefusedError(
                404, "There is no frozen force with this id."
            )
        return Response(_frozen_entry(request, frozen), headers={"Cache-Control": "no-cache"})


def _frozen_entry(request: Request, frozen: FrozenForce) -> FrozenEntry:
    shown, url = check_document(frozen.document, public=True), _url(request, "frozen", frozen.pk)
    return FrozenEntry(frozen.pk, url, shown.force.document, shown.report, frozen.created)


def _view(
    request: Request, stored: StoredForce, *, owner: bool
) -> tuple[ForceEntry, dict[str, str]]:
    checked = check_document(stored.document, public=not owner)
    url = _url(request, "share", stored.pk)
    return ForceEntry(stored.pk, url, checked.force.document, checked.report), {
        "ETag": etags.etag(stored, checked, owner=owner),
        "Cache-Control": "private, no-store" if owner else "no-cache",
        "Vary": "Authorization",
    }


def _url(request: Request, name: str, *arguments: str) -> str:
    return request.build_absolute_uri(reverse(name, args=arguments))


def _find(request: Request, force_id: str) -> StoredForce:
    stored = access.find(force_id, deleted=True)
    if (stored is None or stored.deleted) and (gone := takedowns.gone(force_id)):
        raise gone
    if stored and stored.deleted and access.may_edit(stored, editor_of(request)):
        raise RefusedError(404, "This force is in the bin. Restore it on the site to use it again.")
    if stored is None or stored.deleted:
        raise RefusedError(404, "There is no force with this id.")
    return stored


def _check_precondition(request: Request, stored: StoredForce) -> None:
    if_match = request.headers.get("If-Match", "").strip()
    if if_match and not etags.permits_write(stored, if_match):
        raise RefusedError(412, _STALE)
    if etags.forbids_write(stored, request.headers.get("If-None-Match", "")):
        raise RefusedError(412, "The force exists and matches If-None-Match, so it is unchanged.")
