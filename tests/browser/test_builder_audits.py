"""The builder and each of its panels, under axe."""

import pytest

from armybuilder.catalogue.fixtures import read_example
from tests.browser.accessibility import serious_faults
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import Player
from tests.browser.test_builder_handling import book_example
from tests.web.builder.forces import two_groups

pytestmark = [pytest.mark.browser, pytest.mark.without_worker]

_PANELS = """add&at=1-support add&at=2-support model&at=1-support-0 group&at=0 squad&at=0-primary
    compare&at=0-primary-1 settings""".split()  # noqa: SIM905
# Without a new page, on which axe would have to be loaded again.
_FOLLOW_A_LINK = """(href) => {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), {href}));
  link.click();
  link.remove();
}"""


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_no_fault(visit, scheme, viewport):
    player = Player.editing(visit, book_example(), viewport=viewport, color_scheme=scheme)
    page, faults = player.page, []

    def audit():
        faults.extend(serious_faults(page))
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]

    audit()
    for panel in _PANELS:
        page.evaluate(_FOLLOW_A_LINK, f"?panel={panel}")
        player.wait()
        assert f"panel={panel.partition('&')[0]}" in page.url
        audit()
    design = "/games/silcore/design/?unit=north/hunter-chassis&parts=weapon:HRG:1"
    for address in (design, "/games/schnell/glossary/"):
        page.goto(address)
        audit()
    assert faults == []


@pytest.mark.parametrize("game", ["brigands", "silcore", "brutality", "schnell"])
def test_axe_finds_no_fault_in_another_games_first_steps(visit, game):
    scheme = "dark" if game.startswith("b") else "light"
    empty = {**read_example(game), "groups": [{}]}
    player = Player.editing(visit, empty, color_scheme=scheme)
    faults = serious_faults(player.page)
    player.tap("#add-0-primary")
    assert faults + serious_faults(player.page) == []


def test_the_audit_notices_one_faint_text_among_many(visit):
    page = Player.editing(visit, two_groups()).page
    page.locator("#at-1-primary-1 .name").evaluate("name => (name.style.color = '#ccc')")
    assert ["color-contrast" in fault for fault in serious_faults(page)] == [True]
