"""The one form by which a player hands in or replaces an entry, and an organiser adds one."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec import Struct

from armybuilder import tokens
from armybuilder.events import access, entries, judging, sources, terms, ties
from armybuilder.events.entries import ConflictError, Submission
from armybuilder.events.models import Entry, Event
from armybuilder.events.sources import Picked
from armybuilder.forces.access import Editor, forces_of
from armybuilder.forces.listing import force_title
from armybuilder.hosting.ratelimits import RateLimitedError, throttle, throttle_import
from armybuilder.rosters.files import text_of
from armybuilder.slow_views import slow
from armybuilder.web import repeats
from armybuilder.web.events import keys
from armybuilder.web.methods import private_form
from armybuilder.web.pages import inputs
from armybuilder.web.visitors import editor_of, remember, with_browser
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.errors import Problem, UnreadableError

_MOST_FORCES_OFFERED = 100
# Before the number of a list that the entry has already.
_KEEP = "keep-"


class _Slot(Struct):
    number: int
    # A force's id, or a list to keep.
    choice: str = ""
    text: str = ""


class _Form(Struct):
    event: Event
    # The one to replace.
    entry: Entry | None
    by_organiser: bool
    player: str = ""
    slots: list[_Slot] = []


@slow
@private_form
def hand_in(request: HttpRequest, event_id: str) -> HttpResponse:
    return _serve(request, _Form(access.event(event_id), None, False))


@slow
@private_form
def add(request: HttpRequest, event_id: str) -> HttpResponse:
    return _serve(request, _Form(keys.organised(request, event_id), None, True))


@slow
@private_form
def replace(request: HttpRequest, entry_id: str) -> HttpResponse:
    entry = keys.held(request, entry_id)
    if entry.removed:
        raise Http404("The organiser has removed this entry.")
    player, organiser = keys.roles(request, entry)
    by_organiser = organiser and not (player and entries.is_open(entry.event, entry))
    return _serve(request, _Form(entry.event, entry, by_organiser, entry.player))


def _serve(request: HttpRequest, form: _Form) -> HttpResponse:
    with_browser(request)
    # A list beyond what the event asks for is dropped only by choice.
    count = max(form.event.lists, len(form.entry.documents) if form.entry else 0)
    form.slots = [_Slot(number) for number in range(1, count + 1)]
    if request.method != "POST":
        _suggest(form, inputs.text(request.GET, "force"))
        return _page(request, form)
    form.player = str(request.POST.get("player", ""))
    for slot in form.slots:
        slot.choice = inputs.text(request.POST, f"force-{slot.number}")
        slot.text = str(request.POST.get(f"text-{slot.number}", "")).replace("\r\n", "\n")
    try:
        picked = _pick_all(request, form)
        player, documents = terms.name(form.player, ""), [one.document for one in picked]
        review = _review(form.event, picked) if _is_open(form) else {}
        if review and request.POST.get("seen") != review["seen"]:
            return _page(request, form, review=review)
        throttle(request, "entry")
        return _store(request, form, Submission(player, documents, form.by_organiser), picked)
    except UnreadableError as refusal:
        return _page(request, form, 400, problems=refusal.problems)
    except ConflictError as refusal:
        return _page(request, form, 409, problems=[refusal])
    except RateLimitedError as refusal:
        response = _page(request, form, 429, problems=[refusal])
        response["Retry-After"] = refusal.retry_after
        return response


def _suggest(form: _Form, force_id: str) -> None:
    """Keep the entry's lists. The force goes where it was before, or else in a free place."""
    for slot in form.slots[: len(form.entry.documents)] if form.entry else ():
        slot.choice = f"{_KEEP}{slot.number}"
    if force_id:
        before = ties.sources(form.entry) if form.entry else {}
        places = [slot for slot in form.slots if before.get(slot.number) == force_id]
        places += [slot for slot in form.slots if not slot.choice]
        (places or form.slots)[0].choice = force_id


def _pick_all(request: HttpRequest, form: _Form) -> list[Picked]:
    picked, problems = [], []
    for slot in form.slots:
        try:
            if one := _pick(request, form, slot):
                picked.append(one)
        except UnreadableError as refusal:
            which = f"List {slot.number}: " * (len(form.slots) > 1)
            problems += [Problem(one.path, which + one.message) for one in refusal.problems]
    if problems:
        raise UnreadableError(problems)
    if not picked:
        raise UnreadableError.at("", "Choose a force, paste a link or a list, or choose a file.")
    return picked


def _pick(request: HttpRequest, form: _Form, slot: _Slot) -> Picked | None:
    visitor, is_kept = editor_of(request), slot.choice.startswith(_KEEP)
    if upload := request.FILES.get(f"file-{slot.number}"):
        # As text, it survives the form being shown again.
        slot.text = text_of(upload.read(limits.BODY_BYTES + 1), upload.charset or "")
    if slot.text.strip():
        if slot.choice and not is_kept:
            raise UnreadableError.at("", "There is both a force and a text or file. Clear one.")
        slot.choice = ""
        throttle_import(request, len(slot.text))
        return sources.from_text(form.event, slot.text, request.get_host(), visitor)
    if form.entry and is_kept:
        number = inputs.to_number(slot.choice.removeprefix(_KEEP)) or 0
        if document := dict(enumerate(form.entry.documents, 1)).get(number):
            return Picked(document, ties.sources(form.entry).get(number, ""))
    return sources.from_force(form.event, slot.choice, visitor) if slot.choice else None


def _review(event: Event, picked: list[Picked]) -> dict[str, Any]:
    """What the player must see before these lists are taken; empty if nothing."""
    documents = [one.document for one in picked]
    judged, remarks = judging.judge(event, documents), [r for one in picked for r in one.remarks]
    if judged.legal and not remarks:
        return {}
    seen = tokens.digest(encode_json([documents, judged.legal]).decode())
    return {"judged": judged, "remarks": remarks, "seen": seen}


def _store(
    request: HttpRequest, form: _Form, sent: Submission, picked: list[Picked]
) -> HttpResponse:
    token, visitor = "", Editor() if form.by_organiser else editor_of(request)
    with transaction.atomic():
        if form.entry:
            entry = entries.replace(form.entry, sent)
        else:
            entry = entries.hand_in(form.event, sent, visitor)
            token = repeats.mint(request, lambda new: access.issue_token(entry.event, entry, new))
        ties.record(entry, [one.force_id for one in picked])
    messages.success(request, "The entry is handed in.")
    if token:
        return keys.show_once(request, entry.event, entry, token)
    return remember(request, redirect("entry", entry.pk))


def _is_open(form: _Form) -> bool:
    return form.by_organiser or entries.is_open(form.event, form.entry)


def _page(request: HttpRequest, form: _Form, status: int = 200, **more: Any) -> HttpResponse:
    mine = forces_of(editor_of(request)).filter(game=form.event.game, deleted=None)
    chosen = mine.filter(pk__in=[slot.choice for slot in form.slots])
    offered = dict.fromkeys([*chosen, *mine[:_MOST_FORCES_OFFERED]])
    kept = form.entry.documents if form.entry else []
    context = more | {
        "form": form,
        "event": form.event,
        "game": form.event.rules,
        "limits": limits,
        "is_open": _is_open(form),
        "kept": [(f"{_KEEP}{number}", one.get("name")) for number, one in enumerate(kept, 1)],
        "forces": [(one, one.name or force_title(one)) for one in offered],
    }
    return remember(request, render(request, "events/hand_in.html", context, status=status))
