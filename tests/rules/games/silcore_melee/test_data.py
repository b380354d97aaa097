"""A keeper's slips are refused where they are, and never make a band wrongly legal."""

import pytest

from rules.catalogue.errors import CatalogueError
from tests.coverage.switches import edited
from tests.rules.games.silcore_melee.bands import GAME
from tests.support import shipped


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("upgrades.sword.tags", ["weapon", "melee"]),
        ("upgrades.sword.tags", ["weapon", "armor", "one-handed"]),
        ("upgrades.lucky.tags", ["perk", "once"]),
        ("upgrades.sword.cost", None),
        ("upgrades.reload.cost", 3),
        ("upgrades.sword.level", "squad"),
        ("upgrades.skill.stats.choice", "text"),
        ("upgrades.ecm.stats.needs", "jamer"),
        ("units.generic/gear-pilot.stats.kit", ["lucky"]),
        ("units.generic/gear-pilot.stats.kit", ["reload"]),
        ("units.generic/gear-pilot.stats.skills", {"cooking": 1}),
        ("units.generic/gear-pilot.stats.bod", "strong"),
        ("units.generic/gear-pilot.cost", None),
        ("units.generic/character.stats.tv_below_zero", []),
    ],
)
def test_a_slip_names_its_record_and_field(path, value):
    ruleset = shipped(GAME)
    with pytest.raises(CatalogueError) as refusal:
        ruleset.game.compile(edited(ruleset.catalogue.data, {path: value}))
    assert str(refusal.value).startswith("{1}, {2}:".format(*path.split(".", 2)))
