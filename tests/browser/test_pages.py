"""The pages around the builder, in Chromium."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import check_document
from tests.browser.accessibility import serious_faults
from tests.browser.conftest import DESKTOP, PHONE
from tests.support import shipped
from tests.web.pages.support import PASSWORD, hostile_patrol, patrol, publish, url

pytestmark = [pytest.mark.browser, pytest.mark.without_worker]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def sign_in(page):
    page.goto(url("login"))
    page.get_by_label("User name").fill("Marcus")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def faults_of(page):
    """Sideways scroll, and whatever axe finds, of any impact, in either colour scheme."""
    faults = []
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        faults.append(f"{page.url} scrolls sideways")
    for scheme, only in (("light", None), ("dark", ["color-contrast"])):
        page.emulate_media(color_scheme=scheme)
        faults += [f"{scheme}: {fault}" for fault in serious_faults(page, only)]
    return faults


def test_every_page_fits_a_phone_and_passes_axe(visit):
    user = User.objects.create_user("marcus", password=PASSWORD)
    stored = store.create(patrol(), Editor(user))
    store.save(stored, {**hostile_patrol(), "name": "W" * 200}, label="W" * 300)
    frozen = store.freeze(stored)
    publish("blitz-beta", "north/hunter", cost=30)
    page, faults = visit(), []

    def look_at(*paths):
        for path in paths:
            page.goto(path)
            faults.extend(faults_of(page))

    look_at(url("signup"), url("login"), url("links", stored.pk), "/nowhere/", url("import"))
    page.get_by_label("Your list").fill(f"4x Hunter\n2x Huntre Gunnr\n3x {'W' * 90}")
    press(page, "Import")
    expect(page.get_by_role("heading", name="Check your import")).to_be_visible()
    faults += faults_of(page)
    sign_in(page)
    look_at(*map(url, ("home", "my-forces", "account", "password-change", "account-remove")))
    look_at(*(url(n, stored.pk) for n in ("share", "print", "copy", "links", "history", "update")))
    look_at(url("frozen", frozen.pk), url("revision", stored.pk, 1), url("versions", "blitz-beta"))
    look_at(url("units", "blitz-beta", ua="DG", q="hunter"), url("rulings", "schnell"))
    assert faults == []


def test_the_pages_of_an_unfinished_force_and_the_menu_pass_axe(visit):
    page = visit()
    press(page, "Peace River")
    page.wait_for_url("**/edit/")
    force, faults = page.url.removesuffix("edit/"), []
    glossary = f"{url('glossary', 'blitz-beta')}?section=weapons"
    for path in (force, f"{force}history/1/freeze/", glossary, url("api-reference"), "/"):
        page.goto(path)
        faults += faults_of(page)
    press(page, "Menu")
    faults += faults_of(page)
    page.set_viewport_size(DESKTOP)
    page.reload()
    expect(page.get_by_role("link", name="Compare")).to_be_visible()
    assert faults + serious_faults(page) == []


def test_import_share_copy_and_sign_up_with_scripts_off(visit):
    page = visit(scripts=False)
    follow(page, "Import a list")
    page.get_by_label("Your list").fill("Hunter (CO)\n3x Hunter\n1x Huntre Gunnr")
    press(page, "Import")
    page.get_by_role("radio", name="1x Hunter Gunner", exact=True).check()
    press(page, "Settle and import")
    if page.url.endswith(url("import")):
        press(page, "Accept and import")
    expect(page).to_have_url(re.compile("/edit/"))

    opponent = visit(page.url.partition("edit/")[0], scripts=False)
    expect(opponent.get_by_role("heading", name="Hunter Gunner")).to_be_visible()
    assert opponent.context.cookies() == []
    follow(opponent, "Edit")
    expect(opponent.get_by_text("This force is someone else's.")).to_be_visible()
    follow(opponent, "Make a copy")
    press(opponent, "Make my copy")
    opponent.goto(url("signup"))
    opponent.get_by_label("User name").fill("Marcus")
    for box in opponent.get_by_label("Password").all():
        box.fill(PASSWORD)
    press(opponent, "Sign up")
    press(opponent, "Delete")
    press(opponent, "Undo")
    expect(opponent.get_by_role("link", name="North force")).to_be_visible()


def test_an_edit_link_is_copied_and_opens_on_another_device(visit):
    page = visit(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    press(page, "Open an example")
    page.wait_for_url("**/edit/**")
    builder = page.url
    page.goto(builder.replace("/edit/", "/links/"))
    press(page, "Copy for chat")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "Verdict: legal" in page.evaluate("navigator.clipboard.readText()")
    press(page, "Make an edit link")
    page.locator("[data-copy=edit-link]").click()
    expect(page.locator("[data-copy=edit-link]")).to_have_text("Copied")
    assert visit(page.evaluate("navigator.clipboard.readText()")).url == builder


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_card_splits_across_pages_at_500_tv(visit, paper):
    units = [unit for unit in shipped("blitz-beta").catalogue.data.units if unit.faction == "north"]
    models = [
        {"unit": unit.id, "count": 1 + n % 3, "name": f"Top{n}x", "notes": f"Foot{n}x"}
        for n, unit in enumerate(units[::3])
    ]
    stored = store.create(patrol(*models, limit=500), Editor())
    assert check_document(stored.document, fixes=False).report.cost >= 500
    page = visit(url("print", stored.pk), viewport=DESKTOP)
    texts = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
    first = next(number for number, text in enumerate(texts) if "Data cards" in text)
    tops, feet = (
        [set(re.findall(rf"{mark}(\d+)x", "".join(text.split()))) for text in texts[first:]]
        for mark in ("Top", "Foot")
    )
    assert tops == feet
    assert sum(map(len, tops)) == len(models) and all(tops[:3])
