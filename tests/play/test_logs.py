import json
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from deno import find_deno_bin
from django.db import connection

from armybuilder.hosting.allowances import ALLOWANCES, Allowance
from armybuilder.hosting.ratelimits import LIMITS, Limit
from armybuilder.play import logs
from armybuilder.play.models import LogEntry, PlayedGame
from tests.play.support import Screen, entry
from tests.web.pages.support import keep


def test_merging_is_order_free():
    script = Path(__file__).with_name("merging.js")
    environment = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}
    command = [find_deno_bin(), "run", "--no-config", script]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "300 games agree\n"), done.stderr


def test_any_order_and_any_retry_stores_each_entry_once(screen):
    chance, devices = random.Random(17), [screen, screen.second_device()]
    entries = [entry(f"e{number}") for number in range(30)]
    for batch in [*(chance.choices(entries, k=8) for _ in range(10)), entries]:
        assert chance.choice(devices).send(*batch).status_code == 200
    assert sorted(screen.ids()) == sorted(one["id"] for one in entries)


def test_writers_at_once_leave_no_gap_and_no_twin(transactional_db, client):
    game = PlayedGame.objects.get(pk=Screen(client, f"/f/{keep(client).pk}/play/").id)

    def write(seed):
        for number in random.Random(seed).sample(range(20), 20):
            logs.append(
                game, [logs.Entry(f"e{number}", 1, 1, {}), logs.Entry(f"d{seed}", 1, 1, {})]
            )
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert sorted(game.entries.values_list("number", flat=True)) == list(range(1, 25))
    assert PlayedGame.objects.get().length == 24


@pytest.mark.parametrize("follows", [False, True])
def test_a_reader_pages_through_and_starts_again_if_it_has_lost_its_place(
    screen, monkeypatch, follows
):
    screen.send(*(entry(f"e{number}") for number in range(7)))
    monkeypatch.setattr(logs, "MOST_AT_ONCE", 3)
    reader, got, more = screen.follower() if follows else screen, [], True
    while more:
        page = reader.read(after=len(got), last=got[-1] if got else "")
        assert page["start"] == len(got)
        got, more = got + [one["id"] for one in page["entries"]], page["more"]
    assert got == [f"e{number}" for number in range(7)]
    assert reader.read(after=7, last="other")["start"] == 0
    assert reader.read(after=9, last="e6")["start"] == 0


def test_a_follower_sees_no_secret_entry_nor_its_gap(screen):
    hidden = entry("b", do="use", what="Holo-Copy", secret=True)
    screen.send(entry("a"), hidden, entry("c"), outcome="Holo-Copy won it", seen=3)
    follower = screen.follower()
    assert follower.read() == {"start": 0, "entries": [entry("a"), entry("c")], "more": False}
    assert follower.read(after=2, last="c") == {"start": 2, "entries": [], "more": False}
    assert follower.send(entry("d")).status_code == 405


def test_only_a_device_with_the_whole_log_says_how_the_game_stands(screen):
    screen.send(entry("a"), entry("b"))
    assert screen.send(outcome="Won", seen=1).json()["outcome"] == ""
    assert screen.send(outcome="Won", seen=2).json()["outcome"] == "Won"
    assert screen.send(entry("c"), outcome="", seen=3).json()["outcome"] == ""


def test_a_full_log_says_so_and_still_answers_a_retry(screen, monkeypatch):
    monkeypatch.setattr(logs, "MOST_ENTRIES", 2)
    screen.send(entry("a"), entry("b"))
    reply = screen.send(entry("c"))
    assert (reply.status_code, "is full" in reply.json()["detail"]) == (409, True)
    assert screen.send(entry("b")).status_code == 200
    assert screen.ids() == ["a", "b"]


def test_bad_input_is_refused_whole(screen):
    bad = [
        {"id": "a\0"}, {"id": "a\n"}, {"id": 1}, {"clock": -1}, {"clock": 2**53}, {"at": "now"},
        {"action": []}, {"action": {"note": "x" * 1000}}, {"action": {"note": "\ud800"}},
    ]  # fmt: skip
    bodies = [json.dumps({"entries": [entry("good"), entry("b") | one]}) for one in bad]
    deep = '{"entries":[{"action":{"a":' + "[" * 100_000
    bodies += [b"\xff", "[]", deep, json.dumps({"outcome": "\0"}), '{"seen": 1e999}']
    for body in bodies:
        reply = screen.client.post(f"{screen.address}log/", body, "application/json")
        assert (reply.status_code, "can't be read" in reply.json()["detail"]) == (400, True)
    assert not LogEntry.objects.exists()
    odd = entry("odd", note="\0 <b> 🤖")
    assert screen.send(odd).json()["entries"] == [odd]
    assert screen.read(after="9" * 30, last="\0")["entries"] == [odd]
    for path in ("/play/%00/", "/play/%00/log/", "/f/%00/play/", "/f/%00/games/"):
        assert screen.client.get(path).status_code == 404


def test_taps_are_within_quotas_and_rate_limits(screen, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(ALLOWANCES, "visitor", (Allowance(1000, 1),))
    monkeypatch.setitem(LIMITS, "taps", (Limit(3, 10, "both"),))
    replies = [screen.send(entry(uid)) for uid in "abaa"]
    assert [reply.status_code for reply in replies] == [200, 429, 200, 429]
    assert "may store" in replies[1].json()["detail"]
    assert "Retry-After" in replies[3]
    assert screen.ids() == ["a"]
