"""Work that runs on threads of its own, so that no check waits behind it: views that take seconds
or wait for a mail server, and any request that turns out to be about a huge force or a long
search. Checks have a thread to themselves too.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, URLResolver, get_resolver

from rules.document import pacing
from rules.document.decoding import encode_json

# Bytes of JSON that a quick thread takes on: in one force, and in all that a request reads.
# A typical force has 1,500, and a page lists 20.
_MOST_QUICK_FORCE = 8 * 1024
_MOST_QUICK_FORCES = 128 * 1024
# Processor time that it gives to searching for fixes or names. A typical search takes 1 ms.
_MOST_QUICK_SEARCH_SECONDS = 0.02

_View = TypeVar("_View")
_resolve = lru_cache(maxsize=64)(URLResolver.resolve)


class TooHeavy(BaseException):
    """Start this request again on the heavy thread. As an Exception, it would become a 500."""


class Scales:
    """What a request on a quick thread has read. Once it writes, it can't be started again."""

    def __init__(self) -> None:
        self.bytes_read = 0
        self.has_written = False
        self._search_began: float | None = None

    def watch(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        """For Django's `execute_wrapper`."""
        self.has_written = self.has_written or not sql.lstrip().startswith(("SELECT", "PRAGMA"))
        return execute(sql, *arguments)

    def _time_search(self) -> None:
        now = time.thread_time()
        if self._search_began is None:
            self._search_began = now
        elif now - self._search_began > _MOST_QUICK_SEARCH_SECONDS and not self.has_written:
            raise TooHeavy


scales: ContextVar[Scales | None] = ContextVar("scales", default=None)


def begin_weighing() -> Scales:
    """A quick thread calls it before each request."""
    scales.set(fresh := Scales())
    pacing.watcher.set(fresh._time_search)
    return fresh


def weigh(document: object) -> None:
    """Call it before working on a force. Raises TooHeavy, on a quick thread only."""
    if (current := scales.get()) and not current.has_written:
        try:
            size = len(encode_json(document))
        except RecursionError:
            return  # The reader refuses it.
        current.bytes_read += size
        if size > _MOST_QUICK_FORCE or current.bytes_read > _MOST_QUICK_FORCES:
            raise TooHeavy


def slow_when(**values: str) -> Callable[[_View], _View]:
    """Declare a view, a function or a class, slow when its path or query has these values."""

    def declare(view: _View) -> _View:
        view.slow_when = values  # type: ignore[attr-defined]
        return view

    return declare


def slow(view: _View) -> _View:
    return slow_when()(view)


def batched(view: _View) -> _View:
    """Declare that a view takes a moment, and reads nothing but the published catalogues."""
    view.batched = True  # type: ignore[attr-defined]
    return view


def is_batched(request: HttpRequest) -> bool:
    """Ask `is_slow` first, which finds the view."""
    return bool(request.resolver_match and hasattr(_view(request.resolver_match), "batched"))


def is_slow(request: HttpRequest) -> bool:
    """Sets `request.resolver_match`, so that the API need not resolve the path again."""
    try:
        match = request.resolver_match = _resolve(get_resolver(), request.path_info)
        values = getattr(_view(match), "slow_when", None)
        return values is not None and all(
            (match.kwargs.get(name) or request.GET.get(name, "")).strip().lower() == value
            for name, value in values.items()
        )
    except (Resolver404, SuspiciousOperation):
        return False  # Django will refuse it, and quickly.


def _view(match: ResolverMatch) -> object:
    return getattr(match.func, "view_class", match.func)
