"""Handing a force to a new owner, and moving a browser's forces to a new phone."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from armybuilder.events import access as events
from armybuilder.forces import access
from armybuilder.forces.models import StoredForce
from armybuilder.forces.store import handovers
from armybuilder.hosting.ratelimits import throttle
from armybuilder.play import seats
from armybuilder.shelves import store as shelves
from armybuilder.web import repeats
from armybuilder.web.methods import private_form
from armybuilder.web.pages.subjects import qr_image
from armybuilder.web.visitors import force_as_owner, own_force, remember, with_browser

_ENDED = "This handover link has been used or revoked, is over a week old, or wasn't copied whole."


@private_form
def offer_force(request: HttpRequest, force_id: str) -> HttpResponse:
    # A reload may come after the link was used, when its maker is a guest.
    find = own_force if repeats.is_repeat(request) else force_as_owner
    return _offer(request, find(request, force_id), "")


@private_form
def offer_browser(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        throttle(request, "create")
    return remember(request, _offer(request, None, with_browser(request).browser))


def _offer(request: HttpRequest, stored: StoredForce | None, browser: str) -> HttpResponse:
    context: dict[str, object] = {"stored": stored}
    if request.method == "POST":
        token = repeats.mint(
            request, lambda new: handovers.offer(new, force=stored, browser=browser)
        )
        if handovers.find(token):
            link = request.build_absolute_uri(reverse("take", args=[token]))
            context |= {"link": link, "qr": qr_image(link)}
        else:
            messages.info(request, "That handover link has been used or has ended.")
    return render(request, "pages/hand_over.html", context)


@private_form
def take(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a post, since a chat opens each link that is pasted into it."""
    handover, editor = handovers.find(token), with_browser(request)
    if handover and (request.method != "POST" or handovers.is_giver(handover, editor)):
        context = {
            "stored": handover.force,
            "count": access.browser_keys(handover.browser).count(),
            "is_giver": handovers.is_giver(handover, editor),
        }
        return remember(request, render(request, "pages/take.html", context))
    with transaction.atomic():
        if handover and handovers.take(handover, editor):
            shelves.merge(editor, shelves.of_browser(handover.browser))
            seats.copy_seats(handover.browser, editor)
            events.copy_keys(handover.browser, editor)
            repeats.record(request)
        elif not repeats.is_repeat(request):
            raise PermissionDenied(_ENDED)
    messages.success(request, "The handover is done. The old owner stays on as a guest.")
    return remember(request, redirect("my-forces"))
