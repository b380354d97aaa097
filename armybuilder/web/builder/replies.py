"""What the builder's and the designer's replies share."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from armybuilder.web import visitors
from rules.editing.commands.change import ConflictError, NotSavedError


def is_swap(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def hidden_fields(fields: Mapping[str, object]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


def private(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response["Cache-Control"] = "private, no-store"
    return visitors.remember(request, response)


def status_of(refusal: NotSavedError | None) -> int:
    return 409 if isinstance(refusal, ConflictError) else 400 if refusal else 200


def workbench(
    request: HttpRequest, name: str, context: dict[str, Any], status: int = 200, saved: bool = False
) -> HttpResponse:
    """The whole page, or for htmx just its changing part."""
    body = f"builder/{name}.html"
    template = body if is_swap(request) else "builder/page.html"
    response = render(request, template, {**context, "body": body}, status=status)
    # Tells the script that this is a reply of ours to swap in, and whether its post has a revision.
    response["Builder-Saved"] = int(saved)
    return private(request, response)
