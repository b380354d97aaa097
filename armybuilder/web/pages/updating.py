"""Moving a force to the current catalogue, after seeing what that would change."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder import tokens
from armybuilder.forces import store
from armybuilder.forces.checking import Checked, check_document, check_today, lacking_today
from armybuilder.forces.models import StoredForce
from armybuilder.forces.updates import effects
from armybuilder.rosters.liveries import livery_of
from armybuilder.web.methods import private_form
from armybuilder.web.pages import inputs
from armybuilder.web.pages.owning import conflict
from armybuilder.web.visitors import own_force


@private_form
def update(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = own_force(request, force_id)
    pinned = check_document(stored.document, fixes=False)
    today = check_today(pinned, stored.document) if pinned.outdated else None
    if request.method == "POST":
        return _take(request, stored, today)
    context = {
        "stored": stored,
        "game": pinned.force.ruleset.game,
        "worn": livery_of(pinned.force.ruleset.game, pinned.force.faction.id),
        "pinned": pinned,
        "today": today,
        "submission": tokens.new_token(),
    }
    if today:
        before, after = ({error.message for error in one.report.errors} for one in (pinned, today))
        context["effects"] = effects(pinned, today)
        context["new_errors"] = [e for e in today.report.errors if e.message not in before]
        context["cleared_errors"] = [e for e in pinned.report.errors if e.message not in after]
        context["kept_errors"] = [e for e in today.report.errors if e.message in before]
    elif pinned.outdated:
        context["lacking"] = lacking_today(pinned)
    return render(request, "pages/update.html", context)


def _take(request: HttpRequest, stored: StoredForce, today: Checked | None) -> HttpResponse:
    """The owner agreed to one revision and one version; if either has moved, they look again."""
    submission = inputs.text(request.POST, "submission")
    seen = inputs.number(request.POST, "base"), inputs.text(request.POST, "version")
    try:
        if today is None or seen != (stored.head, today.current):
            raise store.StaleError
        label = "Updated to the newest catalogue"
        store.save(stored, today.force.document, label=label, submission=submission)
    except store.StaleError:
        if not store.was_applied(stored, submission):
            return conflict(request, stored, "update")
    messages.success(request, "The force now uses the current catalogue. Undo takes it back.")
    return redirect("builder", stored.pk)
