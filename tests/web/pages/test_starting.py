import pytest
from django.test import Client

from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from armybuilder.hosting import ratelimits
from armybuilder.web import visitors
from rules import registry
from tests.support import shipped
from tests.web.pages.support import GAMES, field, keep, patrol, publish, stranger, url, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_a_force_starts_in_one_step_with_no_account(client, game):
    faction = next(one for one in shipped(game).catalogue.data.factions if one.playable)
    home = client.get(url("home", game=game))
    assert f"Limit ({registry.games()[game].words.points})" in words(home)
    fields = {"game": game, "faction": faction.id, "limit": field(home, "limit")}
    response = client.post(url("new-force"), fields)
    stored = StoredForce.objects.get()
    assert response.url == url("builder", stored.pk)
    assert stored.document["groups"] == [{"primary": {}}]
    assert stored.document["limit"] == registry.games()[game].default_limit
    assert client.get(url("links", stored.pk)).status_code == 200


def test_one_button_names_the_faction_and_its_sub_list(client):
    sublist = shipped("blitz-beta").catalogue.data.sublists[0]
    button = f"{sublist.faction}:{sublist.id}"
    assert f'value="{button}"' in client.get(url("home")).text
    client.post(url("new-force"), {"game": "blitz-beta", "faction": button})
    document = StoredForce.objects.get().document
    assert (document["faction"], document["sublist"]) == (sublist.faction, sublist.id)


def test_a_double_tap_makes_one_force_and_another_button_another(client):
    home = client.get(url("home"))
    assert home.cookies[visitors.COOKIE]["max-age"] >= 365 * 24 * 3600
    fields = {"game": "blitz-beta", "submission": field(home, "submission")}
    first, again, other = (
        client.post(url("new-force"), {**fields, "faction": faction}).url
        for faction in ("north", "north", "south")
    )
    assert first == again != other
    assert StoredForce.objects.count() == 2


@pytest.mark.parametrize("limit", ["0", "-5", "ten", "1e999", "9" * 150])
def test_a_bad_limit_is_explained_and_the_form_is_kept(client, limit):
    fields = {"game": "blitz-beta", "faction": "north", "limit": limit, "name": "Mine"}
    response = client.post(url("new-force"), fields)
    assert response.status_code == 400
    assert "The force wasn't made." in words(response)
    assert field(response, "name") == "Mine"
    assert not StoredForce.objects.exists()


@pytest.mark.parametrize("game", GAMES)
def test_the_example_is_legal(client, game):
    client.post(url("example", game))
    assert check_document(StoredForce.objects.get(game=game).document).report.legal


def test_the_example_stays_legal_after_a_price_rise(client):
    version = publish("blitz-beta", "north/hunter", cost=7)
    client.post(url("example", "blitz-beta"))
    report = check_document(StoredForce.objects.get().document).report
    assert (report.legal, report.catalogue) == (True, version)


def test_home_lists_this_browsers_forces_alone(client):
    keep(client, patrol(name="Mine", limit=5))
    keep(stranger(), patrol(name="Theirs"))
    said = words(client.get(url("home")))
    assert "Mine" in said and "/ 5 TV Not legal" in said
    assert "Theirs" not in said


def test_a_copy_keeps_the_pin_and_so_every_price(client):
    original = keep(stranger())
    publish("blitz-beta", "north/hunter", cost=9)
    assert "Make my copy" in words(client.get(url("copy", original.pk)))
    client.post(url("copy", original.pk))
    copy = StoredForce.objects.exclude(pk=original.pk).get()
    assert copy.document == original.document
    assert client.get(url("history", copy.pk)).status_code == 200
    assert client.get(url("history", original.pk)).status_code == 403


def test_an_owners_copy_is_told_apart_by_name(client):
    original = keep(client, patrol(name="x" * 200))
    client.post(url("copy", original.pk))
    assert StoredForce.objects.exclude(pk=original.pk).get().name.endswith("x (copy)")


def test_a_post_needs_the_csrf_token():
    response = Client(enforce_csrf_checks=True).post(url("example", "blitz-beta"))
    assert response.status_code == 403
    assert "That form has expired" in words(response)


def test_creation_is_rate_limited(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(ratelimits.LIMITS, "create", (ratelimits.Limit(1, 10),))
    assert client.post(url("example", "blitz-beta")).status_code == 302
    refused = client.post(url("example", "blitz-beta"))
    assert refused.status_code == 429
    assert f"Try again in {refused['Retry-After']} seconds" in words(refused)
    pasted = client.post(url("import"), {"text": StoredForce.objects.get().body})
    assert pasted.status_code == 429
    assert "north/" in pasted.text
