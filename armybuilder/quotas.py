"""Byte quotas. Code that stores something for a visitor calls `charge` first, in its transaction.

Who pays is set for each request by `web.metering`. Outside a request, nothing is counted.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# What a row costs beyond its text: its other columns and its index entries.
_ROW_BYTES = 600
# A row that is a large part of a database page may leave up to half of that page empty.
_SMALL_BYTES = 1024
_HALF_PAGE_BYTES = 2048

# Takes bytes from the allowances of this request's visitor, or raises OverQuotaError.
meter: ContextVar[Callable[[int], None] | None] = ContextVar("meter", default=None)


class RateLimitedError(Exception):
    def __init__(self, retry_after: int) -> None:
        self.retry_after = retry_after
        super().__init__(f"Too many requests. Try again in {retry_after} seconds.")


class OverQuotaError(RateLimitedError):
    """Pages and the API answer it with 429."""

    def __init__(self, retry_after: int, who: str, allowance: str) -> None:
        super().__init__(retry_after)
        minutes = -(-retry_after // 60)
        count, unit = (minutes, "minute") if minutes <= 90 else (-(-minutes // 60), "hour")
        self.args = (
            f"{who} may store {allowance} here, and this would pass that. Try again in {count} "
            f"{unit}{'s' * (count != 1)}. Until then you can still read, export and delete.",
        )


def charge(*sizes: int, rows: int = 0) -> None:
    """Pay for a new row of each size in bytes, and for `rows` more that hold no free text.

    Raises OverQuotaError, and then counts nothing. A rollback gives the bytes back. Call it before
    the transaction's other writes, so that PostgreSQL's locks are always taken in one order.
    """
    if (take := meter.get()) and (sizes or rows):
        slack = sum(min(size, _HALF_PAGE_BYTES) for size in sizes if size > _SMALL_BYTES)
        take(sum(sizes) + slack + (len(sizes) + rows) * _ROW_BYTES)


@contextmanager
def waived() -> Iterator[None]:
    """For writes that only move rows, and so must never be refused."""
    before = meter.set(None)
    try:
        yield
    finally:
        meter.reset(before)
