"""Whether the site could save just now, found without a write lock or a stored row."""

import os
import time
from pathlib import Path
from typing import Any

from django.db import Error, connection, transaction

from armybuilder.hosting import disks

CANNOT_SAVE = (
    "The site can't save just now, because its storage is full or read-only. "
    "Everything that was saved before is safe, and can still be read."
)

_MAY_WRITE = """
    SELECT set_config('work_mem', '64kB', true),
        current_setting('transaction_read_only') = 'off'
        AND has_table_privilege('forces_storedforce', 'UPDATE')
"""
# PostgreSQL doesn't tell its free space. These rows overflow `work_mem` into a file on its disk.
_SPILL = "SELECT count(*) FROM generate_series(1, 15000)"


def can_save() -> bool:
    """Raises django.db.Error if the database is away."""
    connection.ensure_connection()
    return _sqlite_can_save() if connection.vendor == "sqlite" else _postgres_can_save()


def renew_if_read_only(connection: Any, **_: Any) -> None:
    """A PostgreSQL session that began read-only would stay so, after a failover too."""
    if connection.vendor == "postgresql":
        reported = connection.connection.info.parameter_status
        if "on" in (reported("default_transaction_read_only"), reported("in_hot_standby")):
            connection.close_at = time.monotonic()


def _sqlite_can_save() -> bool:
    path = Path(connection.settings_dict["NAME"])
    log = Path(f"{path}-wal")
    if getattr(connection, "is_read_only", False) or not os.access(path, os.W_OK):
        return False
    return disks.has_room(path.parent, log.stat().st_size if log.exists() else 0)


def _postgres_can_save() -> bool:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(_MAY_WRITE)
            may_write = bool(cursor.fetchone()[1])
            cursor.execute(_SPILL)
    except Error as error:
        if not disks.is_unwritable(error):
            raise
        return False
    return may_write
