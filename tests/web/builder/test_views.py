import gzip
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from armybuilder.accounts.models import User
from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces.access import Editor
from armybuilder.shelves import store as shelves
from armybuilder.web import visitors
from armybuilder.web.builder.picker import PAGE_SIZE
from rules import registry
from tests.support import case_id, cases
from tests.web.builder.forces import HUNTER, KEY, Tab, buttons, force, group, line, two_groups
from tests.web.pages.support import publish

pytestmark = pytest.mark.django_db


def of_groups(number):
    return force(*[group(line(rank="cgl"), line(count=4))] * number, limit=10_000)


def reads(queries):
    return sum("SELECT" in query["sql"] for query in queries)


def picks(reply):
    return {pick.unit.id: pick for pick in reply.context["panel"]["picks"]}


@pytest.mark.parametrize(
    "case", [case for game in registry.games() for case in cases(game)[::9]], ids=case_id
)
def test_every_panel_opens_and_the_verdict_is_the_checkers(case):
    tab = Tab.on(case["force"])
    reply = tab.get()
    assert f"<b>{reply.context['report'].cost}</b>" in reply.text
    assert ("Not legal" in reply.text) == bool(case["errors"])
    for query in dict(re.findall(r'href="\?panel=(\w+)([^"]*)"', reply.text)).items():
        opened = tab.get("panel={}{}".format(*query).replace("&amp;", "&"))
        assert opened.context["panel"], query


def test_the_page_is_private_and_renews_the_cookie():
    reply = Tab.on(two_groups(), swaps=False).get()
    assert reply["Cache-Control"] == "private, no-store"
    assert reply.cookies[visitors.COOKIE]["max-age"] == visitors.KEPT_FOR.total_seconds()


def test_an_old_catalogue_earns_a_banner():
    tab = Tab.on(two_groups())
    assert 'id="outdated"' not in tab.get().text
    publish("blitz-beta", HUNTER, cost=30)
    assert f'href="/f/{tab.stored.pk}/update/"' in tab.get().text


def test_the_picker_lists_what_fits_first_and_says_why_the_rest_does_not():
    tab = Tab.on(two_groups())
    first = picks(tab.get("panel=add&at=0-primary"))
    assert PAGE_SIZE / 2 < len(first) <= PAGE_SIZE
    fits = [pick.fits for pick in first.values()]
    assert fits[0] and fits == sorted(fits, reverse=True)
    reply = tab.get("panel=add&at=0-primary&q=klemm")
    assert "GP" in picks(reply)["north/klemm"].offer.reason
    assert "add?at=0-primary&unit=north/klemm" in buttons(reply, "add")


def test_the_pickers_order_holds_as_the_squad_fills():
    tab = Tab.on(two_groups())
    before = list(picks(tab.get("panel=add&at=0-primary")))
    for _ in range(3):
        reply = tab.do(f"add?at=0-primary&unit={HUNTER}", "panel=add&at=0-primary")
    assert list(picks(reply)) == before


def test_a_full_squads_reason_is_given_once():
    tab = Tab.on(force(group(line(rank="co"), line(count=5))))
    reply = tab.get("panel=add&at=0-primary")
    reason = picks(reply)[HUNTER].offer.reason
    assert "7 actions" in reason
    assert reply.text.count(f"{escape(reason)}<") == 1


def test_the_picker_finds_units_by_weapon():
    found = picks(Tab.on(two_groups()).get("panel=add&at=0-primary&q=hunter+mac"))
    assert "north/hunter-gunner" in found and HUNTER not in found


def test_an_upgrade_that_is_held_but_not_on_offer_can_be_removed():
    tab = Tab.on(force(group(line(upgrades=[{"id": "anti-air", "on": "HRG"}]))))
    reply = tab.get("panel=model&at=0-primary-0")
    tab.do(next(do for do in buttons(reply, "upgrade") if "on=HRG&count=0" in do))
    assert tab.models() == [line()]


def test_groups_that_the_page_already_shows_are_not_sent_again():
    tab = Tab.on(two_groups())
    drawn = " ".join(re.findall(r'data-digest="(\w+)"', tab.get().text))
    tab.do("more?at=1-primary-1")
    reply = tab.get(headers={"Builder-Drawn": drawn})
    assert [row.squads is None for row in reply.context["groups"]] == [True, False]


@pytest.mark.parametrize("groups", [1, 60])
@pytest.mark.parametrize("who", ["browser", "owner", "signed-in guest"])
def test_a_tap_makes_at_most_three_reads(groups, who):
    tab = Tab.on(of_groups(groups))
    if who != "browser":
        tab.stored.owner = User.objects.create_user("sam")
        tab.stored.save()
        tab.client.force_login(
            tab.stored.owner if who == "owner" else User.objects.create_user("jo")
        )
    shelver = Editor(User.objects.last(), tab.client.cookies[visitors.COOKIE].value)
    shelves.set_counts(shelver, registry.default(), {HUNTER: 3})
    drawn = " ".join(re.findall(r'data-digest="(\w+)"', tab.get().text))
    tab.client.defaults["HTTP_BUILDER_DRAWN"] = drawn
    # The second is stale, and so also reads its base revision.
    edits = [(tab.send, "more?at=0-primary-1"), (tab.do, f"add?at=0-primary&unit={HUNTER}")]
    for post, do in [*edits, (tab.do, "undo"), (tab.do, "redo")]:
        with CaptureQueriesContext(connection) as queries:
            reply = post(do, "panel=add&at=0-primary")
        assert reply["Builder-Saved"] == "1"
        assert len(queries) <= 10, do
        # A signed-in player's session and account are the other two.
        assert reads(queries) == (1 if who == "browser" else 3), do
        assert reply.context["shelf"].owned == {HUNTER: 3}
    twice = [(tab.send, "add-group")] * 2
    for post, do in [*twice, (tab.do, "nonsense"), (tab.get, "panel=model&at=0-primary-0")]:
        with CaptureQueriesContext(connection) as queries:
            post(do)
        assert reads(queries) <= 3, do


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.id)
def test_the_builder_is_given_the_players_own_shelf_for_the_game(game):
    tab, mine = Tab.on(read_example(game.id)), Editor(browser=KEY)
    shelves.set_counts(Editor(browser="c" * 48), game, {"theirs": 1})
    assert tab.get().context["shelf"] == shelves.Contents()
    for each in registry.games().values():
        shelves.set_counts(mine, each, {each.id: 2})
    shelves.set_variants(mine, game, True)
    assert tab.get().context["shelf"] == shelves.contents(mine, game)


@pytest.mark.parametrize("screen", ["", "panel=add&at=0-primary"])
def test_the_first_load_is_under_200_kb_with_its_typeface(screen):
    tab = Tab.on(of_groups(4), swaps=False)
    page = tab.client.get(f"{tab.address}?{screen}", headers={"Accept-Encoding": "gzip"}).content
    assets = set(re.findall(r'(?:src|href)="/static/([^"?]+)', gzip.decompress(page).decode()))
    paths = [Path(finders.find(asset)) for asset in assets]
    for path in paths:
        modules = re.findall(r'\bfrom "(\.[^"]+)"', path.read_text(encoding="latin-1"))
        paths += {(path.parent / name).resolve() for name in modules} - set(paths)
    files = [path.read_bytes() for path in paths]
    assert not any(b"@import " in file for file in files)
    fonts = {name.decode() for file in files for name in re.findall(rb'url\("(.+?)"', file)}
    assert len(files) >= 6 and fonts
    files += [Path(finders.find(name)).read_bytes() for name in fonts]
    assert len(page) + sum(len(gzip.compress(file)) for file in files) < 200_000


def test_a_typed_price_comes_before_the_upgrades():
    tab = Tab.on(read_example("schnell"))
    page = tab.get("panel=model&at=0-primary-0").text
    assert page.count('id="cost-0-primary-0"') == 1
    assert page.index('id="cost-0-primary-0"') < page.index('id="ranks-')


def test_the_settings_name_the_sub_lists_rules():
    page = Tab.on({**of_groups(1), "sublist": "ng"}).get("panel=settings").text
    assert '/rulings/#B25">Combined arms specialists</a>' in page
    assert "Family ties" not in page
