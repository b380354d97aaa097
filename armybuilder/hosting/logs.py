"""Errors go to standard error, with no token in them."""

import logging
import re
from typing import Any

# What follows the start of an edit or reset link, and anything shaped like `tokens.new_token`.
_SECRET = re.compile(
    r"(?:(?<=/key/)|(?<=/reset/)|(?<=%2Fkey%2F)|(?<=%2Freset%2F))[^\s'\"]+|[0-9a-f]{48,}",
    re.IGNORECASE,
)


class Redacting(logging.Formatter):
    """Works on the finished text, since a traceback can quote a path too."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[hidden]", super().format(record))


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": Redacting, "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are every 4xx, which would let any stranger fill the log.
        "django.request": {"level": "ERROR"},
        "django.server": {"handlers": [], "propagate": True},
    },
}
