"""Stored forces."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.urls import reverse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.models import ApiToken
from armybuilder.api import etags
from armybuilder.api.openapi import FORCE, PAGING, documented, header, page_of, schema_of
from armybuilder.api.paging import paged
from armybuilder.api.problems import RefusedError
from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from armybuilder.hosting.ratelimits import throttle
from rules.report import Report

_STALE = (
    "The force has changed since that ETag, or the ETag is of a view that hid something. "
    "GET it again with the token, and apply your change to that."
)


class ForceEntry(Struct):
    id: str
    share_url: str
    force: dict[str, Any]
    report: Report


class CreatedForce(ForceEntry):
    """`edit_token` and `edit_url`, which opens the builder, are shown only this once."""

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
    @documented(
        "list_forces",
        {200: page_of(ForceSummary)},
        parameters=PAGING,
        refusals=[401, 404],
        token=True,
    )
    def get(self, request: Request) -> Response:
        """The forces of the account that an API token belongs to."""
        editor = _editor(request)
        if editor.user is None:
            raise _unauthorized("Send an account's API token")
        mine = access.forces_of(editor).filter(deleted=None).defer("body")
        response = paged(
            request,
            mine,
            lambda f: ForceSummary(f.pk, _url(request, "share", f.pk), f.game, f.name, f.updated),
        )
        response["Cache-Control"] = "private, no-store"
        return response

    @documented(
        "create_force", {201: schema_of(CreatedForce)}, body=FORCE, refusals=[401, 429], token=False
    )
    def post(self, request: Request) -> Response:
        """Store a force, legal or not, pinned to its catalogue version.

        With an API token, it belongs to that account.
        """
        editor = _editor(request)
        if editor.token and editor.user is None:
            raise _unauthorized("That is not an API token. Send none, or an account's")
        document = request.data
        throttle(request._request, "create")
        with transaction.atomic():
            stored = store.create(document, editor)
            token = access.issue_token(stored)
        entry, headers = _view(request, stored, owner=True)
        edit_url = _url(request, "edit-link", stored.pk, token)
        created = CreatedForce(
            entry.id, entry.share_url, entry.force, entry.report, token, edit_url
        )
        return Response(
            created, 201, headers=headers | {"Location": _url(request, "api-force", stored.pk)}
        )


class OneForce(APIView):
    @documented(
        "get_force",
        {200: schema_of(ForceEntry), 304: None},
        parameters=[header("If-None-Match", "An ETag from an earlier reply.")],
        refusals=[404],
        token=False,
    )
    def get(self, request: Request, force_id: str) -> Response:
        """A force and its report. Secret equipment is shown only to the holder of a token."""
        stored = _find(force_id)
        entry, headers = _view(request, stored, owner=access.may_edit(stored, _editor(request)))
        if headers["ETag"].strip('"') in etags.tags_in(request.headers.get("If-None-Match", "")):
            return Response(status=304, headers=headers)
        return Response(entry, headers=headers)

    @documented(
        "replace_force",
        {200: schema_of(ForceEntry)},
        body=FORCE,
        parameters=[header("If-Match", "The ETag of the revision that this one follows.")],
        refusals=[401, 403, 404, 412, 428],
        token=True,
    )
    def put(self, request: Request, force_id: str) -> Response:
        """Save a new revision. A document with no `catalogue` keeps the stored pin."""
        stored = _editable(request, force_id)
        if not request.headers.get("If-Match", "").strip():
            raise RefusedError(428, "Send If-Match with the ETag of the force as you read it.")
        _check_precondition(request, stored)
        try:
            store.save(stored, request.data, label="Saved through the API")
        except store.StaleError:
            raise RefusedError(412, _STALE) from None
        entry, headers = _view(request, stored, owner=True)
        return Response(entry, headers=headers)

    @documented("delete_force", {204: None}, refusals=[401, 403, 404, 412], token=True)
    def delete(self, request: Request, force_id: str) -> Response:
        """Move a force to its owner's bin. Its links stop working."""
        stored = _editable(request, force_id)
        _check_precondition(request, stored)
        store.delete(stored)
        return Response(status=204)


class Frozen(APIView):
    @documented("get_frozen", {200: schema_of(FrozenEntry)}, refusals=[404])
    def get(self, request: Request, frozen_id: str) -> Response:
        """A revision that was frozen for an event, as anyone may see it."""
        frozen = access.find_frozen(frozen_id)
        if frozen is None:
            raise RefusedError(404, "There is no frozen force with this id.")
        shown, url = (
            check_document(frozen.document, public=True),
            _url(request, "frozen", frozen.pk),
        )
        return Response(
            FrozenEntry(frozen.pk, url, shown.force.document, shown.report, frozen.created)
        )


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


def _editor(request: Request) -> Editor:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    return Editor(ApiToken.user_for(token), token=token) if token else Editor()


def _unauthorized(what: str) -> RefusedError:
    detail = f'{what} as "Authorization: Bearer TOKEN".'
    return RefusedError(401, detail, headers={"WWW-Authenticate": "Bearer"})


def _find(force_id: str) -> StoredForce:
    stored = access.find(force_id)
    if stored is None:
        raise RefusedError(404, "There is no force with this id.")
    return stored


def _editable(request: Request, force_id: str) -> StoredForce:
    stored, editor = _find(force_id), _editor(request)
    if not editor.token:
        raise _unauthorized("Send the edit token, or the owner's API token,")
    if not access.may_edit(stored, editor):
        raise RefusedError(403, "This token may not change this force.")
    return stored


def _check_precondition(request: Request, stored: StoredForce) -> None:
    if (if_match := request.headers.get("If-Match")) and not etags.permits_write(stored, if_match):
        raise RefusedError(412, _STALE)
