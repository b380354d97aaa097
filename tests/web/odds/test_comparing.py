"""Compare, a force at a glance, and the ways to them from a force's pages."""

import html
import re

import pytest

import rules
from armybuilder.forces import access, store
from armybuilder.forces.store.keys import issue_token
from armybuilder.web.templatetags.odds import firepower
from rules.combat.overview import overview
from rules.games.brigands import GAME
from tests.rules.games.brigands.test_cards import older_data
from tests.support import hunters, report_of, shipped

pytestmark = pytest.mark.django_db
COMPARE = "/games/blitz-beta/compare/"


def links(reply, part):
    return [html.unescape(link) for link in re.findall(rf'href="([^"]*{part}[^"]*)"', reply.text)]


def grenadiers():
    document = hunters()
    document["groups"][0]["primary"]["upgrades"] = ["heavy-grenades"]
    return store.create(document, access.Editor())


def test_each_figure_is_the_best_weapons_and_opens_the_same_odds(client):
    reply = client.get(COMPARE, {"m": ["north/hunter", "south/hun"]})
    comparison = reply.context["comparison"]
    assert {row.heading for row in comparison.stats if not row.cells[1][1]} == {
        "GUN",
        "EW",
        "Height",
    }
    assert len(comparison.damage) == 15
    cells = [cell for row in comparison.damage for cell in row.cells if cell.shot]
    for cell, link in list(zip(cells, links(reply, r"odds/\?"), strict=True))[::7]:
        page = client.get(link).context
        assert page["odds"].mean == pytest.approx(cell.mean)
    hunter, hun = comparison.damage[7].cells
    assert (hunter.per_point, hunter.best, hun.best) == (
        pytest.approx(hunter.mean / 6),
        False,
        True,
    )


def test_an_upgrade_shows_what_it_would_change(client):
    force = store.create(hunters(), access.Editor())
    for page, model in ((COMPARE, "north/hunter"), (f"/f/{force.pk}/compare/", "0-primary-1")):
        reply = client.get(page, {"m": [model, f"{model},anti-air:LAC"]})
        comparison = reply.context["comparison"]
        (change,) = comparison.differences
        assert change.cost == shipped("blitz-beta").catalogue.upgrades["anti-air"].cost
        assert (change.gained, change.lost) == (
            ("LAC (Arm, Split:2, AA)",),
            ("LAC (Arm, Split:2)",),
        )
        assert {row.target.name for row in comparison.damage if row.cells[1].gain} == {"Aircraft"}
    refused = client.get(page, {"m": [model, f"{model},ace-gunner"]})
    assert "Not allowed in this list" in refused.text


@pytest.mark.parametrize(
    "columns", [list("abcde"), ["wombat"], ["0-primary-9"], ["0-primary-0,\0"], ["0-primary-0,:::"]]
)
def test_a_bad_column_is_refused(client, columns):
    assert client.get(f"/f/{grenadiers().pk}/compare/", {"m": columns}).status_code == 400


def test_the_overview_sums_each_actions_best_attack():
    ruleset = shipped("blitz-beta")
    glance = overview(ruleset, report_of(hunters()))
    shot = {"faction": "north", "attacker": {"unit": "hunter"}, "target": {"unit": "south/jager"}}
    best = max(rules.odds(shot | {"weapon": w}, ruleset).mean for w in ("LAC", "LRP", "LPZ"))
    light = glance.threats[0]
    assert (light.damage, light.answers) == (pytest.approx(4 * best), 4)
    assert [one.target.name for one in glance.threats if not one.answers] == ["Tanks", "Infantry"]


def test_a_forces_pages_lead_to_odds_with_its_upgrades_and_nothing_of_the_force(client):
    force = grenadiers()
    token = issue_token(force)
    client.get(f"/f/{force.pk}/key/{token}/")
    builder = f"/f/{force.pk}/edit/"
    for page in (f"/f/{force.pk}/", builder, f"{builder}?panel=model&at=0-primary-1"):
        reply = client.get(page)
        link = next(each for each in links(reply, r"odds/\?") if "weapon=HHG" in each)
        opened = client.get(link)
        assert opened.context["attack"].weapon.code == "HHG"
        assert force.pk not in link + opened.text
        assert token not in client.get(links(reply, f"/f/{force.pk}/compare/")[0]).text
        assert ("Damage in a round" in reply.text) == ("panel" not in page)


def test_the_builders_table_of_variants_has_their_damage(client):
    force = grenadiers()
    client.get(f"/f/{force.pk}/key/{issue_token(force)}/")
    assert "Against Tanks" in client.get(f"/f/{force.pk}/edit/?panel=compare&at=0-primary-1").text


def test_a_frozen_force_has_its_own_comparison(client):
    frozen = store.freeze(grenadiers())
    (link,) = links(client.get(f"/frozen/{frozen.pk}/"), f"{frozen.pk}/compare/")
    assert "Heavy Gears" in client.get(link).text


def test_a_force_on_an_older_catalogue_is_told_to_update():
    older = GAME.load(older_data, "v1")
    report = rules.check(rules.read(hunters(game="brigands"), older))
    assert "Odds need the catalogue update" in firepower(report, older, "id")


def test_a_model_in_components_shows_their_figures_and_opens_their_shots(client):
    page = client.get(COMPARE, {"m": "cef/hht-90"}).text
    assert "Turret 12, Body 14" in page
    link = re.search(r'href="([^"]+odds/\?[^"]+)"', page)[1]
    assert client.get(html.unescape(link)).context["attack"].weapon.code == "NTG"
