"""The play screen on a phone."""

from playwright.sync_api import expect

from armybuilder.catalogue.fixtures import read_example
from armybuilder.play import logs
from tests.browser.accessibility import serious_faults
from tests.browser.tabletop import Tabletop
from tests.support import hunters

_PLACES = """(region) => [...document.querySelectorAll(`${region} :is(button, select)`)]
  .map((node) => node.getBoundingClientRect()).filter((box) => box.width)
  .map((box) => [box.x, box.y, box.width, box.height])"""
_COUNT_WAKE_LOCKS = """Object.defineProperty(navigator, "wakeLock", {value: {
  request: async (kind) => (window.locks = [...window.locks ?? [], kind], {released: false})}})"""


def test_a_game_from_set_up_to_summary(visit):
    table = Tabletop.playing(visit, hunters(name="<b>Anvil</b>"))
    page = table.page
    table.press("Set up")
    table.press("Roll Rounds")
    page.get_by_role("combobox", name="Objective 1").select_option("Capture")
    table.sheet.get_by_role("button", name="Capture").click()
    assert serious_faults(page) == []
    table.press("Start playing")
    table.press("Close")

    places = page.evaluate(_PLACES, "main")
    assert min(min(box[2:]) for box in places) >= 44
    table.press("Hunter #1: Damage, ", 5)
    expect(table.row("Hunter #1")).to_contain_text("Crippled")
    assert page.evaluate(_PLACES, "main") == places
    table.press("Undo")
    expect(table.row("Hunter #1")).not_to_contain_text("Crippled")
    table.open("Hunter #1")
    places = page.evaluate(_PLACES, "#play-sheet")
    table.sheet.get_by_role("button", name="Damage, ").dispatch_event("click")
    expect(table.sheet).to_contain_text("No top speed")
    assert page.evaluate(_PLACES, "#play-sheet") == places
    table.press("Fire +1")
    assert serious_faults(page) == []
    table.press("Close")

    table.press("Next round")
    expect(table.sheet).to_contain_text("Fire: roll 1D6 on PILOT")
    table.press("Capture achieved")
    table.press("Start round 2")
    table.press("Close")
    table.press("More")
    table.press("Finish the game")
    table.sheet.get_by_role("button", name="Won", exact=True).dblclick()
    expect(page.locator("#play-summary")).to_contain_text("Won in round 2 · VP 2–0")
    expect(page.locator("#play-summary")).to_contain_text("Hunter #1 (Damage 5 of 6, Crippled")
    assert serious_faults(page) == []

    address = page.locator("#play-game").get_attribute("data-address")
    follower = Tabletop(visit(f"{address}watch/", service_workers="block"))
    expect(follower.page.locator("#play-summary")).to_contain_text("Won in round 2")
    expect(follower.page.get_by_role("heading", level=1)).to_have_text("<b>Anvil</b>")
    follower.press("Log")
    expect(follower.sheet).to_contain_text("Objective 1 achieved")
    assert "Capture" not in follower.page.locator("main").inner_text()
    assert follower.page.get_by_role("button", name="Undo").count() == 0


def test_odds_take_damage_and_posture_from_the_table(visit):
    table = Tabletop.playing(visit, hunters())
    table.press("Skip")
    table.face(hunters(5))
    table.press("Hunter #5: Damage, ", 5)
    table.press("Opponent")
    table.open("Hunter #1")
    table.press("Braced")
    table.press("LAC")
    table.press("Hunter #5")
    expect(table.sheet).to_contain_text("Roll 4D6 at 4+ against 1D6 at 4+")
    table.sheet.get_by_label("Cover").select_option("heavy")
    expect(table.sheet).to_contain_text("against 4D6")
    assert serious_faults(table.page) == []
    table.page.context.set_offline(True)
    table.sheet.get_by_label("From the flank").check()
    expect(table.sheet).to_contain_text("Odds need a network")


def test_a_sheet_ignores_a_double_tap_and_says_when_the_log_is_full(visit, monkeypatch):
    monkeypatch.setattr(logs, "MOST_TAPS", 2)
    table = Tabletop.playing(visit, hunters())
    table.open("Hunter #1")
    table.sheet.get_by_role("button", name="Close").dblclick()
    expect(table.sheet).to_be_hidden()
    table.press("Hunter #1: Damage, ")
    table.press("Hunter #1: Damage, ")
    table.open("Hunter #1")
    table.press("Fire +1")
    expect(table.sheet.get_by_role("alert")).to_contain_text("The log is full at 2 entries")


def test_a_game_with_no_odds_keeps_the_screen_awake(visit):
    table = Tabletop.playing(visit, read_example("brutality"), color_scheme="dark")
    table.page.add_init_script(_COUNT_WAKE_LOCKS)
    table.page.reload()
    table.press("Skip")
    table.press("Next round")
    expect(table.sheet).to_contain_text("You gain 1 CP")
    table.press("Close")
    expect(table.page.get_by_role("button", name="CP 6")).to_be_visible()
    assert table.page.evaluate("locks") == ["screen"]
    assert serious_faults(table.page) == []


def test_the_builder_keeps_the_last_game_in_view_through_a_tap(visit):
    table = Tabletop.playing(visit, hunters())
    page = table.page
    with page.expect_response(lambda reply: "/log/" in reply.url and "clock" in reply.text()):
        table.press("Hunter #1: Damage, ")
    page.goto(page.url.replace("/play/", "/edit/"))
    page.locator("#add-group").click()
    expect(page.locator("#builder")).to_have_attribute("data-base", "2")
    expect(page.locator("#latest-games")).to_contain_text("Last game: still in play")
