"""The force that a page is about, and how much of it the visitor may see."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct

from armybuilder.forces import access
from armybuilder.forces.checking import Checked, check_document
from armybuilder.forces.models import StoredForce
from armybuilder.rosters.liveries import livery_of
from armybuilder.rosters.qr import qr_svg
from armybuilder.rosters.sheet import Sheet, SheetGroup, build_sheet
from armybuilder.web.long_lists import RosterPages
from armybuilder.web.visitors import editor_of
from rules.document import unchecked
from rules.document.draft import Document
from rules.document.reader import identify
from rules.document.report import GroupReport

VERDICT_KEY = unchecked.VERDICT_KEY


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
        stored = access.shared_force(force_id)
        return Subject(force_id, stored.document, stored)
    copy = access.find_frozen(force_id)
    if copy is None:
        raise Http404("There is no frozen force at this link.")
    return Subject(force_id, copy.document, copy.force, copy.created)


def roster_context(
    checked: Checked, sheet: Sheet | None = None, page: int | None = None
) -> dict[str, Any]:
    """What `pages/parts/roster.html` shows: the sheet's words beside the report's stat lines.

    A huge force shows one page, and links to the others if `page` is given. The other pages' groups
    have no squads and their lines are None, so that each keeps its place in the count.
    """
    pages = RosterPages(checked.report, page or 1)
    sheet = sheet or build_sheet(checked.force, checked.report)
    pairs = enumerate(zip(sheet.groups, checked.report.groups, strict=True))
    return {
        "sheet": sheet,
        "report": checked.report,
        "ruleset": checked.force.ruleset,
        "game": checked.force.ruleset.game,
        "worn": livery_of(checked.force.ruleset.game, checked.force.faction.id),
        "groups": [(pair[0], list(_squads(pages, index, *pair))) for index, pair in pairs],
        "roster_pages": pages,
        "pages_linked": page is not None,
    }


def _squads(
    pages: RosterPages, index: int, group: SheetGroup, report: GroupReport
) -> Iterator[tuple[Any, list[Any]]]:
    for squad, reported in zip(group.squads, (report.primary, report.support), strict=False):
        if pages.shows_squad(index, squad.role, len(squad.models)):
            lines = enumerate(zip(squad.models, reported.models if reported else (), strict=True))
            yield (
                squad,
                [
                    pair if pages.shows(index, squad.role, line) else (None, None)
                    for line, pair in lines
                ],
            )


def qr_image(link: str) -> SafeString:
    # The markup is segno's own: the link is in it only as squares.
    return mark_safe(qr_svg(link))
