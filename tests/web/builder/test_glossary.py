import re

import pytest
from django.template import Context, Template

from rules import registry
from tests.support import shipped

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", registry.games())
def test_every_term_of_a_stat_line_leads_to_its_entry(client, game):
    ruleset = shipped(game)
    stats = [ruleset.stat_line(unit) for unit in ruleset.catalogue.data.units]
    template = "{% load parts %}{% for each in stats %}{% stat_line each ruleset %}{% endfor %}"
    lines = Template(template).render(Context({"stats": stats, "ruleset": ruleset}))
    glossary = client.get(f"/games/{game}/glossary/")
    entries = re.findall(r' id="([^"]+)"', glossary.text)
    assert glossary.status_code == 200
    assert len(entries) == len(set(entries))
    assert set(re.findall(r'glossary/#([^"]+)"', lines)) <= set(entries)


def test_an_unknown_game_has_none(client):
    assert client.get("/games/chess/glossary/").status_code == 404
