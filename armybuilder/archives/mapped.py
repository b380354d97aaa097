"""Giving back a mapped file's pages as it is read, since each would stay in the worker's memory.

The decoder crosses the whole file in one call, so the parts that it makes report from inside it.
"""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

_MOST_BYTES_HELD = 8 * 2**20
# Reading one byte, Linux maps this much around it.
_BYTES_AROUND = 64 * 2**10


@dataclass
class _Pages:
    file: mmap.mmap
    bytes_held: int = 0


_pages: ContextVar[_Pages | None] = ContextVar("pages", default=None)


@contextmanager
def releasing(file: bytes | mmap.mmap) -> Iterator[None]:
    pages = None
    # A map that can be written to might lose its changes. Windows has no madvise.
    if isinstance(file, mmap.mmap) and memoryview(file).readonly and hasattr(mmap, "MADV_DONTNEED"):
        pages = _Pages(file)
    token = _pages.set(pages)
    try:
        yield
    finally:
        _pages.reset(token)


def note_read(size: int) -> None:
    """A page that was given back is read from the file again when it is next wanted."""
    if pages := _pages.get():
        pages.bytes_held += size + _BYTES_AROUND
        if pages.bytes_held > _MOST_BYTES_HELD:
            pages.file.madvise(mmap.MADV_DONTNEED)
            pages.bytes_held = 0
