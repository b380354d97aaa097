"""Rendered public pages, kept by each process and served with an ETag."""

import gzip
import hashlib
import re
import threading
from collections import OrderedDict
from collections.abc import Hashable

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from msgspec import Struct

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
