import pytest

from rules.editing.search import search_units
from tests.support import shipped


def found(query, faction="north"):
    ruleset = shipped("blitz-beta")
    units = [unit for unit in ruleset.catalogue.data.units if unit.faction == faction]
    return [unit.name for unit in search_units(ruleset, query, units)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Grizzlies", "Grizzly"),
        ("grizlies", "Grizzly"),
        ("Headhunter", "Hunter"),
        ("headh", "Hunter"),
        ("Hedhunters", "Hunter"),
        ("Huntr", "Hunter"),
        ("gunnr hunter", "Hunter Gunner"),
        ("HunterGunners", "Hunter Gunner"),
    ],
)
def test_plurals_upgrades_and_slips_find_the_unit(query, first):
    assert found(query)[0] == first


def test_a_name_that_matches_brings_no_guesses_along():
    assert all("Tiger" in name for name in found("Tiger"))
    assert found("Tigers") == found("tige") == found("Tiger")


@pytest.mark.parametrize("query", ["zorblax", "Hunter zorblax", "?!", "z" * 5000])
def test_nonsense_finds_nothing(query):
    assert found(query) == []
