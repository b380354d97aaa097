"""The schema, the page for tools, and the health check."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView
from rest_framework.negotiation import DefaultContentNegotiation

from armybuilder.api import guide
from armybuilder.catalogue import versions
from armybuilder.hosting.health import CANNOT_SAVE, can_save
from rules.registry import games


class Schema(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer]
    content_negotiation_class = DefaultContentNegotiation


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    steps = guide.steps(request.build_absolute_uri("/api/v1/"))
    return render(request, "api/reference.html", {"steps": steps})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        catalogues = {game.id: versions.current_version(game) for game in games().values()}
        saves = can_save()
    except (Error, versions.NotLoadedError):
        return JsonResponse({"status": "unavailable"}, status=503, headers={"Retry-After": "5"})
    if not saves:
        state = {"status": "read-only", "detail": CANNOT_SAVE, "catalogues": catalogues}
        return JsonResponse(state, status=503, headers={"Retry-After": "5"})
    return JsonResponse({"status": "ok", "catalogues": catalogues})
