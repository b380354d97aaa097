"""Playing with the server stopped, on several tabs and devices, and across a release."""

import re

import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.moderation import takedowns
from armybuilder.play.models import LogEntry, PlayedGame
from armybuilder.web.play import offline
from tests.browser.player import Player
from tests.browser.stoppable import StoppableSite
from tests.hosting.sites import wait_for
from tests.web.pages.support import PASSWORD, patrol

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const paths = (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
    kept[name] = paths.filter((path) => !path.startsWith("/static/"));
  }
  return kept;
}"""


@pytest.fixture
def site(live_server):
    site = StoppableSite()
    yield site
    site.stop()


@pytest.fixture
def address(site):
    # The worker reads a page for its files and its game, and must not take a name for either.
    document = patrol() | {"name": 'src="/static/none.js" data-address="/play/none/"'}
    return f"{site.url}/f/{store.create(document, Editor()).pk}/play/"


def ready(page):
    expect(page.locator("#play-status")).to_have_text("Ready for offline.")
    return page


def hit(page, model, times=1):
    for _ in range(times):
        page.locator(f"[data-model={model}] .hit").click()


def expect_damage(page, **models):
    for model, boxes in models.items():
        expect(page.locator(f"[data-model={model}] .hit i.on")).to_have_count(boxes)


def choose_from_more(page, name):
    page.get_by_role("button", name="More", exact=True).click()
    page.locator("#play-sheet").get_by_text(name).click()


def reconnect(*pages):
    for page in pages:
        page.evaluate("dispatchEvent(new Event('online'))")


def wait_until_kept(page, path):
    wait_for(lambda: any(path in paths for paths in page.evaluate(KEPT).values()))


def test_games_go_on_with_the_server_stopped(visit, site, address):
    page = ready(visit(address))
    site.stop()
    page.reload()
    hit(page, "m1", 2)
    page.reload()
    expect_damage(page, m1=2)
    expect(page.locator("#play-status")).to_contain_text("saved on this device")

    tab = page.context.new_page()
    tab.goto(address)
    hit(tab, "m1")
    expect_damage(page, m1=3)
    page.close()
    choose_from_more(tab, "New game with this list")
    expect_damage(tab, m1=0)
    hit(tab, "m2")
    tab.goto(f"{site.url}/import/")
    expect(tab.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(tab.locator("#kept-pages a")).to_have_count(2)

    # Any page sends what is waiting.
    site.start()
    tab.goto(site.url)
    wait_for(lambda: sorted(PlayedGame.objects.values_list("length", flat=True)) == [1, 3])


def test_two_devices_merge_diverged_logs_and_a_follower_sees_them(visit, site, address):
    one = ready(visit(address))
    hit(one, "m1")
    choose_from_more(one, "Second device")
    private, public = (one.input_value(f"#{kind}-link") for kind in ("private", "watch"))
    one.get_by_role("link", name="Back to the game").click()
    two = ready(visit(private))
    assert "#" not in two.url
    expect_damage(two, m1=1)

    site.stop()
    hit(one, "m1")
    hit(two, "m1", 2)
    hit(two, "m2")
    hit(one, "m3", 2)
    one.get_by_role("button", name="Undo").click()
    site.start()
    reconnect(one, two)
    wait_for(lambda: LogEntry.objects.count() == 8)
    reconnect(one, two)
    follower = ready(visit(public))
    for page in (one, two, follower):
        expect_damage(page, m1=4, m2=1, m3=1)
    takedowns.take_down("force", PlayedGame.objects.get().source_id)
    assert follower.reload().status == 404

    # As after restoring a backup from before the game: the devices have it all.
    PlayedGame.objects.all().delete()
    reconnect(two)
    wait_for(lambda: LogEntry.objects.count() == 8)

    choose_from_more(two, "Delete this game")
    two.get_by_role("button", name="Delete for good").click()
    expect(two.get_by_text("No games yet")).to_be_visible()
    reconnect(one)
    expect(one.locator("#play-status")).to_contain_text("withdrawn by its owner")
    for page in (one, two):
        wait_for(lambda page=page: not re.search(r"/play/\w", str(page.evaluate(KEPT))))


def test_a_release_replaces_what_is_kept_but_not_mid_game(visit, site, address, monkeypatch):
    page = ready(visit(address))
    hit(page, "m1")
    page.goto(f"{site.url}/games/blitz-beta/rulings/")
    wait_until_kept(page, "/games/blitz-beta/rulings/")
    old = offline.release()
    monkeypatch.setattr(offline, "__version__", "next")
    new = f"armybuilder-{offline.release()}"
    page.goto(site.url)
    wait_for(lambda: "/games/blitz-beta/rulings/" in page.evaluate(KEPT).get(new, ()))
    page.goto(address)
    expect(page.locator("html")).to_have_attribute("data-release", old)
    expect_damage(page, m1=1)
    choose_from_more(page, "Finish the game")
    page.get_by_role("button", name="Finish with no result").click()
    # Names alone: opening a cache just as the worker deletes it would create it again.
    wait_for(lambda: page.evaluate("caches.keys()") == [new])
    site.stop()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-release", offline.release())
    expect_damage(page, m1=1)


def test_a_list_opens_offline_as_last_saved_but_cannot_be_edited(visit, site):
    player = Player.editing(lambda path: visit(site.url + path), patrol())
    page = player.page
    page.goto(re.sub(r"^http://[^/]+", site.url, page.url))
    path = page.url.removeprefix(site.url)
    player.tap(page.get_by_role("button", name=re.compile("One more")).last)
    kept = "path => caches.match(path).then((page) => page?.text() ?? '')"
    base = 'data-base="2"'
    wait_for(lambda: base in page.evaluate(kept, path))
    site.stop()
    page.reload()
    expect(page.get_by_text("You can read it, but you can't edit.")).to_be_visible()
    player.tap(page.get_by_role("button", name=re.compile("One more")).last)
    expect(page.locator("#trouble")).to_contain_text("You can't edit a list offline.")


@pytest.mark.parametrize("host", ["localhost", "lan.test"])
def test_signing_out_sends_the_taps_and_leaves_nothing(visit, site, address, settings, host):
    """A name other than localhost gets no service worker, as on plain HTTP across a LAN."""
    settings.ALLOWED_HOSTS = [host]
    User.objects.create_user("miranda", password=PASSWORD)
    root = site.url.replace("localhost", host)
    page = visit(f"{root}/account/login/?next={address.removeprefix(site.url)}")
    page.locator("[name=username]").fill("miranda")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    secure = host == "localhost"
    expect(page.locator("#play-status")).to_contain_text("Ready" if secure else "page stays open")
    wait_for(PlayedGame.objects.exists)
    site.stop()
    hit(page, "m1", 2)
    expect_damage(page, m1=2)
    page.goto("about:blank")
    site.start()
    page.goto(f"{root}/account/")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(f"{root}/")
    wait_for(lambda: "armybuilder_forget" not in page.evaluate("document.cookie"))
    game = PlayedGame.objects.get()
    assert game.length == 2
    load = """async (address) => {
      const { GameStorage } = await import("/static/play/storage.js");
      return new GameStorage(address).load();
    }"""
    assert page.evaluate(load, f"/play/{game.pk}/") == {"rows": [], "notes": {}}
    if secure:
        assert {path for paths in page.evaluate(KEPT).values() for path in paths} <= {
            "/",
            "/offline/",
        }
