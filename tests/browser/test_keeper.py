"""The data keeper's whole job, while a player's older force stays as it was."""

import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from armybuilder.catalogue import versions
from armybuilder.catalogue.apps import KEEPERS
from armybuilder.forces.checking import check_document
from tests.browser.conftest import DESKTOP
from tests.catalogue.support import BLITZ, hunters, stored

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

GAME_PAGE = "/admin/catalogue/head/blitz-beta/"
SNOW_RULES = "Cheap sleds:\n  - price: {models: {unit: north/snow-hunter}, less: 2}"


@pytest.fixture
def keeper(visit, django_user_model):
    user = django_user_model.objects.create_user("kim", password="a phrase", is_staff=True)
    user.groups.add(Group.objects.get(name=KEEPERS))
    page = visit("/admin/", DESKTOP)
    page.get_by_label("Username").fill("kim")
    page.get_by_label("Password").fill("a phrase")
    press(page, "Log in")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.locator("#content-start").get_by_role("link", name=name, exact=True).first.click()


def test_reprice_add_preview_publish_and_roll_back(keeper, visit):
    first, cost = versions.current_version(BLITZ), check_document(hunters()).report.cost
    player = visit(f"/f/{stored(hunters(limit=cost)).id}/")
    as_built = player.locator("#at-force").inner_text()
    assert f"{cost} / {cost} TV" in as_built

    follow(keeper, "Drafts and versions")
    follow(keeper, BLITZ.name)
    follow(keeper, "Units")
    keeper.locator("#searchbar").fill("north/hunter")
    press(keeper, "Search")
    follow(keeper, "Hunter")
    keeper.get_by_label("Cost").fill("seven")
    press(keeper, "Save")
    expect(keeper.locator(".field-cost .errorlist")).to_have_text("It is not a number.")
    keeper.get_by_label("Cost").fill("7")
    press(keeper, "Save and continue editing")
    expect(keeper.locator(".catalogue-banner")).to_contain_text("Draft pending")

    follow(keeper, "Add one like this")
    keeper.get_by_label("Name").fill("Snow Hunter")
    keeper.get_by_label("Cost").fill("9")
    keeper.get_by_label("Armor").fill("7")
    press(keeper, "Save")

    keeper.goto(GAME_PAGE)
    follow(keeper, "Add sub-list")
    keeper.get_by_label("Name").fill("Snow Patrol")
    keeper.get_by_label("Faction:").select_option("north")
    keeper.locator("#id_rules").fill(SNOW_RULES.replace("snow-hunter", "snow-huntr"))
    press(keeper, "Save")
    expect(keeper.locator(".field-rules .errorlist")).to_contain_text("snow-huntr")
    keeper.locator("#id_rules").fill(SNOW_RULES)
    press(keeper, "Save")

    follow(keeper, "Preview and publish")
    expect(keeper.locator(".catalogue-changes td:first-child")).to_have_text(
        ["New sub-list: Snow Patrol", "Hunter 6 → 7 TV", "New unit: Snow Hunter, 9 TV"]
    )
    counts = keeper.locator(".catalogue-impact tbody tr").first.locator("td")
    expect(counts).to_have_text(["1", "1", "1", "0", "0"])
    player.reload()
    expect(player.locator("#today")).to_have_count(0)

    press(keeper, "Publish")
    expect(keeper.get_by_text("Nothing is waiting to be published.")).to_be_visible()
    patrol = hunters(unit="north/snow-hunter") | {"sublist": "snow-patrol"}
    report = check_document(patrol).report
    assert (report.legal, report.cost) == (True, cost + 4 * (9 - 2 - 6))
    player.reload()
    assert player.locator("#at-force").inner_text() == as_built
    expect(player.locator("#today")).to_contain_text(f"{cost + 4} TV and is not legal")

    follow(keeper, "Roll back to this")
    expect(keeper.get_by_text("Hunter 7 → 6 TV")).to_be_visible()
    press(keeper, "Roll back")
    expect(keeper.get_by_text(f"{BLITZ.name} is now at version {first}.")).to_be_visible()
    player.reload()
    assert player.locator("#at-force").inner_text() == as_built
    expect(player.locator("#today")).to_have_count(0)


def test_export_edit_and_import_a_spreadsheet(keeper, tmp_path):
    keeper.goto(GAME_PAGE)
    with keeper.expect_download() as download:
        follow(keeper, "Export CSV")
    exported = download.value.path().read_bytes()
    (tmp_path / "units.csv").write_bytes(exported.replace(b",Hunter,north,6,", b",Hunter,north,7,"))
    follow(keeper, "Import a file")
    keeper.get_by_label("CSV or XLSX file").set_input_files(tmp_path / "units.csv")
    press(keeper, "Dry run")
    press(keeper, "Import these changes")
    expect(keeper.locator(".catalogue-banner")).to_contain_text("Draft pending: 1 change")
    expect(keeper.get_by_text("Hunter 6 → 7 TV")).to_be_visible()
