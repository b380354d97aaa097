"""A force on paper and in files."""

import re
from typing import Literal

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from armybuilder.catalogue.dates import date_of
from armybuilder.forces.checking import Checked
from armybuilder.hosting.ratelimits import throttle
from armybuilder.rosters.markdown import to_markdown
from armybuilder.rosters.paper import lay_out
from armybuilder.rosters.pdf import PdfBusyError, PdfError, to_pdf
from armybuilder.rosters.sheet import Sheet
from armybuilder.rosters.text import to_text
from armybuilder.slow_views import slow_when
from armybuilder.web.long_lists import MOST_VIOLATIONS, RosterPages
from armybuilder.web.methods import private_page
from armybuilder.web.pages import inputs, subjects
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.writer import write

Parts = Literal["all", "roster", "cards"]

_FORMATS = {
    "text": ("txt", "text/plain; charset=utf-8"),
    "markdown": ("md", "text/markdown; charset=utf-8"),
    "json": ("json", "application/json"),
    "pdf": ("pdf", "application/pdf"),
}
_PARTS: dict[str, Parts] = {"roster": "roster", "cards": "cards"}
_LONGEST_FILE_NAME = 50


@private_page
def print_page(request: HttpRequest, force_id: str, frozen: bool = False) -> HttpResponse:
    subject = subjects.find(force_id, frozen)
    secrets = subject.shows_secrets(request)
    checked = subject.check(secrets=secrets)
    sheet, game = subject.sheet(request, checked), checked.force.ruleset.game
    pages = RosterPages(checked.report, inputs.number(request.GET, "page") or 1, len(sheet.cards))
    paper = lay_out(pages.cut(_dated(sheet, subject, checked)))
    context = {
        "paper": paper,
        "sheet": paper.sheet,
        "page": pages.page,
        "more_faults": len(checked.report.violations[MOST_VIOLATIONS:]),
        "game": game,
        "ruleset": checked.force.ruleset,
        "qr": subjects.qr_image(sheet.link),
        "id": subject.id,
        "routes": subject.routes,
        "parts": _parts(request),
        "secrets": secrets,
        "may_see_secrets": secrets or (game.secrecy_notice and subject.is_owner(request)),
        "view": "public" if game.secrecy_notice and not secrets else "",
    }
    return render(request, "pages/print.html", context)


@slow_when(to="pdf")
@private_page
def export(request: HttpRequest, force_id: str, to: str, frozen: bool = False) -> HttpResponse:
    if to not in _FORMATS:
        raise Http404("A force can be exported as text, markdown, json or pdf.")
    subject = subjects.find(force_id, frozen)
    secrets = subject.shows_secrets(request)
    checked = subject.check(secrets=secrets)
    sheet = subject.sheet(request, checked)
    content: bytes | str
    if to == "pdf":
        try:
            content = _pdf(request, _dated(sheet, subject, checked))
        except PdfError as error:
            return _no_pdf(request, error, subject)
    elif to == "json":
        content = _json(checked, sheet)
    else:
        content = to_text(sheet) if to == "text" else to_markdown(sheet)
    extension, content_type = _FORMATS[to]
    name = f"{file_name(sheet.title)}{'-full' if secrets else ''}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)


def file_name(title: str) -> str:
    """The title's letters and digits, in any script, which every file system takes."""
    return "-".join(re.findall(r"[^\W_]+", title))[:_LONGEST_FILE_NAME].strip("-") or "force"


def _dated(sheet: Sheet, subject: subjects.Subject, checked: Checked) -> Sheet:
    stored, game = subject.force, checked.force.ruleset.game
    published = date_of(game, sheet.catalogue)
    # A revision that changes nothing in the public version would give a secret away.
    shown = not checked.force.withheld
    return msgspec.structs.replace(
        sheet,
        dated=f"Revision {stored.head}, {stored.updated:%Y-%m-%d}" if stored and shown else "",
        catalogue_date=f"{published:%Y-%m-%d}" if published else "",
    )


def _parts(request: HttpRequest) -> Parts:
    return _PARTS.get(request.GET.get("parts", ""), "all")


def _pdf(request: HttpRequest, sheet: Sheet) -> bytes:
    throttle(request, "pdf")
    on_letter = request.GET.get("paper", "").lower() == "letter"
    pdf = to_pdf(sheet, "letter" if on_letter else "a4", _parts(request))
    if pdf.missing_glyphs:
        messages.warning(
            request,
            f"The PDF that you downloaded shows boxes for {pdf.missing_glyphs[:40]}, which this "
            "server has no font for. The print page uses your own device's fonts.",
        )
    return pdf.content


def _no_pdf(request: HttpRequest, error: PdfError, subject: subjects.Subject) -> HttpResponse:
    busy = isinstance(error, PdfBusyError)
    context = {"problem": error.message, "id": subject.id, "routes": subject.routes}
    response = render(request, "pages/no_pdf.html", context, status=429 if busy else 422)
    if busy:
        response["Retry-After"] = "10"
    return response


def _json(checked: Checked, sheet: Sheet) -> bytes:
    report = checked.report
    verdict = {
        "verdict": sheet.verdict,
        "legal": report.legal,
        "cost": report.cost,
        "limit": report.limit,
        "catalogue": report.catalogue,
        "errors": [error.message for error in report.errors],
        "link": sheet.link,
    }
    if sheet.frozen_at:
        verdict["frozen"] = sheet.frozen_at
    game = checked.force.ruleset.game
    if notices := [
        note.text for note in report.notes if note.text in (game.notice, game.secrecy_notice)
    ]:
        verdict["notices"] = notices
    compact = encode_json({**write(checked.force), subjects.VERDICT_KEY: verdict})
    spaced = msgspec.json.format(compact, indent=2) + b"\n"
    # A file past the size limit couldn't be imported again.
    return spaced if len(spaced) <= limits.BODY_BYTES else compact
