import re

import pytest

from armybuilder.forces.access import Editor
from armybuilder.shelves import store as shelves
from armybuilder.web.builder.picker import PAGE_SIZE
from rules import registry
from tests.web.builder.forces import GUNNER, HUNTER, KEY, Tab, force, group, line, two_groups

pytestmark = pytest.mark.django_db
PICKER = "panel=add&at=0-primary"


def panel(tab, query=""):
    return tab.get(f"{PICKER}&{query}").context["panel"]


def units(tab, query=""):
    return [pick.unit for pick in panel(tab, query)["picks"]]


def test_every_unit_is_listed_once_and_a_family_is_never_split():
    tab = Tab.on(force(group(ua="")))
    pages = [panel(tab, f"page={n}") for n in panel(tab)["page"].paginator.page_range]
    listed = [pick.unit.id for page in pages for pick in page["picks"]]
    assert len(listed) == len(set(listed)) == pages[0]["found"]
    assert max(len(page["picks"]) for page in pages) <= PAGE_SIZE
    found = [each.family for page in pages for each in page["families"]]
    assert len({(f.units[0].faction, f.units[0].family) for f in found}) == len(found)
    assert {"Hunter", "AC Turret"} <= {family.name for family in found}


def test_a_variant_names_only_what_sets_it_apart():
    hunters = panel(Tab.on(two_groups()))["families"][0]
    briefs = {pick.unit.id: pick.brief for pick in hunters.picks}
    assert "Medium Autocannon" in briefs[GUNNER] and "Light Autocannon" in briefs[HUNTER]
    assert "Vibro" in hunters.profile and "Vibro" not in briefs[GUNNER]


def test_filters_and_order_combine_and_outlast_a_tap():
    tab, query = Tab.on(force(group(ua=""))), "kind=Strider&source=north&order=dearest"
    found = panel(tab, query)
    assert {pick.unit.stats["type"].split()[0] for pick in found["picks"]} == {"Strider"}
    assert {pick.unit.faction for pick in found["picks"]} == {"north"}
    dearest = [each.picks[0].unit.cost for each in found["families"]]
    assert dearest == sorted(dearest, reverse=True) and len(set(dearest)) > 1
    names = [each.family.name for each in panel(tab, "order=name")["families"]]
    assert names == sorted(names, key=str.casefold)
    reply = tab.do(f"add?at=0-primary&unit={HUNTER}", f"{PICKER}&{query}")
    assert reply.context["screen"].href == f"?{PICKER}&{query}"
    assert "Show every model" in tab.get(f"{PICKER}&kind=%00&order=?&source=x").text


def test_the_picker_can_keep_to_the_shelf():
    tab = Tab.on(two_groups())
    assert 'value="shelf"' not in tab.get(PICKER).text
    shelves.set_counts(Editor(browser=KEY), registry.default(), {GUNNER: 1})
    assert [unit.id for unit in units(tab, "source=shelf")] == [GUNNER]


def test_units_of_another_ua_share_one_warning():
    reply = Tab.on(force(group(line(rank="co")))).get(f"{PICKER}&kind=Strider")
    assert reply.text.count("breaks a rule") == 1
    misfits = [pick for pick in reply.context["panel"]["picks"] if not pick.fits]
    assert reply.text.count('aria-describedby="misfits"') == len(misfits) > 5


def test_a_comparison_explains_each_variants_own_uas():
    page = Tab.on(two_groups()).get("panel=compare&at=0-primary-1").text
    cells = re.findall(r'<div class="joins[^>]*>(.*?)</div>', page, re.DOTALL)
    uas = [re.findall(r">(\w+)</button>", cell) for cell in cells]
    assert uas[0] == ["GP", "SK", "FS", "DG"] and uas[-1] != uas[0]
