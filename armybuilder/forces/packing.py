"""Keeping a JSON document compressed in a text column.

Each value stands alone, so no revision depends on another. Plain JSON is a valid value too.
"""

import zlib
from base64 import b64decode, b64encode
from typing import Any

from django.db import models

# No JSON text starts with this.
_MARK = "z"


def pack(body: str) -> str:
    packed = _MARK + b64encode(zlib.compress(body.encode())).decode()
    return packed if len(packed) < len(body.encode()) else body


def unpack(value: str) -> str:
    return zlib.decompress(b64decode(value[1:])).decode() if value.startswith(_MARK) else value


class PackedJsonField(models.TextField[str, str]):
    """Reads and writes as plain text. The database can't search or compare it."""

    def from_db_value(self, value: str | None, *_: Any) -> str | None:
        return value and unpack(value)

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        return super().get_db_prep_save(
            pack(value) if isinstance(value, str) else value, connection
        )
