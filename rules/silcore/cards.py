"""Stat lines: a unit's datacard, as printed or with its upgrades."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.report import StatLine, WeaponLine
from rules.silcore.pricing import Item, Model
from rules.silcore.seating import class_names
from rules.silcore.stats import Cell, Mount, UnitStats
from rules.silcore.tables import Tables


def printed_card(tables: Tables, stats: UnitStats) -> StatLine:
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
    return StatLine(_shown(values), weapons, stats.perks, {track: boxes} if boxes else {})


def final_card(tables: Tables, printed: StatLine, model: Model) -> StatLine:
    crew = f"{model.crew.upgrade.name if model.crew else 'Qualified'} Crew"
    items = [item for item in model.items if not item.void]
    if not items:
        return replace(printed, traits=(crew, *printed.traits))
    mounts = [*model.stats.weapons, *_chosen_weapons(items)]
    for item in items:
        _refit(mounts, item)
    perks = [item.stats.perk for item in items if item.stats.perk]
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


def _weapon_line(tables: Tables, mount: Mount) -> WeaponLine:
    weapon = tables.weapons[mount.code]
    label = f"{mount.count} × {mount.code}" if mount.count > 1 else mount.code
    details = _shown({"Arc": mount.arc or None, "Ammo": mount.ammo})
    if details:
        label += f" ({', '.join(details.values())})"
    figures = {
        "Range": weapon.range,
        "Dam": weapon.damage,
        "Acc": weapon.accuracy,
        "RoF": weapon.rof,
    }
    name = tables.catalogue.weapons[mount.code].name
    return WeaponLine(mount.code, name, label, _shown(figures) | details, weapon.traits)


def _shown(cells: dict[str, Cell]) -> dict[str, str]:
    return {heading: str(cell) for heading, cell in cells.items() if cell is not None}
