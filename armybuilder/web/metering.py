"""Who pays for the bytes that a request stores, and what they see when they can't."""

from django.conf import settings
from django.contrib.messages.storage.base import BaseStorage
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from armybuilder import quotas
from armybuilder.hosting import allowances, refusals
from armybuilder.hosting.allowances import Payer
from armybuilder.hosting.middleware import Handler
from armybuilder.hosting.ratelimits import client_address
from armybuilder.quotas import OverQuotaError
from armybuilder.web.visitors import browser_key

_REFUSAL = "armybuilder.over_quota"


class Metering:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not settings.RATE_LIMITS:
            return self.get_response(request)
        before = quotas.meter.set(lambda size: _take(request, size))
        try:
            response = self.get_response(request)
        finally:
            quotas.meter.reset(before)
        # A view may catch the refusal, to show its own form again as it does for any bad input.
        if response.status_code == 400 and (wait := request.META.get(_REFUSAL)):
            response.status_code, response["Retry-After"] = 429, wait
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OverQuotaError):
            return None
        context = {"refusal": error, "typed": refusals.typed_words(request)}
        response = render(request, "pages/over_quota.html", context, status=429)
        response["Retry-After"] = error.retry_after
        add_never_cache_headers(response)
        return response


def message_storage(request: HttpRequest) -> BaseStorage:
    """Django's default moves unread messages into a session, which nobody would pay for."""
    in_admin = request.path_info.startswith("/admin/")
    return FallbackStorage(request) if in_admin else CookieStorage(request)


def _take(request: HttpRequest, size: int) -> None:
    try:
        allowances.take(size, _payers(request))
    except OverQuotaError as error:
        request.META[_REFUSAL] = error.retry_after
        raise


def _payers(request: HttpRequest) -> dict[Payer, str]:
    address = client_address(request)
    if (user := getattr(request, "user", None)) and user.is_authenticated:
        return {"address": address, "account": str(user.pk)}
    # The API's authentication leaves its Editor here.
    bearer = getattr(request, "auth", None)
    # Those at one address who show no key at all count as one visitor.
    key = bearer.token if bearer else browser_key(request)
    return {"address": address, "visitor": key or address}
