import re

import pytest
from playwright.sync_api import expect

from armybuilder.forces import store
from armybuilder.forces.access import Editor
from tests.browser.accessibility import serious_faults
from tests.support import hunters
from tests.web.pages.support import url

pytestmark = pytest.mark.browser


def test_a_term_explains_itself_in_place_with_scripts_off(visit):
    stored = store.create(hunters(), Editor())
    page = visit(url("share", stored.pk), scripts=False)
    for route, term, meaning in (
        ("share", "DC", "Damage Capacity"),
        ("print", "LRP", "Light Anti-Vehicle Rocket Pack"),
    ):
        page.goto(url(route, stored.pk))
        page.get_by_role("button", name=term, exact=True).first.click()
        expect(page.get_by_role("dialog")).to_contain_text(meaning)
        page.get_by_role("button", name="Close").click()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_request_is_copied_whole_and_the_tools_page_is_accessible(visit):
    page = visit("/api/v1/docs/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy", exact=True).nth(3).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == page.locator("#request-4").text_content()
    expect(page.locator("#routes")).to_contain_text("/validate/")
    assert serious_faults(page) == []


def test_a_link_to_a_glossary_anchor_lands_on_its_entry(visit):
    page = visit(f"{url('glossary', 'blitz-beta')}#weapon-lac")
    expect(page.locator(".entries dt")).to_have_text([re.compile("Light Autocannon")])


def test_a_phones_menu_opens_with_scripts_off(visit):
    page = visit(scripts=False)
    expect(page.get_by_role("link", name="Compare")).to_have_count(0)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Compare").click()
    expect(page).to_have_url(re.compile("/compare/"))
