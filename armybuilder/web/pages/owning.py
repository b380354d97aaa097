"""What an owner or a guest does with a whole force: its links, and the bin."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views import defaults
from django.views.decorators.http import require_POST

from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from armybuilder.forces.store import handovers, keys
from armybuilder.moderation import takedowns
from armybuilder.moderation.takedowns import GoneError
from armybuilder.rosters.liveries import livery_of
from armybuilder.web import repeats
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs
from armybuilder.web.pages.subjects import qr_image
from armybuilder.web.visitors import editor_of, force_as_owner, own_force, remember, with_browser


def conflict(request: HttpRequest, stored: StoredForce, route: str) -> HttpResponse:
    """The answer to a post from a page that is out of date. `route` names that page."""
    context = {"stored": stored, "again": reverse(route, args=[stored.pk])}
    return render(request, "pages/conflict.html", context, status=409)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's 404. On any route of a binned force, it tells an editor where the force is.
    On any route of a page that was taken down, it is a 410.
    """
    named = request.resolver_match.kwargs if request.resolver_match else {}
    causes = [exception, *(takedowns.gone(str(value)) for value in named.values())]
    if gone := next((cause for cause in causes if isinstance(cause, GoneError)), None):
        response = render(request, "pages/gone.html", {"gone": gone}, status=410)
        add_never_cache_headers(response)  # The host may put it back.
        return response
    stored = access.find(named.get("force_id", ""), deleted=True)
    if not (stored and stored.deleted and access.may_edit(stored, editor_of(request))):
        return defaults.page_not_found(request, exception)
    response = render(request, "pages/binned.html", {"stored": stored}, status=404)
    response["Armybuilder-Binned"] = "1"
    add_never_cache_headers(response)
    return response


@private_form
def links(request: HttpRequest, force_id: str) -> HttpResponse:
    """A post makes an edit link. Only its digest is stored, so this is the one time it shows."""
    stored = own_force(request, force_id)
    share_url = request.build_absolute_uri(reverse("share", args=[force_id]))
    checked = check_document(stored.document, fixes=False)
    context = {
        "stored": stored,
        "checked": checked,
        "game": checked.force.ruleset.game,
        "worn": livery_of(checked.force.ruleset.game, checked.force.faction.id),
        "share_url": share_url,
        "share_qr": qr_image(share_url),
        "frozen": access.frozen_of(stored),
    }
    if request.method == "POST":
        token = repeats.mint(request, lambda token: keys.issue_token(stored, token=token))
        if access.may_edit(stored, Editor(token=token)):
            edit_url = request.build_absolute_uri(reverse("edit-link", args=[force_id, token]))
            context |= {"edit_url": edit_url, "edit_qr": qr_image(edit_url)}
        else:
            messages.info(request, "The edit link that this page showed has been revoked.")
    editor = editor_of(request)
    others = access.other_keys(stored, editor)
    guests = others.filter(is_owner=False)
    links = guests.filter(is_browser=False, user=None).count()
    context |= {
        "is_owner": access.owns(stored, editor),
        "edit_links": links,
        "guests": guests.count() - links,
        "owners_keys": others.filter(is_owner=True).exists(),
        "handing_over": handovers.waiting().filter(force=stored).exists(),
    }
    return render(request, "pages/links.html", context)


@require_POST
def revoke(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = force_as_owner(request, force_id)
    if inputs.text(request.POST, "everyone"):
        keys.revoke_others(stored, editor_of(request))
        messages.success(request, "Every link and token is revoked. Only you can edit this force.")
    else:
        keys.revoke_guests(stored)
        messages.success(request, "Every edit link is revoked, and so is each guest who used one.")
    return redirect("links", force_id)


@private_page
def edit_link(request: HttpRequest, force_id: str, token: str) -> HttpResponse:
    """Redirects at once, so that the token stays out of the address bar."""
    _refuse_if_taken_down(force_id)
    stored, bearer = access.find(force_id, deleted=True), Editor(token=token)
    if stored is None or not access.may_edit(stored, bearer):
        raise PermissionDenied("This edit link has been revoked, or wasn't copied whole.")
    editor = with_browser(request)
    if not access.owns(stored, editor):
        keys.admit(stored, editor, owner=access.owns(stored, bearer))
    response = redirect("bin") if stored.deleted else redirect("builder", force_id)
    response["Referrer-Policy"] = "no-referrer"
    return remember(request, response)


@require_POST
@repeats.once("my-forces")
def leave(request: HttpRequest, force_id: str) -> HttpResponse:
    stored, editor = own_force(request, force_id, deleted=True), editor_of(request)
    if access.owns(stored, editor):
        messages.error(request, "This force is your own. You can delete it or hand it over.")
    else:
        keys.leave(stored, editor)
        messages.success(request, "You have left that force. Its owner still has it.")
    return redirect("my-forces")


@require_POST
def delete(request: HttpRequest, force_id: str) -> HttpResponse:
    _refuse_if_taken_down(force_id)
    store.delete(own_force(request, force_id, deleted=True))
    return redirect(reverse("my-forces", query={"deleted": force_id}))


@require_POST
def undelete(request: HttpRequest, force_id: str) -> HttpResponse:
    _refuse_if_taken_down(force_id)
    store.undelete(own_force(request, force_id, deleted=True))
    messages.success(request, "The force is restored, and its links work again.")
    if inputs.text(request.POST, "open"):
        return redirect("builder", force_id)
    return redirect("my-forces")


@private_form
@repeats.once("bin")
def erase(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = force_as_owner(request, force_id, deleted=True)
    if not stored.deleted:
        messages.error(request, "Only a force in the bin can be erased. This one is not there.")
        return redirect("my-forces")
    if request.method != "POST":
        context = {"stored": stored, "frozen": access.frozen_of(stored)}
        return render(request, "pages/erase.html", context)
    store.erase(stored)
    messages.success(request, "The force and its history are erased.")
    return redirect("bin")


def _refuse_if_taken_down(force_id: str) -> None:
    """For views that look in the bin, which is where such a force waits."""
    if gone := takedowns.gone(force_id):
        raise gone
