"""The schema, the page that browses it, and the health check."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView
from rest_framework.negotiation import DefaultContentNegotiation

from armybuilder.catalogue import versions
from rules.registry import games


class Schema(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer]
    content_negotiation_class = DefaultContentNegotiation


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        catalogues = {game.id: versions.current_version(game) for game in games().values()}
    except (Error, versions.NotLoadedError):
        return JsonResponse({"status": "unavailable"}, status=503, headers={"Retry-After": "5"})
    return JsonResponse({"status": "ok", "catalogues": catalogues})
