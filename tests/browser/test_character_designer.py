from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults


def test_price_and_derived_stats_follow_quick_taps_on_a_phone(visit):
    page = visit("/games/silcore-melee/design/")
    for name in ("Lower BOD", "Raise BOD", "Raise BOD", "Raise BOD"):
        page.get_by_role("button", name=name).click()
    page.locator("summary", has_text="Abilities").click()
    ability = page.locator(".worded", has_text="New ability")
    ability.get_by_label("Name").fill("Claws, 50%: big")
    ability.get_by_label("Points").fill("4")
    ability.get_by_role("button").click()

    expect(page.locator("#total b")).to_have_text("44")
    expect(page.locator("#live")).to_contain_text("18/35/70")
    expect(page.locator("#live")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []

    page.get_by_role("button", name="Add this design").click()
    expect(page.locator("#roster")).to_contain_text("Ability: Claws, 50%: big ×4")
