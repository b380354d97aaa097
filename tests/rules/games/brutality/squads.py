"""Short ways to write Brutality documents."""


def item(text):
    """`scope@mar*2` is two Scopes on the M.AR."""
    text, _, count = text.partition("*")
    upgrade, _, on = text.partition("@")
    return {"id": upgrade, "on": on, "count": int(count or 1)}


def unit(text):
    """`medium-assault*3 mar scope@mar` is three of them, each so equipped."""
    name, *items = text.split()
    name, _, count = name.partition("*")
    return {"unit": f"generic/{name}", "count": int(count or 1), "upgrades": list(map(item, items))}


def squad(*units, limit=100, **fields):
    group = {"primary": {"models": list(map(unit, units)), **fields}}
    return {"game": "brutality", "faction": "generic", "limit": limit, "groups": [group]}
