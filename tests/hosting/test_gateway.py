"""Queues and chores, without a server."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from itertools import count
from wsgiref.util import setup_testing_defaults

import pytest
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.urls import path, reverse_lazy
from django.utils import timezone

from armybuilder.hosting import gateway
from armybuilder.hosting.models import Counter, SiteKey
from armybuilder.hosting.upkeep import Upkeep
from armybuilder.slow_views import is_slow, slow
from armybuilder.urls import urlpatterns as site_patterns

begun, may_finish = threading.Semaphore(0), threading.Event()


@slow
def slow_view(request):
    begun.release()
    return HttpResponse(status=200 if may_finish.wait(30) else 500)


urlpatterns = [
    path("slow/pdf/", slow_view),
    path("quick/", lambda request: HttpResponse()),
    *site_patterns,
]


def status_of(application, address):
    environ, statuses = {"PATH_INFO": address, "QUERY_STRING": ""}, []
    setup_testing_defaults(environ)
    application(environ, lambda status, headers: statuses.append(int(status[:3])))
    return statuses[0]


@pytest.mark.django_db
@pytest.mark.urls(__name__)
def test_pdfs_wait_in_a_bounded_queue_of_their_own(monkeypatch):
    monkeypatch.setattr(gateway, "_MOST_SLOW_WAITING", gateway.QUICK_SEATS)
    monkeypatch.setattr(Upkeep, "run_if_due", lambda self: None)
    application, accepted = gateway.Gateway(), gateway.SLOW_SEATS + gateway.QUICK_SEATS
    with ThreadPoolExecutor(20) as pool:
        replies = []
        for _ in range(gateway.SLOW_SEATS):
            replies.append(pool.submit(status_of, application, "/slow/pdf/"))
            assert begun.acquire(timeout=30)
        more = range(gateway.QUICK_SEATS + 1)
        replies += [pool.submit(status_of, application, "/slow/pdf/") for _ in more]
        assert next(as_completed(replies)).result() == 503
        assert pool.submit(status_of, application, "/quick/").result(20) == 200
        may_finish.set()
    assert sorted(reply.result() for reply in replies) == [200] * accepted + [503]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/api/v1/complete/", True),
        ("/api/v1/export/?to=+PDF", True),
        (reverse_lazy("export", args=["a", "pdf"]), True),
        (reverse_lazy("frozen-export", args=["a", "pdf"]), True),
        ("/f/a/finish/", True),
        ("/account/reset/", True),
        ("/account/import/", True),
        ("/api/v1/export/?to=text", False),
        ("/api/v1/validate/?to=pdf", False),
        (reverse_lazy("export", args=["a", "text"]), False),
        ("/nowhere/pdf/", False),
        ("/api/v1/export/?" + "a&" * 6000, False),
    ],
    ids=count(),
)
def test_a_view_says_whether_it_is_slow(rf, address, expected):
    assert is_slow(rf.get(address)) == expected


@pytest.mark.django_db
def test_upkeep_sweeps_what_has_expired_and_follows_the_key(settings):
    settings.SECRET_KEY = "the old key"
    SiteKey.objects.create(value="the restored key")
    for name, hours in (("old", -1), ("live", 1)):
        moment = timezone.now() + timedelta(hours=hours)
        Session.objects.create(session_key=name, expire_date=moment)
        Counter.objects.create(name=name, used=1, expires=moment.timestamp())
    Upkeep().run_if_due()
    assert [session.pk for session in Session.objects.all()] == ["live"]
    assert [counter.pk for counter in Counter.objects.all()] == ["live"]
    assert settings.SECRET_KEY == "the restored key"
