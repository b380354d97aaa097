"""Stat lines, damage boxes and the report's rows."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.catalogue.points import tidy
from rules.checking.summing import priced_model_report, upgrade_reports
from rules.document.report import ModelReport, PricePart, StatLine, WeaponLine
from rules.games.silcore_common.cells import known_cells
from rules.games.silcore_fleet.data import CompiledCatalogue, Mount, UnitStats
from rules.games.silcore_fleet.fielding import Model

# 6.2.9: the same on every landship.
_MANEUVER_BOXES = 5


class System(Struct, frozen=True):
    """A landship's run of damage boxes. `boxes` is None where the scan lost them."""

    key: str
    name: str
    boxes: int | None
    sinks: int = 0


def hull_systems(stats: UnitStats) -> Iterator[System]:
    yield System("crew", "Crew", stats.actions, stats.crew_sinks)
    yield System("life_support", "Life Support", stats.life_support)
    yield System("ewar", "EWar", stats.ewar_boxes)
    yield System("electronics", "Electronics", stats.electronics_boxes)
    for at, (name, boxes) in enumerate(stats.bays.items()):
        yield System(f"bay{at}", name, boxes)


def movement_systems(stats: UnitStats) -> Iterator[System]:
    yield System("drive", "Main Drive", stats.drive_boxes)
    yield System("maneuver", "Maneuver", _MANEUVER_BOXES)


def weapon_systems(stats: UnitStats) -> Iterator[System]:
    for at, mount in enumerate(stats.weapons):
        yield System(f"weapon{at}", f"W{at + 1}", mount.boxes, mount.sinks)


def printed_card(tables: CompiledCatalogue, stats: UnitStats) -> StatLine:
    values = {
        "Type": f"{stats.kind.title()} stand" if stats.is_stand else "Landship",
        "Size": stats.size,
        "Actions": stats.actions,
        "Move": stats.move,
        "Man": stats.maneuver,
        "EWar": stats.ewar,
        "Electronics": stats.electronics,
        "Threshold": stats.threshold,
        "Hull armor": stats.hull_armor,
        "Movement armor": stats.movement_armor,
        "Weapons armor": stats.weapons_armor,
    }
    # A landship's weapons are numbered, to match their damage boxes.
    weapons = tuple(
        _weapon_line(tables, mount, "" if stats.is_stand else f" ({system.name})")
        for mount, system in zip(stats.weapons, weapon_systems(stats), strict=True)
    )
    damage = {name: boxes for name, boxes in _tracks(stats) if boxes}
    return StatLine(known_cells(values), weapons, stats.perks, damage)


def model_row(model: Model, printed: StatLine) -> ModelReport:
    line, typed = model.line, model.line.unit.cost is None
    price = [PricePart(line.unit.name + (", as typed" if typed else ""), model.regular_cost)]
    change = tidy(model.each - model.regular_cost)
    if model.best:
        step = f"{model.best.upgrade.name}, {model.regular_cost} × {model.experience.multiplier}"
        price.append(PricePart(step, change))
    paid = upgrade_reports((b, change if b is model.best else 0) for b in line.upgrades)
    card = replace(printed, values={"Skill": str(model.experience.skill)} | printed.values)
    return priced_model_report(line, card, model.each, tuple(price), paid, line.unit.actions, typed)


def _tracks(stats: UnitStats) -> Iterator[tuple[str, int | None]]:
    if stats.is_stand:
        yield "Members", stats.members
        return
    for component, sinks, systems in (
        ("Hull", stats.hull_sinks, hull_systems(stats)),
        ("Movement", stats.movement_sinks, movement_systems(stats)),
        ("Weapons", 0, weapon_systems(stats)),
    ):
        yield f"{component} sinks", sinks
        for system in systems:
            yield f"{system.name} sinks", system.sinks
            yield system.name, system.boxes


def _weapon_line(tables: CompiledCatalogue, mount: Mount, number: str) -> WeaponLine:
    weapon, name = tables.weapons[mount.code], tables.catalogue.weapons[mount.code].name
    figures = {
        "Type": weapon.type,
        "Acc": weapon.acc,
        "Range": weapon.range,
        "DM": weapon.dm,
        "ROF": weapon.rof,
        "Arc": mount.arc or None,
    }
    traits = (*weapon.traits, f"Ammo:{mount.ammo}") if mount.ammo else weapon.traits
    return WeaponLine(mount.code, name, name + number, known_cells(figures), traits)
