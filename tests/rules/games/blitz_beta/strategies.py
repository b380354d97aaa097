"""Random forces that are near enough to legal for the rules to interact."""

import copy

from rules.document.reader import read
from rules.games.blitz_beta.sublists.selectors import SquadFacts
from tests.rules.games.blitz_beta.forces import DATA, RULES, force
from tests.support import cases

LISTS = [faction.id for faction in DATA.factions if faction.playable]
LISTS += [f"{sublist.faction}/{sublist.id}" for sublist in DATA.sublists]
ON_SQUADS = [upgrade.id for upgrade in DATA.upgrades if upgrade.level == "squad"]
LEGAL = [case["force"] for case in cases("blitz-beta") if not case["errors"]]


def empty_force(random, who, rules=RULES):
    document = force(who, limit=random.choice([100, 150, 500]), elite=random.random() < 0.1)
    if choices := rules.plan(read(document, rules)).ally_choices:
        document["options"]["allies"] = random.choice(choices)
    return document


def random_force(random, who, rules=RULES):
    document = empty_force(random, who, rules)
    for index in range(random.randint(1, 3)):
        group = {"primary": _squad(random, document, "primary", rules)}
        if group["primary"]["models"] and random.random() < 0.9:
            group["primary"]["models"][0].update(count=1, rank="cgl" if index else "co")
        if random.random() < 0.6:
            group["support"] = _squad(random, document, "support", rules)
        document["groups"].append(group)
    return document


def slipped(random):
    """A legal force with one slip in it, which may or may not matter."""
    document = copy.deepcopy(random.choice(LEGAL))
    built = read(document, RULES)
    squad = random.choice([squad for squad in built.squads() if squad.lines])
    raw = built.group_at(squad.path).document[squad.role]
    line = random.choice(raw["models"])
    plan = RULES.plan(built)
    unit = random.choice(RULES.unit_choices(built, squad))
    extra = _line(random, plan, RULES.catalogue.units[line["unit"]])
    node, key, value = random.choice(
        [
            (line, "count", line.get("count", 1) + random.randint(1, 2)),
            (line, "unit", unit.id),
            (line, "rank", random.choice(["", "co", "cgl", "xo", "2ic"])),
            (line, "upgrades", line.get("upgrades", []) + extra["upgrades"]),
            (raw, "models", [*raw["models"], {"unit": unit.id}]),
            (raw, "models", raw["models"][:-1]),
            (raw, "ua", random.choice(plan.usual_uas)),
            (raw, "upgrades", [*raw.get("upgrades", []), random.choice(ON_SQUADS)]),
            (document, "limit", max(1, RULES.muster(built).cost - random.randint(1, 10))),
        ]
    )
    node[key] = value
    return document


def _squad(random, document, role, rules):
    empty = read({**document, "groups": [{}]}, rules)
    plan = rules.plan(empty)
    ua = random.choice(
        [random.choice(plan.usual_uas), random.choice(["GP", "SK", "FS", "RC", "MP"])]
    )
    units = [permit.unit for permit in rules.permits(empty, SquadFacts(role, ua))]
    models = [
        _line(
            random, plan, random.choice(units if units and random.random() < 0.93 else DATA.units)
        )
        for _ in range(random.choice([0, 2, 3, 3, 3] if role == "primary" else [0, 1, 1, 1, 2]))
    ]
    upgrades = random.choices([*ON_SQUADS, "veteran-unit"], k=random.choice([0, 0, 0, 1, 2]))
    return {"ua": ua, "upgrades": upgrades, "models": models}


def _line(random, plan, unit):
    pools = [
        [upgrade.id for upgrade in DATA.upgrades if unit.id in upgrade.fits],
        sorted(upgrade for rule in plan.allowances for upgrade in rule.upgrades),
        ["veteran"],
        ["veteran", "duelist", "anti-air", "recon-drone"],
        [upgrade.id for upgrade in DATA.upgrades if not upgrade.fits],
    ]
    chosen = random.choices([pool for pool in pools if pool], k=random.choice([0, 0, 0, 1, 2, 3]))
    return {
        "unit": unit.id,
        "count": random.choice([1, 1, 2]),
        "rank": random.choice([""] * 12 + ["xo", "2ic", "cgl"]),
        "upgrades": [
            {
                "id": random.choice(pool),
                "count": random.choice([1] * 9 + [2]),
                "on": random.choice([""] * 6 + ["MAC", "LVB"]),
            }
            for pool in chosen
        ],
    }
