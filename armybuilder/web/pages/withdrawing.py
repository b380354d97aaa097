"""An owner ending a frozen link."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.forces import access
from armybuilder.forces.store import removals
from armybuilder.web.methods import private_form
from armybuilder.web.visitors import editor_of


@private_form
def withdraw(request: HttpRequest, frozen_id: str) -> HttpResponse:
    frozen = access.find_frozen(frozen_id)
    if frozen is None:
        raise Http404("There is no frozen force at this link.")
    if not (frozen.force and access.owns(frozen.force, editor_of(request))):
        raise PermissionDenied("Only the owner of its force can withdraw a frozen link.")
    if request.method != "POST":
        return render(request, "pages/withdraw.html", {"frozen": frozen})
    removals.withdraw(frozen.pk)
    messages.success(request, "The frozen link is withdrawn.")
    return redirect("erase" if frozen.force.deleted else "links", frozen.force.pk)
