"""The force that a page is about, and how much of it the visitor may see."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct

from armybuilder.forces import access
from armybuilder.forces.checking import Checked, check_document
from armybuilder.forces.models import FrozenForce, StoredForce
from armybuilder.rosters.qr import qr_svg
from armybuilder.rosters.sheet import Sheet, SheetGroup, build_sheet
from armybuilder.web.visitors import editor_of, shared_force
from rules.draft import Document
from rules.reader import identify
from rules.report import GroupReport

# A tool that reads a JSON export finds the verdict under this key.
VERDICT_KEY = "x-verdict"


class Subject(Struct, frozen=True):
    """A stored force, or a frozen revision of one."""

    id: str
    # Secrets included: show it only through `check`.
    document: Document
    # Whoever may edit this is the owner. A frozen revision can outlive it.
    force: StoredForce | None = None
    frozen_at: datetime | None = None

    @property
    def routes(self) -> dict[str, str]:
        page, prefix = ("frozen", "frozen-") if self.frozen_at else ("share", "")
        return {"page": page} | {name: prefix + name for name in ("print", "export", "copy")}

    @property
    def path(self) -> str:
        return reverse(self.routes["page"], args=[self.id])

    def is_owner(self, request: HttpRequest) -> bool:
        return self.force is not None and access.may_edit(self.force, editor_of(request))

    def shows_secrets(self, request: HttpRequest) -> bool:
        """The owner sees everything, unless they ask for the public view."""
        has_secrets = bool(identify(self.document)[0].secrecy_notice)
        return has_secrets and request.GET.get("view") != "public" and self.is_owner(request)

    def check(self, *, secrets: bool = False) -> Checked:
        return check_document(self.document, fixes=False, public=not secrets)

    def sheet(self, request: HttpRequest, checked: Checked) -> Sheet:
        frozen_at = f"{self.frozen_at:%Y-%m-%d %H:%M} UTC" if self.frozen_at else ""
        link = request.build_absolute_uri(self.path)
        return build_sheet(checked.force, checked.report, link, frozen_at)


def find(force_id: str, frozen: bool) -> Subject:
    if not frozen:
        stored = shared_force(force_id)
        return Subject(force_id, stored.document, stored)
    copies = FrozenForce.objects.filter(pk=force_id)
    copy = copies.first() if re.fullmatch(access.ID_PATTERN, force_id) else None
    if copy is None:
        raise Http404("There is no frozen force at this link.")
    return Subject(force_id, copy.document, copy.force, copy.created)


def roster_context(checked: Checked, sheet: Sheet | None = None) -> dict[str, Any]:
    """What `pages/parts/roster.html` shows: the sheet's words beside the report's stat lines."""
    sheet = sheet or build_sheet(checked.force, checked.report)
    pairs = zip(sheet.groups, checked.report.groups, strict=True)
    return {
        "sheet": sheet,
        "report": checked.report,
        "ruleset": checked.force.ruleset,
        "game": checked.force.ruleset.game,
        "groups": [(group, list(_squads(group, report))) for group, report in pairs],
    }


def _squads(group: SheetGroup, report: GroupReport) -> Iterator[tuple[Any, list[Any]]]:
    for squad, reported in zip(group.squads, (report.primary, report.support), strict=False):
        yield squad, list(zip(squad.models, reported.models if reported else (), strict=True))


def qr_image(link: str) -> SafeString:
    # The markup is segno's own: the link is in it only as squares.
    return mark_safe(qr_svg(link))
