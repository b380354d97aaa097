"""The WSGI application. Waiting for a client happens here, outside Django and off the database."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http.response import HttpResponseBase

from armybuilder.hosting import bodies, refusals
from armybuilder.hosting.bodies import Environ
from armybuilder.hosting.lanes import Lane
from armybuilder.hosting.middleware import policies
from armybuilder.hosting.upkeep import Upkeep

CLIENTS = 512
QUICK_SEATS = 4
SLOW_SEATS = 2
_MOST_SLOW_WAITING = 100
# Work that takes seconds, or waits for a mail server.
_SLOW = re.compile(r"/(?:pdf|complete|finish|preview|account/reset)/$")

StartResponse = Callable[..., Any]


class Gateway:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._quick = Lane(QUICK_SEATS, CLIENTS)
        self._slow = Lane(SLOW_SEATS, _MOST_SLOW_WAITING)
        self._upkeep = Upkeep()

    def __call__(self, environ: Environ, start_response: StartResponse) -> Iterable[bytes]:
        source = environ["wsgi.input"]
        with bodies.receive(environ):
            reply = self._answer(environ, start_response)
        return _then_discard(reply, source) if bodies.too_large(environ) else reply

    def _answer(self, environ: Environ, start_response: StartResponse) -> Iterable[bytes]:
        lane = self._slow if _is_slow(environ) else self._quick
        seat = lane.take()
        if seat is None:
            response = policies(refusals.busy)(WSGIRequest(environ))
            start_response("503 Service Unavailable", list(response.items()))
            return _finished(response)
        try:
            seat.sit()
            self._upkeep.run_if_due()
            return _finished(self._django(environ, start_response))
        finally:
            seat.leave()
            lane.give_back(seat)


def _is_slow(environ: Environ) -> bool:
    return bool(_SLOW.search(environ["PATH_INFO"])) or "=pdf" in environ["QUERY_STRING"].lower()


def _finished(response: Any) -> Iterable[bytes]:
    """The whole body, so that sending it needs neither Django nor the database."""
    assert isinstance(response, HttpResponseBase)
    blocks: Any = response
    try:
        if not response.streaming:
            return list(blocks)
        spooled = bodies.spool()
        for block in blocks:
            spooled.write(block)
        return _blocks_of(spooled)
    finally:
        response.close()


def _blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(bodies.BLOCK_BYTES):
            yield block


def _then_discard(reply: Iterable[bytes], source: IO[bytes]) -> Iterator[bytes]:
    yield from reply
    bodies.discard(source)
