import re

import pytest
from PIL import Image

from armybuilder import paths
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.rosters.liveries import LIVERIES, livery_of
from rules import registry
from tests.support import shipped
from tests.web.pages.support import GAMES, patrol, url


@pytest.mark.parametrize("game_id", GAMES)
def test_each_faction_of_a_game_has_a_livery_of_its_own(game_id):
    game, factions = registry.find(game_id), shipped(game_id).catalogue.data.factions
    ids = [faction.id for faction in factions if faction.playable] + ["a-keepers-new-faction"]
    worn = [livery_of(game, faction_id) for faction_id in ids]
    assert len({one.colour for one in worn}) == len({one.mark for one in worn}) == len(ids)


@pytest.mark.parametrize("livery", LIVERIES.values(), ids=LIVERIES)
def test_the_styles_and_the_preview_have_the_liverys_colour(livery):
    styles = (paths.STATIC / "liveries.css").read_text(encoding="utf-8")
    assert f".livery.{livery.name} {{\n  --faction: {livery.colour};" in styles
    with Image.open(paths.STATIC / "previews" / f"{livery.name}.png") as picture:
        background = picture.convert("RGB").getpixel((600, 10))
    assert background == pytest.approx(tuple(bytes.fromhex(livery.colour[1:])), abs=3)


@pytest.mark.django_db
def test_a_shared_or_frozen_link_previews_in_its_factions_colour(client):
    stored = store.create(patrol(), Editor())
    for path in (url("share", stored.pk), url("frozen", store.freeze(stored).pk)):
        page = client.get(path).text
        assert '<body class="livery star">' in page
        picture = re.search(r'"og:image"\s+content="([^"]+)"', page)[1]
        assert picture == "http://testserver/static/previews/star.png"


@pytest.mark.django_db
def test_the_chart_counts_the_models_that_a_price_is_for(client):
    stored = store.create(patrol({"unit": "north/hunter", "count": 2}), Editor())
    assert "2 × Hunter <b>12 TV</b>" in client.get(url("share", stored.pk)).text
