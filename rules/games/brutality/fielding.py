"""What one unit carries, sorted by the limit that it counts against."""

from rules.checking.upgrade_copies import copies
from rules.document.parts import Bought, Line
from rules.games.brutality.data import (
    ADD_ON,
    EQUIPMENT,
    GRENADE,
    PISTOL,
    UNDERSLUNG,
    VISOR,
    WEAPON,
    CompiledCatalogue,
    heavier_by,
)


class Loadout:
    """A forbidden entry is in `forbidden` and no other list, except that `owned` has every
    weapon, since add-ons may name a forbidden one.
    """

    def __init__(self, line: Line, armory: CompiledCatalogue) -> None:
        self.line = line
        self.armory = armory
        self.soldier = armory.soldiers[line.unit.id]
        self.owned: dict[str, list[Bought]] = {}
        self.weapons: list[Bought] = []
        self.pistols: list[Bought] = []
        self.grenades: list[Bought] = []
        self.equipment: list[Bought] = []
        # Add-ons and underslung weapons, by the id of their host.
        self.mounted: dict[str, list[Bought]] = {}
        # Each with its ruling and the reason.
        self.forbidden: list[tuple[Bought, str, str]] = []
        for bought in line.upgrades:
            if bought.upgrade.id in armory.guns:
                self.owned.setdefault(bought.upgrade.id, []).append(bought)
        for bought in line.upgrades:
            if objection := self._objection(bought):
                self.forbidden.append((bought, *objection))
            else:
                self._place(bought).append(bought)

    @property
    def weapons_counted(self) -> int:
        return copies(self.weapons) + copies(self.pistols) // 2

    def add_on_slots(self, host: str) -> int:
        return self.soldier.add_on_slots(self.armory.guns[host]) * copies(self.owned[host])

    def _place(self, bought: Bought) -> list[Bought]:
        kind = self.armory.kinds[bought.upgrade.id]
        if kind == GRENADE:
            return self.grenades
        if kind == EQUIPMENT:
            return self.equipment
        if bought.on:
            return self.mounted.setdefault(bought.on, [])
        return self.pistols if PISTOL in bought.upgrade.tags else self.weapons

    def _objection(self, bought: Bought) -> tuple[str, str] | None:
        upgrade = bought.upgrade
        kind = self.armory.kinds[upgrade.id]
        if upgrade.fits and self.line.unit.id not in upgrade.fits:
            return "forbidden-items", "the catalogue keeps it for other units"
        if kind == WEAPON and bought.on:
            return self._underslung_objection(bought)
        if kind == WEAPON and PISTOL not in upgrade.tags:
            weight = self.armory.guns[upgrade.id].weight
            if heavier_by(weight, self.soldier.weight) > 0:
                return "weight", f"it is too heavy for a {self.soldier.weight.title()} unit"
        if kind == ADD_ON and bought.on not in self.owned:
            return "add-on-host", self._no_host(bought.on)
        if VISOR in upgrade.tags and self.soldier.visor:
            return "visors", "it has a visor built in"
        return None

    def _underslung_objection(self, bought: Bought) -> tuple[str, str] | None:
        if UNDERSLUNG not in bought.upgrade.tags:
            return "underslung", "only a GL, Shotgun or Auto-Shotgun can be underslung"
        if bought.on not in self.owned:
            return "underslung", self._no_host(bought.on)
        host = self.armory.upgrades[bought.on]
        if PISTOL in host.tags:
            return "underslung", "a pistol can't mount another weapon"
        if not self.armory.can_mount(host, bought.upgrade):
            return "underslung", f"it isn't exactly one weight lighter than the {host.name}"
        return None

    def _no_host(self, on: str) -> str:
        if on in self.armory.guns:
            return f"it has no {self.armory.upgrades[on].name} to put it on"
        return "it must be put on one of the unit's weapons"
