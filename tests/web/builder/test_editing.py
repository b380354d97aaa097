"""Double posts, second tabs and bad input."""

import random

import pytest
from django.test import Client

from armybuilder.forces import store
from rules.editing.commands import COMMANDS
from tests.web.builder.forces import (
    HUNTER,
    JAGUAR,
    Tab,
    buttons,
    force,
    group,
    line,
    two_groups,
)

pytestmark = pytest.mark.django_db
ADD = f"add?at=0-primary&unit={HUNTER}"


@pytest.fixture
def tab():
    return Tab.on(two_groups())


@pytest.mark.parametrize(
    "do", [ADD, "add-group", "duplicate?at=0", "remove?at=0", "fewer?at=0-primary-1", "undo"]
)
def test_a_double_post_applies_once(tab, do):
    tab.do("describe", name="First")
    tab.do("describe", name="Second")
    assert [tab.send(do).status_code for _ in range(2)] == [200, 200]
    assert tab.revisions == 4


def test_two_taps_on_one_page_add_two(tab):
    tab.send(ADD, token="first tap")
    tab.send(ADD, token="second tap")
    assert tab.models()[1]["count"] == 5


def test_more_taps_on_minus_than_models_is_no_clash(tab):
    replies = [tab.send("fewer?at=0-primary-1", own=own, token=own + 1) for own in range(4)]
    assert [reply.status_code for reply in replies] == [200] * 4
    assert tab.models() == [line(rank="co")]


def test_a_post_sent_again_is_known_as_this_pages_own(tab):
    tick = "upgrade?at=0-primary-0&upgrade=north/headhunter&count=1"
    assert [tab.send(tick)["Builder-Saved"] for _ in range(2)] == ["1", "1"]
    assert tab.revisions == 2


def test_a_field_put_back_before_the_reply_is_put_back(tab):
    tab.send("describe?at=0", name="Oops")
    tab.send("describe?at=0", name="Alpha", touched_name=1, own=1)
    assert tab.document["groups"][0]["name"] == "Alpha"


def test_a_tap_queued_behind_this_pages_own_change_applies(tab):
    tab.send("describe?at=0-primary-0", name="Sarge")
    tab.send("upgrade?at=0-primary-0&upgrade=north/headhunter&count=1", own=1)
    assert tab.models()[0] == line(rank="co", name="Sarge", upgrades=["north/headhunter"])


@pytest.mark.parametrize(
    ("elsewhere", "group_index", "left"),
    [
        ("reorder?at=1&way=up", 0, 1),
        ("remove?at=0", 0, 1),
        ("duplicate?at=0", 2, 1),
        ("remove?at=1-primary-0", 1, 0),
    ],
)
def test_a_stale_command_finds_its_target_where_it_has_moved(tab, elsewhere, group_index, left):
    tab.another().do(elsewhere)
    assert tab.do("remove?at=1-primary-1").status_code == 200
    assert tab.models(group_index) == [line(JAGUAR, rank="cgl")][:left]


def test_a_stale_command_follows_a_line_into_another_squad(tab):
    tab.another().do("move?at=1-primary-1", to="0-primary", count=3)
    tab.do("describe?at=1-primary-1", name="Cats")
    assert tab.models(0)[2] == line(JAGUAR, count=3, name="Cats")


@pytest.mark.parametrize(
    ("elsewhere", "here"),
    [
        ("more?at=0-primary-1", "remove?at=0-primary-1"),
        ("more?at=0-primary-1", "remove?at=0"),
        ("remove?at=0-primary-1", "more?at=0-primary-1"),
        ("remove?at=0", ADD),
        ("ua?at=0-primary&ua=SK", ADD),
        ("more?at=0-primary-1", "undo"),
    ],
)
def test_a_stale_command_on_a_changed_target_is_refused(tab, elsewhere, here):
    tab.another().do(elsewhere)
    latest = tab.document
    reply = tab.do(here)
    assert (reply.status_code, tab.document) == (409, latest)
    assert tab.stamp["base"] == "2"


def test_removing_one_of_two_twins_in_both_tabs_removes_one():
    tab = Tab.on(force(group(line()), group(line())))
    tab.another().do("remove?at=0")
    assert tab.do("remove?at=0").status_code == 409
    assert len(tab.document["groups"]) == 1


def test_two_tabs_may_change_different_fields(tab):
    tab.another().do("describe", name="Theirs", limit="100")
    tab.do("describe", name="", limit="150")
    assert (tab.document["name"], tab.document["limit"]) == ("Theirs", 150)


def test_a_clash_keeps_what_was_typed_and_can_be_saved_again(tab):
    tab.another().do("describe?at=0", name="Theirs")
    reply = tab.do("describe?at=0", "panel=group&at=0", name="Mine", notes="Long notes")
    assert reply.status_code == 409
    assert 'value="Mine"' in reply.text and ">Long notes</textarea>" in reply.text
    assert tab.document["groups"][0]["name"] == "Theirs"
    tab.do("describe?at=0", name="Mine")
    assert tab.document["groups"][0]["name"] == "Mine"


def test_notes_on_a_model_that_has_gone_are_shown_to_copy(tab):
    tab.another().do("remove?at=0")
    reply = tab.do("describe?at=0-primary-0", "panel=model&at=0-primary-0", notes="Long notes")
    assert (reply.status_code, reply.context["panel"]) == (409, None)
    assert "Long notes" in reply.text


def test_a_stale_fix_applies_only_to_what_it_was_offered_for():
    document = two_groups()
    document["groups"][1]["primary"]["models"].append(line("north/klemm"))
    tab = Tab.on(document)
    fix = buttons(tab.get(), "fix")[0]
    late = tab.another()
    tab.another().do("reorder?at=1&way=up")
    assert tab.do(fix).context["report"].legal
    assert late.do(fix).status_code == 409


def test_losing_the_race_to_write_tries_again(tab, monkeypatch):
    save = store.save

    def beaten_once(*arguments, **options):
        monkeypatch.setattr(store, "save", save)
        tab.another().do("describe", name="Quicker")
        return save(*arguments, **options)

    monkeypatch.setattr(store, "save", beaten_once)
    tab.do(ADD)
    assert (tab.document["name"], tab.models()[1]["count"]) == ("Quicker", 4)


@pytest.mark.parametrize(
    ("do", "fields", "message"),
    [
        ("describe", {"limit": "lots"}, "Limit: Expected a whole number"),
        ("describe", {"limit": ""}, "limit is missing"),
        ("describe?at=0", {"name": "x" * 201}, "the most allowed is 200"),
        ("describe?at=0-primary-1", {"count": "2000"}, "more than 2,000 models"),
        ("add?at=0-primary&unit=huntr", {}, "Did you mean north/hunter"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(tab, do, fields, message):
    reply = tab.do(do, **fields)
    assert (reply.status_code, tab.revisions) == (400, 1)
    assert message in reply.text


def test_junk_never_gives_a_server_error(tab):
    pick = random.Random(7).choice
    junk = ["", "0", "-1", "1", "2", "²", "1e999", "NaN", "9" * 5000, "\0", "<b>", "a:b:c", "/~"]
    places = ["", "0", "9", "0-primary", "1-support", "0-primary-0", "0-support-3", "x"]
    good = {"unit": HUNTER, "upgrade": "anti-air", "ua": "SK", "to": "1-primary", "way": "up"}
    names = ["count", "step", "on", "rank", "name", "cost", "fix", "parts", "limit", "own", *good]
    names += ["faction", "sublist", "option_elite", "option_allies", "base"]
    statuses = set()
    for command in [*COMMANDS, "undo", "redo", "nonsense"] * 4:
        fields = {**good, pick(names): pick(junk), pick(names): pick(junk), "at": pick(places)}
        screen = f"panel={pick(['add', 'model', 'compare', 'squad', 'group'])}&at={pick(places)}"
        statuses.add(tab.do(command, f"{screen}&page={pick(junk[:6])}", **fields).status_code)
    assert {200, 400} <= statuses <= {200, 400, 409}


def test_only_the_owner_may_look_or_post(tab):
    stranger = Client()
    assert stranger.get(tab.address).status_code == 403
    assert stranger.post(tab.address, {**tab.stamp, "do": "add-group"}).status_code == 403
    assert tab.revisions == 1


def test_a_post_needs_the_csrf_token(tab):
    tab.client.handler.enforce_csrf_checks = True
    assert (tab.send("add-group").status_code, tab.revisions) == (403, 1)
