"""Rate limits that hold across workers."""

from typing import Literal

from django.http import HttpRequest

Action = Literal["login", "signup", "reset", "create", "pdf", "complete"]


class RateLimitedError(Exception):
    def __init__(self, retry_after: int) -> None:
        self.retry_after = retry_after
        super().__init__(f"Too many requests. Try again in {retry_after} seconds.")


def throttle(request: HttpRequest, action: Action, subject: str = "") -> None:
    """Count one action for this address, and for `subject` (an account's name) if there is one.

    Raises RateLimitedError, which pages and the API answer with 429.
    """
