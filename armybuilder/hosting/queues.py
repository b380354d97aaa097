"""The gateway's queues, each with threads of its own."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Generic, TypeVar

# A check gives up the GIL a dozen times, and each time waits this long for a busy thread to give
# it back. Python's own 5 ms is kept for when no such thread runs, since switching costs time too.
_SWITCH_SECONDS = 0.0002

_Job = TypeVar("_Job")


class Lane:
    """Threads for long work, with a bounded queue."""

    def __init__(self, seats: int, most_waiting: int) -> None:
        self._threads = ThreadPoolExecutor(seats)
        self._room = threading.Semaphore(seats + most_waiting)

    def offer(self, work: Callable[[], None]) -> bool:
        """False if the queue is full."""
        if has_room := self._room.acquire(blocking=False):
            self._threads.submit(self._run, work)
        return has_room

    def _run(self, work: Callable[[], None]) -> None:
        with _switching.often():
            work()
        self._room.release()


class Batches(Generic[_Job]):
    """One thread, which takes the jobs that are waiting whenever it is free, `most` at a time."""

    def __init__(self, run: Callable[[list[_Job]], None], most: int) -> None:
        self._run, self._most = run, most
        self._thread, self._lock = ThreadPoolExecutor(1), threading.Lock()
        self._waiting: list[_Job] = []

    def add(self, job: _Job) -> None:
        with self._lock:
            self._waiting.append(job)
            if len(self._waiting) == 1:
                self._thread.submit(self._take)

    def _take(self) -> None:
        with self._lock:
            jobs, self._waiting = self._waiting, []
        for start in range(0, len(jobs), self._most):
            self._run(jobs[start : start + self._most])


class _Switching:
    def __init__(self) -> None:
        self._usual, self._running, self._lock = sys.getswitchinterval(), 0, threading.Lock()

    @contextmanager
    def often(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, step: int) -> None:
        with self._lock:
            self._running += step
            sys.setswitchinterval(_SWITCH_SECONDS if self._running else self._usual)


_switching = _Switching()
