"""A force of each game, from its first model to paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import Player

pytestmark = [pytest.mark.browser, pytest.mark.without_worker]


def blitz(player):
    player.choose_ua("General Purpose")
    player.add("Hunter", 4)


def silcore(player):
    player.choose_ua("Core")
    player.add("Hunter", 4)


def schnell(player):
    row = player.page.locator(".pick", has=player.page.get_by_label("Add Gear"))
    for label, value in (("Name", "Hunter"), ("Points each", "25"), ("How many", "4")):
        row.get_by_label(label).fill(value)
    player.add("Gear")


def brutality(player):
    player.add("Medium Assault", 2)
    player.done()
    player.tap("#open-0-primary-0")
    player.tick("M.AR")
    player.tick("Scope: M.AR")


@pytest.mark.parametrize(
    ("game", "start", "build", "breach"),
    [
        ("blitz-beta", "North", blitz, "Commanding Officer"),
        ("brigands", "North", blitz, "Force Commander"),
        ("silcore", "North", silcore, "Commander"),
        ("schnell", "Start building", schnell, "Company Commander"),
        ("brutality", "Start building", brutality, "H.MG"),
    ],
)
def test_each_game_is_built_broken_fixed_shared_and_printed(visit, game, start, build, breach):
    # The other journeys take this game through a phone.
    viewport = DESKTOP if game == "blitz-beta" else PHONE
    player = Player.starting(visit, game, start, viewport=viewport)
    page, verdict = player.page, player.page.locator("#verdict .verdict")
    player.tap("#add-0-primary")
    build(player)
    expect(verdict).to_have_text("Legal")
    if build is not brutality:
        # The first line is the commander, of whom there may be only one.
        player.done()
        player.tap("#open-0-primary-1")
    player.tick(breach)
    expect(verdict).to_have_text("Not legal")
    for _ in range(3):
        if verdict.text_content() != "Legal":
            player.tap("#verdict")
            player.tap("#checks .fixes button")
    expect(verdict).to_have_text("Legal")
    total = page.locator("#total b").text_content()

    stranger = visit(player.share_link())
    expect(stranger.locator(".verdict").first).to_have_text("Legal")
    page.get_by_role("link", name=re.compile("Print the (roster|full)")).click()
    expect(page.locator(".paper .total").first).to_contain_text(re.compile(rf"{total} of .* Legal"))
    assert page.pdf().startswith(b"%PDF")
