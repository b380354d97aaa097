"""The routes that are sent a force or a roster, and store nothing."""

from typing import Any, Literal

from django.http import HttpResponse
from msgspec import Struct
from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api import parameters, pdfs
from armybuilder.api.authentication import BearerToken, editor_of
from armybuilder.api.media import charset_of, read_body
from armybuilder.api.openapi import FORCE, documented, query, schema_of
from armybuilder.catalogue import versions
from armybuilder.catalogue.dates import date_of
from armybuilder.forces import links
from armybuilder.forces.checking import check_sent
from armybuilder.hosting.ratelimits import throttle, throttle_import
from armybuilder.rosters.importing import Assumed, Unread, read_any
from armybuilder.rosters.markdown import to_markdown
from armybuilder.rosters.pdf import to_pdf
from armybuilder.rosters.sheet import Sheet, build_sheet
from armybuilder.rosters.text import to_text
from armybuilder.slow_views import batched, slow, slow_when
from rules.document import limits
from rules.document.report import Report

_FORMATS = ("text", "markdown", "pdf")
_PARTS: tuple[Literal["all", "roster", "cards"], ...] = ("all", "roster", "cards")
_TEXT = {"type": "string"}


class ImportedRoster(Struct):
    """While `unread` has anything in it, `force` is not the player's whole list."""

    force: dict[str, Any]
    unread: tuple[Unread, ...]
    assumed: tuple[Assumed, ...]
    warnings: tuple[str, ...]


@batched
class Validate(APIView):
    @documented("validate", {200: schema_of(Report)}, body=FORCE)
    def post(self, request: Request) -> Response:
        """Check a force. An illegal one is an ordinary result, with fixes where there are any."""
        return Response(check_sent(request.data).report)


@slow_when(to="pdf")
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
            query("paper", "For a PDF; A4 by default.", enum=pdfs.PAPERS),
            query("parts", "For a PDF; all by default.", enum=_PARTS),
        ],
        refusals=[422, 429],
    )
    def post(self, request: Request) -> HttpResponse:
        """A force as a roster.

        A PDF's `Missing-Glyphs` header lists, percent-encoded, the characters that no font had.
        """
        to = parameters.choice(request, "to", _FORMATS)
        checked = check_sent(request.data, fixes=False)
        sheet = build_sheet(checked.force, checked.report)
        if to == "pdf":
            published = date_of(checked.force.ruleset.game, sheet.catalogue)
            dated = replace(sheet, catalogue_date=f"{published:%Y-%m-%d}" if published else "")
            return _pdf(request, dated)
        if to == "markdown":
            return HttpResponse(to_markdown(sheet), "text/markdown; charset=utf-8")
        return HttpResponse(to_text(sheet), "text/plain; charset=utf-8")


@slow
class Import(APIView):
    authentication_classes = [BearerToken]

    @documented(
        "import",
        {200: schema_of(ImportedRoster)},
        # The second is for generators of clients, some of which can't send plain text.
        body={"text/plain": _TEXT, "application/octet-stream": _TEXT | {"format": "binary"}},
        parameters=[
            query("game", "For a roster that names none."),
            query("faction", "For a roster that names none."),
            query("limit", "For a roster that names none.", int),
        ],
        refusals=[429],
        token=False,
    )
    def post(self, request: Request) -> Response:
        """Read a text roster, a JSON one, or this site's link to a force, into a force document.

        A link gives secret equipment only to a token that may edit the force.
        """
        game = parameters.text(request, "game")
        roster = read_body(request.stream)
        throttle_import(request._request, len(roster))
        if links.is_link(link := roster.decode(errors="replace")):
            document = links.document_at(link, request.get_host(), editor_of(request))[0]
            return Response(ImportedRoster(document, (), (), ()))
        imported = read_any(
            roster,
            versions.ruleset,
            game=game and parameters.game(game, 400).id,
            faction=parameters.text(request, "faction"),
            limit=parameters.whole(request, "limit", limits.LIMIT),
            charset=charset_of(request.content_type),
        )
        return Response(
            ImportedRoster(imported.document, imported.unread, imported.assumed, imported.warnings)
        )


def _pdf(request: Request, sheet: Sheet) -> HttpResponse:
    paper = parameters.choice(request, "paper", pdfs.PAPERS)
    parts = parameters.choice(request, "parts", _PARTS)
    throttle(request._request, "pdf")
    return pdfs.reply(to_pdf(sheet, paper, parts), 'inline; filename="roster.pdf"')
