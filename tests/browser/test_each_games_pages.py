"""Each game's own figures and colours, on the pages that show them."""

import pytest

from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from tests.browser.accessibility import serious_faults
from tests.browser.conftest import PHONE
from tests.browser.test_pages import faults_of
from tests.support import shipped
from tests.web.pages.support import GAMES, url

pytestmark = [pytest.mark.browser, pytest.mark.without_worker]


def test_they_fit_a_phone_and_pass_axe(visit):
    page, faults = visit(), []
    for number, game in enumerate(GAMES):
        stored = store.create(read_example(game), Editor())
        page.goto(url("share", stored.pk))
        faults += faults_of(page)
        # The games share these pages' styles, so they take the colour schemes in turn.
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        unit = shipped(game).catalogue.data.units[0]
        for path in (url("print", stored.pk), url("unit", game, unit.id)):
            page.goto(path)
            faults += serious_faults(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
    assert faults == []
