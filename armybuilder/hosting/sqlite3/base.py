"""Even to read a database in WAL mode, SQLite usually writes two files beside it."""

import os
import sqlite3
import threading
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

_opening = threading.Lock()
# A process's connections share one index of the log, and it is read-only until all of these close.
_readers: WeakSet["DatabaseWrapper"] = WeakSet()


class DatabaseWrapper(base.DatabaseWrapper):
    init_commands: list[str]
    # Whether a missing file is an error, where SQLite would start an empty one.
    must_exist = False
    # Set if this connection takes no locks: when the file was last changed.
    _unlocked_at = 0

    @property
    def is_read_only(self) -> bool:
        return self in _readers

    @property
    def was_overtaken(self) -> bool:
        """Whether the file changed under a connection that couldn't lock it."""
        return self._unlocked_at not in (0, self._path.stat().st_mtime_ns)

    @property
    def _path(self) -> Path:
        return Path(self.settings_dict["NAME"])

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.is_in_memory_db():
            return super().get_new_connection(conn_params)
        self._unlocked_at = 0
        with _opening:
            opened = self._open_to_write(conn_params)
            if opened is None or _readers or not os.access(self._path, os.W_OK):
                opened = opened or self._open_to_read(conn_params)
                _readers.add(self)
                self.close_at = 0  # It ends with its request, so that the next one tries to write.
        return opened

    def _close(self) -> None:
        super()._close()  # type: ignore[misc]
        with _opening:
            _readers.discard(self)

    def _open_to_write(self, params: dict[str, Any]) -> Any:
        try:
            mode = "mode=rw" if self.must_exist else "mode=rwc"
            return self._open(params, mode, self.init_commands)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY") or not self._path.exists():
                raise
            return None

    def _open_to_read(self, params: dict[str, Any]) -> Any:
        log, index = (Path(f"{self._path}-{suffix}") for suffix in ("wal", "shm"))
        if log.exists() and index.exists():
            return self._open(params, "mode=ro&readonly_shm=1", [])
        if log.exists() and log.stat().st_size:
            # `immutable` would read past the log, which holds the latest saves.
            raise sqlite3.OperationalError(
                f"{log.name} can't be read on this disk without {index.name}. "
                "Copy the whole folder to a disk that can be written to."
            )
        self._unlocked_at = self._path.stat().st_mtime_ns
        return self._open(params, "immutable=1", [])

    def _open(self, params: dict[str, Any], options: str, commands: list[str]) -> Any:
        # Django would run the commands, but leave the connection open if one failed.
        usual, self.init_commands = self.init_commands, []
        try:
            uri = f"{self._path.absolute().as_uri()}?{options}"
            opened = super().get_new_connection(params | {"database": uri})
        finally:
            self.init_commands = usual
        try:
            for command in [*commands, "PRAGMA schema_version"]:
                opened.execute(command)
        except sqlite3.Error:
            opened.close()
            raise
        return opened
