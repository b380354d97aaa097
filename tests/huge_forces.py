"""Forces at the format's limits, for tests and benchmarks."""

from itertools import cycle, islice

from rules.document import limits
from tests.support import hunters, shipped


def crowd(models=limits.MODELS, upgrades=limits.UPGRADES, groups=1):
    """A line for each model, of many units, with upgrades that most of them may not take."""
    data = shipped("blitz-beta").catalogue.data
    units = cycle(unit.id for unit in data.units if unit.faction == "north")
    lines = [{"unit": unit, "upgrades": []} for unit in islice(units, models)]
    bought = cycle(upgrade.id for upgrade in data.upgrades if upgrade.level == "model")
    for line in islice(cycle(lines), upgrades):
        line["upgrades"].append(next(bought))
    squads = [{"ua": "GP", "models": lines[start::groups]} for start in range(groups)]
    return hunters(groups=[{"primary": squad} for squad in squads])


def hard_to_fix():
    """Under 8 KB, yet so far over its limit that the search for cuts is a long one."""
    return crowd(models=150, upgrades=0, groups=15) | {"limit": 50}


def with_unknown_field():
    """Nearly 1 MB of keys and words, each of which might name a model."""
    return hunters(extra=[{f"k{number:x}": [f"{number:x}"]} for number in range(44_000)])


def with_unknown_keys():
    """Nearly 1 MB of keys, each of which earns a warning."""
    return hunters(**{f"k{number:x}": 1 for number in range(75_000)})
