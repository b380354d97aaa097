"""What we export reads back to the same force."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.rosters.markdown import to_markdown
from armybuilder.rosters.text import to_text
from rules import registry
from tests.rosters.support import HOSTILE_NAMES, imported, patrol, sheet_of, standard
from tests.support import case_id, cases, hunters, shipped, verdict_of


def through_a_chat(text):
    return "\r\n\r\n".join(line.strip() for line in text.split("\n"))


def assert_reads_back(document, forms=3):
    sheet = sheet_of(document, link="https://example.com/f/abc", frozen_at="1 May 2026, 10:00 UTC")
    text = to_text(sheet)
    for export in (text, through_a_chat(text), to_markdown(sheet))[:forms]:
        result = imported(export, game="schnell", faction="eden", limit=7)
        assert (result.unread, result.assumed, result.warnings) == ((), (), ()), export
        assert standard(result.document) == standard(document), export
        assert result.document["catalogue"] == "shipped"


# Unknown keys travel only in JSON.
@pytest.mark.parametrize(
    "case", [case for case in cases() if "unknown-field" not in case["errors"]], ids=case_id
)
def test_every_case(case):
    assert_reads_back(case["force"])


@pytest.mark.parametrize("export", [to_text, to_markdown])
def test_models_under_an_unknown_key_keep_a_roster_from_being_legal(export):
    document = hunters(reserves=["north/grizzly"], **{"*odd*\n1x Hunter": {"unit": "x"}})
    result = imported(export(sheet_of(document)))
    assert result.unread == ()
    assert verdict_of(result.document) == verdict_of(document) == (24, {"unknown-field"})


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_hostile_names_and_notes(name):
    assert_reads_back(patrol(name, f"\n{name}\n\nsecond line \n"))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.text(
        st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from('"“«‹›\\\n[]*&'),
        max_size=30,
    )
)
def test_any_name(name):
    assert_reads_back(patrol(name, name))


def test_longest_notes():
    assert_reads_back(patrol(notes="‹\t" * 2500))
    assert_reads_back(patrol(notes="\n" * 5000), forms=1)


@pytest.mark.parametrize("game_id", registry.games())
def test_every_unit_and_upgrade_from_every_faction(game_id):
    ruleset = shipped(game_id)
    data, ranks = ruleset.catalogue.data, ["", *(rank.id for rank in ruleset.game.ranks)]
    upgrades = [upgrade.id for upgrade in data.upgrades]
    models = [
        {
            "unit": unit.id,
            "rank": ranks[at % len(ranks)],
            "upgrades": upgrades[at :: len(data.units)],
        }
        for at, unit in enumerate(data.units)
    ]
    groups = [{"primary": {"models": models, "upgrades": upgrades}}]
    groups += [{"primary": {"ua": ua.id}, "support": {"ua": ua.id}} for ua in data.uas]
    playable = [faction for faction in data.factions if faction.playable]
    for faction in playable[:: max(1, len(playable) - 1)]:
        force = {"game": game_id, "faction": faction.id, "limit": 100, "groups": groups}
        assert_reads_back(force, forms=1)


@pytest.mark.parametrize("game_id", registry.games())
def test_every_sublist_and_option(game_id):
    ruleset = shipped(game_id)
    factions = [faction.id for faction in ruleset.catalogue.data.factions if faction.playable]
    options = {o.id: o.kind == "flag" or factions[-1] for o in ruleset.game.options}
    for sublist in (None, *ruleset.catalogue.sublists):
        force = {"game": game_id, "faction": factions[0], "limit": 1_000_000, "groups": []}
        assert_reads_back(force | {"sublist": sublist, "options": options})


@pytest.mark.parametrize("game_id", registry.games())
def test_empty_groups_and_misplaced_squads(game_id):
    data = shipped(game_id).catalogue.data
    faction = next(faction.id for faction in data.factions if faction.playable)
    squad = {"models": [{"unit": data.units[0].id}]}
    for groups in (
        [{}],
        [{"primary": squad}],
        [{"support": squad}],
        [{}, {"primary": squad, "support": squad}, {"name": "Last"}],
    ):
        assert_reads_back({"game": game_id, "faction": faction, "limit": 50, "groups": groups})


@pytest.mark.parametrize("cost", [None, 0, 12.5, 0.1, 1e-7, "0.123456789012345", 1_000_000_000])
def test_typed_costs(cost):
    squad = {"models": [{"unit": "generic/gear", "count": 3, "cost": cost}]}
    assert_reads_back(
        {"game": "schnell", "faction": "generic", "limit": 50, "groups": [{"primary": squad}]}
    )


def test_an_unpriced_unit_does_not_take_its_upgrades_price():
    squad = {
        "ua": "core",
        "models": [{"unit": "generic/trooper-gear", "upgrades": ["smoke-launchers"]}],
    }
    assert_reads_back(
        {"game": "silcore", "faction": "north", "limit": 50, "groups": [{"primary": squad}]}
    )


@pytest.mark.parametrize(
    "on", ["MAC", "x2", "a, b", "this and that", "LAC [7 TV]", 'a "b"', "Group 2"]
)
def test_any_choice_of_an_upgrade(on):
    upgrades = ["mar", "bipod", {"id": "scope", "on": on, "count": 2}, "lgl"]
    squad = {"models": [{"unit": "generic/light-recon", "upgrades": upgrades}]}
    assert_reads_back(
        {"game": "brutality", "faction": "generic", "limit": 50, "groups": [{"primary": squad}]}
    )


def test_the_largest_force():
    model = {"unit": "north/hunter", "name": "Bob", "upgrades": [{"id": "anti-air", "on": "LAC"}]}
    groups = [{"primary": {"ua": "GP", "models": [model] * 10}}] * 200
    assert_reads_back(patrol(groups=groups), forms=1)
