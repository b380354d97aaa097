"""The WSGI application. Django runs on a few threads, each with its own lasting connection.

Waiting for a client happens on the server's threads, outside Django and off the database.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import IO, Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest, get_script_name
from django.core.signals import request_started
from django.db import connection
from django.http import QueryDict
from django.urls import set_script_prefix
from django.utils.functional import cached_property
from django.utils.http import parse_header_parameters

from armybuilder.catalogue import versions
from armybuilder.hosting import bodies, refusals, sqlite_file, uploads
from armybuilder.hosting.bodies import Environ
from armybuilder.hosting.middleware import policies
from armybuilder.hosting.queues import Batches, Lane
from armybuilder.hosting.upkeep import Upkeep
from armybuilder.slow_views import TooHeavy, begin_weighing, is_batched, is_slow

CLIENTS = 512
# A worker's threads for ordinary views, and for those declared slow. Checks have one more.
QUICK_SEATS = 3
SLOW_SEATS = 2
# For large bodies and huge forces. More would add memory and, under the GIL, no speed.
_HEAVY_SEATS = 1
_MOST_QUICK_BODY = 16 * 1024
_MOST_REPLY_WITHOUT_DISK = 32 * bodies.MEGABYTE
_MOST_SLOW_WAITING = 100
# The first check of a batch waits for the last.
_MOST_IN_A_BATCH = 16
_MOST_SECONDS_WAITING = 60

StartResponse = Callable[..., Any]


class Reply(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    blocks: Iterable[bytes]


class _Request(WSGIRequest):
    """Django reads Content-Type here, before any middleware could turn a fault into a reply."""

    def __init__(self, environ: Environ) -> None:
        try:
            parse_header_parameters(environ.get("CONTENT_TYPE", ""))
        except (LookupError, ValueError):
            environ["CONTENT_TYPE"] = environ["CONTENT_TYPE"].partition(";")[0]
        super().__init__(environ)
        if self.content_type == "multipart/form-data":
            self.encoding = "utf-8"  # As every page is. Django would try even "hex".

    @cached_property
    def GET(self) -> QueryDict:  # type: ignore[override]  # noqa: N802
        """In UTF-8, where Django would use the charset of the body."""
        return QueryDict(self.environ["QUERY_STRING"].encode("latin-1"))


_Answer = Callable[[_Request], Reply]


class _Job(NamedTuple):
    request: _Request
    deadline: float
    reply: Future[Reply]

    def work(self, answer: _Answer) -> Callable[[], None]:
        """Returns the step that hands the result to whoever waits for it."""
        late = time.monotonic() > self.deadline
        try:
            return partial(self.reply.set_result, (_busy if late else answer)(self.request))
        except Exception as error:
            return partial(self.reply.set_exception, error)

    def settle(self, answer: _Answer) -> None:
        self.work(answer)()

    def afresh(self) -> "_Job":
        self.request.environ["wsgi.input"].seek(0)
        return self._replace(request=_Request(self.request.environ))


class Gateway:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._quick = ThreadPoolExecutor(QUICK_SEATS)
        self._checks = Batches(self._run_checks, _MOST_IN_A_BATCH)
        self._slow = Lane(SLOW_SEATS, _MOST_SLOW_WAITING)
        self._heavy = Lane(_HEAVY_SEATS, _MOST_SLOW_WAITING)
        self._upkeep = Upkeep()

    def __call__(self, environ: Environ, start_response: StartResponse) -> Iterable[bytes]:
        source = environ["wsgi.input"]
        turned_away = uploads.is_large(environ) and self.screen(environ).result()
        with bodies.receive(environ):
            status, headers, blocks = self.submit(environ).result()
        start_response(status, headers)
        return _then_discard(blocks, source) if turned_away or bodies.too_large(environ) else blocks

    def screen(self, environ: Environ) -> Future[bool]:
        """Ask, before a large upload is received, whether to turn it away."""
        return self._quick.submit(uploads.turn_away_stranger, environ)

    def submit(self, environ: Environ) -> Future[Reply]:
        """Queue a request whose body has arrived."""
        job = _Job(_Request(environ), time.monotonic() + _MOST_SECONDS_WAITING, Future())
        # So that it can't be cancelled under the thread that will settle it.
        job.reply.set_running_or_notify_cancel()
        if environ.get(bodies.TIMED_OUT):
            self._quick.submit(job.settle, _timed_out)
        elif bodies.NO_ROOM in environ:
            self._quick.submit(job.settle, _busy)
        elif is_slow(job.request):
            self._queue(self._slow, job)
        elif bodies.length(environ) > _MOST_QUICK_BODY and not bodies.too_large(environ):
            self._queue(self._heavy, job)
        elif is_batched(job.request):
            self._checks.add(job)
        else:
            self._quick.submit(self._run_quick, job)
        return job.reply

    def _queue(self, lane: Lane, job: _Job) -> None:
        if not lane.offer(partial(job.settle, self._answer)):
            self._quick.submit(job.settle, _busy)

    def _run_quick(self, job: _Job) -> None:
        try:
            with connection.execute_wrapper(begin_weighing().watch):
                job.settle(self._answer)
        except TooHeavy:
            self._queue(self._heavy, job.afresh())

    def _run_checks(self, jobs: list[_Job]) -> None:
        """They share one query and reply together, since each query or reply gives up the GIL.

        All of them arrived before the query, so none misses a version published before it was sent.
        """
        endings = []
        with versions.looked_up_once() as found:
            for job in jobs:
                begin_weighing()
                try:
                    endings.append(job.work(self._answer_alike if found else self._answer))
                except TooHeavy:
                    self._queue(self._heavy, job.afresh())
        for ending in endings:
            ending()

    def _answer(self, request: _Request) -> Reply:
        set_script_prefix(get_script_name(request.environ))
        sqlite_file.follow()
        request_started.send(WSGIHandler, environ=request.environ)
        self._upkeep.run_if_due()
        response = self._django.get_response(request)
        try:
            return _finished(response)
        except OSError:  # The disk has no room for a long reply.
            return _busy(request)

    def _answer_alike(self, request: _Request) -> Reply:
        """After `_answer`, for a view that opens nothing, so Django has nothing to tidy."""
        return _whole(self._django.get_response(request))


def _busy(request: _Request) -> Reply:
    return _finished(policies(refusals.busy)(request))


def _timed_out(request: _Request) -> Reply:
    reply = _finished(policies(refusals.timed_out)(request))
    reply.headers.append(("Connection", "close"))
    return reply


def _finished(response: Any) -> Reply:
    with closing(response):
        return _whole(response)


def _whole(response: Any) -> Reply:
    """The whole reply, so that sending it needs neither Django nor the database."""
    status = f"{response.status_code} {response.reason_phrase}"
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    if response.streaming:
        spooled = bodies.spool(_MOST_REPLY_WITHOUT_DISK)
        for block in response:
            spooled.write(block)
    blocks = _blocks_of(spooled) if response.streaming else list(response)
    return Reply(status, [*response.items(), *cookies], blocks)


def _blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(bodies.BLOCK_BYTES):
            yield block


def _then_discard(reply: Iterable[bytes], source: IO[bytes]) -> Iterator[bytes]:
    yield from reply
    bodies.discard(source)
