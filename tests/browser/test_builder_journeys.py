"""From the home page to a shared and printed force."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

pytestmark = [pytest.mark.browser, pytest.mark.without_worker]


def test_the_books_army_is_built_corrected_and_shared(visit):
    player = Player.starting(visit, "blitz-beta", limit=150, service_workers="allow")
    page = player.page
    page.evaluate("window.neverReloaded = true")
    player.tap("#add-0-primary")
    for primary, models, support, supporters in [
        ("General Purpose", [("Hunter", 5)], "Fire Support", "Grizzly"),
        ("Strike", [("Jaguar", 3), ("Hunter", 1)], "Recon", "Ferret Mk. 2 Gunner"),
    ]:
        player.choose_ua(primary)
        for unit, count in models:
            player.add(unit, count)
        player.tap(page.locator("#panel").get_by_role("link", name="Support Unit"))
        player.choose_ua(support)
        player.add(supporters, 2)
        player.tap("#next-group")
    player.choose_ua("Light Tank")
    player.add("Klemm", 2)
    player.done()
    for place, upgrade in [
        ("0-primary-0", "Headhunter"),
        ("1-primary-0", "Thunder Jaguar"),
        ("2-primary-0", "Recon Drone"),
        ("2-primary-1", "Recon Drone"),
    ]:
        player.tap(f"#open-{place}")
        player.tick(upgrade)
        player.done()
    player.sees(150, "Not legal")

    player.tap("#verdict")
    error = page.locator("#checks .violation.error")
    expect(error).to_contain_text(["Ferret Mk. 2 Gunner"])
    player.tap(error.locator("a.message"))
    ferrets = page.locator("#at-1-support-0")
    expect(ferrets).to_be_focused()
    expect(ferrets).to_be_in_viewport()
    player.tap(ferrets.get_by_role("button", name=re.compile(r"^Swap.*TV\)")))
    expect(page.locator("#verdict .verdict")).to_have_text("Legal")
    expect(page.locator("#announcer")).to_contain_text("Legal.")
    assert page.evaluate("window.neverReloaded")

    stranger = visit(player.share_link())
    expect(stranger.locator(".verdict").first).to_have_text("Legal")
    expect(stranger.get_by_text("Thunder Jaguar").first).to_be_visible()
    assert stranger.goto(f"{stranger.url}edit/").status == 403


def test_a_legal_force_takes_under_20_taps_by_hand(visit):
    player = Player.starting(visit, "blitz-beta")
    player.tap("#add-0-primary")
    player.choose_ua("General Purpose")
    player.add("Hunter", 4)
    player.add("Hunter Gunner", 2)
    player.tap("#next-group")
    player.choose_ua("Strike")
    player.add("Jaguar", 6)
    player.sees(98, "Legal")
    assert "q=" not in player.page.url
    assert player.taps < 20


def test_everything_works_with_scripts_off(visit):
    player = Player.starting(visit, "blitz-beta", scripts=False)
    page = player.page
    player.tap("#add-0-primary")
    player.choose_ua("General Purpose")
    player.add("Hunter", 3)
    page.get_by_role("searchbox").fill("gunner")
    page.get_by_label("Order").select_option("dearest")
    player.press("Search")
    assert "order=dearest" in page.url
    expect(page.get_by_role("button", name="Add Hunter", exact=True)).to_have_count(0)
    player.done()
    player.sees(18, "Unfinished")
    player.tap("#checks .fixes button")
    player.sees(24, "Legal")
    player.tap("#open-0-primary-0")
    player.tick("Headhunter")
    page.get_by_label("Name", exact=True).fill("Sarge")
    player.press("Save")
    player.press("Undo")
    player.press("Redo")
    expect(page.locator("#panel-title")).to_have_text("Sarge")
    player.sees(25, "Legal")
    player.tap("#panel .term.weapon")
    expect(page.locator(":target")).to_contain_text("Autocannon")


def test_a_custom_gear_is_designed_and_joins_a_force(visit):
    player = Player(visit("/games/silcore/design/"))
    page = player.page
    page.get_by_label("Chassis").select_option("north/hunter-chassis")
    player.sees(233, "Sound design")
    player.tick("Light Autocannon")
    player.tick("Light Autocannon ammo")
    page.get_by_label("How many: Light Autocannon ammo").fill("60")
    page.keyboard.press("Tab")
    player.sees(274, "Sound design")
    player.tick("Heavy Railgun")
    expect(page.locator("#verdict")).to_have_text("Breaks a rule")
    player.tick("Heavy Railgun")
    page.reload()
    page.get_by_label("Name", exact=True).fill("Lean Hunter")
    player.press("Add this design")
    expect(page.locator("#at-0-primary-0")).to_contain_text("Lean Hunter")
    player.sees(274, "Unfinished")
