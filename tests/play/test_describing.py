"""The description that a game is played from, the page that carries it, and its odds."""

import gzip
import json
import posixpath
import random
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from armybuilder.catalogue.fixtures import read_example
from armybuilder.rosters.sheet import build_sheet
from rules import registry
from rules.checking.secrecy import public_view
from rules.play import MOST_MODELS, TooManyModelsError, describe
from tests.play.replaying import Replay, ask, table_of
from tests.play.support import SECRET, Screen
from tests.support import cases, force_of, hunters, report_of, shipped
from tests.web.pages.support import keep


def models_of(table):
    return [model for group in table["groups"] for model in group["models"]]


def test_every_miniature_has_its_own_id_and_number():
    named = [(model["id"], model["name"]) for model in models_of(table_of(hunters(3)))]
    assert named == [("m1", "Hunter #1"), ("m2", "Hunter #2"), ("m3", "Hunter #3")]


def test_a_model_in_components_has_a_row_for_each():
    group = {"primary": {"ua": "HT", "models": [{"unit": "HHT-90"}]}}
    game = Replay(hunters(faction="cef", groups=[group]))
    assert game["HHT-90 #1, Turret"]["Damage"] == "0 of 8"
    assert game["HHT-90 #1, Body"]["Actions"] == "6 of 6 left"


def test_too_many_models_are_refused():
    with pytest.raises(TooManyModelsError, match="301 models"):
        table_of(hunters(MOST_MODELS + 1))


@pytest.mark.parametrize("game", registry.games())
def test_every_unit_and_a_sample_of_odd_forces_can_be_played(game):
    units = [{"unit": unit.id} for unit in shipped(game).catalogue.data.units]
    whole = [
        read_example(game) | {"groups": [{"primary": {"models": units[start : start + 200]}}]}
        for start in range(0, len(units), 200)
    ]
    odd = [case["force"] for case in cases(game) if "cost" in case][::10]
    for document in [*whole, *odd, read_example(game) | {"groups": []}]:
        Replay(document).next_round()
        assert not re.search(r"NaN|undefined", json.dumps(ask("state")))


def test_the_public_version_has_the_same_models_and_no_secret():
    chance = random.Random(5)
    for _ in range(20):
        lines = [
            {
                "unit": chance.choice(["Medium Assault", "Light Engineer"]),
                "count": chance.randint(1, 2),
                "upgrades": chance.sample(["holo-copy", "mar", "coldsuit"], chance.randint(0, 2)),
            }
            for _ in range(6)
        ]
        document = read_example("brutality") | {"groups": [{"primary": {"models": lines}}]}
        tables = table_of(document), describe(*public_view(force_of(document)))
        own, public = (
            [
                (m["id"], m["name"], {*table["cards"][m["card"]]["upgrades"]} - {SECRET})
                for m in models_of(table)
            ]
            for table in tables
        )
        assert own == public
        assert "holo" not in json.dumps(tables[1]["cards"]).lower()


def test_a_secret_changes_no_models_number_on_paper():
    plain = {"unit": "Medium Assault"}
    lines = [plain | {"upgrades": ["holo-copy"]}, plain | {"upgrades": ["mar"]}, plain]
    document = read_example("brutality") | {"groups": [{"primary": {"models": lines}}]}
    own = build_sheet(force_of(document), report_of(document))
    public = build_sheet(*public_view(force_of(document)))
    assert [card.numbered for card in own.cards] == ["#1", "#3", "#2"]
    assert [card.numbered for card in public.cards] == ["#1-2", "#3"]
    table = table_of(document)
    assert [table["cards"][model["card"]]["upgrades"] for model in models_of(table)] == [
        list(card.upgrades) for card in sorted(own.cards, key=lambda card: card.numbered)
    ]


def _fetched(name, found):
    """A static file, and those that it imports."""
    if name not in found:
        found[name] = Path(finders.find(name)).read_bytes()
        for other in re.findall(rb'(?:from |url\()"([^"]+)"', found[name]):
            beside = posixpath.join(posixpath.dirname(name), other.decode())
            _fetched(posixpath.normpath(beside), found)


@pytest.mark.parametrize("game", registry.games())
def test_the_page_lists_the_models_in_under_250_kb(db, client, game):
    document, files = read_example(game), {}
    page = client.get(f"/f/{keep(client, document).pk}/play/")
    assert page.text.count('<li class="model">') == len(models_of(table_of(document)))
    for name in re.findall(r'(?:src|href)="/static/([^"?]+)', page.text):
        _fetched(name, files)
    assert {"play/game.js", "play/storage.js"} < files.keys()
    assert sum(len(gzip.compress(body)) for body in (page.content, *files.values())) < 250_000


class TestOdds:
    @pytest.fixture
    def odds(self, db, client):
        screen = Screen(client, f"/f/{keep(client, hunters()).pk}/play/")
        theirs = hunters(groups=[{"primary": {"models": [{"unit": "south/jager"}]}}])
        opponent = screen.add_opponent(f"/f/{keep(Client(), theirs).pk}/").json()["id"]
        question = {"opponent": opponent, "attacker": "m1", "weapon": 0, "target": "m1"}
        return lambda **more: client.get(f"{screen.address}odds/", question | more)

    def test_they_are_those_of_the_api(self, client, odds):
        situation = {"attacker_posture": "braced", "cover": "light"}
        request = {
            "game": "blitz-beta",
            "faction": "north",
            "attacker": {"unit": "north/hunter", "damage": 5},
            "weapon": "LAC",
            "target": {"unit": "south/jager", "damage": 2},
            "situation": situation,
        }
        expected = client.post("/api/v1/odds/", request, "application/json").json()
        assert odds(attacker_damage=5, target_damage=2, **situation).json()["odds"] == expected

    def test_a_model_may_count_as_crippled_without_damage(self, odds):
        answer = odds(attacker_crippled="true", target_crippled="false").json()
        assert [answer["odds"][side]["dice"] for side in ("attack", "defence")] == [2, 2]
        assert answer["overkill"] == {
            "damage": 6,
            "chance": pytest.approx(answer["odds"]["destroyed"]),
        }
        assert odds(target_crippled="x").status_code == 400

    def test_the_opponent_can_attack_too(self, odds):
        assert odds(target="m4").status_code == 400
        assert odds(target="m4", theirs="true").json()["odds"]["hit"] > 0

    def test_a_shot_out_of_range_is_explained_and_keeps_its_choices(self, odds):
        answer = odds(range=99).json()
        assert answer["odds"] is None and "36" in answer["detail"]
        assert "range" in [choice["key"] for choice in answer["choices"]]

    @pytest.mark.parametrize(
        "junk",
        [{"weapon": 99}, {"weapon": "²"}, {"opponent": "\0"}, {"cover": "x"}, {"range": "nan"}],
    )
    def test_junk_is_refused(self, odds, junk):
        reply = odds(**junk)
        assert reply.status_code == 400 and reply.json()["detail"]


@pytest.mark.parametrize("cost", [1661.5, 1661, 0.25])
def test_the_header_writes_a_cost_as_other_pages_do(db, client, cost):
    groups = [{"primary": {"models": [{"unit": "generic/vehicle", "cost": cost}]}}]
    document = {"game": "silcore-melee", "faction": "generic", "limit": 2000, "groups": groups}
    assert f"· {cost} TV" in client.get(f"/f/{keep(client, document).pk}/play/").text
