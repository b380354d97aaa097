"""How the builder behaves under fingers, keys and a bad connection."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import Player
from tests.support import cases
from tests.web.builder.forces import force, group, line, two_groups

pytestmark = [pytest.mark.browser, pytest.mark.without_worker]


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


def middle_of(target):
    target.evaluate("node => node.scrollIntoView({block: 'center'})")
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def double_click(player, selector):
    """The second click lands on the first one's result, stamped as if it came at once."""
    mouse = player.page.context.new_cdp_session(player.page)
    point, start = middle_of(player.page.locator(selector)), time.time()
    for count, at in ((1, start), (2, start + 0.2)):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
            mouse.send("Input.dispatchMouseEvent", click | point)
        player.wait()


def test_quick_taps_each_count_and_a_double_tap_acts_once(visit):
    player = Player.editing(visit, two_groups())
    page = player.page
    page.locator("#more-0-primary-1").click(click_count=3)
    player.wait()
    expect(page.locator("#at-0-primary-1 .stepper b")).to_have_text("6")
    double_click(player, "#fewer-1-primary-0")
    expect(page.locator("#at-1 .stepper b")).to_have_text(["3"])
    player.tap("#open-0")
    double_click(player, "#duplicate")
    expect(page.locator(".group")).to_have_count(3)


def test_a_fingers_double_tap_acts_once(visit):
    player = Player.editing(visit, two_groups(), has_touch=True, is_mobile=True)
    page = player.page
    screen = page.context.new_cdp_session(page)

    def double_tap(selector):
        """The second tap lands on the first one's result, stamped as if it came at once."""
        point, start = middle_of(page.locator(selector)), time.time()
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
    page.get_by_label("Type", exact=True).select_option("Strider")
    player.tap("#show-all")
    expect(page.get_by_label("Type", exact=True)).to_have_value("")
    expect(search).to_have_value("")
    player.done()
    player.tap("#open-0-primary-1")
    player.tap("#compare")
    player.press("Swap one for Hunter Gunner (+1 TV)")
    expect(page.locator("#panel-title")).to_have_text("Hunter Gunner")
    player.sees(65, "Legal")


def test_terms_and_sub_lists_work_after_a_change(visit):
    player = Player.editing(visit, two_groups())
    page = player.page
    player.tap("#more-0-primary-1")
    player.tap("#open-settings")
    for name in ("Northern Guard", "None"):
        page.get_by_role("radio", name=re.compile(f"^{name}")).check()
        player.wait()
        assert ("Northern Guard" in page.locator("#at-force").text_content()) == (name != "None")
    player.done()
    # The second group has not been sent since the page loaded.
    player.tap(page.locator("#at-1").get_by_role("button", name="SK"))
    expect(page.get_by_role("dialog")).to_contain_text("Strike")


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


def test_each_figure_stands_under_its_heading_and_in_its_column(visit):
    page = Player.editing(visit, two_groups()).page
    columns = set()
    for cell in page.locator(".line .figures > div", has_text="PILOT").all():
        heading, figure = cell.locator("dt").bounding_box(), cell.locator("dd").bounding_box()
        assert figure["y"] > heading["y"] + 12
        assert figure["x"] + figure["width"] < PHONE["width"]
        columns.add(figure["x"])
    assert len(columns) == 1
    page.get_by_role("button", name="Light Autocannon").first.click()
    expect(page.get_by_role("dialog")).to_contain_text('Range 6-18/36" · PEN 6')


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
