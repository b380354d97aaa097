import html
import re

import pytest
from django.template import Context, Template
from django.utils.text import slugify

from armybuilder.catalogue import versions
from armybuilder.web.builder import glossary
from rules import registry

pytestmark = pytest.mark.django_db
BETA = "/games/blitz-beta/glossary/"


def names(reply):
    return [entry.name for _, entry in reply.context["page"]]


@pytest.mark.parametrize("game", registry.games())
def test_every_term_of_a_stat_line_opens_one_meaning(client, game):
    ruleset = versions.ruleset(registry.games()[game])
    stats = [ruleset.stat_line(unit) for unit in ruleset.catalogue.data.units]
    lines = "{% for each in stats %}{% stat_line each ruleset %}{% endfor %}"
    template = Template("{% load parts %}{% explained %}" + lines + "{% endexplained %}")
    page = template.render(Context({"stats": stats, "ruleset": ruleset}))

    meanings = re.findall(r'popover id="(\w+)"', page)
    assert sorted(meanings) == sorted(set(re.findall(r'popovertarget="(\w+)"', page)))
    assert re.findall(r"<dt>([^<]+)</dt>", page) == []
    for link in re.findall(r'<a href="([^"]+)">Glossary', page)[::25]:
        assert names(client.get(html.unescape(link))), link


@pytest.mark.parametrize("game", registry.games())
def test_each_section_is_a_short_page(client, game):
    address = f"/games/{game}/glossary/"
    for section in client.get(address).context["sections"]:
        shown = names(client.get(address, {"section": section.id}))
        assert shown == [entry.name for entry in section.entries[:40]]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("lac", "Light Autocannon"),
        ("CGL", "Combat Group Leader"),
        (" threat  VALUE ", "Threat Value"),
        ("fs", "Fire Support"),
        ("cheap conscripts", "MILICIA"),
    ],
)
def test_search_spans_the_sections_and_puts_the_closest_first(client, query, first):
    assert names(client.get(BETA, {"q": query, "section": "traits"}))[0] == first


def test_a_search_that_finds_nothing_says_so(client):
    assert "Nothing found for “&lt;zz”" in client.get(BETA, {"q": "<zz\0"}).text


def test_an_unknown_game_has_none(client):
    assert client.get("/games/chess/glossary/").status_code == 404


@pytest.mark.parametrize("game", registry.games())
def test_every_released_anchor_leads_to_its_entry(game):
    ruleset = versions.ruleset(registry.games()[game])
    data, sections = ruleset.catalogue.data, glossary._sections(ruleset)
    for kind in ("trait", "weapon", "upgrade"):
        for record in getattr(data, f"{kind}s"):
            anchor = f"{kind}-{slugify(record.id.replace('/', '-'))}"
            found = [entry.name for _, entry in glossary._anchored(sections, anchor)]
            assert record.name in found or record.retired


def test_an_anchor_names_an_entry_or_a_section(client):
    assert names(client.get(BETA, {"anchor": "weapon-lac"})) == ["Light Autocannon"]
    for game, anchor, title in (
        ("blitz-beta", "traits", "Traits"),
        ("silcore", "uas", "Group types"),
        ("blitz-beta", "weapon-unknown", "Basics"),
    ):
        reply = client.get(f"/games/{game}/glossary/", {"anchor": anchor})
        assert reply.context["section"].title.casefold() == title.casefold()
