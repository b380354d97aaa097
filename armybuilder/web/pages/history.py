"""A force's revisions, which are its owner's alone."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from armybuilder import tokens
from armybuilder.forces import revisions, store
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import Revision, StoredForce
from armybuilder.rosters.liveries import livery_of
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs
from armybuilder.web.pages.owning import conflict
from armybuilder.web.pages.subjects import roster_context
from armybuilder.web.visitors import own_force
from rules.editing import differences

PAGE_SIZE = 20
# Every revision on a page is checked and compared, so a huge force has fewer to a page.
_BYTES_A_PAGE = 400_000


@private_page
def history(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = own_force(request, force_id)
    size = max(2, min(PAGE_SIZE, _BYTES_A_PAGE // len(stored.body)))
    page = inputs.page_of(request, range(stored.head, 0, -1), size)
    entries = revisions.entries(stored, page[-1], page[0])
    newest = entries[0].checked.force
    context = {
        "stored": stored,
        "page": page,
        "entries": entries,
        "game": newest.ruleset.game,
        "worn": livery_of(newest.ruleset.game, newest.faction.id),
        "submission": tokens.new_token(),
    }
    return render(request, "pages/history.html", context)


@private_page
def revision(request: HttpRequest, force_id: str, number: int) -> HttpResponse:
    """One revision in full, and what restoring it would change."""
    stored = own_force(request, force_id)
    chosen = _revision(stored, number)
    checked = check_document(chosen.document, fixes=False)
    now = check_document(stored.document, fixes=False)
    context = {
        **roster_context(checked, page=inputs.number(request.GET, "page") or 1),
        "stored": stored,
        "revision": chosen,
        "differences": differences.between(now.force, checked.force),
        "submission": tokens.new_token(),
    }
    return render(request, "pages/revision.html", context)


@require_POST
def restore(request: HttpRequest, force_id: str, number: int) -> HttpResponse:
    stored = own_force(request, force_id)
    chosen = _revision(stored, number)
    submission = inputs.text(request.POST, "submission")
    # One page holds a button for each revision, and all share its token.
    submission = submission and f"{submission} restore {number}"
    try:
        if inputs.number(request.POST, "base") != stored.head:
            raise store.StaleError
        store.restore(stored, chosen.number, submission=submission)
    except store.StaleError:
        if not store.was_applied(stored, submission):
            return conflict(request, stored, "history")
    messages.success(request, f"Revision {number} is restored. The later ones are in the history.")
    return redirect("builder", force_id)


@private_form
def freeze(request: HttpRequest, force_id: str, number: int) -> HttpResponse:
    """It asks first. The address names the revision, so an edit in another tab isn't frozen."""
    stored = own_force(request, force_id)
    chosen = _revision(stored, number)
    if request.method == "POST" or stored.frozen.filter(number=number).exists():
        return redirect("frozen", store.freeze(stored, number).pk)
    checked = check_document(chosen.document, fixes=False)
    context = {
        "stored": stored,
        "number": number,
        "force": checked.force,
        "report": checked.report,
        "game": checked.force.ruleset.game,
    }
    return render(request, "pages/freeze.html", context)


def _revision(stored: StoredForce, number: int) -> Revision:
    if not 1 <= number <= stored.head:
        raise Http404("This force has no such revision.")
    return store.revision(stored, number)
