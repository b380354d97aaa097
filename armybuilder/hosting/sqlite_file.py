"""SQLite would go on writing to a file that has been removed, and lose it all."""

import os
import threading

from django.conf import settings
from django.db import connection

_thread = threading.local()


def follow() -> None:
    """Close this thread's connection if its file has gone, or another has taken its place."""
    database = settings.DATABASES["default"]
    if not database["ENGINE"].endswith("sqlite3"):
        return
    try:
        inode = os.stat(database["NAME"]).st_ino  # noqa: PTH116
    except OSError:
        inode = 0
    if inode != getattr(_thread, "inode", None):
        _thread.inode = inode
        connection.close()
        connection.must_exist = True  # type: ignore[attr-defined]
