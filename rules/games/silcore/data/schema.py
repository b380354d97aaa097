"""The shape of each record's `stats`."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.catalogue.points import Points

UnitClass = Literal["trooper", "heavy", "specialist", "command", "armor", "infantry"]
CLASS_NAMES: dict[UnitClass, str] = {
    "trooper": "Trooper",
    "heavy": "Heavy Trooper",
    "specialist": "Specialist",
    "command": "Command",
    "armor": "Armor",
    "infantry": "Infantry",
}
GEAR_CLASSES = frozenset({"trooper", "heavy", "specialist", "command"})

Kind = Literal[
    "equipment",
    "crew",
    "swap",
    "weapon",
    "ammo",
    "strike",
    "transport",
    "acrobatics",
    "perk-tv",
    "morale",
    "field-work",
    "body-armor",
    "trooper-weapon",
]
# "own-gear" is a chassis or a typed Gear, and marks a dueling perk.
Need = Literal["typed-gear", "own-gear", "command-gear", "uplink", "infantry", "all-airdroppable"]

# Seating a group's models tries every way to do it, so groups stay small.
Seats = Annotated[int, Meta(ge=0, le=12)]
Rating = Annotated[int, Meta(ge=0, le=100)]
Rounds = Annotated[int, Meta(ge=0)]
# A cell of a card that is only ever shown.
Cell = str | int | None


class Stats(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class FactionStats(Stats, frozen=True):
    # The type that every even-numbered group must have.
    even_groups: str = ""


class Slot(Stats, frozen=True):
    """Room in a group for models of any of these classes."""

    classes: Annotated[tuple[UnitClass, ...], Meta(min_length=1)]
    least: Seats = 0
    most: Seats | None = None


class GroupStats(Stats, frozen=True):
    # The factions that field this type, each with its section of the book.
    factions: dict[str, str]
    least: Annotated[int, Meta(ge=1)]
    most: Seats
    places: Annotated[tuple[Slot, ...], Meta(min_length=1, max_length=6)]
    # How many models may swap a weapon.
    swaps: Seats = 0
    # Whether Infantry that is grouped with Armor needs transports.
    mechanized: bool = False

    def takes(self, unit_class: UnitClass) -> bool:
        return any(unit_class in place.classes for place in self.places)


class Mount(Stats, frozen=True):
    code: Annotated[str, Meta(min_length=1)]
    arc: str = ""
    # The rounds carried for all `count` weapons together.
    ammo: Rounds | None = None
    count: Annotated[int, Meta(ge=1)] = 1


class UnitStats(Stats, frozen=True):
    """A cell that the book doesn't give is left out."""

    classes: tuple[UnitClass, ...] = ()
    # A chassis's Threat Value before weapons, and before the division by 3.
    subtotal: Points | None = None
    size: Rating | None = None
    armor: Rating | None = None
    move: Cell = None
    maneuver: Cell = None
    fire_control: Cell = None
    sensors: Cell = None
    comms: Cell = None
    crew: Cell = None
    actions: Cell = None
    troopers: Rating | None = None
    stamina: Cell = None
    encumbrance: Cell = None
    weapons: tuple[Mount, ...] = ()
    perks: tuple[str, ...] = ()
    # Infantry whose armor and weapons the player chooses. Its own figures are where that starts.
    designed: bool = False

    @property
    def maneuver_rating(self) -> int | None:
        """The figure that its Maneuver cell starts with, if it has one."""
        found = re.match(r" *([-−–]?)\+?([0-9]{1,3})", str(self.maneuver))
        return (-1 if found[1] else 1) * int(found[2]) if found else None


class WeaponStats(Stats, frozen=True):
    # The heading of its table.
    table: str = "Weapons"
    # A weapon with neither a flat price nor one for each point of chassis Size is not for sale.
    tv: Points | None = None
    tv_per_size: Points | None = None
    ammo_tv: Points | None = None
    min_size: Rating = 0
    range: Cell = None
    damage: Cell = None
    accuracy: Cell = None
    rof: Cell = None
    traits: tuple[str, ...] = ()

    @property
    def for_sale(self) -> bool:
        return self.tv is not None or self.tv_per_size is not None


class UpgradeStats(Stats, frozen=True):
    kind: Kind = "equipment"
    needs: tuple[Need, ...] = ()
    # The group types in which `needs` doesn't apply.
    needs_waived_in: tuple[str, ...] = ()
    # Factions that pay another price than `cost`.
    faction_costs: dict[str, Points] = {}
    # A crew's skill level, and what it multiplies its model's price by.
    level: Rating | None = None
    multiplier: Points | None = None
    # What it does to the stat line.
    perk: str = ""
    removes: str = ""
    adds: Mount | None = None
    # A morale's change to the Morale Threshold, and to the crew's multiplier.
    threshold: Annotated[int, Meta(ge=-4, le=4)] = 0
    extra_multiplier: Annotated[int, Meta(ge=-100, le=100)] = 0
    # For a designed squad: its body armor's figures, and whether a trooper's weapon is heavy.
    armor: Rating = 0
    encumbrance: Rating = 0
    heavy: bool = False

    @property
    def is_dueling_perk(self) -> bool:
        return "own-gear" in self.needs
