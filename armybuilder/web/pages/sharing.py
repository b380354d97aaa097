"""The public pages of a force. They are the same bytes for everyone, so they can be kept."""

import hashlib
import re

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from armybuilder.catalogue import versions
from armybuilder.forces.access import ID_PATTERN
from armybuilder.forces.checking import Checked, check_today
from armybuilder.web.pages import subjects
from armybuilder.web.pages.page_cache import PageCache, RenderedPage
from armybuilder.web.pages.subjects import Subject
from rules.decoding import decode_stored
from rules.reader import identify

PAGES = PageCache(most_bytes=8 * 1024 * 1024)

_ID = re.compile(ID_PATTERN)
# Plain SQL, because building a queryset takes longer than all the rest of a repeated visit.
_FORCE_AND_VERSION = (
    "SELECT f.body, h.version FROM forces_storedforce f "
    "JOIN catalogue_head h ON h.game = f.game WHERE f.id = %s AND f.deleted IS NULL"
)


@require_safe
def share(request: HttpRequest, force_id: str) -> HttpResponse:
    row = None
    if _ID.fullmatch(force_id):
        with connection.cursor() as cursor:
            cursor.execute(_FORCE_AND_VERSION, [force_id])
            row = cursor.fetchone()
    if row is None:
        raise Http404("There is no such force. It may have been deleted.")
    body, current = row
    key = (*_address(request), hashlib.blake2b(body.encode()).digest())
    page = PAGES.get((key, current)) or _keep(request, key, Subject(force_id, decode_stored(body)))
    return page.answer(request)


@require_safe
def frozen(request: HttpRequest, force_id: str) -> HttpResponse:
    subject = subjects.find(force_id, frozen=True)
    key, current = _address(request), versions.current_version(identify(subject.document)[0])
    return (PAGES.get((key, current)) or _keep(request, key, subject)).answer(request)


def _address(request: HttpRequest) -> tuple[object, ...]:
    return request.scheme, request.get_host(), request.path


def _keep(request: HttpRequest, key: tuple[object, ...], subject: Subject) -> RenderedPage:
    checked = subject.check()
    page = RenderedPage.of(_render(request, subject, checked))
    # Under the version that the check saw: one may have been published since the look-up.
    PAGES.put((key, checked.current), page)
    return page


def _render(request: HttpRequest, subject: Subject, checked: Checked) -> str:
    sheet = subject.sheet(request, checked)
    today = check_today(checked, subject.document, public=True) if checked.outdated else None
    # The page has a notice of its own for this warning.
    shown = tuple(one for one in checked.report.violations if one.code != "old-catalogue")
    context = {
        **subjects.roster_context(checked, sheet),
        "report": replace(checked.report, violations=shown),
        "id": subject.id,
        "routes": subject.routes,
        "newer": checked.current if checked.outdated else "",
        "today": today and today.report,
        "models": checked.force.models,
        "view": "public" if checked.force.ruleset.game.secrecy_notice else "",
    }
    # With no request, nothing of the visitor can reach the page.
    return render_to_string("pages/share.html", context)
