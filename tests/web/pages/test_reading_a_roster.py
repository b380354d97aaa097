"""What a reader of a shared or printed force is told, and how loudly."""

import re

import pytest

from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from tests.support import hunters
from tests.web.pages.support import url, words

pytestmark = pytest.mark.django_db


def terms_in(page, pattern):
    parts = "".join(re.findall(pattern, page.text, re.DOTALL))
    return re.findall(r'class="term \w+" popovertarget="\w+">([^<]+)<', parts)


def test_an_unfinished_force_is_red_only_once_frozen(client):
    stored = store.create({**hunters(), "groups": []}, Editor())
    live = client.get(url("share", stored.pk))
    assert "Not legal yet" in words(live)
    assert "verdict bad" not in live.text and "violation error" not in live.text
    frozen = client.get(url("frozen", store.freeze(stored).pk))
    assert "verdict bad" in frozen.text and "violation error" in frozen.text


def test_a_broken_rule_is_red(client):
    page = client.get(url("share", store.create({**hunters(), "limit": 5}, Editor()).pk))
    assert "verdict bad" in page.text and "Not legal yet" not in words(page)


def test_weapons_go_by_name(client):
    page = client.get(url("share", store.create(hunters(), Editor()).pk))
    assert "Light Autocannon (Arm, Split:2)" in terms_in(page, r'<p class="terms">.*?</p>')


def test_a_cards_upgrades_explain_themselves(client):
    page = client.get(url("print", store.create(read_example("blitz-beta"), Editor()).pk))
    assert {"Headhunter", "Anti-Air: MAC"} <= set(terms_in(page, r"<b>Upgrades:</b>.*?</p>"))


def test_a_prices_parts_explain_themselves(client):
    design = {"unit": "north/hunter-chassis", "parts": "weapon:MAC:1"}
    page = client.get(url("designer", "silcore"), design)
    assert terms_in(page, r'<dl class="price">.*?</dl>') == ["MAC"]
    page = client.get(url("share", store.create(read_example("silcore"), Editor()).pk))
    assert "Veteran" in terms_in(page, r'<dl class="price">.*?</dl>')
