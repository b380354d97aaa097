"""Every tap lands once, on a slow connection and on none."""

import pytest
from playwright.sync_api import expect

from armybuilder.shelves.models import Holding
from tests.browser.player import Player
from tests.web.builder.forces import two_groups

pytestmark = pytest.mark.browser


def slow_down(page):
    """Returns a switch for going offline and back."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}

    def set_offline(offline):
        network.send("Network.emulateNetworkConditions", {**conditions, "offline": offline})

    set_offline(False)
    return set_offline


def asks_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def toggle(page, title):
    found = page.locator(".toggle", has=page.get_by_text(title, exact=True))
    found.evaluate("toggle => (toggle.closest('details').open = true)")
    return found


def test_ticking_on_and_off_quickly_leaves_it_off(visit):
    player = Player.editing(visit, two_groups())
    page = player.page
    player.tap("#open-0-primary-1")
    slow_down(page)
    for title in ("Recon Drone", "Executive Officer"):
        toggle(page, title).dblclick(delay=40)
        player.wait()
        expect(toggle(page, title)).to_have_attribute("aria-pressed", "false")
    player.sees(64, "Legal")
    player.tap("#total")
    page.locator("#option_elite").dblclick(delay=40)
    player.wait()
    expect(page.locator("#option_elite")).not_to_be_checked()
    player.sees(64, "Legal")


def test_taps_made_with_no_network_land_in_order_when_it_returns(visit):
    player = Player.editing(visit, two_groups())
    page = player.page
    page.context.set_offline(True)
    page.locator("#fewer-0-primary-1").click(click_count=4)
    page.locator("#more-1-primary-0").click()
    expect(page.locator("#trouble")).to_contain_text("5 changes")
    assert asks_before_leaving(page)
    page.context.set_offline(False)
    expect(page.locator(".stepper b")).to_have_text(["1", "1", "4"])
    player.wait()
    expect(page.locator("#refusal, #trouble:visible")).to_have_count(0)
    assert not asks_before_leaving(page)


def test_a_blank_number_costs_no_typed_text(visit):
    player = Player.editing(visit, two_groups())
    page = player.page
    player.tap("#open-0-primary-1")
    page.get_by_label("How many").fill("")
    page.get_by_label("Notes").fill("Painted blue")
    player.done()
    expect(page.locator("#at-0-primary-1")).to_contain_text("Painted blue")
    player.sees(64, "Legal")


def test_the_shelf_counts_every_tap_and_stays_under_the_finger(visit):
    page = visit("/games/blitz-beta/shelf/?faction=north&q=jaguar")
    set_offline = slow_down(page)
    more = page.get_by_role("button", name="One more Jaguar", exact=True).last
    more.scroll_into_view_if_needed()
    box = more.bounding_box()
    more.click(click_count=3, delay=40)
    expect(page.get_by_text("3 miniatures")).to_be_visible()
    assert more.bounding_box() == pytest.approx(box, abs=1)
    set_offline(True)
    more.click()
    expect(page.locator("#trouble")).to_contain_text("not saved")
    assert asks_before_leaving(page)
    set_offline(False)
    expect(page.locator("#trouble")).to_be_hidden()
    Player(page).wait()
    assert dict(Holding.objects.values_list("unit", "count")) == {"north/jaguar": 4}
