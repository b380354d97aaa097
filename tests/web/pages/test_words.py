import re

import pytest

from armybuilder.forces.checking import check_document
from rules import registry
from rules.catalogue.sources import without_lines
from tests.support import hunters
from tests.web.pages.support import keep, url, words

pytestmark = pytest.mark.django_db


def pages_of(client, game):
    stored = keep(client, game)
    unit = next(check_document(stored.document).force.lines()).unit
    addresses = [url(route, stored.pk) for route in ("builder", "share", "print")]
    addresses += [url("unit", game, unit.id), url("units", game)]
    return stored, {address: client.get(address) for address in addresses}


@pytest.mark.parametrize("game", registry.games())
def test_codes_explain_themselves_and_sources_are_sections(client, game):
    stored, pages = pages_of(client, game)
    for address, page in pages.items():
        meanings = re.findall(r'popover id="(\w+)"', page.text)
        assert meanings, address
        assert sorted(meanings) == sorted(set(re.findall(r'popovertarget="(\w+)"', page.text)))
        shown = re.sub(
            r'(?s)<span popover.*?Close</button>|<dl class="price">.*?</dl>', "", page.text
        )
        assert re.findall(r"<(?:dt|th|b)\b[^>]*> ?([A-Z]{2,5})\b[ \d+]*<", shown) == [], address
        assert not re.search(r"\blines? \d", words(page)), address
        if not address.endswith("/print/"):
            assert stored.document["catalogue"] not in words(page), address


def test_an_unnamed_force_has_one_name(client):
    stored = keep(client, {**hunters(), "name": " "})
    routes = ("builder", "share", "print", "history", "links")
    for address in (url("home"), url("my-forces"), *(url(route, stored.pk) for route in routes)):
        said = words(client.get(address))
        assert "North force" in said and "Unnamed" not in said, address


def test_a_squads_size_stands_beside_what_is_allowed():
    assert check_document(hunters()).report.groups[0].primary.size == "4 actions (4 to 6 allowed)"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("Beta Rules, North Force Models, line 3122", "Beta Rules, North Force Models"),
        (
            "Silhouette Core 3.4, 3.7 and 3.10, lines 1, 22 and 333",
            "Silhouette Core 3.4, 3.7 and 3.10",
        ),
        (
            "From the example at line 90; top speeds are lost",
            "From the example; top speeds are lost",
        ),
        ("Needs line of sight", "Needs line of sight"),
    ],
)
def test_a_citation_drops_the_scans_line_numbers(source, shown):
    assert without_lines(source) == shown
