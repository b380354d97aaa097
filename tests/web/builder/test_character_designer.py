import pytest

from armybuilder.forces.models import StoredForce
from tests.rules.games.silcore_melee.bands import band, figure
from tests.web.builder.forces import Tab

pytestmark = pytest.mark.django_db
DESIGNER = "/games/silcore-melee/design/"


def parts_after(client, parts, command):
    return client.get(DESIGNER, {"parts": parts, "do": command}).context["design"]["parts"]


def test_the_only_unit_needs_no_choosing(client):
    reply = client.get(DESIGNER)
    assert (reply.context["row"].report.each, reply.context["barred"]) == (30, "")
    assert "<dt>DT</dt><dd>13/25/50</dd>" in reply.text


def test_a_step_cancels_its_opposite_before_it_buys(client):
    up = "upgrade?upgrade=raise&against=lower&on=bod&step=1"
    assert parts_after(client, "lower:bod:2,lower:awr:1", up) == "lower:bod:1,lower:awr:1"
    assert parts_after(client, "lower:bod:1", up) == ""
    assert parts_after(client, "lower:awr:1", up) == "lower:awr:1,raise:bod:1"


def test_advice_shows_without_spoiling_the_verdict(client):
    page = client.get(DESIGNER, {"parts": "radio::1"}).text
    assert "All players must agree to Radio" in page
    assert "Sound design" in page


def test_a_design_is_priced_under_the_options_of_its_band():
    tab = Tab.on(band(figure(), options="morale"))
    design = {"parts": "morale-immune::1", "from": f"{tab.stored.pk}.0-primary"}
    reply = tab.client.get(DESIGNER, design)
    assert reply.context["row"].report.each == 45
    assert "A new band (30 TV there)" in reply.text
    assert "a new group" not in reply.text

    tab.client.post(DESIGNER, {**design, "into": "", "token": "t"})
    assert not StoredForce.objects.exclude(pk=tab.stored.pk).get().document.get("options")


@pytest.mark.parametrize("path", ["/?game=silcore-melee", "/games/silcore-melee/units/"])
def test_a_scale_is_listed_under_its_book(client, path):
    games, _, scales = client.get(path).text.partition('aria-label="Scale of Silhouette Core"')
    assert "Melee" not in games.partition('aria-label="Game"')[2]
    assert all(scale in scales.partition("</nav>")[0] for scale in ("Tactical", "Melee"))
    assert "Scale of" not in client.get("/?game=schnell").text
