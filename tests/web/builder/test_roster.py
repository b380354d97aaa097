import re

import pytest
from django.utils.html import escape

from armybuilder.catalogue.fixtures import read_example
from rules import registry
from tests.support import shipped
from tests.web.builder.forces import Tab, force, group, line, two_groups
from tests.web.pages.support import words

pytestmark = pytest.mark.django_db
RED = re.compile(r'class="[^"]*\b(error|bad)\b')


@pytest.mark.parametrize("game", registry.games())
def test_an_empty_force_gets_next_steps_and_no_red(game):
    reply = Tab.on({**read_example(game), "groups": []}).get()
    assert not RED.search(reply.text) and not reply.context["report"].legal
    assert all(text in reply.text for text in ("Unfinished", "Next steps", "Not legal yet"))
    assert ("Auto-fill" in reply.text) == (game != "schnell")


def test_red_is_for_a_broken_rule():
    short = Tab.on(force(group(line(rank="co")))).get().text
    assert "violation step" in short and not RED.search(short)
    broken = Tab.on(force(group(line(rank="co")), limit=1)).get().text
    assert "violation step" in broken and "violation error" in broken
    assert "Unfinished" not in broken


def test_a_line_says_how_many_and_names_its_weapons():
    page = words(Tab.on(two_groups()).get())
    assert "3 × Hunter 18 TV (6 each)" in page
    assert "PILOT 4+" in page and 'Light Autocannon 6-18/36" 6' in page


def test_each_choice_is_summed_up_where_it_is_made():
    tab, ruleset = Tab.on(two_groups()), shipped("blitz-beta")
    sublist = ruleset.game.summary_of(ruleset.catalogue.sublists["ng"])
    assert sublist and escape(sublist) in tab.get("panel=settings").text
    model = tab.get("panel=model&at=0-primary-1").text
    assert all(rank.summary and escape(rank.summary) in model for rank in ruleset.game.ranks)


def test_a_huge_roster_comes_in_parts_that_follow_the_players_place():
    lines = [line(name=f"Pilot {n}") for n in range(150)]
    tab = Tab.on(force(group(*lines), group(*lines), group()))

    def shown(reply):
        return re.findall(r'<li id="at-([\w-]+)"', reply.text)

    first, second = shown(tab.get()), shown(last := tab.get("part=9"))
    assert (len(first), first[-1]) == (200, "1-primary-49")
    assert (len(second), second[0]) == (100, "1-primary-50")
    assert 'id="at-2"' in last.text and 'id="at-0"' not in last.text
    assert shown(tab.get("at=1-primary-60")) == second
    assert shown(tab.do("undo", "part=2")) == second
    plain = Tab(tab.stored, swaps=False).send("more?at=1-primary-60")
    assert plain["Location"].endswith("?part=2#at-1-primary-60")


def test_a_models_panel_names_each_weapon_with_its_figures():
    page = words(Tab.on(two_groups()).get("panel=model&at=0-primary-1"))
    assert 'Light Autocannon (Arm, Split:2) Range 6-18/36" PEN 6' in page
