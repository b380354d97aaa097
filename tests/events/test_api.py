import csv
import io
from datetime import datetime, timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace
from pypdf import PdfReader

from armybuilder.catalogue import releases, versions
from armybuilder.catalogue.fixtures import read_example
from armybuilder.catalogue.models import Snapshot
from armybuilder.catalogue.records.content import with_record
from armybuilder.events import entries, verdicts
from armybuilder.events.models import Entry, Event, Key
from armybuilder.rosters import pdf
from rules import registry
from rules.catalogue.records import CatalogueData
from tests.catalogue.support import BLITZ, edit, live, publish
from tests.events.support import FUTURE, PAST, Desk, southern
from tests.support import hunters


def codes(report):
    return {one["code"] for one in report["violations"] if one["severity"] == "error"}


def test_an_entry_is_judged_by_the_events_terms_whatever_it_says(api):
    desk = Desk(api, limit=25)
    edit(cost=1)
    publish()
    today = api("GET", "games/blitz-beta/").json()["catalogue"]
    over = desk.enter("Ann", hunters(5, limit=1000, catalogue=today))
    assert (over["legal"], codes(over["reports"][0])) == (False, {"over-limit"})
    within = desk.enter("Bo", hunters(limit=1, catalogue="unknown"))
    report = within["reports"][0]
    assert within["legal"]
    assert (report["cost"], report["limit"], report["catalogue"]) == (
        24,
        25,
        desk.made["catalogue"],
    )
    stored = str([list(model.objects.values()) for model in (Event, Entry, Key)])
    assert desk.token not in stored
    assert within["entry_token"] not in stored


@pytest.mark.parametrize("game", registry.games())
def test_every_game_can_be_entered_revealed_and_played(api, client, game):
    example = read_example(game)
    desk = Desk(api, game=game, limit=example["limit"], reveal="now")
    entry = desk.enter("Ann", example)
    assert entry["legal"]
    assert desk.entries()[0]["reports"][0]["legal"]
    for page in (desk.page, f"{desk.page}build/", entry["url"], f"{entry['url']}1/play/"):
        assert client.get(page).status_code == 200


def test_two_lists_must_share_a_faction_and_sub_list(api):
    desk = Desk(api, lists=2)
    for forces, faults in [
        ([hunters(), hunters(5, faction="North")], set()),
        ([hunters()], {"entry-lists"}),
        ([hunters()] * 3, {"entry-lists"}),
        ([hunters(), southern()], {"entry-faction"}),
        ([hunters(), hunters(sublist="wfp")], {"entry-sublist"}),
    ]:
        entry = desk.enter(str(len(desk.entries())), *forces)
        assert (entry["legal"], codes(entry)) == (not faults, faults)
    assert [entry["legal"] for entry in desk.entries()] == [True, False, False, False, False]


def test_a_kept_verdict_never_goes_stale(api, monkeypatch):
    desk = Desk(api, limit=25)
    entry = desk.enter()
    edit(cost=7)
    publish()
    old = desk.made["catalogue"]
    for terms, legal in [
        ({"limit": 23}, False),
        ({"limit": 25}, True),
        ({"lists": 2}, False),
        ({"lists": 1}, True),
        ({"catalogue": "current"}, False),
        ({"catalogue": old}, True),
    ]:
        assert desk.change(**terms)["entries"][0]["legal"] == legal
        assert desk.entries()[0]["legal"] == desk.entry("GET", entry).json()["legal"] == legal

    # As an earlier release's checker might have left it.
    kept = Entry.objects.get().verdict
    desk.entry("PUT", entry, {"forces": [hunters(6)]})
    Entry.objects.update(verdict=kept)
    assert desk.entries()[0]["legal"]
    monkeypatch.setattr(verdicts, "_CHECKER", "the next release")
    assert not desk.entries()[0]["legal"]


def test_a_list_that_the_new_catalogue_cannot_read_is_kept_and_not_legal(api):
    desk = Desk(api, reveal="now")
    data = versions.own_data(BLITZ)
    tracker = replace(live(), id="north/tracker", name="Tracker", aliases=())
    made = releases.Candidate(BLITZ, with_record(data, "units", tracker), CatalogueData(), "")
    Snapshot.objects.create(game=BLITZ.id, version=made.version, format=1, data=made.text)
    desk.change(catalogue=made.version)
    force = hunters()
    force["groups"][0]["primary"]["models"][1]["unit"] = "north/tracker"
    assert desk.enter("Ann", force)["legal"]
    [entry] = desk.change(catalogue=desk.made["catalogue"])["entries"]
    assert (entry["legal"], codes(entry["reports"][0])) == (False, {"not-in-catalogue"})
    assert not desk.entries()[0]["legal"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " \u200b"),
        ("name", "a\0b"),
        ("name", "x" * 201),
        ("game", "chess"),
        ("game", ["blitz-beta"]),
        ("limit", 0),
        ("limit", 10**30),
        ("limit", None),
        ("lists", 3),
        ("lists", True),
        ("reveal", "soon"),
        ("deadline", "2030-05-01T18:00:00"),
        ("deadline", "9999-12-31T23:59:59-23:00"),
        ("deadline", 1900000000),
        ("dedline", FUTURE),
        ("time_zone", "../etc/passwd"),
        ("catalogue", "nope"),
        ("notes", {}),
    ],
)
def test_bad_terms_are_refused_by_name(api, field, value):
    desk, terms = Desk(api), {"name": "Open", "game": "blitz-beta", "limit": 100, field: value}
    for reply in (api("POST", "events/", terms), api("PATCH", desk.path, terms, desk.token)):
        assert (reply.status_code, reply.json()["errors"][0]["pointer"]) == (400, f"/{field}")


def test_a_reply_can_be_sent_back_but_the_game_cannot_change(api):
    desk = Desk(api, deadline=FUTURE, notes="Bring dice")
    event = api("GET", desk.path).json()
    assert (event["deadline"], event["time_zone"]) == (FUTURE, "+02:00")
    assert desk.change(**event) == event
    assert desk.change(time_zone="Asia/Tokyo")["deadline"] == "2999-01-01T19:00:00+09:00"
    assert desk.change(deadline=None)["deadline"] is None
    assert api("PATCH", desk.path, {"game": "schnell"}, desk.token).status_code == 400


def test_a_blank_change_reveals_nothing_and_makes_no_entry_legal(api):
    desk = Desk(api, lists=2, reveal="never")
    entry = desk.enter()
    for blank in (None, ""):
        desk.change(deadline=PAST, reveal=blank, lists=blank)
        assert desk.entries() == [{"id": entry["id"], "player": "Ann", "legal": False}]


def test_a_deadline_too_far_off_is_refused_for_its_year(api):
    desk = Desk(api)
    reply = api("PATCH", desk.path, {"deadline": "9999-12-31T23:59:59Z"}, desk.token)
    assert "a year from 1000 to 9998" in reply.json()["detail"]


def test_bad_entries_are_refused_by_name(api):
    desk = Desk(api)
    for body, pointer in [
        ([], ""),
        ({"forces": [hunters()]}, "/player"),
        ({"player": "\u3164\u2800", "forces": [hunters()]}, "/player"),
        ({"player": "Ann", "forces": []}, "/forces"),
        ({"player": "Ann", "forces": hunters()}, "/forces"),
        ({"player": "Ann", "forces": [hunters()] * 5}, "/forces"),
        ({"player": "Ann", "forces": [hunters(), 7]}, "/forces/1"),
        ({"player": "Ann", "forces": [read_example("schnell")]}, "/forces/0/game"),
        ({"player": "Ann", "forces": [hunters(faction="nroth")]}, "/forces/0/faction"),
        ({"player": "Ann", "forces": [hunters(**{"x-pad": "x" * 140_000})]}, "/forces/0"),
        ({"player": "A", "forces": [hunters(secrets_withheld=True)]}, "/forces/0/secrets_withheld"),
    ]:
        reply = api("POST", f"{desk.path}entries/", body)
        assert (reply.status_code, reply.json()["errors"][0]["pointer"]) == (400, pointer)
    assert desk.entries() == []


def test_a_second_entry_under_one_name_needs_the_first_ones_key(api):
    desk = Desk(api)
    first, rival = desk.enter("Ann Lee"), desk.enter("Bo")
    for name in ("Ann Lee", " ann   LEE", "Ａnn L\u200bee", "Ann Lee\ufe0f", "Ann Lee \u3164"):
        for token in (None, rival["entry_token"], desk.token):
            desk.enter(name, token=token, status=409)
    assert desk.entry("PUT", rival, {"player": "ann lee"}).status_code == 409
    again = desk.enter("ann lee", hunters(5), token=first["entry_token"])
    assert (again["id"], again["reports"][0]["cost"]) == (first["id"], 30)
    assert desk.entry("DELETE", first).status_code == 204
    desk.enter("Ann Lee")


def test_the_deadline_is_one_instant_and_locks_everything(api, monkeypatch):
    desk, deadline = Desk(api, deadline=FUTURE), datetime.fromisoformat(FUTURE)
    monkeypatch.setattr(timezone, "now", lambda: deadline - timedelta(microseconds=1))
    entry = desk.enter()
    assert "forces" not in desk.entries()[0]
    monkeypatch.setattr(timezone, "now", lambda: deadline)
    before = desk.entry("GET", entry).json()
    desk.enter("Bo", status=409)
    desk.enter("Ann", hunters(5), token=entry["entry_token"], status=409)
    for method, body in [("PUT", {"player": "Anne"}), ("PUT", {"forces": 1}), ("DELETE", None)]:
        assert desk.entry(method, entry, body).status_code == 409
    assert desk.entry("GET", entry).json() == before
    assert desk.entries()[0]["forces"] == before["forces"]


def test_each_change_by_the_organiser_shows_on_the_entry(api):
    desk = Desk(api, deadline=PAST)
    entry = desk.enter(token=desk.token)
    assert desk.entry("PATCH", entry, {"reopened": True}).status_code == 403
    desk.entry("PATCH", entry, {"reopened": True}, desk.token)
    assert desk.entry("PUT", entry, {"forces": [hunters(5)]}).status_code == 200
    assert desk.entry("PUT", entry, {"forces": [hunters(6)]}).status_code == 409
    desk.entry("PUT", entry, {"player": "Anne", "forces": [hunters(6)]}, desk.token)
    assert [change["what"] for change in desk.entry("GET", entry).json()["changes"]] == [
        "Added late by the organiser",
        "Reopened by the organiser",
        "Replaced by its player, after the deadline",
        'Renamed from "Ann" by the organiser',
        "Replaced by the organiser",
    ]
    assert desk.entry("DELETE", entry, token=desk.token).status_code == 204
    reply = desk.entry("GET", entry)
    assert (reply.status_code, "organiser has removed" in reply.text) == (404, True)
    assert desk.entries() == []


def test_renaming_keeps_the_lists(api):
    desk = Desk(api)
    entry = desk.enter()
    renamed = desk.entry("PUT", entry, {"player": "Anne"}).json()
    assert renamed == {key: entry[key] for key in renamed} | {"player": "Anne"}
    assert desk.entries() == [{"id": entry["id"], "player": "Anne", "legal": True}]


def test_a_token_opens_only_its_own_and_can_be_replaced(api):
    desk, other = Desk(api), Desk(api)
    entry = desk.enter()
    assert desk.entry("GET", entry, token=other.token).status_code == 403
    assert other.entry("GET", entry, token=other.token).status_code == 404
    assert api("PATCH", desk.path, {}, entry["entry_token"]).status_code == 403
    new = api("POST", f"{desk.path}token/", token=desk.token).json()["organiser_token"]
    assert api("DELETE", desk.path, token=desk.token).status_code == 403
    assert api("DELETE", desk.path, token=new).status_code == 204
    assert (api("GET", desk.path).status_code, Entry.objects.count()) == (404, 0)


def test_a_full_event_says_so_and_still_takes_changes(api, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRIES", 2)
    monkeypatch.setattr(entries, "_MOST_EVENT_BYTES", 2000)
    desk = Desk(api)
    entry, _ = desk.enter("Ann"), desk.enter("Bo")
    assert "2 entries" in desk.enter("Cy", token=desk.token, status=409)["detail"]
    assert desk.entry("PUT", entry, {"forces": [hunters(5)]}).status_code == 200
    assert desk.entry("PUT", entry, {"forces": [hunters(notes="x" * 2000)]}).status_code == 409


def test_in_the_csv_a_name_stays_text(api):
    desk, names = Desk(api, limit=25), ["=1+1", "+1", "007", "@x", 'Zoë "Z", Jr']
    for name in names:
        desk.enter(name, hunters(5, name="-2+3"))
    reply = api("GET", f"{desk.path}export/?to=csv", token=desk.token)
    rows = list(csv.DictReader(io.StringIO(reply.text)))
    assert {row["player"] for row in rows} == {*(f"'{name}" for name in names[:4]), names[4]}
    cells = [rows[0][column] for column in ("faction", "cost", "verdict", "list")]
    assert cells == ["North", "30", "not legal", "'-2+3"]
    assert "30" in rows[0]["reasons"]


def test_the_grid_says_whose_prices_are_their_own(api):
    desk = Desk(api, game="schnell", limit=1000)
    desk.enter("Ann", read_example("schnell"))
    for page in ("desk/", "export/csv/"):
        assert "prices typed by the player" in desk.browser().get(desk.page + page).text


def test_every_page_of_the_pdf_names_its_player_event_and_list(api, monkeypatch):
    monkeypatch.setattr(pdf, "_MOST_BYTES_A_RUN", 30_000)
    desk = Desk(
        api, name="The Grand Midwinter Open of the Badlands Caravan League", lists=2, limit=999
    )

    def pages():
        reply = api("GET", f"{desk.path}export/?to=pdf", token=desk.token)
        read = PdfReader(io.BytesIO(reply.content)).pages
        return [" ".join(page.extract_text().split()) for page in read]

    assert "No list has been handed in" in pages()[0]
    long = hunters(name="Long")
    long["groups"] *= 12
    desk.enter("#Bo", hunters(name="Short"), long)
    entry = desk.enter("Ann", hunters(name="First"), hunters(name="Second"))
    short, *longer, first, second = pages()
    expected = [
        (short, "#Bo", "1 of 2 · Short", "not legal"),
        (first, "Ann", "1 of 2 · First", "legal"),
    ]
    expected += [(page, "#Bo", "2 of 2 · Long", "not legal") for page in longer]
    for page, player, which, verdict in expected:
        assert f"{player} · {desk.made['name']} · List {which}" in page
        assert f"Verdict: {verdict} ·" in page
    assert len(longer) > 1
    assert f"Page 2 of {len(longer)}" in longer[1]
    assert "Page 1 of 1" in second
    assert f"{entry['url']}?v=1" in second


@pytest.mark.parametrize("game", ["silcore", "silcore-fleet", "silcore-melee"])
def test_the_desk_shows_an_option_that_a_player_cannot_choose_alone(api, game):
    example, options = read_example(game), registry.games()[game].options
    desk = Desk(api, game=game, limit=example["limit"])
    desk.enter("Ann", example | {"options": {}})
    assert "must agree" not in desk.browser().get(desk.page + "desk/").text
    desk.enter("Bob", example | {"options": {option.id: True for option in options}})
    assert desk.browser().get(desk.page + "desk/").text.count("must agree") == len(options)
