import json
import re

import pytest

from armybuilder.accounts.models import User
from armybuilder.archives.writing import archive
from armybuilder.forces import store
from armybuilder.forces.checking import check_document
from armybuilder.shelves.models import Holding
from tests.web.pages.support import GAMES, PASSWORD, field, keep, patrol, stranger, url, words

pytestmark = pytest.mark.django_db
SHELF = "/games/blitz-beta/shelf/?faction=north"


def held():
    return dict(Holding.objects.values_list("unit", "count"))


def test_a_suggestion_is_taken_once_and_undo_reverses_it(client):
    force = keep(client)
    before, address = force.document, url("finish", force.pk)
    form = {"take": field(client.get(address), "take")}
    assert [client.post(address, form).status_code for _ in range(2)] == [303, 303]
    force.refresh_from_db()
    report = check_document(force.document).report
    assert (force.head, report.legal, report.cost) == (2, True, 100)
    assert "no further model" in words(client.get(address))
    assert store.undo(force).document == before


def test_a_stale_suggestion_overwrites_nothing(client):
    force = keep(client)
    address = url("finish", force.pk)
    signed = field(client.get(address), "take")
    store.save(force, patrol(name="Renamed"), label="Renamed")
    for take in (signed, "", "nonsense"):
        assert client.post(address, {"take": take}).status_code == 409
    force.refresh_from_db()
    assert (force.head, force.name) == (2, "Renamed")
    assert stranger().get(address).status_code == 403


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_both_pages(client, game):
    address = url("finish", keep(client, game).pk, seed="x", more="\0", models="?")
    assert "Auto-fill" in words(client.get(address))
    assert "Tap to count" in words(client.get(url("shelf", game, page="x", force="?")))


def test_a_pasted_shelf_shows_in_the_builder(client):
    force = keep(client)
    page = words(client.post(SHELF, {"text": "3x Hunter\r\n2 Jaguar\r\n2x Grizlzy Bare"}))
    assert "Grizlzy Bare" in page and "Nearest:" in page
    assert held() == {"north/hunter": 3, "north/jaguar": 2}
    assert "1 × Hunter (you own 3 of 4)" in words(client.get(url("builder", force.pk)))
    picker = url("builder", force.pk, panel="add", at="0-primary", q="jaguar")
    assert "2 left on your shelf" in words(client.get(picker))
    assert "you own 3" in words(client.get(url("finish", force.pk, shelf=1)))
    client.post(SHELF, {"unit": "north/hunter-gunner", "count": "1"})
    client.post(SHELF, {"variants": "1"})
    assert "Nothing to buy" in words(client.get(url("builder", force.pk)))
    assert "0 miniatures" in words(stranger().get(SHELF))


@pytest.mark.parametrize("page", ["auto-fill", "finish"])
def test_auto_fill_keeps_to_a_filled_shelf_until_told_not_to(client, page):
    force = keep(client)

    def owned(**query):
        return client.get(url(page, force.pk, **query)).context["wishes"].owned

    client.post(SHELF, {"unit": "south/jager", "count": "4"})
    assert owned() is None
    client.post(SHELF, {"text": "2x Hunter"})
    assert owned() == {"south/jager": 4, "north/hunter": 2}
    assert "Look beyond my shelf" in words(client.get(url(page, force.pk)))
    assert owned(shelf="") is None and owned(seed=0) is None


@pytest.mark.parametrize(("answer", "hunters"), [(0, 7), (1, 1)])
def test_a_paste_lowers_no_count_without_asking(client, answer, hunters):
    client.post(SHELF, {"text": "6x Hunter"})
    reply = client.post(SHELF, {"text": "1x Headhunter\n2x Jaguar"})
    assert held() == {"north/hunter": 6, "north/jaguar": 2}
    counts = re.findall(r'name="counts" value="([^"]*)"', reply.text)[answer]
    assert [client.post(SHELF, {"counts": counts}).status_code for _ in range(2)] == [303, 303]
    assert held() == {"north/hunter": hunters, "north/jaguar": 2}


@pytest.mark.parametrize("count", ["-1", "2001", "x", ""])
def test_a_bad_count_is_refused(client, count):
    assert client.post(SHELF, {"unit": "north/hunter", "count": count}).status_code == 400
    assert held() == {}


def test_a_shelf_follows_its_player_into_an_account(client):
    user = User.objects.create_user("Marcus", password=PASSWORD)
    client.post(SHELF, {"text": "3x Hunter"})
    client.post(url("login"), {"username": "Marcus", "password": PASSWORD})
    shelves = json.loads(b"".join(archive(user)))["shelves"]
    assert shelves == {"blitz-beta": {"owned": {"north/hunter": 3}, "variants": False}}
    user.delete()
    assert held() == {}
