"""An entry's page, what its player and the organiser do there, and playing its lists."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from armybuilder import tokens
from armybuilder.events import access, entries, judging, verdicts
from armybuilder.events.models import Entry
from armybuilder.forces.checking import Checked
from armybuilder.play.snapshots import Source
from armybuilder.web import repeats
from armybuilder.web.events import keys
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs, subjects
from armybuilder.web.play.table import play

_WITHDRAWN = "Your entry is withdrawn."
_ACTIONS: dict[str, tuple[Callable[[Entry], object], str]] = {
    "reopen": (partial(entries.set_reopened, reopened=True), "Its player can hand in once more."),
    "lock": (partial(entries.set_reopened, reopened=False), "The entry is locked again."),
    "remove": (entries.remove, "The entry is removed."),
    "put-back": (entries.put_back, "The entry is back in the event."),
}


@private_page
def entry_page(request: HttpRequest, entry_id: str, number: int = 1) -> HttpResponse:
    entry = access.entry(entry_id)
    event, (player, organiser) = entry.event, keys.roles(request, entry)
    context: dict[str, Any] = {"event": event, "game": event.rules, "id": entry.pk}
    if not _may_see(entry, player or organiser):
        if entry.removed:
            raise Http404(access.NO_ENTRY)
        # The template is given nothing that it may not show.
        context |= {"name": entry.player, "legal": verdicts.of(event, entry).legal}
        return render(request, "events/sealed.html", context)
    judged = judging.judge(event, entry.documents, public=not (player or organiser))
    number = min(number or 1, len(judged.lists))
    context |= subjects.roster_context(
        judged.lists[number - 1], page=inputs.number(request.GET, "page") or 1
    )
    context |= {
        "entry": entry,
        "judged": judged,
        "number": number,
        "player": player,
        "organiser": organiser,
        "is_open": entries.is_open(event, entry),
        "superseded": inputs.number(request.GET, "v") not in (None, entry.version),
        "private_link": keys.new_link(request, event, entry),
    }
    return keys.shown(request, render(request, "events/entry.html", context))


@private_form
def play_list(request: HttpRequest, entry_id: str, number: int) -> HttpResponse:
    def check() -> Checked:
        entry = access.entry(entry_id)
        is_theirs = any(keys.roles(request, entry))
        if not (_may_see(entry, is_theirs) and 1 <= number <= len(entry.documents)):
            raise Http404("There is no such list, or it has not been revealed.")
        document = entry.documents[number - 1]
        return judging.judge(entry.event, [document], public=not is_theirs).lists[0]

    if not tokens.is_id(entry_id) or number > judging.MOST_FORCES:
        raise Http404(access.NO_ENTRY)
    return play(request, Source(request.path, entry_id), check)


@repeats.once("my-events", _WITHDRAWN)
@private_form
def withdraw(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = keys.held(request, entry_id)
    if not keys.roles(request, entry)[0]:
        raise PermissionDenied("Only its player withdraws an entry. Remove it from its page.")
    context: dict[str, Any] = {"entry": entry, "event": entry.event}
    try:
        entries.require_open(entry.event, entry)
        if request.method != "POST":
            return render(request, "events/withdraw.html", context)
        entries.withdraw(entry)
    except entries.ConflictError as refusal:
        return render(request, "events/withdraw.html", context | {"refusal": refusal}, status=409)
    messages.success(request, _WITHDRAWN)
    return redirect("my-events")


@require_POST
def manage(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = access.entry(entry_id)
    keys.organised(request, entry.event_id)
    action = inputs.text(request.POST, "action")
    # A removed entry takes no other action, and may have been removed by a first tap.
    if action in _ACTIONS and (action == "put-back" or not entry.removed):
        act, done = _ACTIONS[action]
        try:
            act(entry)
            messages.success(request, done)
        except entries.ConflictError as refusal:
            messages.error(request, str(refusal))
    return redirect("entry", entry.pk)


def _may_see(entry: Entry, is_theirs: bool) -> bool:
    return is_theirs or (entry.event.is_revealed and not entry.removed)
