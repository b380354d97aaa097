"""What an owner does with a whole force: its links, and the bin."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.forces import access, store
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from armybuilder.web.pages.subjects import qr_image
from armybuilder.web.visitors import editor_of, own_force, remember, with_browser


def conflict(request: HttpRequest, stored: StoredForce, route: str) -> HttpResponse:
    """The answer to a post from a page that is out of date. `route` names that page."""
    context = {"stored": stored, "again": reverse(route, args=[stored.pk])}
    return render(request, "pages/conflict.html", context, status=409)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def links(request: HttpRequest, force_id: str) -> HttpResponse:
    """A post makes an edit link. Only its digest is stored, so this is the one time it shows."""
    stored = own_force(request, force_id)
    share_url = request.build_absolute_uri(reverse("share", args=[force_id]))
    checked = check_document(stored.document, fixes=False)
    context = {
        "stored": stored,
        "checked": checked,
        "game": checked.force.ruleset.game,
        "share_url": share_url,
        "share_qr": qr_image(share_url),
        "frozen": stored.frozen.order_by("-number").only("number", "created", "force"),
    }
    if request.method == "POST":
        path = reverse("edit-link", args=[force_id, access.issue_token(stored)])
        edit_url = request.build_absolute_uri(path)
        context |= {"edit_url": edit_url, "edit_qr": qr_image(edit_url)}
    context["edit_links"] = stored.keys.filter(is_browser=False).count()
    return render(request, "pages/links.html", context)


@require_POST
def revoke(request: HttpRequest, force_id: str) -> HttpResponse:
    access.revoke_others(own_force(request, force_id), editor_of(request))
    messages.success(request, "Every edit link is revoked, and so is each device that used one.")
    return redirect("links", force_id)


@require_safe
@never_cache
def edit_link(request: HttpRequest, force_id: str, token: str) -> HttpResponse:
    """Redirects at once, so that the token stays out of the address bar."""
    stored = access.find(force_id, deleted=True)
    if stored is None or not access.may_edit(stored, Editor(token=token)):
        raise PermissionDenied("This edit link has been revoked, or wasn't copied whole.")
    editor = with_browser(request)
    if not access.may_edit(stored, editor):
        access.admit_browser(stored, editor.browser)
    response = redirect("bin") if stored.deleted else redirect("builder", force_id)
    response["Referrer-Policy"] = "no-referrer"
    return remember(request, response)


@require_POST
def delete(request: HttpRequest, force_id: str) -> HttpResponse:
    store.delete(own_force(request, force_id, deleted=True))
    return redirect(reverse("my-forces", query={"deleted": force_id}))


@require_POST
def undelete(request: HttpRequest, force_id: str) -> HttpResponse:
    store.undelete(own_force(request, force_id, deleted=True))
    messages.success(request, "The force is restored, and its links work again.")
    return redirect("my-forces")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def erase(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = own_force(request, force_id, deleted=True)
    if not stored.deleted:
        messages.error(request, "Only a force in the bin can be erased. This one is not there.")
        return redirect("my-forces")
    if request.method != "POST":
        return render(request, "pages/erase.html", {"stored": stored})
    store.erase(stored)
    messages.success(request, "The force and its history are erased.")
    return redirect("bin")
