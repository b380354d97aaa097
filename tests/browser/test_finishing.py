"""From a pasted shelf to a printed legal force."""

import pytest
from playwright.sync_api import expect

from armybuilder import tokens
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.web import visitors
from tests.browser.test_pages import faults_of, follow, press
from tests.web.pages.support import patrol, url

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("scripts", [True, False])
def test_from_a_pasted_shelf_to_a_printed_legal_force(visit, live_server, scripts):
    key, page = tokens.new_token(), visit(scripts=scripts)
    page.context.add_cookies([{"name": visitors.COOKIE, "value": key, "url": live_server.url}])
    page.goto(url("builder", store.create(patrol(groups=[]), Editor(browser=key)).pk))
    follow(page, "Auto-fill")
    assert not scripts or faults_of(page) == []
    follow(page, "List the miniatures I own")
    page.get_by_label("Miniatures, one kind to a line").fill("6x Hunter\n2 Jaguar\n2x Grizzly")
    press(page, "Save to my shelf")
    page.get_by_role("button", name="One more Jaguar", exact=True).first.click()
    expect(page.get_by_text("11 miniatures")).to_be_visible()
    assert not scripts or faults_of(page) == []
    follow(page, "Auto-fill from this shelf")
    take = page.get_by_role("button", name="Take suggestion 1")
    page.get_by_label("Keep to my shelf").uncheck()
    if scripts:
        expect(page.get_by_text("Not on your shelf").first).to_be_visible()
    else:
        expect(take).to_be_hidden()
    page.get_by_label("Keep to my shelf").check()
    take.click()
    expect(page.locator("#shopping")).to_contain_text("Nothing to buy")
    expect(page.locator("#checks")).to_contain_text("is legal")
    follow(page, "Print")
    expect(page.locator("main")).to_contain_text("Hunter")
    expect(page.locator("main")).not_to_contain_text("not legal", ignore_case=True)
