"""What the routes that answer with a PDF share."""

from typing import Literal
from urllib.parse import quote

from django.http import HttpResponse

from armybuilder.rosters.pdf import Pdf

PAPERS: tuple[Literal["a4", "letter"], ...] = ("a4", "letter")


def reply(pdf: Pdf, disposition: str) -> HttpResponse:
    headers = {"Content-Disposition": disposition}
    if pdf.missing_glyphs:
        headers["Missing-Glyphs"] = quote(pdf.missing_glyphs[:100])
    return HttpResponse(pdf.content, "application/pdf", headers=headers)
