"""The organiser's desk: the grid, adding many entries at once, and the downloads."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from armybuilder.catalogue import versions
from armybuilder.events import access, batches, clocks, entries, exports, verdicts
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.ratelimits import throttle, throttle_import
from armybuilder.rosters.pdf import PdfBusyError, PdfError, to_one_pdf
from armybuilder.slow_views import slow
from armybuilder.web.events import keys
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages.printing import file_name
from armybuilder.web.visitors import editor_of
from rules.document import limits
from rules.document.errors import UnreadableError


class _Cells(NamedTuple):
    """A row's words. A template's look-ups and filters would take most of the desk's time."""

    href: str
    player: str
    army: str
    cost: str
    legal: bool
    reasons: tuple[str, ...]
    cautions: str
    at: str
    change: str


@private_page
def desk(request: HttpRequest, event_id: str) -> HttpResponse:
    event = keys.organised(request, event_id)
    rows = sorted(verdicts.rows(event), key=lambda row: row.entry.player.casefold())
    context = {
        "event": event,
        "game": event.rules,
        "grid": _grid(event, rows),
        "faulty": sum(not row.verdict.legal for row in rows),
        "most": entries.MOST_ENTRIES,
        "removed": access.entries().filter(event=event).exclude(removed=None).only("player"),
        "outdated": versions.current_version(event.rules) != event.catalogue,
        "link": request.build_absolute_uri(reverse("event", args=[event.pk])),
        "private_link": keys.new_link(request, event),
    }
    return keys.shown(request, render(request, "events/desk.html", context))


@slow
@private_form
def add_many(request: HttpRequest, event_id: str) -> HttpResponse:
    event, status = keys.organised(request, event_id), 200
    context: dict[str, Any] = {"event": event, "game": event.rules}
    if request.method == "POST":
        uploads = request.FILES.getlist("files")
        files = [(one.name or "", one.read(limits.BODY_BYTES + 1)) for one in uploads]
        pasted = context["pasted"] = str(request.POST.get("links", ""))
        throttle(request, "entry")
        throttle_import(request, len(pasted) + sum(len(data) for _, data in files))
        try:
            outcomes = batches.take_in(event, pasted, files, request.get_host(), editor_of(request))
        except UnreadableError as refusal:
            context["problems"], status = refusal.problems, 400
        else:
            refused = [outcome for outcome in outcomes if not outcome.entry]
            context["added"] = [outcome for outcome in outcomes if outcome.entry]
            context["refused"] = refused
            context["pasted"] = "\n".join(line for one in refused for line in one.lines)
    return render(request, "events/add_many.html", context, status=status)


@slow
@private_page
def export(request: HttpRequest, event_id: str, to: str) -> HttpResponse:
    event = keys.organised(request, event_id)
    if to not in ("csv", "pdf"):
        raise Http404("An event can be exported as csv or pdf.")
    name = content_disposition_header(True, f"{file_name(event.name)}.{to}")
    headers = {"Content-Disposition": name}

    def link(entry: Entry) -> str:
        return request.build_absolute_uri(reverse("entry", args=[entry.pk]))

    if to == "csv":
        # Without the mark, Excel doesn't read it as UTF-8.
        grid = exports.to_csv(event, link).encode("utf-8-sig")
        return HttpResponse(grid, "text/csv; charset=utf-8", headers=headers)
    throttle(request, "event-pdf")
    sheets = exports.sheets(event, link, public=request.GET.get("view") == "public")
    try:
        on_letter = request.GET.get("paper") == "letter"
        pdf = to_one_pdf(event.name, sheets, "letter" if on_letter else "a4")
    except PdfError as error:
        say = messages.warning if isinstance(error, PdfBusyError) else messages.error
        say(request, f"No PDF was made. {error.message}")
        return redirect("desk", event.pk)
    if pdf.missing_glyphs:
        lacking = f"{pdf.missing_glyphs[:40]}, which this server has no font for"
        messages.warning(request, f"The PDF that you downloaded shows boxes for {lacking}.")
    return HttpResponse(pdf.content, "application/pdf", headers=headers)


def _grid(event: Event, rows: list[verdicts.Row]) -> list[_Cells]:
    zone, address = clocks.zone_of(event.time_zone), reverse("entry", args=["ID"])
    points = event.rules.words.points
    return [
        _Cells(
            href=address.replace("ID", row.entry.pk),
            player=row.entry.player,
            army=" / ".join(dict.fromkeys(one.army for one in row.verdict.lists)),
            cost=f"{' and '.join(one.cost for one in row.verdict.lists)} {points}",
            legal=row.verdict.legal,
            reasons=row.verdict.reasons,
            cautions=" ".join(row.verdict.cautions),
            at=f"{row.entry.handed_in.astimezone(zone):%d %b, %H:%M}".lstrip("0"),
            change="".join(change.what for change in row.entry.changes[-1:]),
        )
        for row in rows
    ]
