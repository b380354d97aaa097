"""Auto-fill, where the scan kept the prices."""

import pytest

from rules.completion.search import complete
from rules.completion.wishes import Wishes
from tests.rules.games.silcore_fleet.build import fleet, unit
from tests.support import force_of


def filled(*groups, **fields):
    return complete(force_of(fleet(*groups, **fields)), Wishes())


@pytest.mark.parametrize("faction", ["north", "south"])
def test_an_empty_fleet_is_filled_with_priced_units(faction):
    report = filled(faction=faction, limit=3000).suggestions[0].report
    assert report.violations == ()
    assert report.cost > 2990


def test_khans_get_their_escorts_and_the_ranks():
    best = filled([unit("khan", cost=1800, count=2)], limit=8000).suggestions[0]
    lines = list(force_of(best.force).lines())
    assert {line.rank for line in lines if line.unit.name == "Khan"} == {"co", "2ic"}
    assert sum(line.count for line in lines if line.unit.name == "Caesar") == 2


@pytest.mark.parametrize(
    ("faction", "lines", "said"),
    [
        ("earth", [], "no price for any Earth unit"),
        ("north", [unit("vortex", cost=2000)], "no price for some escorts"),
        ("north", [unit("interceptor-squad", count=2)], "no price for the carriers"),
    ],
)
def test_it_says_when_only_a_typed_unit_would_do(faction, lines, said):
    assert said in filled(lines, faction=faction, limit=9000).reason
