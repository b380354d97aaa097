import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults
from tests.browser.conftest import DESKTOP

ROSTER = "Faction: North\nGroup 1 (GP)\nHunter (CO)\n3x Hunter"


def press(page, name):
    page.get_by_role("main").get_by_text(name, exact=True).first.click()


@pytest.mark.parametrize("scripts", [True, False])
def test_an_event_from_its_making_to_its_reveal(visit, scripts):
    def audit(page):
        page.wait_for_load_state()
        if scripts:
            assert serious_faults(page) == []
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    desk = visit("/", DESKTOP, scripts, timezone_id="Europe/Paris")
    press(desk, "Make an event")
    desk.get_by_label("Name", exact=True).fill("Badlands Open")
    desk.get_by_label("Limit").fill("20")
    desk.get_by_label("Deadline (optional)").fill("2999-07-01T18:00")
    if not scripts:
        desk.get_by_label("Time zone").select_option("Europe/Paris")
    audit(desk)
    press(desk, "Make the event")
    link = desk.get_by_label("Link for your players").input_value()

    player = visit(link, scripts=scripts, timezone_id="Asia/Tokyo", color_scheme="dark")
    expect(player.locator("time")).to_contain_text("18:00 (Europe/Paris)")
    expect(player.locator("[data-local-time]")).to_contain_text(
        "1:00 AM" if scripts else "16:00 UTC"
    )
    press(player, "Hand in")
    player.get_by_label("Your name").fill("Ann")
    player.get_by_label("the list as text").fill(ROSTER)
    press(player, "Check and hand in")
    expect(player.get_by_text("This entry is not legal")).to_be_visible()
    audit(player)
    press(player, "Hand it in anyway")
    expect(player.get_by_label("Private link")).to_be_visible()
    audit(player)

    desk.reload()
    audit(desk)
    press(desk, "Settings")
    desk.get_by_label("Limit").fill("25")
    desk.get_by_label("Deadline (optional)").fill("2020-07-01T18:00")
    press(desk, "Save")
    expect(desk.get_by_text("Ann becomes Legal")).to_be_visible()
    press(desk, "Save these changes")
    expect(desk.get_by_text("The event is saved.")).to_be_visible()

    player.goto(link)
    expect(player.get_by_role("heading", name="Factions")).to_be_visible()
    audit(player)
    if scripts:
        paths = """async () => {
          await navigator.serviceWorker.ready;
          const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
          const kept = await Promise.all(opened.map((cache) => cache.keys()));
          return kept.flat().map((request) => new URL(request.url).pathname);
        }"""
        for page in (desk, player):
            assert not [
                path for path in page.evaluate(paths) if path.startswith(("/e/", "/entry/"))
            ]
        player.get_by_role("link", name="Play Ann's list 1").click()
        expect(player.get_by_role("main")).to_contain_text("Hunter")
