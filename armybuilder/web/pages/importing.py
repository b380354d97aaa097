"""Pasting or uploading a list. Nothing is stored until the player has settled every line."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces.checking import check_document
from armybuilder.hosting.ratelimits import RateLimitedError, throttle_import
from armybuilder.rosters.importing import Imported, read_any
from armybuilder.web.pages import inputs, subjects
from armybuilder.web.pages.starting import open_new
from armybuilder.web.visitors import remember, with_browser
from rules import limits, registry, values
from rules.decoding import decode_text
from rules.errors import UnreadableError

# More wait for the next round, which keeps a post within Django's limit on fields.
MOST_LINES_AT_ONCE = 100


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_force(request: HttpRequest) -> HttpResponse:
    with_browser(request)
    fields = request.POST if request.method == "POST" else request.GET
    form = {name: inputs.text(fields, name) for name in ("game", "faction", "limit")}
    if request.method != "POST":
        return _page(request, "pages/import.html", form)
    form["text"], form["skipped"] = _settled(request.POST)
    try:
        if upload := request.FILES.get("file"):
            form["text"], form["skipped"] = _uploaded(upload.read(limits.BODY_BYTES + 1)), ""
        throttle_import(request, len(form["text"]))
        imported = _read(form)
        remarks = [one.message for one in imported.assumed] + list(imported.warnings)
        seen = tokens.digest("\n".join(remarks))
        if imported.unread or (remarks and request.POST.get("seen") != seen):
            return _review(request, form, imported, remarks=remarks, seen=seen)
        skipped = "; ".join(form["skipped"].replace("\0", "").splitlines())
        # The history is private, where the force's notes would show a skipped secret to all.
        label = f"Imported, skipping: {skipped}" if skipped else "Imported"
        return open_new(request, imported.document, label)
    except UnreadableError as refusal:
        return _page(request, "pages/import.html", form, 400, problems=refusal.problems)
    except RateLimitedError as refusal:
        response = _page(request, "pages/import.html", form, 429, problems=[refusal])
        response["Retry-After"] = str(refusal.retry_after)
        return response


def _settled(fields: QueryDict) -> tuple[str, str]:
    """The text with the player's choices made, and the lines that they have skipped so far."""
    kept, skipped = [], str(fields.get("skipped", "")).splitlines()
    text = str(fields.get("text", "")).replace("\r\n", "\n")
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        choice = str(fields.get(f"line-{number}", ""))
        typed = str(fields.get(f"typed-{number}", ""))
        # Typing over a line is choice enough.
        retyped = choice in ("", "retype") and typed.strip() not in ("", line.strip())
        if choice == "skip":
            skipped.append(line.strip())
        elif choice.startswith("use:"):
            kept.append(f"{choice.removeprefix('use:')}\n")
        elif retyped:
            kept.append(f"{line[: len(line) - len(line.lstrip())]}{typed.strip()}\n")
        else:
            kept.append(line)
    return "".join(kept), "\n".join(skipped)


def _uploaded(data: bytes) -> str:
    if len(data) > limits.BODY_BYTES:
        raise UnreadableError.at("", "The file is larger than 1 MB.")
    if data.startswith((b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff")):
        raise UnreadableError.at(
            "", "This file is not text or JSON. Paste the list's text instead."
        )
    return decode_text(data)


def _read(form: dict[str, str]) -> Imported:
    if not form["text"].strip():
        raise UnreadableError.at("", "There is nothing to read. Paste a list, or choose a file.")
    return read_any(
        form["text"].encode(errors="replace"),
        versions.ruleset,
        game=form["game"],
        faction=form["faction"],
        limit=values.whole(form["limit"], "/limit", limits.LIMIT) if form["limit"] else None,
    )


def _review(
    request: HttpRequest, form: dict[str, str], imported: Imported, **context: Any
) -> HttpResponse:
    checked = check_document(imported.document, fixes=False)
    # One line can be unread for several reasons, and is settled once.
    lines: dict[int, list[Any]] = {}
    for unread in imported.unread:
        lines.setdefault(unread.line, []).append(unread)
    context |= subjects.roster_context(checked)
    context |= {"unread": list(lines.values())[:MOST_LINES_AT_ONCE], "unread_count": len(lines)}
    return _page(request, "pages/import_review.html", form, **context)


def _page(
    request: HttpRequest, template: str, form: dict[str, str], status: int = 200, **context: Any
) -> HttpResponse:
    games = registry.games().values()
    factions = {
        faction.id: faction.name
        for game in games
        if len(
            playable := [f for f in versions.ruleset(game).catalogue.data.factions if f.playable]
        )
        > 1
        for faction in playable
    }
    context |= {
        "form": form,
        "games": games,
        "factions": factions.items(),
        "submission": tokens.new_token(),
    }
    return remember(request, render(request, template, context, status=status))
