"""A form that is tapped twice, or whose answer is reloaded, takes effect once.

Django masks the CSRF token afresh for each page that it renders. So two posts with the same path
and fields are one form sent twice, and a form needs no field of its own to say so.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect, resolve_url
from django.utils.crypto import salted_hmac

from armybuilder import quotas, tokens
from armybuilder.accounts.models import Receipt

View = Callable[..., HttpResponseBase]

_KEPT_SECONDS = 30 * 24 * 60 * 60


def is_repeat(request: HttpRequest) -> bool:
    secret = _secret(request)
    return bool(secret) and Receipt.objects.filter(pk=_receipt(secret)).exists()


def record(request: HttpRequest) -> bool:
    """Note that this post has taken effect. False if it had already. Raises OverQuotaError."""
    secret = _secret(request)
    return not secret or _keep_receipt(secret)[1]


@transaction.atomic
def mint(request: HttpRequest, keep: Callable[[str], object]) -> str:
    """This post's token. `keep` stores it the first time only, so a reload shows the same token
    and can't bring back one that has been revoked.
    """
    token, is_new = tokens.new_token(), True
    if secret := _secret(request):
        receipt, is_new = _keep_receipt(secret)
        # Once the receipt has expired, the same post makes another token.
        token = tokens.digest(f"{secret} {receipt.expires}")[:48] if receipt.expires else secret
    if is_new:
        keep(token)
    return token


def once(route: str, message: str = "") -> Callable[[View], View]:
    """For a form that can't succeed twice, and redirects when it does. A repeat goes to `route`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if is_repeat(request):
                # The first reply's own message is waiting, unless the browser dropped it.
                if message and not len(messages.get_messages(request)):
                    messages.success(request, message)
                return redirect(route)
            response = view(request, *args, **kwargs)
            went_to = response.get("Location", "").partition("?")[0]
            if went_to == resolve_url(route):
                # It has taken effect, and may have been an erasure, which needs no allowance.
                with suppress(quotas.OverQuotaError):
                    record(request)
            return response

        return guarded

    return decorate


def _secret(request: HttpRequest) -> str:
    """Empty unless the post is from a rendered form."""
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return ""
    post = f"{request.path}?{request.POST.urlencode()}"
    return salted_hmac(__name__, post, algorithm="sha256").hexdigest()[:48]


@transaction.atomic
def _keep_receipt(secret: str) -> tuple[Receipt, bool]:
    if receipt := Receipt.objects.filter(pk=_receipt(secret)).first():
        return receipt, False
    quotas.charge(rows=1)
    expires = int(time.time()) + _KEPT_SECONDS
    return Receipt.objects.get_or_create(pk=_receipt(secret), defaults={"expires": expires})


def _receipt(secret: str) -> str:
    return tokens.digest(f"receipt {secret}")
