"""Stat lines, as printed and as equipped."""

from msgspec.structs import replace

from rules.checking.upgrade_copies import by_upgrade, copies
from rules.document.report import StatLine, WeaponLine
from rules.games.brutality.data import Body, Shot, Soldier
from rules.games.brutality.fielding import Loadout


def printed(soldier: Soldier) -> StatLine:
    components = {
        name: _body(part, *(_weapon(gun, gun, shot) for gun, shot in part.weapons.items()))
        for name, part in soldier.components.items()
    }
    stats = _body(soldier)
    values = {**stats.values, "Slots": str(soldier.slots)}
    return replace(stats, values=values, components=components)


def equipped(kit: Loadout, bare: StatLine) -> StatLine:
    """`bare` is the unit's printed stat line."""
    if not kit.line.upgrades:
        return bare
    gear = by_upgrade(kit.grenades + kit.equipment).values()
    used = copies(kit.equipment)
    slots = {"Slots": f"{used}/{kit.soldier.slots}"} if used else {}
    return replace(
        bare,
        values=bare.values | slots,
        weapons=tuple(_carried(kit, weapon) for weapon in kit.owned),
        traits=(*bare.traits, *(entries[0].upgrade.name for entries in gear)),
    )


def figures(shot: Shot) -> dict[str, str]:
    values = {"RNG": shot.rng, "ACC": shot.acc, "PEN": shot.pen, "DAM": shot.dam, "ROF": shot.rof}
    return {heading: str(value) for heading, value in values.items()}


def _body(body: Body, *weapons: WeaponLine) -> StatLine:
    dodge = f"{body.dod:+}" if body.dod else body.dod
    cells = {"PRO": body.pro, "DOD": dodge, "ARM": body.arm, "HP": body.hp, "MOV": body.mov}
    values = {heading: str(cell) for heading, cell in cells.items() if cell is not None}
    return StatLine(values, weapons, body.special, {"HP": body.hp} if body.hp else {})


def _weapon(code: str, name: str, shot: Shot) -> WeaponLine:
    return WeaponLine(code, name, name, figures(shot), shot.special)


def _carried(kit: Loadout, weapon: str) -> WeaponLine:
    entries = kit.owned[weapon]
    line = _weapon(weapon, entries[0].upgrade.name, kit.armory.guns[weapon])
    add_ons = [
        alike[0].upgrade.name
        for add_on, alike in by_upgrade(kit.mounted.get(weapon, ())).items()
        if add_on not in kit.owned
    ]
    hosts = dict.fromkeys(bought.on for bought in entries if bought.on in kit.owned)
    remarks = [f"under {kit.armory.upgrades[host].name}" for host in hosts] + add_ons
    label = f"{copies(entries)} × {line.name}" if copies(entries) > 1 else line.name
    if remarks:
        label += f" ({', '.join(remarks)})"
    return replace(line, label=label, traits=(*line.traits, *add_ons))
