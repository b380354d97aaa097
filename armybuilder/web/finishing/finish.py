"""Auto-fill: showing suggestions, and taking one."""

from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from armybuilder.forces import store
from armybuilder.forces.models import StoredForce
from armybuilder.forces.workspace import in_standard_form
from armybuilder.hosting.ratelimits import throttle
from armybuilder.shelves import store as shelves
from armybuilder.slow_views import slow
from armybuilder.web import visitors
from armybuilder.web.builder.replies import private
from armybuilder.web.pages import inputs
from rules.completion.additions import additions
from rules.completion.search import Suggestion, complete
from rules.completion.wishes import Headcount, Wishes, on_offer
from rules.document.decoding import decode_stored, encode_json
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import read

_STALE = "The list has changed since those were suggested, so nothing was added. These are new."
_HEADCOUNTS: dict[str, Headcount] = {"fewer": "fewer", "more": "more"}


@slow
@require_http_methods(["GET", "HEAD", "POST"])
def finish(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = visitors.own_force(request, force_id)
    refusal = _take(stored, str(request.POST.get("take", ""))) if request.method == "POST" else None
    if refusal == "":
        address = reverse("builder", args=[stored.pk])
        return private(request, HttpResponseRedirect(address, status=303))
    throttle(request, "complete")
    context = {**_suggest(request, stored), "refusal": refusal}
    response = render(request, "finishing/finish.html", context, status=409 if refusal else 200)
    return private(request, response)


def _salt(stored: StoredForce) -> str:
    return f"finish {stored.pk} {stored.head}"


def _take(stored: StoredForce, signed: str) -> str:
    """Why not, or "". The form carries the suggestion, signed for the revision that it fills,
    so the player gets just what they saw and no later edit is overwritten.
    """
    try:
        document = decode_stored(signing.loads(signed, salt=_salt(stored)))
        store.save(stored, document, label="Auto-filled the list", submission=signed)
    except (signing.BadSignature, store.StaleError):
        stored.refresh_from_db()
        return "" if store.was_applied(stored, signed) else _STALE
    except UnreadableError as error:
        return f"Nothing was added. {error.problems[0].message}"
    return ""


def _suggest(request: HttpRequest, stored: StoredForce) -> dict[str, Any]:
    force, query = in_standard_form(stored.document), request.GET
    game, topics = force.ruleset.game, _topics(force)
    shelf = shelves.contents(visitors.editor_of(request), game)
    more, none = (inputs.text(query, name) for name in ("more", "none"))
    wishes = Wishes(
        owned=shelf.owned if _keeps_to_shelf(query, force, shelf) else None,
        variants=shelf.variants,
        seed=inputs.number(query, "seed") or 0,
        more=(more,) if more in topics else (),
        none=(none,) if none in topics else (),
        models=_HEADCOUNTS.get(inputs.text(query, "models"), ""),
    )
    result = complete(force, wishes)
    offers = [_offer(stored, force, shelf, suggestion) for suggestion in result.suggestions]
    return {
        "stored": stored,
        "force": force,
        "game": game,
        "words": game.words,
        "topics": topics,
        "shelf": shelf,
        "wishes": wishes,
        "miniatures": sum(shelf.owned.values()),
        "result": result,
        "offers": [offer for offer in offers if offer["additions"]],
    }


def _keeps_to_shelf(query: QueryDict, force: Force, shelf: shelves.Contents) -> bool:
    """Until the player says, a shelf counts if it holds any of the faction's own miniatures."""
    # The form always sends a seed, and nothing for a box that is not ticked.
    if "shelf" in query or "seed" in query:
        return bool(query.get("shelf"))
    units = force.ruleset.catalogue.data.units
    return any(shelf.owned.get(unit.id) for unit in units if unit.faction == force.faction.id)


def _offer(
    stored: StoredForce, force: Force, shelf: shelves.Contents, suggestion: Suggestion
) -> dict[str, Any]:
    after, text = read(suggestion.force, force.ruleset), encode_json(suggestion.force).decode()
    return {
        "report": suggestion.report,
        "models": after.models - force.models,
        "additions": additions(force, after),
        "shortfalls": shelf.against(after).shortfalls() if shelf.owned else [],
        "signed": signing.dumps(text, salt=_salt(stored), compress=True),
    }


def _topics(force: Force) -> list[str]:
    """The model types and UAs that this army can be steered by."""
    recruiter, uas = force.ruleset.recruiter(force), force.ruleset.catalogue.uas
    pools = on_offer(recruiter) if recruiter else {}
    kinds = sorted({recruit.kind for pool in pools.values() for recruit in pool} - {""})
    return list(dict.fromkeys([*kinds, *sorted({uas[ua].name for _, ua in pools if ua})]))
