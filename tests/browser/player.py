"""Driving the builder as a player does, by what is on the screen."""

from playwright.sync_api import expect

from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.web import visitors

KEY = "c" * 48
expect.set_options(timeout=20_000)


class Player:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    @classmethod
    def starting(cls, visit, game, button="North", limit=None, **options):
        player = cls(visit(f"/?game={game}", **options))
        if limit:
            player.page.get_by_label("Limit").fill(str(limit))
        player.press(button)
        player.page.wait_for_url("**/edit/")
        return player

    @classmethod
    def editing(cls, visit, document, **options):
        page = visit("/healthz", **options)
        page.context.add_cookies([{"name": visitors.COOKIE, "value": KEY, "url": page.url}])
        page.goto(f"/f/{store.create(document, Editor(browser=KEY)).pk}/edit/")
        return cls(page)

    def in_another_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Player(page)

    def wait(self):
        # Not `expect`, which takes a snapshot of the whole page each time that it looks in vain.
        self.page.locator("body:not(.busy)").wait_for(state="attached")
        self.page.wait_for_load_state()

    def tap(self, target):
        target = self.page.locator(target) if isinstance(target, str) else target
        target.first.click()
        self.taps += 1
        self.wait()

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name, exact=isinstance(name, str)))

    def choose_ua(self, name):
        self.tap(self.page.locator(".tiles button", has=self.page.get_by_text(name)))

    def add(self, unit, count=1):
        # Finding it by role would work out the name of each of the picker's hundreds of buttons.
        button = self.page.locator(f'button[aria-label="Add {unit}"]:visible')
        if not button.count():
            self.page.get_by_role("searchbox").fill(unit)
            self.page.keyboard.press("Enter")
            self.wait()
        for _ in range(count):
            self.tap(button)

    def tick(self, title):
        """A rank or an upgrade in the open panel."""
        toggle = self.page.locator(".toggle", has=self.page.get_by_text(title, exact=True))
        if not toggle.is_visible():
            self.tap(self.page.locator("details", has=toggle).locator("summary"))
        self.tap(toggle)

    def done(self):
        self.tap("#close-panel")

    def sees(self, total, verdict):
        expect(self.page.locator("#total b")).to_have_text(str(total))
        expect(self.page.locator("#verdict .verdict")).to_have_text(verdict)
        expect(self.page.locator("#hud")).to_be_in_viewport(ratio=1)

    def share_link(self):
        self.tap(self.page.get_by_role("link", name="Share", exact=True))
        return self.page.get_by_label("Share link").first.input_value()
