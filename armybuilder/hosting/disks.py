"""Telling a full or read-only disk from other faults. Django need not be set up."""

import errno
import sqlite3
import sys
import tempfile
from pathlib import Path

# More than an ordinary save writes.
_ROOM_BYTES = 256 * 1024
_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM)
_SQLITE_NAMES = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
# PostgreSQL's disk_full, read_only_sql_transaction and insufficient_privilege.
_SQLSTATES = ("53100", "25006", "42501")


def is_unwritable(error: BaseException | None) -> bool:
    """Whether a refused write caused this error, or one that it followed."""
    while error is not None:
        if (
            (isinstance(error, OSError) and error.errno in _ERRNOS)
            or getattr(error, "sqlstate", None) in _SQLSTATES
            or (
                isinstance(error, sqlite3.Error)
                and getattr(error, "sqlite_errorname", "").startswith(_SQLITE_NAMES)
            )
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def has_room(folder: Path | None = None, beyond: int = 0) -> bool:
    """Whether a file of `beyond` bytes could grow in `folder`, or in the temporary one.

    It tries, since the figure for free space knows nothing of quotas, modes or reserved blocks.
    """
    if sys.platform != "win32":
        import resource

        longest = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
        if longest != resource.RLIM_INFINITY and longest < beyond + _ROOM_BYTES:
            return False
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(_ROOM_BYTES))
    except OSError:
        return False
    return True
