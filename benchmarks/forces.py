"""Varied Blitz Beta forces, from a seed. The checker confirms what each is said to be."""

import copy
import random
from functools import cache

from tests.support import shipped, verdict_of

GAME = "blitz-beta"
FACTIONS = ("north", "south", "peace-river", "nucoal")


def typical(count, seed=1):
    """Legal forces of 4 groups and 20 models, each different."""
    chance, found = random.Random(seed), []
    while len(found) < count:
        faction = FACTIONS[len(found) % len(FACTIONS)]
        force = assemble(faction, chance.sample(_groups(faction), 4))
        cost, errors = verdict_of(force)
        if not errors:
            found.append(force | {"name": f"Force {len(found)}", "limit": int(cost) + 5})
    return found


def illegal(count):
    """Typical forces with one of four common mistakes each."""
    found = typical(count, seed=2)
    for number, force in enumerate(found):
        group = force["groups"][1]
        match number // len(FACTIONS) % 4:
            case 0:
                force["limit"] -= 9
            case 1:
                del group["primary"]["models"][0]["rank"]
            case 2:
                group["support"]["models"][0]["count"] = 4
            case 3:
                del group["primary"]["models"][-1]
        assert verdict_of(force)[1]
    return found


def with_sublists(forces):
    """Each force that stays legal under one of its faction's sub-lists, without and with it."""
    sublists = shipped(GAME).catalogue.data.sublists
    for number, force in enumerate(forces):
        own = [sublist.id for sublist in sublists if sublist.faction == force["faction"]]
        under = force | {"sublist": own[number // len(FACTIONS) % len(own)]}
        if not verdict_of(under)[1]:
            yield force, under


def of_size(models):
    """A line for each model, and ten to a group, since the format allows only 200 groups.

    That is one more than a group may have, so each group has a `support-size` error.
    """
    groups = copy.deepcopy(_groups("north", primary=6, support=3)[:2])
    for group in groups:
        group["support"]["models"][0]["count"] += 1
        for squad in group.values():
            lines = [(line, line.pop("count", 1)) for line in squad["models"]]
            squad["models"] = [line for line, count in lines for _ in range(count)]
    return assemble("north", groups * (models // 20))


def assemble(faction, groups):
    groups = [copy.deepcopy(group) for group in groups]
    groups[0]["primary"]["models"][0]["rank"] = "co"
    return {"game": GAME, "faction": faction, "limit": 1_000_000, "groups": groups}


@cache
def _groups(faction, primary=4, support=1):
    """Legal groups of three lines and a support line, most with an upgrade or two."""
    data, chance, found = shipped(GAME).catalogue.data, random.Random(faction), []
    units = [unit for unit in data.units if unit.faction == faction and unit.actions == 1]

    def pick(ua):
        fitting = [unit for unit in units if any(a.ua == ua for a in unit.availabilities)]
        return {"unit": chance.choice(fitting).id}

    while len(found) < 40:
        ua, support_ua = (chance.choice(chance.choice(units).availabilities).ua for _ in range(2))
        lines = [pick(ua) | {"rank": "cgl"}, pick(ua) | {"count": primary - 2}, pick(ua)]
        fits = [upgrade.id for upgrade in data.upgrades if lines[0]["unit"] in upgrade.fits]
        if fits:
            lines[0]["upgrades"] = [chance.choice(fits)]
        group = {
            "primary": {"ua": ua, "models": lines},
            "support": {"ua": support_ua, "models": [pick(support_ua) | {"count": support}]},
        }
        if chance.random() < 0.5:
            group["primary"]["upgrades"] = ["light-grenades"]
        if not verdict_of(assemble(faction, [group]))[1]:
            found.append(group)
    return found
