"""What every request passes through. It is on the hot path, so each step does little."""

import logging
from collections.abc import Callable
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.response import SimpleTemplateResponse
from django.urls import resolve
from django.utils.deprecation import MiddlewareMixin

from armybuilder.catalogue.versions import NotLoadedError
from armybuilder.hosting import bodies, disks, health, refusals
from armybuilder.hosting.ratelimits import RateLimitedError, throttle

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_COMPRESSIBLE = ("text/", "application/json", "application/vnd.oai", "image/svg")

_log = logging.getLogger(__name__)


def policies(get_response: Handler) -> Handler:
    """The Content-Security-Policy everywhere, and CORS on the API alone."""
    with_cors: Any = CorsMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/"):
            response = get_response(request)
        elif "HTTP_ORIGIN" in request.META:
            response = with_cors(request)
        else:
            # All that CorsMiddleware would do, without its parsing of every header.
            response = get_response(request)
            response["Vary"] = f"{response['Vary']}, origin" if "Vary" in response else "origin"
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def compression(get_response: Handler) -> Handler:
    gzip = GZipMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # No cache keeps these, and compressing them would slow the busiest route.
        if request.method != "GET" and request.path_info.startswith("/api/"):
            return response
        # Compressing would weaken an ETag, which the API's clients send back in If-Match.
        if "ETag" not in response and response.get("Content-Type", "").startswith(_COMPRESSIBLE):
            return gzip.process_response(request, response)
        return response

    return middleware


def api_directly(get_response: Handler) -> Handler:
    """The API reads no cookie, so its requests skip the middleware that is listed after this."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/v1/"):
            return get_response(request)
        # Django would decode the query string, too, in the charset that is named for the body.
        if request.encoding:
            request.encoding = "utf-8"
        match = request.resolver_match = request.resolver_match or resolve(request.path_info)
        response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return middleware


class Refusals:
    """413 for too large a body, 429 past a rate limit and 503 if the database is away or full."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if bodies.too_large(request.META):
            return refusals.too_large(request)
        if request.META.get(bodies.INCOMPLETE):
            return refusals.incomplete(request)
        if request.path_info == "/healthz":
            request.META["HTTP_HOST"] = "localhost"  # A load balancer asks by address.
        try:
            request.get_host()
        except DisallowedHost:
            return refusals.unknown_host(request)
        response = self.get_response(request)
        # A failure in another middleware, such as saving a session, skips `process_exception`.
        if response.status_code in (400, 500):
            return _database_refusal(request) or response
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if isinstance(error, RateLimitedError):
            return refusals.rate_limited(request, error)
        if isinstance(error, DatabaseError) and disks.is_unwritable(error):
            _log.error("The database is full or read-only: %s", error)
            return refusals.cannot_save(request)
        if isinstance(error, OperationalError | InterfaceError | NotLoadedError):
            _log.error("The database is not available: %s", error)
            return refusals.database_away(request)
        return None


class AdminLoginLimit(MiddlewareMixin):
    """The admin's own login form counts against the same limits as the site's."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponseBase | None:
        match = request.resolver_match
        if request.method == "POST" and match and match.view_name == "admin:login":
            try:
                throttle(request, "login", request.POST.get("username", ""))
            except RateLimitedError as error:
                return refusals.rate_limited(request, error)
        return None


def _database_refusal(request: HttpRequest) -> HttpResponseBase | None:
    """For a page that failed, if the database was the cause."""
    if request.path_info.startswith("/api/") or not connection.errors_occurred:
        return None
    if connection.connection is None or not connection.is_usable():
        return refusals.database_away(request)
    return None if health.can_save() else refusals.cannot_save(request)
