"""The public pages of a force. They are the same bytes for everyone, so they can be kept."""

import gzip
import hashlib
import re
from collections.abc import Callable
from typing import cast

from django.core.cache import cache
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces.checking import Checked, check_today, lacking_today
from armybuilder.web.pages import inputs, subjects
from armybuilder.web.pages.subjects import Subject
from rules.document.decoding import decode_stored
from rules.document.reader import identify

# The cache counts its entries and not their bytes, so this bounds its memory.
_MOST_KEPT_BYTES = 96 * 1024
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")
# Plain SQL, because building a queryset takes longer than all the rest of a repeated visit.
_FORCE_AND_VERSION = (
    "SELECT f.body, h.version FROM forces_storedforce f "
    "JOIN catalogue_head h ON h.game = f.game WHERE f.id = %s AND f.deleted IS NULL"
)


@require_safe
def share(request: HttpRequest, force_id: str) -> HttpResponse:
    row = None
    if tokens.is_id(force_id):
        with connection.cursor() as cursor:
            cursor.execute(_FORCE_AND_VERSION, [force_id])
            row = cursor.fetchone()
    if row is None:
        raise Http404("There is no such force. It may have been deleted.")
    body, current = row
    return _page(request, current, body, lambda: Subject(force_id, decode_stored(body)))


@require_safe
def frozen(request: HttpRequest, force_id: str) -> HttpResponse:
    subject = subjects.find(force_id, frozen=True)
    current = versions.current_version(identify(subject.document)[0])
    return _page(request, current, "", lambda: subject)


def _page(
    request: HttpRequest, current: str, body: str, find: Callable[[], Subject]
) -> HttpResponse:
    """A key holds all that its page depends on, so nothing is ever invalidated."""
    number = inputs.number(request.GET, "page") or 1
    key = _digest(f"{request.scheme} {request.get_host()} {request.path} {number} {body}".encode())
    page = cache.get(f"{key}:{current}")
    if page is None:
        subject = find()
        checked = subject.check()
        html = _render(request, subject, checked, number).encode()
        # The tag is made from the page alone, so it gives away nothing that the page doesn't
        # show. It is weak because both encodings share it.
        page = f'W/"{_digest(html)}"', gzip.compress(html, 6, mtime=0)
        if len(page[1]) <= _MOST_KEPT_BYTES:
            # Under the version that the check saw: one may have been published since the look-up.
            cache.set(f"{key}:{checked.current}", page)
    return _answer(request, *page)


def _answer(request: HttpRequest, etag: str, gzipped: bytes) -> HttpResponse:
    headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    response = HttpResponse(gzipped, headers=headers)
    if (unchanged := get_conditional_response(request, etag, None, response)) is not response:
        return cast(HttpResponse, unchanged)
    if _ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        response["Content-Encoding"] = "gzip"
    else:
        response.content = gzip.decompress(gzipped)
    return response


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _render(request: HttpRequest, subject: Subject, checked: Checked, page: int) -> str:
    sheet = subject.sheet(request, checked)
    today = check_today(checked, subject.document, public=True) if checked.outdated else None
    # The page has a notice of its own for this warning.
    shown = tuple(one for one in checked.report.violations if one.code != "old-catalogue")
    context = {
        **subjects.roster_context(checked, sheet, page),
        "report": replace(checked.report, violations=shown),
        "id": subject.id,
        "origin": f"{request.scheme}://{request.get_host()}",
        "routes": subject.routes,
        "newer": checked.current if checked.outdated else "",
        "today": today and today.report,
        "lacking": lacking_today(checked) if checked.outdated and not today else (),
        "models": checked.force.models,
        "view": "public" if checked.force.ruleset.game.secrecy_notice else "",
    }
    # With no request, nothing of the visitor can reach the page.
    return render_to_string("pages/share.html", context)
