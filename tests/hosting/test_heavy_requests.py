"""Which thread a request runs on, and uploads that stall. No server is needed."""

import asyncio
import io
import json
import threading
from contextlib import suppress
from itertools import count
from types import SimpleNamespace
from wsgiref.util import setup_testing_defaults

import pytest
from django.db import connection
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from armybuilder import slow_views
from armybuilder.hosting import bodies, gateway
from armybuilder.hosting.bridge import Bridge
from armybuilder.hosting.upkeep import Upkeep
from armybuilder.slow_views import weigh
from armybuilder.urls import urlpatterns as site_patterns
from rules.document.errors import UnreadableError
from tests.support import hunters, report_of

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]

runs = []


@csrf_exempt
def weighing(request):
    """Reads forces of the sizes that the query lists, perhaps after a write."""
    runs.append((threading.current_thread(), request.body))
    if "write" in request.GET:
        connection.execute_wrappers[-1](lambda *_: None, "UPDATE anything", (), False, {})
    for size in request.GET.getlist("size"):
        weigh("x" * int(size))
    if "check" in request.GET:
        with suppress(UnreadableError):
            report_of(json.loads(request.body))
    return HttpResponse()


urlpatterns = [path("weighing/", weighing), *site_patterns]


@pytest.fixture
def application(monkeypatch):
    monkeypatch.setattr(Upkeep, "run_if_due", lambda self: None)
    monkeypatch.setattr(gateway, "QUICK_SEATS", 1)
    return gateway.Gateway()


def threads_for(application, query="", body=b"a=1"):
    runs.clear()
    environ = {"PATH_INFO": "/weighing/", "QUERY_STRING": query, "REQUEST_METHOD": "POST"}
    environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    setup_testing_defaults(environ)
    assert application.submit(environ).result(30).status == "200 OK"
    assert {sent for _, sent in runs} == {body}
    return [thread for thread, _ in runs]


def test_heavy_work_leaves_the_quick_threads_unless_it_has_written(application):
    (quick,) = threads_for(application, "size=1500&" * 21)
    (heavy,) = threads_for(application, body=b"a" * 100_000)
    assert heavy is not quick
    assert threads_for(application, "size=100000") == [quick, heavy]
    assert threads_for(application, "size=5000&" * 100) == [quick, heavy]
    assert threads_for(application, "write&size=100000") == [quick]


def squads_of(unit, limit):
    group = {"primary": {"ua": "GP", "models": [{"unit": unit, "count": 4}]}}
    return hunters() | {"limit": limit, "groups": [group] * 6}


@pytest.mark.parametrize(
    ("document", "moves"),
    [(hunters(), False), (squads_of("north/hunter", 30), True), (squads_of("huntr", 500), True)],
    ids=["no search", "for fixes", "for names"],
)
def test_a_long_search_leaves_the_quick_threads(application, monkeypatch, document, moves):
    clock = count(step=slow_views._MOST_QUICK_SEARCH_SECONDS / 3)
    monkeypatch.setattr(slow_views, "time", SimpleNamespace(thread_time=clock.__next__))
    body = json.dumps(document).encode()
    assert len(set(threads_for(application, "check", body))) == 1 + moves
    assert len(threads_for(application, "write&check", body)) == 1


@pytest.mark.parametrize("pause", [60, 0.01], ids=["stalled", "trickling"])
def test_an_upload_that_falls_behind_is_timed_out(application, monkeypatch, pause):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.1)
    scope = {"method": "POST", "raw_path": b"/api/v1/validate/", "query_string": b""}
    scope |= {"http_version": "1.1", "scheme": "http", "headers": [(b"content-length", b"9000")]}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1)}
    sent = []

    async def receive():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": b" ", "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(Bridge(application)(scope, receive, send))
    assert sent[0]["status"] == json.loads(sent[1]["body"])["status"] == 408
    assert (b"Connection", b"close") in sent[0]["headers"]
