"""Odd names stay text, and junk never gives a 500."""

import re
from urllib.parse import quote

import pytest
from django.template.loader import render_to_string
from django.utils.html import escape

from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.web.account import urls as account_urls
from armybuilder.web.pages import urls as page_urls
from tests.web.pages.support import HOSTILE, hostile_patrol, keep, patrol, publish, url, words

pytestmark = pytest.mark.django_db

JUNK = ["\0", "a\0b", "9" * 5000, "-1", "²", "NaN", "%", HOSTILE]
FIELDS = (
    "game faction sublist limit name page q ua type min max sort old new parts view deleted base "
    "version submission text skipped seen line-1 typed-1 token username email password next"
)
ROUTES = [f"/{one.pattern}" for one in page_urls.urlpatterns] + [
    f"/account/{one.pattern}" for one in account_urls.urlpatterns
]


def test_hostile_names_stay_text_on_every_page(client):
    stored = keep(client, patrol())
    store.save(stored, hostile_patrol(), label=HOSTILE)
    frozen = store.freeze(stored)
    publish("blitz-beta", "north/hunter", cost=7)
    paths = [url(n, stored.pk) for n in ("share", "print", "copy", "links", "history", "update")]
    paths += [
        url("home"),
        url("my-forces"),
        url("revision", stored.pk, 2),
        url("frozen", frozen.pk),
    ]
    pages = [client.get(path) for path in paths]
    pages.append(client.get(url("units", "blitz-beta", q=HOSTILE)))
    pages.append(client.post(url("import"), {"text": f"4x Hunter\n2x {HOSTILE}"}))
    pages.append(client.post(url("delete", stored.pk), follow=True))
    pages += [client.get(url("bin")), client.get(url("erase", stored.pk))]
    for page in pages:
        assert escape(HOSTILE.splitlines()[0]) in page.text, page.request["PATH_INFO"]
        assert "<script>" not in page.text and "<img src=x" not in page.text
        assert not re.search(r"<style|<[^>]* (style|onclick)=", page.text)


def test_a_hostile_name_makes_a_plain_header(client):
    header = client.get(url("export", keep(client, hostile_patrol()).pk, "text"))
    assert re.fullmatch(
        r"attachment; filename\*=utf-8''[\w%-]+\.txt", header["Content-Disposition"]
    )


@pytest.mark.parametrize("route", ROUTES)
def test_junk_never_gives_a_500(client, route):
    stored = keep(client)
    force_id = store.freeze(stored).pk if route.startswith("/frozen") else stored.pk
    good = {"force_id": force_id, "game_id": "blitz-beta", "int:number": "1", "to": "text"}
    user = User.objects.create_user("marcus")

    def path(**given):
        return re.sub(r"<(.*?)>", lambda part: (good | given).get(part[1], "x"), route)

    for index, junk in enumerate(JUNK):
        if index % 2:
            client.force_login(user)
        else:
            client.cookies.pop("sessionid", None)
        fields = dict.fromkeys(FIELDS.split(), junk)
        paths = [path(**{part: quote(junk)}) for part in re.findall(r"<(.*?)>", route)]
        answers = [client.get(one) for one in paths] + [client.post(one) for one in paths]
        answers += [client.get(path(), fields), client.post(path(), fields)]
        answers.append(
            client.post(path(), {**fields, "game": "blitz-beta", "faction": "north", "limit": ""})
        )
        assert max(answer.status_code for answer in answers) < 500


@pytest.mark.parametrize("status", [400, 403, 404, 429, 500, 503])
def test_an_error_page_needs_no_request_and_no_query(status, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "<h1>" in render_to_string(f"{status}.html")


def test_a_missing_page_says_what_is_missing(client):
    assert "no page at this address" in words(client.get("/nowhere/"))
    assert "no such force" in words(client.get(url("share", "a" * 20)))
