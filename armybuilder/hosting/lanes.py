"""How many requests a worker runs at once, each on a database connection that it borrows.

The server has a thread for every client, so that a slow one keeps nobody waiting. A connection
for each of those threads would be more than PostgreSQL allows.
"""

import queue
import threading
import time
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections

_PATIENCE_SECONDS = 60
# A connection that was in use just now needs no test, so a busy site pays for none.
_TRUSTED_SECONDS = 0.05


class Seat:
    """One lasting connection, which recovers when the database comes back."""

    def __init__(self) -> None:
        self.connection = connections.create_connection(DEFAULT_DB_ALIAS)
        self.connection.inc_thread_sharing()
        self._last_used = 0.0
        self._file: Path | None = None
        self._inode = 0
        if self.connection.vendor == "sqlite":
            settings = self.connection.settings_dict
            self._file = Path(settings["NAME"])
            # With mode=rw a missing file is an error, where SQLite would start an empty one.
            self.connection.settings_dict = settings | {"NAME": f"{self._file.as_uri()}?mode=rw"}

    def sit(self) -> None:
        """Make the connection this thread's."""
        if self._has_gone():
            self.connection.close()
        connections[DEFAULT_DB_ALIAS] = self.connection

    def leave(self) -> None:
        del connections[DEFAULT_DB_ALIAS]
        self._last_used = time.monotonic()

    def _has_gone(self) -> bool:
        if self._file is None:
            idle = time.monotonic() - self._last_used > _TRUSTED_SECONDS
            return idle and not self.connection.is_usable()
        # SQLite would go on writing to a file that has been removed, and lose it all.
        before = self._inode
        try:
            self._inode = self._file.stat().st_ino
        except OSError:
            self._inode = 0
        return self._inode != before


class Lane:
    """Some seats, and a bounded queue for them."""

    def __init__(self, seats: int, most_waiting: int) -> None:
        self._free: queue.SimpleQueue[Seat] = queue.SimpleQueue()
        for _ in range(seats):
            self._free.put(Seat())
        self._room = threading.Semaphore(most_waiting)

    def take(self) -> Seat | None:
        """None if the queue is too long, or the wait."""
        if not self._room.acquire(blocking=False):
            return None
        try:
            return self._free.get(timeout=_PATIENCE_SECONDS)
        except queue.Empty:
            return None
        finally:
            self._room.release()

    def give_back(self, seat: Seat) -> None:
        self._free.put(seat)
