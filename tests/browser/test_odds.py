"""The calculator and Compare, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import faults_of

pytestmark = pytest.mark.browser
SHOT = "/games/blitz-beta/odds/?attacker=north/hunter&weapon=LAC&target=south/jager"


def test_the_calculator_follows_each_change_and_keeps_its_address(visit):
    page = visit(SHOT)
    headline = page.locator("#headline")
    expect(headline).to_contain_text("73%")
    page.locator("#target-more summary").click()
    page.get_by_label("Cover").select_option("light")
    expect(headline).to_contain_text("59%")
    expect(page.get_by_label("Target's damage so far")).to_be_visible()
    assert page.url.endswith("weapon=LAC&cover=light")
    assert faults_of(page) == []
    page.get_by_label("Range in inches").fill("50")
    page.keyboard.press("Enter")
    expect(headline).to_contain_text("reaches 36")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()
    page.get_by_role("link", name="Compare these two").click()
    expect(page.get_by_text("Against Tanks")).to_be_visible()
    assert faults_of(page) == []


def test_the_calculator_works_with_scripts_off(visit):
    page = visit(SHOT, scripts=False)
    page.get_by_label("Cover").select_option("light")
    page.get_by_role("button", name="Work out the odds").click()
    expect(page.locator("#headline")).to_contain_text("59%")
