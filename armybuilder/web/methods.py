"""The two kinds of page that are made for one visitor, and so are never cached."""

from collections.abc import Callable
from typing import TypeVar

from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])


def private_page(view: _View) -> _View:
    return require_safe(never_cache(view))


def private_form(view: _View) -> _View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))
