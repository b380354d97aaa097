"""How the builder behaves under fingers, keys and a bad connection."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import Player
from tests.support import cases
from tests.web.builder.forces import force, group, line, two_groups

pytestmark = pytest.mark.browser


def book_example():
    return next(case for case in cases("blitz-beta") if case["name"] == "book-example")["force"]


def test_two_tabs_lose_nothing(visit):
    first = Player.editing(visit, two_groups())
    second = first.in_another_tab()
    first.tap("#open-1")
    first.press("Move up")
    second.tap("#more-1-primary-1")
    expect(second.page.locator("#at-0-primary-1 .stepper b")).to_have_text("4")

    second.tap("#open-0")
    for player, name in ((first, "Theirs"), (second, "Mine")):
        player.page.get_by_label("Name", exact=True).fill(name)
        player.page.keyboard.press("Tab")
        player.wait()
    expect(second.page.locator("#refusal")).to_contain_text("another tab")
    expect(second.page.locator("#panel-title")).to_have_text("Theirs")
    expect(second.page.get_by_label("Name", exact=True)).to_have_value("Mine")
    second.press("Save")
    expect(second.page.locator("#panel-title")).to_have_text("Mine")

    first.page.get_by_label("Name", exact=True).fill("Too late")
    first.done()
    expect(first.page.locator("#rescued")).to_contain_text("Too late")


def test_quick_taps_each_count_and_a_double_tap_acts_once(visit):
    player = Player.editing(visit, two_groups())
    page = player.page
    page.locator("#more-0-primary-1").click(click_count=3)
    player.wait()
    expect(page.locator("#at-0-primary-1 .stepper b")).to_have_text("6")
    page.locator("#fewer-1-primary-0").dblclick(delay=60)
    player.wait()
    expect(page.locator("#at-1 .stepper b")).to_have_text(["3"])
    player.tap("#open-0")
    page.locator("#duplicate").dblclick(delay=60)
    player.wait()
    expect(page.locator(".group")).to_have_count(3)


def test_a_fingers_double_tap_acts_once(visit):
    player = Player.editing(visit, two_groups(), has_touch=True, is_mobile=True)
    page = player.page
    screen = page.context.new_cdp_session(page)

    def double_tap(selector):
        """The second tap lands on the first one's result, stamped as if it came at once."""
        page.locator(selector).evaluate("node => node.scrollIntoView({block: 'center'})")
        box, start = page.locator(selector).bounding_box(), time.time()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for at in (start, start + 0.2):
            page.evaluate("() => { window.tapped = new Promise((done) => (onclick = done)) }")
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": at}
                screen.send("Input.dispatchTouchEvent", touch)
            page.evaluate("tapped.then(() => null)")
            player.wait()

    double_tap("#more-0-primary-1")
    expect(page.locator("#at-0-primary-1 .stepper b")).to_have_text("5")
    double_tap("#fewer-1-primary-0")
    expect(page.locator("#at-1 .stepper b")).to_have_text(["3"])
    page.goto(f"{page.url}?panel=group&at=0")
    double_tap("#duplicate")
    expect(page.locator(".group")).to_have_count(3)


def test_a_failed_save_is_announced_and_can_be_tried_again(visit):
    player = Player.editing(visit, two_groups())
    page, trouble = player.page, player.page.locator("#trouble")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    for total, fault in ((70, lambda route: route.fulfill(status=503)), (76, lose_the_reply)):
        page.route("**/edit/**", fault)
        player.tap("#more-0-primary-1")
        expect(trouble).to_contain_text("not saved")
        page.unroute("**/edit/**")
        player.press("Try again")
        expect(trouble).to_be_hidden()
        player.sees(total, "Legal")


def test_scroll_focus_typing_and_open_sections_survive_a_change(visit):
    player = Player.editing(visit, book_example())
    page, more = player.page, player.page.locator("#more-1-primary-1")
    more.evaluate("button => button.scrollIntoView({block: 'center'})")
    top = more.bounding_box()["y"]
    player.tap(more)
    expect(more).to_be_focused()
    assert more.bounding_box()["y"] == pytest.approx(top, abs=1)

    player.tap("#open-1-primary-1")
    player.tap("#price-1-primary-1 summary")
    page.get_by_label("Notes").fill("Painted blue")
    player.press("Change just one")
    expect(page.get_by_label("Notes")).to_have_value("Painted blue")
    page.get_by_label("Name", exact=True).fill("Unfinished")
    page.go_back()
    expect(page.locator("#panel")).to_have_count(0)
    expect(page.locator("#at-1-primary-2")).to_contain_text("Unfinished")
    assert more.bounding_box()["y"] == pytest.approx(top, abs=40)

    player.tap("#open-0-primary-0")
    player.tap("#price-0-primary-0 summary")
    player.tick("Headhunter")
    expect(page.locator("#price-0-primary-0 .price")).to_be_visible()
    player.tap("#panel .term.weapon")
    expect(page.get_by_role("dialog")).to_contain_text("Light Autocannon")


def test_search_as_you_type_then_compare_and_swap(visit):
    player = Player.editing(visit, two_groups())
    page, search = player.page, player.page.get_by_role("searchbox")
    player.tap("#add-0-primary")
    search.press_sequentially("hunter mac", delay=90)
    expect(page.locator(".pick .name").first).to_contain_text("Hunter Gunner")
    expect(search).to_be_focused()
    expect(search).to_have_value("hunter mac")
    player.done()
    player.tap("#open-0-primary-1")
    player.tap("#compare")
    player.press("Swap one for Hunter Gunner (+1)")
    expect(page.locator("#panel-title")).to_have_text("Hunter Gunner")
    player.sees(65, "Legal")


def test_the_keyboard_is_enough(visit):
    player = Player.editing(visit, force(group(ua="")), viewport=DESKTOP)
    page = player.page

    def press(key):
        page.keyboard.press(key)
        player.wait()

    def tab_to(selector):
        for _ in range(60):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    tab_to("#add-0-primary")
    press("Enter")
    expect(page.locator("#panel-title")).to_be_focused()
    tab_to("#ua-gp")
    press("Enter")
    tab_to("[aria-label='Add Hunter']")
    for _ in range(5):
        press("Space")
    player.sees(30, "Legal")
    press("Control+z")
    player.sees(24, "Legal")
    press("Escape")
    expect(page.locator("#add-0-primary")).to_be_focused()


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_no_serious_fault(visit, scheme, viewport):
    page = Player.editing(visit, book_example(), viewport=viewport, color_scheme=scheme).page
    panels = ["add&at=1-support", "add&at=2-support", "model&at=1-support-0", "group&at=0"]
    panels += ["squad&at=0-primary", "compare&at=0-primary-1", "settings"]
    addresses = [page.url, *(f"{page.url}?panel={panel}" for panel in panels)]
    addresses += ["/games/silcore/design/?unit=north/hunter-chassis&parts=weapon:HRG:1"]
    faults = []
    for address in [*addresses, "/games/schnell/glossary/"]:
        page.goto(address)
        faults += serious_faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    assert faults == []


def test_the_audit_notices_one_faint_text_among_many(visit):
    page = Player.editing(visit, two_groups()).page
    page.locator("#at-1-primary-1 .name").evaluate("name => (name.style.color = '#ccc')")
    assert ["color-contrast" in fault for fault in serious_faults(page)] == [True]


def test_hostile_names_stay_text(visit):
    name = "<img src=x onerror=alert(1)>\"'{{7*7}} $& 機甲🤖" + "W" * 80
    player = Player.editing(visit, force(group(line(name=name, notes=name), name=name)))
    page = player.page
    player.tap("#open-settings")
    page.get_by_label("Name", exact=True).fill(name)
    player.done()
    expect(page).to_have_title(re.compile(re.escape(name)))
    for selector in ("h1", "#at-0 h2", "#at-0-primary-0 .name", "#checks .violation"):
        expect(page.locator(selector).first).to_contain_text(name)
    expect(page.locator("#builder img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
