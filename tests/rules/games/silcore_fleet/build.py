"""Short ways to write fleets."""

from tests.support import verdict_of


def unit(name, *upgrades, count=1, **fields):
    return {"unit": name, "count": count, "upgrades": list(upgrades), **fields}


def fleet(*groups, faction="south", limit=1_000_000, **fields):
    """Each group is a list of lines."""
    squads = [{"primary": {"models": list(lines)}} for lines in groups]
    return {"game": "silcore-fleet", "faction": faction, "limit": limit, "groups": squads, **fields}


def errors(document):
    """Less those on ranks."""
    return verdict_of(document)[1] - {"force-commander", "rank"}
