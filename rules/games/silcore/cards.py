"""Stat lines: a unit's datacard, as printed or with its upgrades."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.document.report import StatLine, WeaponLine
from rules.games.silcore.data.catalogue import CompiledCatalogue
from rules.games.silcore.data.schema import Cell, Mount, UnitStats
from rules.games.silcore.fielding.prices import Item, Model
from rules.games.silcore.fielding.seating import class_names
from rules.games.silcore_common.cells import known_cells


def printed_card(tables: CompiledCatalogue, stats: UnitStats) -> StatLine:
    armor: Cell = stats.armor
    if stats.armor and not stats.troopers:
        # The thresholds for light damage, heavy damage and overkill.
        armor = "/".join(str(stats.armor * step) for step in (1, 2, 3))
    values = {
        "Class": class_names(stats.classes) or None,
        "Size": stats.size,
        "Armor": armor,
        "Move": stats.move,
        "Man": stats.maneuver,
        "FireCon": stats.fire_control,
        "Sens": stats.sensors,
        "Com": stats.comms,
        "Crew": stats.crew,
        "Actions": stats.actions,
        "Stamina": stats.stamina,
        "Enc": stats.encumbrance,
    }
    track, boxes = ("Troopers", stats.troopers) if stats.troopers else ("Armor", stats.armor)
    weapons = tuple(_weapon_line(tables, mount) for mount in stats.weapons)
    return StatLine(known_cells(values), weapons, stats.perks, {track: boxes} if boxes else {})


def final_card(tables: CompiledCatalogue, printed: StatLine, model: Model) -> StatLine:
    crew = f"{model.crew.upgrade.name if model.crew else 'Qualified'} Crew"
    items = [item for item in model.items if not item.void]
    if not items:
        return replace(printed, traits=(crew, *printed.traits))
    mounts = [*model.stats.weapons, *_chosen_weapons(items)]
    if design := model.design:
        mounts = [Mount(code, count=count) for code, count in design.carriers.items()]
        figures = {"Armor": design.armor, "Stamina": design.stamina, "Enc": design.encumbrance}
        printed = replace(printed, values=printed.values | known_cells({**figures}))
    for item in items:
        if item.stats.kind != "trooper-weapon":
            _refit(mounts, item)
    rating = sum(item.bought.count for item in items if item.stats.kind == "acrobatics")
    perks = [
        f"{item.stats.perk}:{rating}" if item.stats.kind == "acrobatics" else item.stats.perk
        for item in items
        if item.stats.perk
    ]
    return replace(
        printed,
        weapons=tuple(_weapon_line(tables, mount) for mount in mounts),
        traits=tuple(dict.fromkeys((crew, *printed.traits, *perks))),
    )


def _chosen_weapons(items: Sequence[Item]) -> Iterable[Mount]:
    """A chassis's weapons. Those of one kind share their ammunition."""
    bought: dict[str, Counter[str]] = {"weapon": Counter(), "ammo": Counter()}
    for item in items:
        if item.stats.kind in bought:
            bought[item.stats.kind][item.bought.on] += item.bought.count
    for code, count in bought["weapon"].items():
        yield Mount(code, ammo=bought["ammo"][code] or None, count=count)


def _refit(mounts: list[Mount], item: Item) -> None:
    adds, removes = item.stats.adds, item.stats.removes
    if not (adds or removes):
        return
    codes = [mount.code for mount in mounts]
    if removes in codes:
        index = codes.index(removes)
        mounts[index : index + 1] = [replace(adds, arc=mounts[index].arc)] if adds else []
    elif adds and adds.code not in codes:
        mounts.append(replace(adds, count=adds.count * item.bought.count))
    elif adds:
        index = codes.index(adds.code)
        count = mounts[index].count + adds.count * item.bought.count
        mounts[index] = replace(mounts[index], count=count)


def _weapon_line(tables: CompiledCatalogue, mount: Mount) -> WeaponLine:
    weapon = tables.weapons[mount.code]
    label = f"{mount.count} × {mount.code}" if mount.count > 1 else mount.code
    details = known_cells({"Arc": mount.arc or None, "Ammo": mount.ammo})
    if details:
        label += f" ({', '.join(details.values())})"
    figures = {
        "Range": weapon.range,
        "Dam": weapon.damage,
        "Acc": weapon.accuracy,
        "RoF": weapon.rof,
    }
    name = tables.catalogue.weapons[mount.code].name
    return WeaponLine(mount.code, name, label, known_cells(figures) | details, weapon.traits)
