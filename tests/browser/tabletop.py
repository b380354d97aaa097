"""Driving the play screen, by what is on it."""

from playwright.sync_api import expect

from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.web import visitors
from tests.browser.player import KEY


class Tabletop:
    def __init__(self, page):
        self.page = page
        self.sheet = page.locator("#play-sheet")
        page.wait_for_selector("#play-screen[data-ready]")

    @classmethod
    def playing(cls, visit, document, **options):
        page = visit("/healthz", service_workers="block", **options)
        page.context.add_cookies([{"name": visitors.COOKIE, "value": KEY, "url": page.url}])
        page.goto(f"/f/{store.create(document, Editor(browser=KEY)).pk}/play/")
        return cls(page)

    def press(self, name, times=1):
        """On the sheet, if one is open. A name matches any button whose own contains it."""
        within = self.sheet if self.sheet.is_visible() else self.page
        for _ in range(times):
            within.get_by_role("button", name=name).first.click()

    def row(self, name):
        return self.page.locator(".model", has=self.page.get_by_text(name, exact=True))

    def open(self, name):
        self.row(name).locator(".title").click()

    def face(self, document):
        link = f"/f/{store.create(document, Editor(browser='d' * 48)).pk}/"
        self.press("Opponent")
        origin = self.page.evaluate("location.origin")
        self.page.get_by_label("The opponent's link").fill(origin + link)
        self.press("Add their list")
        expect(self.page.locator(".model").first).to_be_visible()
