"""Giving erased space back to the disk. PostgreSQL's autovacuum reuses its own."""

import logging
import shutil
import threading
import time
from pathlib import Path
from typing import Any

from django.db import Error, connection

from armybuilder.hosting import disks, sqlite_file

_LOOK_SECONDS = 1
_SECONDS_AFTER_FAILURE = 30
# Less than this is soon used again.
_SLACK_PAGES = 64
# Moved in one transaction, so that no save waits long and the log stays short.
_STEP_PAGES = 1000
_LONGEST_LOG = 8 * 1024 * 1024
_INCREMENTAL = 2

_log = logging.getLogger(__name__)


def reclaim(*, convert: bool = False) -> None:
    """With `convert`, a file that can't shrink in steps is rewritten even if none of it is free."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    try:
        _reclaim(convert)
    except (Error, OSError) as error:
        if not disks.is_unwritable(error):
            raise
        _log.warning("Erased space can't be given back to the disk yet: %s", error)


def keep_reclaiming() -> None:
    """On a thread of its own, for as long as this process runs."""

    def watch() -> None:
        while True:
            time.sleep(_LOOK_SECONDS)
            try:
                sqlite_file.follow()
                _reclaim(convert=False)
                connection.close_if_unusable_or_obsolete()
            except (Error, OSError):  # Requests and the health check will say what is wrong.
                connection.close()
                time.sleep(_SECONDS_AFTER_FAILURE)

    if connection.vendor == "sqlite":
        threading.Thread(target=watch, daemon=True).start()


def _reclaim(convert: bool) -> None:
    if (convert or _has_slack()) and _pragma("auto_vacuum") != _INCREMENTAL:
        _convert()
    if _has_slack() or _excess_bytes() > _LONGEST_LOG:
        _shrink()


def _convert() -> None:
    # VACUUM writes all that is in use twice: to a temporary file, and to the log.
    in_use = (_pragma("page_count") - _pragma("freelist_count")) * _pragma("page_size")
    if shutil.disk_usage(_path().parent).free > 2 * in_use and disks.has_room(_path().parent):
        _pragma(f"auto_vacuum={_INCREMENTAL}")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        _empty_log()


def _shrink() -> None:
    while _empty_log() and _pragma("freelist_count") and _pragma("auto_vacuum") == _INCREMENTAL:
        step = _STEP_PAGES if shutil.disk_usage(_path().parent).free > _LONGEST_LOG else 16
        with connection.wrap_database_errors:
            # `execute` would stop after the first page.
            connection.connection.executescript(f"PRAGMA incremental_vacuum({step})")
        time.sleep(0.01)  # A waiting save's turn.


def _empty_log() -> bool:
    """False while a long read, such as a backup, needs the log. Saves would wait along with it."""
    usual = _pragma("busy_timeout")
    _pragma("busy_timeout=50")
    try:
        return not _pragma("wal_checkpoint(TRUNCATE)")
    finally:
        _pragma(f"busy_timeout={usual}")


def _has_slack() -> bool:
    return bool(_pragma("freelist_count") > _SLACK_PAGES)


def _excess_bytes() -> int:
    files = [file for file in (_path(), Path(f"{_path()}-wal")) if file.exists()]
    held: int = _pragma("page_count") * _pragma("page_size")
    return sum(file.stat().st_size for file in files) - held


def _path() -> Path:
    return Path(connection.settings_dict["NAME"])


def _pragma(text: str) -> Any:
    with connection.cursor() as cursor:
        return (cursor.execute(f"PRAGMA {text}").fetchone() or [None])[0]
