"""The limit on upgrades, and how much of a huge force a page shows."""

import re

import pytest
from rapidfuzz import process

from armybuilder.forces import store
from armybuilder.forces.store.keys import issue_token
from rules.document import limits
from rules.document.errors import UnreadableError
from rules.editing.offers import Offers
from tests.huge_forces import crowd
from tests.support import force_of, hunters, report_of
from tests.web.pages.support import keep, url, words

pytestmark = pytest.mark.django_db

JSON = "application/json"


@pytest.fixture
def few_upgrades(monkeypatch):
    monkeypatch.setattr(limits, "UPGRADES", 10)


def test_the_limit_is_5000_entries_whatever_their_count(client):
    document = hunters()
    squad = document["groups"][0]["primary"]
    squad["models"][0]["upgrades"] = [{"id": "veteran", "count": 2}] * 5000
    assert client.post("/api/v1/export/", document, JSON).status_code == 200
    squad["upgrades"] = ["light-grenades"]
    refusal = client.post("/api/v1/export/", document, JSON)
    assert refusal.status_code == 400
    assert "lists 5,001 upgrades; the most allowed is 5,000" in refusal.text


@pytest.mark.parametrize("route", ["validate", "import", "forces", "complete"])
def test_every_way_in_has_the_limit(client, few_upgrades, route):
    body = {"force": crowd(4, 11)} if route == "complete" else crowd(4, 11)
    refusal = client.post(f"/api/v1/{route}/", body, JSON)
    assert (refusal.status_code, "lists 11 upgrades" in refusal.text) == (400, True)


def test_a_text_roster_has_the_limit(client, monkeypatch):
    roster = client.post("/api/v1/export/", crowd(4, 11), JSON).content
    monkeypatch.setattr(limits, "UPGRADES", 10)
    assert "lists 11 upgrades" in client.post("/api/v1/import/", roster, "text/plain").text


def test_a_force_from_before_the_limit_opens_and_may_not_grow(client, monkeypatch):
    stored = keep(client, crowd(4, 12))
    monkeypatch.setattr(limits, "UPGRADES", 10)
    for page in ("share", "print", "builder", "history", "api-force"):
        assert client.get(url(page, stored.pk)).status_code == 200
    store.save(stored, crowd(4, 12) | {"name": "Renamed"}, label="")
    with pytest.raises(UnreadableError, match="lists 13 upgrades"):
        store.save(stored, crowd(4, 13), label="")
    store.save(stored, crowd(4, 11), label="")
    assert store.undo(stored).head == 4
    copied = client.post(url("copy", stored.pk))
    assert (copied.status_code, "lists 12 upgrades" in words(copied)) == (400, True)


def test_a_force_from_before_the_limit_saves_in_the_builder_and_the_api(client, monkeypatch):
    stored = keep(client, crowd(4, 12))
    monkeypatch.setattr(limits, "UPGRADES", 10)
    fields = {"do": "describe", "base": 1, "name": "Renamed", "touched_name": 1}
    assert client.post(url("builder", stored.pk), fields).status_code < 400
    headers = {"If-Match": "*", "Authorization": f"Bearer {issue_token(stored)}"}
    for upgrades, status in ((12, 200), (13, 400)):
        reply = client.put(url("api-force", stored.pk), crowd(4, upgrades), JSON, headers=headers)
        assert reply.status_code == status
    assert client.post(url("freeze", stored.pk, 3)).status_code == 302
    assert store.revision(stored, 2).document["name"] == "Renamed"


def test_a_share_page_has_each_line_on_one_page_and_counts_violations(client):
    document = crowd(250, 250, groups=2)
    stored, anchors = keep(client, document), []
    for number in (1, 2):
        page = client.get(url("share", stored.pk, page=number))
        anchors.append(re.findall(r'id="at-(\d+)-primary-(\d+)"', page.text))
        assert f"And {len(report_of(document, fixes=False).violations) - 30} more" in words(page)
    assert len(anchors[0]) == 200
    assert anchors[0] + anchors[1] == [(g, str(line)) for g in "01" for line in range(125)]
    assert 'href="?page=1#at-0-primary' in page.text


def test_a_print_page_is_in_parts(client):
    stored = keep(client, crowd(210, 210))
    page = client.get(url("print", stored.pk, page=2, parts="roster"))
    assert len(page.context["sheet"].groups[0].squads[0].models) == 10
    assert "Part 2 of 2" in words(page)
    assert f"And {page.context['more_faults']} more" in words(page)


def test_a_huge_forces_history_has_fewer_revisions_to_a_page(client):
    stored = keep(client, document := hunters(**{"x-pad": "x" * 150_000}))
    for name in "abc":
        store.save(stored, document | {"name": name}, label="Renamed")
    pages = [client.get(url("history", stored.pk, page=number)) for number in (1, 2)]
    assert [list(page.context["page"]) for page in pages] == [[4, 3], [2, 1]]


@pytest.mark.parametrize("before", ["", "Hunter ", "Hunter with "])
def test_one_huge_word_is_never_matched_whole(client, monkeypatch, before):
    """Matching takes hundreds of bytes for each letter."""
    lengths = []

    def watched(match):
        def matching(query, *arguments, **options):
            lengths.append(len(query))
            return match(query, *arguments, **options)

        return matching

    for name in ("extract", "extractOne"):
        monkeypatch.setattr(process, name, watched(getattr(process, name)))
    path = "/api/v1/import/?game=blitz-beta&faction=north&limit=100"
    reply = client.post(path, f"2x Hunter\n2x Huntre\n1x {before}{'x' * 900_000}", "text/plain")
    assert (reply.status_code, len(reply.content) < 20_000) == (200, True)
    assert max(lengths) <= 200


def test_only_a_huge_forces_offers_go_untried():
    for document, expected in ((crowd(40, 80), False), (crowd(), True)):
        force = force_of(document)
        squad = force.groups[0].primary
        offers = Offers(force, bounded=True).upgrades(squad, squad.lines[0])
        assert not offers[0][1].untried
        assert offers[-1][1].untried == expected
