"""The catalogue's stats and tags as types, validated once when it compiles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Purchase, Upgrade
from rules.games.compiling import Shape, refuse_faction_rules, typed_stats

Weight = Literal["light", "medium", "heavy"]
WEIGHTS: tuple[Weight, ...] = ("light", "medium", "heavy")
Figure = Annotated[int, Meta(ge=0, le=1000)]

WEAPON, GRENADE, EQUIPMENT, ADD_ON = "weapon", "grenade", "equipment", "add-on"
PISTOL, UNDERSLUNG, VISOR, PAIRED, SECRET = "pistol", "underslung", "visor", "paired", "secret"
# The other tags that each kind of upgrade may have.
_TAGS = {
    WEAPON: (PISTOL, UNDERSLUNG),
    GRENADE: (SECRET,),
    EQUIPMENT: (VISOR, PAIRED, SECRET),
    ADD_ON: (),
}


class Shot(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rng: Figure
    acc: int | str
    pen: str
    dam: Figure
    rof: Figure
    special: tuple[str, ...] = ()


class Gun(Shot, frozen=True, kw_only=True):
    weight: Weight
    type: str
    add_on_slots: Figure


class Body(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A figure that is left out stays off the stat line."""

    pro: str | None = None
    dod: int | None = None
    arm: Figure | None = None
    hp: Figure | None = None
    mov: Figure | None = None
    special: tuple[str, ...] = ()


class Component(Body, frozen=True, kw_only=True):
    weapons: dict[str, Shot] = {}


class Soldier(Body, frozen=True, kw_only=True):
    # The class that may carry least, so that a half-entered unit makes nothing wrongly legal.
    weight: Weight = "light"
    equipment_slots: Figure | None = None
    weapon_slots: Figure = 1
    visor: bool = False
    extra_add_on: str = ""
    components: dict[str, Component] = {}

    @property
    def slots(self) -> int:
        usual = 2 + 2 * WEIGHTS.index(self.weight)
        return usual if self.equipment_slots is None else self.equipment_slots

    def add_on_slots(self, gun: Gun) -> int:
        return gun.add_on_slots + (bool(gun.type) and gun.type == self.extra_add_on)


class _NoStats(Struct, forbid_unknown_fields=True):
    pass


def heavier_by(weight: Weight, other: Weight) -> int:
    return WEIGHTS.index(weight) - WEIGHTS.index(other)


class CompiledCatalogue:
    """Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        data = catalogue.data
        for record in (*data.sublists, *data.uas):
            raise CatalogueError("Brutality has no sub-lists or UAs", record.id, "id")
        refuse_faction_rules(data, "Brutality")
        self.upgrades = catalogue.upgrades
        self.soldiers = {unit.id: _stats(unit, Soldier) for unit in data.units}
        self.kinds = {upgrade.id: _kind(upgrade) for upgrade in data.upgrades}
        self.guns: dict[str, Gun] = {}
        for upgrade in data.upgrades:
            if self.kinds[upgrade.id] == WEAPON:
                self.guns[upgrade.id] = _stats(upgrade, Gun)
            else:
                _stats(upgrade, _NoStats)

    def can_mount(self, host: Upgrade, weapon: Upgrade) -> bool:
        return (
            UNDERSLUNG in weapon.tags
            and PISTOL not in host.tags
            and heavier_by(self.guns[host.id].weight, self.guns[weapon.id].weight) == 1
        )


def _stats(record: Purchase, shape: type[Shape]) -> Shape:
    if record.cost is None or record.cost < 0:
        raise CatalogueError("everything in Brutality has a CV of 0 or more", record.id, "cost")
    return typed_stats(record, shape, strict=False)


def _kind(upgrade: Upgrade) -> str:
    if upgrade.level != "model":
        raise CatalogueError("only models buy things in Brutality", upgrade.id, "level")
    kinds = [kind for kind in _TAGS if kind in upgrade.tags]
    if len(kinds) != 1:
        raise CatalogueError(f"it needs exactly one of {', '.join(_TAGS)}", upgrade.id, "tags")
    for tag in upgrade.tags:
        if tag != kinds[0] and tag not in _TAGS[kinds[0]]:
            raise CatalogueError(f"{tag} doesn't go with {kinds[0]}", upgrade.id, "tags")
    return kinds[0]
