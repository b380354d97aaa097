"""Pasting or uploading a list. Nothing is stored until the player has settled every line."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces import links
from armybuilder.forces.checking import check_document, read_document
from armybuilder.hosting.ratelimits import RateLimitedError, throttle_import
from armybuilder.rosters import settling
from armybuilder.rosters.files import AccountDownloadError, text_of
from armybuilder.rosters.importing import Imported, read_any
from armybuilder.slow_views import slow
from armybuilder.web.methods import private_form
from armybuilder.web.pages import inputs, subjects
from armybuilder.web.pages.starting import open_new
from armybuilder.web.visitors import editor_of, remember, with_browser
from rules import registry
from rules.checking.secrecy import without_mark
from rules.document import limits, values
from rules.document.errors import UnreadableError
from rules.document.unchecked import WITHHELD_KEY

# More wait for the next round, which keeps a post within Django's limit on fields.
MOST_LINES_AT_ONCE = 100


@slow
@private_form
def import_force(request: HttpRequest) -> HttpResponse:
    with_browser(request)
    fields = request.POST if request.method == "POST" else request.GET
    form = {name: inputs.text(fields, name) for name in ("game", "faction", "limit")}
    if request.method != "POST":
        return _page(request, "pages/import.html", form)
    form["text"] = str(request.POST.get("text", "")).replace("\r\n", "\n")
    form["skipped"] = "\n".join(str(request.POST.get("skipped", "")).splitlines())
    try:
        if upload := request.FILES.get("file"):
            data = upload.read(limits.BODY_BYTES + 1)
            form["text"], form["skipped"] = text_of(data, upload.charset or ""), ""
        else:
            _settle(request, form)
        return _import(request, form, _read(request, form))
    except UnreadableError as refusal:
        whole_account = isinstance(refusal, AccountDownloadError)
        context = {"problems": refusal.problems, "whole_account": whole_account}
        return _page(request, "pages/import.html", form, 400, **context)
    except RateLimitedError as refusal:
        response = _page(request, "pages/import.html", form, 429, problems=[refusal])
        response["Retry-After"] = str(refusal.retry_after)
        return response


def _import(request: HttpRequest, form: dict[str, str], imported: Imported) -> HttpResponse:
    """Store the force, unless there is something that the player has yet to settle or see."""
    withheld = read_document(imported.document).withheld
    document = without_mark(imported.document)
    assumed = [one.message for one in imported.assumed]
    remarks = [*assumed, *imported.warnings, *([WITHHELD_KEY] if withheld else [])]
    seen = tokens.digest("\n".join(remarks))
    if imported.unread or (remarks and request.POST.get("seen") != seen):
        questions = settling.questions(imported.unread)
        context = {
            **subjects.roster_context(check_document(document, fixes=False)),
            "unread": questions[:MOST_LINES_AT_ONCE],
            "unread_count": len(questions),
            "assumed": assumed,
            "warnings": imported.warnings,
            "withheld": withheld,
            "seen": seen,
        }
        return _page(request, "pages/import_review.html", form, **context)
    skipped = "; ".join(form["skipped"].replace("\0", "").splitlines())
    # The history is private, where the force's notes would show a skipped secret to all.
    return open_new(request, document, f"Imported, skipping: {skipped}" if skipped else "Imported")


def _settle(request: HttpRequest, form: dict[str, str]) -> None:
    """Make the player's choices in the form's text, and add to its skipped lines."""
    choices, typed = _by_line(request.POST, "line"), _by_line(request.POST, "typed")
    skips = {number for number, choice in choices.items() if choice == "skip"}
    form["text"], skipped = settling.settle(
        form["text"],
        settling.with_followers(_read(request, form).unread, skips) if skips else (),
        {n: one.removeprefix("use:") for n, one in choices.items() if one.startswith("use:")},
        # Typing over a line is choice enough.
        {n: words for n, words in typed.items() if choices.get(n, "") in ("", "retype")},
    )
    form["skipped"] = "\n".join([*form["skipped"].splitlines(), *skipped])


def _by_line(fields: QueryDict, kind: str) -> dict[int, str]:
    """The fields named such as "line-3", by that number."""
    return {
        number: str(value)
        for name, value in fields.items()
        if name.startswith(f"{kind}-") and (number := inputs.to_number(name.partition("-")[2]))
    }


def _read(request: HttpRequest, form: dict[str, str]) -> Imported:
    throttle_import(request, len(form["text"]))
    if not form["text"].strip():
        raise UnreadableError.at("", "There is nothing to read. Paste a list, or choose a file.")
    if links.is_link(form["text"]):
        return Imported(links.document_at(form["text"], request.get_host(), editor_of(request))[0])
    return read_any(
        form["text"].encode(errors="replace"),
        versions.ruleset,
        game=form["game"],
        faction=form["faction"],
        limit=values.whole(form["limit"], "/limit", limits.LIMIT) if form["limit"] else None,
        charset="utf-8",
    )


def _page(
    request: HttpRequest, template: str, form: dict[str, str], status: int = 200, **context: Any
) -> HttpResponse:
    games = registry.games().values()
    factions: dict[str, str] = {}
    for game in games:
        playable = [f for f in versions.ruleset(game).catalogue.data.factions if f.playable]
        if len(playable) > 1:
            factions |= {faction.id: faction.name for faction in playable}
    context |= {
        "form": form,
        "factions": factions.items(),
        "submission": tokens.new_token(),
    }
    return remember(request, render(request, template, context, status=status))
