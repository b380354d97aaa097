"""My shelf: counting miniatures by tapping, or from a pasted list."""

from typing import Any
from urllib.parse import parse_qsl

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue import versions
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.hosting.ratelimits import throttle
from armybuilder.shelves import store
from armybuilder.shelves.pasting import paste
from armybuilder.web import visitors
from armybuilder.web.builder.replies import private
from armybuilder.web.pages import inputs
from rules.checking.wording import counted
from rules.document import limits
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.editing.search import search_units

PAGE_SIZE = 40


@require_http_methods(["GET", "HEAD", "POST"])
def shelf(request: HttpRequest, game_id: str) -> HttpResponse:
    ruleset = versions.ruleset(inputs.game_or_404(game_id))
    if request.method != "POST":
        return _show(request, ruleset)
    known = visitors.editor_of(request)
    if not (known.user or known.browser):
        throttle(request, "create")
    editor, form, anchor = visitors.with_browser(request), request.POST, ""
    if "text" in form:
        if left_over := _paste(request, editor, ruleset):
            return _show(request, ruleset, 400 if "problem" in left_over else 200, **left_over)
    elif "count" in form or "counts" in form:
        unit = inputs.text(form, "unit")
        pairs = parse_qsl(str(form.get("counts", ""))) or [(unit, inputs.text(form, "count"))]
        if not all(unit in ruleset.catalogue.units and _is_count(n) for unit, n in pairs):
            problem = f"A shelf holds 0 to {limits.COUNT:,} of a unit from the catalogue."
            return _show(request, ruleset, 400, problem=problem)
        store.set_counts(editor, ruleset.game, {unit: int(count) for unit, count in pairs})
        if unit:
            anchor = f"#held-{unit}" if form.get("held") else f"#{unit}"
    else:
        store.set_variants(editor, ruleset.game, bool(form.get("variants")))
    if "Shelf-In-Place" in request.headers:
        return private(request, HttpResponse(status=204))
    if not anchor and "text" not in form:
        messages.success(request, "Saved.")
    return private(request, HttpResponseRedirect(request.get_full_path() + anchor, status=303))


def _is_count(text: str) -> bool:
    count = inputs.to_number(text)
    return count is not None and count <= limits.COUNT


def _paste(request: HttpRequest, editor: Editor, ruleset: Ruleset) -> dict[str, Any]:
    """Returns what the page must ask."""
    text = str(request.POST["text"])
    try:
        found = paste(editor, ruleset, text, inputs.text(request.GET, "faction"))
    except UnreadableError as error:
        return {"problem": error.problems[0].message, "text": text}
    if found.total:
        messages.success(request, f"Read {counted(found.total, 'miniature')}.")
    units = ruleset.catalogue.units
    unread = [(e, [units[unit].name for unit in e.nearest if unit in units]) for e in found.unread]
    asked: dict[str, Any] = {}
    if unread:
        asked |= {"unread": unread, "text": "\n".join(e.text for e in found.unread)}
    if found.overlap:
        # Each answer carries whole counts, so that sending it twice adds once.
        asked |= {
            "overlap": [(units[unit], *counts) for unit, counts in found.overlap.items()],
            "added": urlencode(found.added),
            "replaced": urlencode(found.replaced),
        }
    return asked


def _show(request: HttpRequest, ruleset: Ruleset, status: int = 200, **more: Any) -> HttpResponse:
    catalogue, query = ruleset.catalogue, request.GET
    contents = store.contents(visitors.editor_of(request), ruleset.game)
    faction, words = inputs.text(query, "faction"), inputs.text(query, "q")
    faction = faction if faction in catalogue.factions else ""
    units = [unit for unit in catalogue.data.units if not unit.retired]
    own = [unit for unit in units if unit.faction == faction] or units
    page = inputs.page_of(request, search_units(ruleset, words, own), PAGE_SIZE)
    force = access.find(inputs.text(query, "force"))
    held = [unit for unit in catalogue.data.units if unit.id in contents.owned]
    stocked = {unit.faction for unit in units}
    context = {
        "game": ruleset.game,
        "contents": contents,
        "total": sum(contents.owned[unit.id] for unit in held),
        "held": [(u, contents.owned[u.id], catalogue.factions[u.faction].name) for u in held],
        "rows": [
            (u, contents.owned.get(u.id, 0), catalogue.factions[u.faction].name) for u in page
        ],
        "page": page,
        "factions": [each for each in catalogue.data.factions if each.id in stocked],
        "faction": faction,
        "q": words,
        "force": force,
        "kept": urlencode({"faction": faction, "q": words, "force": force.pk if force else ""}),
        "most": limits.COUNT,
        **more,
    }
    return private(request, render(request, "finishing/shelf.html", context, status=status))
