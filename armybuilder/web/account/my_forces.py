"""The visitor's forces and their bin, with or without an account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder import tokens
from armybuilder.forces import access, listing
from armybuilder.play import games
from armybuilder.web.methods import private_page
from armybuilder.web.pages import inputs
from armybuilder.web.visitors import editor_of, remember

PAGE_SIZE = 20


@private_page
def my_forces(request: HttpRequest, in_bin: bool = False) -> HttpResponse:
    editor = editor_of(request)
    mine = access.forces_of(editor)
    binned = mine.filter(deleted__isnull=False)
    shown = binned.order_by("-deleted", "pk") if in_bin else mine.filter(deleted=None)
    query = inputs.text(request.GET, "q")
    page = inputs.page_of(request, listing.matching(shown, query), PAGE_SIZE)
    found = mine.in_bulk(list(page))
    just_deleted = inputs.text(request.GET, "deleted")
    context = {
        "rows": listing.rows((found[pk] for pk in page if pk in found), editor),
        "played": set(
            games.of_player(editor).filter(force_id__in=found).values_list("force_id", flat=True)
        ),
        "page": page,
        "query": query,
        "in_bin": in_bin,
        "binned": binned.count(),
        "just_deleted": just_deleted and binned.filter(pk=just_deleted).first(),
        "submission": tokens.new_token(),
    }
    return remember(request, render(request, "account/my_forces.html", context))
