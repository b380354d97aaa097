"""Melee forces in shorthand: "skill:melee*2 sword" is two levels of Melee and a Sword."""

from tests.support import report_of

GAME = "silcore-melee"


def figure(parts="", unit="character", **fields):
    upgrades = []
    for part in parts.split():
        rest, _, count = part.partition("*")
        name, _, on = rest.partition(":")
        upgrades.append({"id": name, "on": on, "count": int(count or 1)})
    return {"unit": f"generic/{unit}", "upgrades": upgrades, **fields}


def band(*figures, options="", limit=1000):
    """The first figure commands."""
    models = [{"rank": "co", **figures[0]}, *figures[1:]] if figures else []
    return {
        "game": GAME,
        "faction": "generic",
        "limit": limit,
        "options": dict.fromkeys(options.split(), True),
        "groups": [{"primary": {"models": models}}],
    }


def alone(parts="", unit="character", options="", **fields):
    return report_of(band(figure(parts, unit, **fields), options=options), fixes=False)


def stats_of(parts="", unit="character"):
    return alone(parts, unit).groups[0].primary.models[0].stats
