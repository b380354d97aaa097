"""The routes that are sent a force or a roster, and store nothing."""

from typing import Any, Literal
from urllib.parse import quote

from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api import parameters
from armybuilder.api.media import read_body
from armybuilder.api.openapi import FORCE, documented, query, schema_of
from armybuilder.api.problems import RefusedError
from armybuilder.catalogue import versions
from armybuilder.forces.checking import check_document
from armybuilder.hosting.ratelimits import throttle, throttle_import
from armybuilder.rosters.importing import Assumed, Unread, read_any
from armybuilder.rosters.markdown import to_markdown
from armybuilder.rosters.pdf import PdfBusyError, PdfError, to_pdf
from armybuilder.rosters.sheet import Sheet, build_sheet
from armybuilder.rosters.text import to_text
from rules import limits
from rules.report import Report

_FORMATS = ("text", "markdown", "pdf")
_PAPERS: tuple[Literal["a4", "letter"], ...] = ("a4", "letter")
_PARTS: tuple[Literal["all", "roster", "cards"], ...] = ("all", "roster", "cards")
_TEXT = {"type": "string"}


class ImportedRoster(Struct):
    """While `unread` has anything in it, `force` is not the player's whole list."""

    force: dict[str, Any]
    unread: tuple[Unread, ...]
    assumed: tuple[Assumed, ...]
    warnings: tuple[str, ...]


class Validate(APIView):
    @documented("validate", {200: schema_of(Report)}, body=FORCE)
    def post(self, request: Request) -> Response:
        """Check a force. An illegal one is an ordinary result, with fixes where there are any."""
        return Response(check_document(request.data).report)


class Export(APIView):
    @documented(
        "export",
        {
            (200, "text/plain"): _TEXT,
            (200, "text/markdown"): _TEXT,
            (200, "application/pdf"): {"type": "string", "format": "binary"},
        },
        body=FORCE,
        parameters=[
            query("to", "The format; text by default.", enum=_FORMATS),
            query("paper", "For a PDF; A4 by default.", enum=_PAPERS),
            query("parts", "For a PDF; all by default.", enum=_PARTS),
        ],
        refusals=[422, 429],
    )
    def post(self, request: Request) -> HttpResponse:
        """A force as a roster.

        A PDF's `Missing-Glyphs` header lists, percent-encoded, the characters that no font had.
        """
        to = parameters.choice(request, "to", _FORMATS)
        checked = check_document(request.data, fixes=False)
        sheet = build_sheet(checked.force, checked.report)
        if to == "pdf":
            return _pdf(request, sheet)
        if to == "markdown":
            return HttpResponse(to_markdown(sheet), "text/markdown; charset=utf-8")
        return HttpResponse(to_text(sheet), "text/plain; charset=utf-8")


class Import(APIView):
    @documented(
        "import",
        {200: schema_of(ImportedRoster)},
        body={"text/plain": _TEXT},
        parameters=[
            query("game", "For a roster that names none."),
            query("faction", "For a roster that names none."),
            query("limit", "For a roster that names none.", int),
        ],
        refusals=[429],
    )
    def post(self, request: Request) -> Response:
        """Read a text roster, or a JSON one, into a force document."""
        game = parameters.text(request, "game")
        roster = read_body(request.stream)
        throttle_import(request._request, len(roster))
        imported = read_any(
            roster,
            versions.ruleset,
            game=game and parameters.game(game, 400).id,
            faction=parameters.text(request, "faction"),
            limit=parameters.whole(request, "limit", limits.LIMIT),
        )
        return Response(
            ImportedRoster(imported.document, imported.unread, imported.assumed, imported.warnings)
        )


def _pdf(request: Request, sheet: Sheet) -> HttpResponse:
    paper = parameters.choice(request, "paper", _PAPERS)
    parts = parameters.choice(request, "parts", _PARTS)
    throttle(request._request, "pdf")
    try:
        pdf = to_pdf(sheet, paper, parts)
    except PdfBusyError as error:
        raise RefusedError(429, error.message, headers={"Retry-After": "10"}) from None
    except PdfError as error:
        raise RefusedError(422, error.message) from None
    headers = {"Content-Disposition": 'inline; filename="roster.pdf"'}
    if pdf.missing_glyphs:
        headers["Missing-Glyphs"] = quote(pdf.missing_glyphs[:100])
    return HttpResponse(pdf.content, "application/pdf", headers=headers)
