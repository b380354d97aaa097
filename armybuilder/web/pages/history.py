"""A force's revisions, which are its owner's alone."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from armybuilder import tokens
from armybuilder.forces import store
from armybuilder.forces.checking import Checked, check_document
from armybuilder.forces.models import Revision, StoredForce
from armybuilder.web.pages import differences, inputs
from armybuilder.web.pages.differences import Difference
from armybuilder.web.pages.owning import conflict
from armybuilder.web.pages.subjects import roster_context
from armybuilder.web.visitors import own_force

PAGE_SIZE = 20


class Entry(Struct, frozen=True):
    revision: Revision
    checked: Checked
    differences: list[Difference]
    frozen_id: str | None


@require_safe
@never_cache
def history(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = own_force(request, force_id)
    page = inputs.page_of(request, range(stored.head, 0, -1), PAGE_SIZE)
    # One more than the page shows, for its oldest revision to be compared with.
    wanted = stored.revisions.filter(number__range=(page[-1] - 1, page[0])).order_by("number")
    frozen = dict(stored.frozen.values_list("number", "pk"))
    entries: list[Entry] = []
    for one in wanted:
        checked = check_document(one.document, fixes=False)
        changes = differences.between(entries[-1].checked.force, checked.force) if entries else []
        entries.append(Entry(one, checked, changes, frozen.get(one.number)))
    context = {
        "stored": stored,
        "page": page,
        "entries": entries[::-1][: len(page)],
        "game": entries[-1].checked.force.ruleset.game,
        "submission": tokens.new_token(),
    }
    return render(request, "pages/history.html", context)


@require_safe
@never_cache
def revision(request: HttpRequest, force_id: str, number: int) -> HttpResponse:
    """One revision in full, and what restoring it would change."""
    stored = own_force(request, force_id)
    chosen = _revision(stored, number)
    checked = check_document(chosen.document, fixes=False)
    now = check_document(stored.document, fixes=False)
    context = {
        **roster_context(checked),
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


@require_POST
def freeze(request: HttpRequest, force_id: str, number: int) -> HttpResponse:
    """The form names the revision that its page showed, so an edit in another tab isn't frozen."""
    stored = own_force(request, force_id)
    return redirect("frozen", store.freeze(stored, _revision(stored, number).number).pk)


def _revision(stored: StoredForce, number: int) -> Revision:
    if not 1 <= number <= stored.head:
        raise Http404("This force has no such revision.")
    return store.revision(stored, number)
