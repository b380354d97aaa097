"""Answers that no view gives: as problem+json for the API, and as a page for the rest."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template import loader

from armybuilder.hosting import bodies, health
from armybuilder.hosting.ratelimits import RateLimitedError
from rules.document.decoding import encode_json

_RETRY_SECONDS = 5


def too_large(request: HttpRequest) -> HttpResponse:
    megabytes = bodies.most_bytes(request.path_info) // bodies.MEGABYTE
    return _refusal(request, 413, f"The body is larger than {megabytes} MB.")


def incomplete(request: HttpRequest) -> HttpResponse:
    return _refusal(request, 400, "Only a part of the request arrived. Send it again.")


def timed_out(request: HttpRequest) -> HttpResponse:
    return _refusal(request, 408, "The request took too long to arrive. Send it again.")


def unknown_host(request: HttpRequest) -> HttpResponse:
    detail = "This site doesn't answer to that name. Its operator can add it to ARMYBUILDER_HOSTS."
    return _refusal(request, 400, detail)


def rate_limited(request: HttpRequest, error: RateLimitedError) -> HttpResponse:
    return _refusal(request, 429, str(error), error.retry_after)


def database_away(request: HttpRequest) -> HttpResponse:
    detail = "The database is not available just now. Try again shortly."
    return _refusal(request, 503, detail, _RETRY_SECONDS)


def cannot_save(request: HttpRequest) -> HttpResponse:
    return _refusal(request, 503, health.CANNOT_SAVE, _RETRY_SECONDS, "hosting/not_saved.html")


def busy(request: HttpRequest) -> HttpResponse:
    return _refusal(request, 503, "The site is busy. Try again shortly.", _RETRY_SECONDS)


def typed_words(request: HttpRequest) -> dict[str, str]:
    """A player's own words in a form that was refused, to show them again."""
    return {name: text for name in ("name", "notes", "text") if (text := request.POST.get(name))}


def _refusal(
    request: HttpRequest, status: int, detail: str, retry_after: int = 0, template: str = ""
) -> HttpResponse:
    title = HTTPStatus(status).phrase
    if request.path_info.startswith("/api/"):
        problem = {"type": "about:blank", "title": title, "status": status, "detail": detail}
        body, kind = encode_json(problem | {"errors": []}), "application/problem+json"
    else:
        names = [template or f"{status}.html"] if retry_after else []
        page = loader.select_template([*names, "hosting/refusal.html"])
        context = {"title": title, "detail": detail, "retry_after": retry_after}
        if template:
            context["typed"] = typed_words(request)
        body, kind = page.render(context).encode(), "text/html; charset=utf-8"
    headers = {"Content-Length": str(len(body)), "Cache-Control": "no-store"}
    if retry_after:
        headers["Retry-After"] = str(retry_after)
    return HttpResponse(body, kind, status, headers=headers)
