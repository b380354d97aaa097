"""Short ways to write Silhouette Core forces."""

from tests.support import verdict_of


def unit(name, *upgrades, count=1, **fields):
    return {"unit": name, "count": count, "upgrades": list(upgrades), **fields}


def many(upgrade, count):
    return {"id": upgrade, "count": count}


def weapon(code, count=1):
    return {"id": "weapon", "on": code, "count": count}


def ammo(code, count):
    return {"id": "ammo", "on": code, "count": count}


def group(ua, *models, upgrades=()):
    """A model may be just a name. Names need no faction, as in any document."""
    lines = [unit(model) if isinstance(model, str) else model for model in models]
    return {"primary": {"ua": ua, "models": lines, "upgrades": list(upgrades)}}


def force(*groups, faction="north", limit=1_000_000, **fields):
    return {"game": "silcore", "faction": faction, "limit": limit, "groups": list(groups), **fields}


def errors(document):
    return verdict_of(document)[1]


def cost(document):
    return verdict_of(document)[0]


def group_errors(one, faction="north"):
    """A lone group's errors, less those on ranks."""
    return errors(force(one, faction=faction)) - {"force-commander", "rank"}


def hunters(count, *upgrades):
    return unit("hunter", *upgrades, count=count)


def core(*models, upgrades=()):
    """Four Hunters, and these."""
    return group("core", hunters(4), *models, upgrades=upgrades)


def elite(*models, upgrades=()):
    """Three Jaguars, and these."""
    return group("elite", unit("jaguar", count=3), *models, upgrades=upgrades)


def specialist(*models, upgrades=()):
    """Three Cheetahs, and these."""
    return group("specialist", unit("cheetah", count=3), *models, upgrades=upgrades)


def support(*models, upgrades=()):
    """A Mammoth, and these."""
    return group("support", "mammoth", *models, upgrades=upgrades)


def led(*upgrades):
    """A legal Core group with both officers. The upgrades are the Commander's."""
    commander = unit("headhunter-chassis", *upgrades, rank="co")
    return group("core", commander, unit("hunter", rank="2ic"), hunters(3))
