"""Races, kills and outages, on real servers and both databases."""

import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
import requests

from tests.hosting.sites import ApiForce, Visitor, wait_for

pytestmark = pytest.mark.server

NAMES_BY_REVISION = """
import django
django.setup()
from armybuilder.forces.models import Revision
for revision in Revision.objects.order_by("number"):
    print(revision.document["name"])
"""


def names_by_revision(site):
    settings = {"DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
    done = site.run(NAMES_BY_REVISION, command=[sys.executable, "-c"], **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_32_racing_clients_give_one_winner_for_each_revision(site, example):
    server, clients, winners = site.start(), 32, []
    force, gate = ApiForce(server, example), threading.Barrier(clients)

    def race(name, etag):
        gate.wait()
        return force.rename(server, name, etag).status_code

    with ThreadPoolExecutor(clients) as pool:
        for lap in range(5):
            names = [f"lap {lap}, client {client}" for client in range(clients)]
            statuses = list(pool.map(race, names, [force.etag] * clients))
            assert Counter(statuses) == {200: 1, 412: clients - 1}
            winners.append(names[statuses.index(200)])
    assert names_by_revision(site)[1:] == winners


def test_a_kill_amid_writes_loses_no_acknowledged_revision(site, example):
    server, acknowledged = site.start(), []
    forces = [ApiForce(server, example) for _ in range(8)]

    def write(force):
        with suppress(requests.RequestException):
            for number in range(1000):
                assert force.rename(server, f"{force.id} {number}").status_code == 200
                acknowledged.append(f"{force.id} {number}")

    with ThreadPoolExecutor(len(forces)) as pool:
        writers = pool.map(write, forces)
        wait_for(lambda: len(acknowledged) > 60)
        server.kill()
        list(writers)

    restarted = site.start(port=server.port)
    assert set(acknowledged) <= set(names_by_revision(site))
    for force in forces:
        assert force.rename(restarted, "After", etag="*").status_code == 200


@contextmanager
def outage(site, request):
    if site.database_url:
        postgres = request.getfixturevalue("postgres")
        leave, come_back = postgres.stop, postgres.start
    else:
        away = site.home.with_name("away")
        leave, come_back = lambda: site.home.rename(away), lambda: away.rename(site.home)
    leave()
    try:
        yield
    finally:
        come_back()


def test_503_while_the_database_is_away_and_then_recovery(site, request, example):
    server = site.start()
    force, visitor = ApiForce(server, example), Visitor(server)
    visitor.sign_up("miranda")
    pages = ["/", f"/f/{force.id}/", f"/f/{force.id}/edit/", "/account/", "/admin/"]
    paths = [*pages, "/healthz", force.path, "/api/v1/games/"]
    before = [visitor.get(path).status_code for path in paths * 2]

    with outage(site, request):
        replies = [visitor.get(path) for path in paths]
        replies += [force.rename(server, "Lost"), server.post("/api/v1/validate/", json=example)]
    assert [reply.status_code for reply in replies] == [503] * len(replies)
    assert all(int(reply.headers["Retry-After"]) > 0 for reply in replies)
    assert replies[0].headers["Content-Type"].startswith("text/html")
    assert replies[-1].headers["Content-Type"] == "application/problem+json"

    assert [visitor.get(path).status_code for path in paths * 2] == before
    assert force.rename(server, "Back").status_code == 200
    assert force.name_at(server) == "Back"
    assert visitor.is_signed_in()


def test_rate_limits_hold_across_workers(site):
    server = site.start(ARMYBUILDER_RATE_LIMITS="on")

    def guess(number):
        with Visitor(server) as visitor:
            return visitor.submit("/account/login/", username="miranda", password=f"guess {number}")

    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(guess, range(24)))
    assert Counter(reply.status_code for reply in replies) == {200: 10, 429: 14}
    assert all(int(r.headers["Retry-After"]) > 0 for r in replies if r.status_code == 429)
