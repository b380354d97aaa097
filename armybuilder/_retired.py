"""Released names whose job is gone. They are reached only through `_moved.py`."""

import gzip
import hashlib
import queue
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from msgspec import Struct

from armybuilder.catalogue import versions
from armybuilder.forces.models import StoredForce
from armybuilder.web import visitors
from armybuilder.web.pages.inputs import to_number
from rules import registry
from rules.editing.commands.change import ConflictError as ConflictError
from rules.editing.commands.change import NotSavedError as NotSavedError

# By their released path, these two carry the HTTP status that the builder answers them with.
NotSavedError.status = 400  # type: ignore[attr-defined]
ConflictError.status = 409  # type: ignore[attr-defined]


def whole(text: str) -> int:
    return to_number(text) or 0


def open_force(request: HttpRequest, force_id: str) -> tuple[StoredForce, dict[str, str]]:
    stored = visitors.own_force(request, force_id)
    return stored, {stored.game: versions.current_version(registry.games()[stored.game])}


_PATIENCE_SECONDS = 60
# A connection that was in use just now needs no test, so a busy site pays for none.
_TRUSTED_SECONDS = 0.05


class Seat:
    """One lasting connection, which recovers when the database comes back."""

    def __init__(self) -> None:
        self.connection = connections.create_connection(DEFAULT_DB_ALIAS)
        self.connection.inc_thread_sharing()
        self._last_used = 0.0
        self._file: Path | None = None
        self._inode = 0
        if self.connection.vendor == "sqlite":
            settings = self.connection.settings_dict
            self._file = Path(settings["NAME"])
            # With mode=rw a missing file is an error, where SQLite would start an empty one.
            self.connection.settings_dict = settings | {"NAME": f"{self._file.as_uri()}?mode=rw"}

    def sit(self) -> None:
        """Make the connection this thread's."""
        if self._has_gone():
            self.connection.close()
        connections[DEFAULT_DB_ALIAS] = self.connection

    def leave(self) -> None:
        del connections[DEFAULT_DB_ALIAS]
        self._last_used = time.monotonic()

    def _has_gone(self) -> bool:
        if self._file is None:
            idle = time.monotonic() - self._last_used > _TRUSTED_SECONDS
            return idle and not self.connection.is_usable()
        # SQLite would go on writing to a file that has been removed, and lose it all.
        before = self._inode
        try:
            self._inode = self._file.stat().st_ino
        except OSError:
            self._inode = 0
        return self._inode != before


class Lane:
    """Some seats, and a bounded queue for them."""

    def __init__(self, seats: int, most_waiting: int) -> None:
        self._free: queue.SimpleQueue[Seat] = queue.SimpleQueue()
        for _ in range(seats):
            self._free.put(Seat())
        self._room = threading.Semaphore(most_waiting)

    def take(self) -> Seat | None:
        """None if the queue is too long, or the wait."""
        if not self._room.acquire(blocking=False):
            return None
        try:
            return self._free.get(timeout=_PATIENCE_SECONDS)
        except queue.Empty:
            return None
        finally:
            self._room.release()

    def give_back(self, seat: Seat) -> None:
        self._free.put(seat)


_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")


class RenderedPage(Struct, frozen=True):
    plain: bytes
    gzipped: bytes
    # Made from the page alone, so it gives away nothing that the page doesn't show.
    etag: str

    @classmethod
    def of(cls, html: str) -> "RenderedPage":
        plain = html.encode()
        etag = f'"{hashlib.sha256(plain).hexdigest()[:32]}"'
        return cls(plain, gzip.compress(plain, 6, mtime=0), etag)

    @property
    def size(self) -> int:
        return len(self.plain) + len(self.gzipped)

    def answer(self, request: HttpRequest) -> HttpResponse:
        # The tag is weak because both encodings share it.
        headers = {"ETag": f"W/{self.etag}", "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponseNotModified(headers=headers)
        if _ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return HttpResponse(self.gzipped, headers={**headers, "Content-Encoding": "gzip"})
        return HttpResponse(self.plain, headers=headers)


class PageCache:
    """The most recently used pages, up to `most_bytes`. A key holds all that its page depends
    on, so nothing is ever invalidated.
    """

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.held_bytes = 0
        self._pages: OrderedDict[Hashable, RenderedPage] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> RenderedPage | None:
        with self._lock:
            if page := self._pages.get(key):
                self._pages.move_to_end(key)
            return page

    def put(self, key: Hashable, page: RenderedPage) -> None:
        with self._lock:
            if key in self._pages or page.size > self.most_bytes:
                return
            self._pages[key] = page
            self.held_bytes += page.size
            while self.held_bytes > self.most_bytes:
                self.held_bytes -= self._pages.popitem(last=False)[1].size


PAGES = PageCache(most_bytes=8 * 1024 * 1024)
