"""Short ways to write Brigands documents."""

from tests.rules.games.brutality.squads import item

RANKS = ("co", "cgl", "xo", "2ic")


def model(text):
    """`hunter*2 xo weapons@LHG` is two Hunters, each with that rank and upgrade."""
    unit, *words = text.split()
    unit, _, count = unit.partition("*")
    rank = next((word for word in words if word in RANKS), None)
    upgrades = [item(word) for word in words if word not in RANKS]
    return {"unit": unit, "count": int(count or 1), "rank": rank, "upgrades": upgrades}


def squad(text):
    """`GP veteran-unit: hunter co, hunter*2`: the UA and upgrades, then the models."""
    head, _, models = text.partition(":")
    ua, *upgrades = head.split()
    return {
        "ua": None if ua == "-" else ua,
        "upgrades": list(map(item, upgrades)),
        "models": [model(entry) for entry in models.split(",") if entry.strip()],
    }


def force(*groups, faction="north", limit=500):
    """A group is its primary squad, then perhaps a bar and its support squad."""
    return {
        "game": "brigands",
        "faction": faction,
        "limit": limit,
        "groups": [
            dict(zip(("primary", "support"), map(squad, group.split("|")), strict=False))
            for group in groups
        ],
    }
