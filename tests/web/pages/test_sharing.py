import gzip

import pytest

from armybuilder._retired import PageCache, RenderedPage
from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.forces.checking import check_document
from armybuilder.forces.store import keys
from armybuilder.web.templatetags.parts import catalogue_date
from tests.web.pages.support import GAMES, keep, patrol, publish, stranger, url, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_the_page_shows_the_report_in_the_games_words(client, game):
    stored = keep(client, game)
    checked = check_document(stored.document, public=True)
    report, rules = checked.report, checked.force.ruleset.game
    page = stranger().get(url("share", stored.pk))
    said = words(page)
    assert f"{report.cost} / {report.limit} {rules.words.points} Legal" in said
    assert f"catalogue of {catalogue_date(rules, report.catalogue)}" in said
    assert report.catalogue not in said and rules.notice in said and rules.secrecy_notice in said
    assert all(line.unit.name in said for line in checked.force.lines())
    assert f'"og:description" content="Legal · {report.cost} of {report.limit}' in page.text
    assert f'"og:url" content="http://testserver/f/{stored.pk}/"' in page.text


def test_a_violation_links_to_its_model(client):
    stored = keep(client, patrol({"unit": "north/hunter"}, {"unit": "south/jager"}))
    page = client.get(url("share", stored.pk))
    assert "Not legal" in words(page)
    assert 'href="#at-0-primary-1"' in page.text and 'id="at-0-primary-1"' in page.text


def test_everyone_gets_the_same_bytes_and_no_cookie(client):
    stored = keep(client)
    token = keys.issue_token(stored)
    client.force_login(User.objects.create_user("marcus"))
    owners, others = (one.get(url("share", stored.pk)) for one in (client, stranger()))
    assert owners.content == others.content
    assert not owners.cookies and "Cookie" not in owners["Vary"]
    assert token not in owners.text and "marcus" not in owners.text


def test_a_repeat_takes_one_query_and_a_matching_etag_gets_304(client, django_assert_num_queries):
    link = url("share", keep(client).pk)
    first = client.get(link)
    with django_assert_num_queries(1):
        packed = client.get(link, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == first.content
    assert client.get(link, headers={"Accept-Encoding": "gzip;q=0"}).content == first.content
    unchanged = client.get(link, headers={"If-None-Match": first["ETag"]})
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert first["Cache-Control"] == unchanged["Cache-Control"] == "no-cache"


def test_a_kept_page_follows_edits_hosts_and_deletion(client):
    stored = keep(client)
    link = url("share", stored.pk)
    etag = client.get(link)["ETag"]
    store.save(stored, patrol(name="Renamed"), label="Renamed")
    assert "Renamed" in client.get(link, headers={"If-None-Match": etag}).text
    assert "testserver" not in client.get(link, headers={"Host": "localhost"}).text
    store.delete(stored)
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("route", ["share", "frozen"])
def test_a_newer_catalogue_adds_todays_verdict(client, route):
    stored = keep(client)
    cost = check_document(stored.document).report.cost
    link = url(route, stored.pk if route == "share" else store.freeze(stored).pk)
    assert "newer catalogue" not in words(client.get(link))
    publish("blitz-beta", "north/hunter", cost=36)
    said = words(client.get(link))
    assert f"{cost} / 100 TV Legal" in said
    assert f"Today it costs {cost + 4 * 30} TV and is not legal" in said


def test_a_frozen_page_hides_its_force_and_outlives_it(client):
    stored = keep(client)
    link = client.post(url("freeze", stored.pk, 1)).url
    frozen = stored.frozen.get()
    store.save(stored, patrol(name="Later"), label="Later")
    for path in (link, url("frozen-print", frozen.pk), url("frozen-export", frozen.pk, "json")):
        text = client.get(path).text
        assert f"{frozen.created:%Y-%m-%d %H:%M} UTC" in text
        assert stored.pk not in text and "Later" not in text
    store.delete(stored)
    store.erase(stored)
    assert "Patrol" in words(stranger().get(link))
    assert stranger().post(url("frozen-copy", frozen.pk)).status_code == 302


def test_the_cache_drops_the_least_recently_used_past_its_size():
    page = RenderedPage.of("x" * 1000)
    cache = PageCache(most_bytes=2 * page.size)
    cache.put("a", page)
    cache.put("b", page)
    cache.get("a")
    cache.put("c", page)
    cache.put("huge", RenderedPage.of("x" * 5000))
    assert [key for key in ("a", "b", "c", "huge") if cache.get(key)] == ["a", "c"]
    assert cache.held_bytes == 2 * page.size
