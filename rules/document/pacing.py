"""A way for the caller to give up on a search that runs long, as one on a small force still may."""

from collections.abc import Callable
from contextvars import ContextVar

# It may raise. Nothing is left half changed at the points where it is called.
watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


def step() -> None:
    """Call it for each turn of a search."""
    if watch := watcher.get():
        watch()
