"""Checks that wait together share a query, and none is worse off for it."""

import io
import json
import threading
from wsgiref.util import setup_testing_defaults

import pytest
from django.db import OperationalError

from armybuilder import slow_views
from armybuilder.catalogue import versions
from armybuilder.hosting import gateway
from armybuilder.hosting.upkeep import Upkeep
from rules.registry import games
from tests.web.pages.support import patrol, publish

pytestmark = pytest.mark.django_db


class Checks:
    """A gateway whose first query is held up after it has its answer, so that others queue."""

    def __init__(self, monkeypatch):
        self.queries, self.failing = 0, ()
        self._asked, self.may_answer = threading.Event(), threading.Event()
        self._look_up = versions._look_up
        self.follow_the_database()
        monkeypatch.setattr(Upkeep, "run_if_due", lambda self: None)
        monkeypatch.setattr(versions, "_look_up", self._query)
        self._gateway = gateway.Gateway()
        self.first = self.send(patrol())
        assert self._asked.wait(30)

    def follow_the_database(self):
        # Here, since other threads can't see this test's transaction.
        self.current = {game: self._look_up(game) for game in games().values()}
        for game, version in self.current.items():
            versions.ruleset(game, version)

    def _query(self, game):
        if threading.current_thread() is threading.main_thread():
            return self._look_up(game)
        self.queries += 1
        found = self.current[game]
        self._asked.set()
        assert self.may_answer.wait(30)
        if self.queries in self.failing:
            raise OperationalError("away")
        return found

    def send(self, document):
        body = json.dumps(document).encode()
        environ = {"PATH_INFO": "/api/v1/validate/", "QUERY_STRING": "", "REQUEST_METHOD": "POST"}
        environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        setup_testing_defaults(environ)
        return self._gateway.submit(environ)

    def answers(self, *documents):
        replies = [self.first, *map(self.send, documents)]
        self.may_answer.set()
        return [json.loads(b"".join(reply.result(30).blocks)) for reply in replies]


@pytest.fixture
def checks(monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    # Else a slow machine would move a check to the heavy thread, which makes its own query.
    monkeypatch.setattr(slow_views, "_MOST_QUICK_SEARCH_SECONDS", 60)
    return Checks(monkeypatch)


def test_each_gets_its_own_report_from_one_query_a_batch(checks):
    limits = range(1, 2 * gateway._MOST_IN_A_BATCH + 2)
    _, *reports = checks.answers(*(patrol() | {"limit": limit} for limit in limits))
    assert [report["limit"] for report in reports] == list(limits)
    assert checks.queries == 1 + 3


def test_a_check_sent_after_publishing_never_shares_an_earlier_query(checks):
    publish("blitz-beta", "north/hunter", cost=60)
    checks.follow_the_database()
    before, after = checks.answers(patrol())
    assert (before["legal"], after["legal"]) == (True, False)
    assert after["catalogue"] == checks.current[games()["blitz-beta"]] != before["catalogue"]


def test_each_game_in_a_batch_has_its_own_version(checks):
    brigands = {"game": "brigands", "faction": "north", "limit": 50, "groups": []}
    _, *reports = checks.answers(patrol(), brigands, patrol(), brigands)
    expected = [checks.current[games()[name]] for name in ("blitz-beta", "brigands")]
    assert [report["catalogue"] for report in reports] == expected * 2
    assert checks.queries == 1 + 2


def test_a_refused_or_huge_force_or_a_failed_query_costs_the_others_nothing(checks):
    checks.failing = [2]
    huge = patrol() | {"x-padding": "x" * 12_000}
    answers = checks.answers(patrol(), [], patrol(), huge, patrol())
    outcomes = [answer.get("legal", answer.get("status")) for answer in answers]
    assert outcomes == [True, 503, 400, True, True, True]
    # The first, the one that failed, the batch's, and the huge force's on the heavy thread.
    assert checks.queries == 4
