"""Seeded Blitz Beta forces, written out as each tool or player would write them."""

from dataclasses import dataclass
from functools import cache

from armybuilder.rosters.markdown import to_markdown
from armybuilder.rosters.text import to_text
from rules.catalogue.records import Faction, Unit, Upgrade
from tests.rosters.support import sheet_of
from tests.support import shipped

PILOTS = ["Ann Ash", "Bo Birch", "Cy Cole", "Di Dunn", "Sgt. Ed Elm", "Lt. Flo O'Farrell"]


@dataclass
class Model:
    unit: Unit
    count: int = 1
    rank: str = ""
    upgrade: Upgrade | None = None

    @property
    def counted(self):
        return f"{self.count}x {self.unit.name}"

    @property
    def typed_extras(self):
        rank = f" ({self.rank.upper()})" if self.rank else ""
        return rank + (f" w/ {self.upgrade.name}" if self.upgrade else "")

    @property
    def selections(self):
        rank = shipped("blitz-beta").game.rank(self.rank).name if self.rank else ""
        return ", ".join(filter(None, [rank, self.upgrade and self.upgrade.name]))


@dataclass
class Squad:
    role: str
    ua: str
    models: list[Model]

    @property
    def long_ua(self):
        return f"{shipped('blitz-beta').catalogue.uas[self.ua].name} [{self.ua}]"


@dataclass
class Force:
    faction: Faction
    # A support squad follows its primary one.
    squads: list[Squad]

    def document(self):
        groups = []
        for squad in self.squads:
            if squad.role == "primary":
                groups.append({})
            models = [
                {
                    "unit": model.unit.id,
                    "count": model.count,
                    "rank": model.rank,
                    "upgrades": [model.upgrade.id] if model.upgrade else [],
                }
                for model in squad.models
            ]
            groups[-1][squad.role] = {"ua": squad.ua, "models": models}
        return {"game": "blitz-beta", "faction": self.faction.id, "limit": 150, "groups": groups}

    def numbered(self):
        number = 0
        for squad in self.squads:
            number += squad.role == "primary"
            yield number, squad


@cache
def _units_by_ua(faction_id):
    found = {}
    for unit in shipped("blitz-beta").catalogue.data.units:
        if unit.faction == faction_id and unit.cost is not None:
            for availability in unit.availabilities:
                found.setdefault(availability.ua, []).append(unit)
    return list(found.items())


def some_force(random, one_squad=False):
    data = shipped("blitz-beta").catalogue.data
    faction = random.choice([f for f in data.factions if f.playable and _units_by_ua(f.id)])

    def model(units, rank):
        unit = random.choice(units)
        fitting = [upgrade for upgrade in data.upgrades if unit.id in upgrade.fits]
        upgrade = random.choice(fitting) if fitting and random.random() < 0.4 else None
        return Model(unit, 1 if rank else random.randint(1, 3), rank, upgrade)

    def squad(role, leader):
        ua, units = random.choice(_units_by_ua(faction.id))
        ranks = [leader, "", ""] if leader else ["", ""]
        return Squad(role, ua, [model(units, rank) for rank in ranks])

    squads = [squad("primary", "co")]
    for role, leader in [] if one_squad else [("support", ""), ("primary", "cgl")]:
        if random.random() < 0.6:
            squads.append(squad(role, leader))
    return Force(faction, squads)


def own_text(force):
    return to_text(sheet_of(force.document())).splitlines()


def own_markdown(force):
    return to_markdown(sheet_of(force.document())).splitlines()


def typed(force, heading="{}", bullet=""):
    yield from (f"Faction: {force.faction.name}", "Limit: 150")
    for number, squad in force.numbered():
        primary = squad.role == "primary"
        yield heading.format(f"Group {number} ({squad.ua})" if primary else f"Support: {squad.ua}")
        yield from (bullet + model.counted + model.typed_extras for model in squad.models)


def bbcode(force):
    yield "[size=150][b]Dune Watch[/b][/size]"
    yield from typed(force, "[b][u]{}[/u][/b]\n[list]", "[*]")
    yield "[/list]"


def pilots(force):
    yield from (f"Faction: {force.faction.name}", "Limit: 150")
    for number, squad in force.numbered():
        yield f"[{squad.ua}] Cadre {number}" if squad.role == "primary" else f"Support: {squad.ua}"
        each = [model for model in squad.models for _ in range(model.count)]
        for at, model in enumerate(each):
            yield f"{model.unit.name}{model.typed_extras}: {PILOTS[at % len(PILOTS)]}"


def battlescribe(force):
    price = "[1 Action(s), 9 Threat Value]"
    yield "+++ Dune Watch (Heavy Gear Blitz LRB) [9 Action(s), 150 Threat Value] +++"
    for squad in force.squads:
        kind = "Combat Group" if squad.role == "primary" else "Support Unit"
        yield f"++ {kind} ({force.faction.name}) {price} ++"
        yield from ("+ Unit Availability +", f"Unit Options and Availability: {squad.long_ua}")
        yield f"+ Gear {price} +"
        for model in squad.models:
            yield from [f"{model.unit.name} {price}: {model.selections}".rstrip(": ")] * model.count
    yield from ("++ Total: [9 Action(s), 150 Threat Value] ++", "Created with BattleScribe")


def new_recruit(force):
    yield f"{force.faction.name} - Reed Cutters - [150 TV]"
    for squad in force.squads:
        yield f"# ++ {'Combat Group' if squad.role == 'primary' else 'Support Unit'} ++ [24 TV]"
        yield from ("## Configuration", f"Unit Availability: {squad.long_ua}", "## Gear [24 TV]")
        for model in squad.models:
            yield f"{model.counted} [9 TV]: {model.selections}".removeprefix("1x ").rstrip(": ")


def tournament(force):
    yield from ("+" * 30, "+ LIST NAME: Delta Picket", f"+ FACTION KEYWORD: {force.faction.name}")
    yield from ("+ TOTAL ARMY POINTS: 150pts", "+" * 30)
    for model in force.squads[0].models:
        yield f"{'Char1: ' if model.rank else ''}{model.counted} (9 pts)"
        if model.selections:
            yield f"{model.count} with {model.selections}"


LAYOUTS = [own_text, own_markdown, typed, bbcode, pilots, battlescribe, new_recruit, tournament]
