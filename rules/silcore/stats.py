"""The shape of each record's `stats`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.points import Points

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

Kind = Literal["equipment", "crew", "swap", "weapon", "ammo", "strike", "transport"]
Need = Literal["typed-gear", "command-gear", "uplink", "infantry", "all-airdroppable"]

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


class Place(Stats, frozen=True):
    """Room in a group for models of any of these classes."""

    classes: Annotated[tuple[UnitClass, ...], Meta(min_length=1)]
    least: Seats = 0
    most: Seats | None = None


class GroupStats(Stats, frozen=True):
    # The factions that field this type, each with its section of the book.
    factions: dict[str, str]
    least: Annotated[int, Meta(ge=1)]
    most: Seats
    places: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=6)]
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
