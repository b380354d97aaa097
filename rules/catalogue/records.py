"""The rows of a game's catalogue, in the one shape that fixtures and snapshots share."""

from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.catalogue.points import Points, tidy

GENERIC = "generic"


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    name: str
    source: str = ""
    notes: str = ""
    aliases: tuple[str, ...] = ()
    retired: bool = False
    # The game's own figures. Its Ruleset validates them when it compiles.
    stats: dict[str, Any] = {}

    def __hash__(self) -> int:
        return hash(self.id)


class Faction(Record, frozen=True, kw_only=True):
    # False for a shelf of units that no force calls its own, such as Blitz's generic ones.
    playable: bool = True
    rules: dict[str, Any] = {}


class Sublist(Record, frozen=True, kw_only=True):
    faction: str
    rules: dict[str, Any] = {}


class Ua(Record, frozen=True, kw_only=True):
    """A unit availability: the kind of squad that a unit may join."""


class Weapon(Record, frozen=True, kw_only=True):
    """A row of the weapon table. Its id is the code that stat lines use."""


class Trait(Record, frozen=True, kw_only=True):
    summary: str = ""


class Availability(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    ua: str
    # The book's marks, such as "0+" or "CMD 0-1". Each game reads them its own way.
    limit: str = ""


class Purchase(Record, frozen=True, kw_only=True):
    """Something a player buys. `cost` is None where the book prints no price."""

    cost: Points | None = None
    tags: tuple[str, ...] = ()
    availabilities: tuple[Availability, ...] = ()
    # Cells that the scan damaged, each with how it was read.
    mended: dict[str, str] = {}

    def __post_init__(self) -> None:
        if isinstance(self.cost, Decimal):
            if not self.cost.is_finite():
                raise ValueError("a cost is a finite number")
            force_setattr(self, "cost", tidy(self.cost))

    @property
    def faction(self) -> str:
        """The id's prefix; empty for an upgrade that belongs to no faction."""
        return self.id.rpartition("/")[0]


class Unit(Purchase, frozen=True, kw_only=True):
    family: str = ""
    # As counted when building a force, which is not always the printed figure.
    actions: int = 1


class Upgrade(Purchase, frozen=True, kw_only=True):
    level: Literal["model", "squad"] = "model"
    summary: str = ""
    # The units it goes on; empty when the game's rules decide.
    fits: tuple[str, ...] = ()


class CatalogueData(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    factions: tuple[Faction, ...] = ()
    sublists: tuple[Sublist, ...] = ()
    uas: tuple[Ua, ...] = ()
    units: tuple[Unit, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    traits: tuple[Trait, ...] = ()

    def __add__(self, other: "CatalogueData") -> "CatalogueData":
        return CatalogueData(*(getattr(self, kind) + getattr(other, kind) for kind in KINDS))


KINDS: tuple[str, ...] = CatalogueData.__struct_fields__


# msgspec gives each subclass a hash of all its fields, which fails on the dict ones.
for _kind in (Faction, Sublist, Ua, Weapon, Trait, Unit, Upgrade):
    setattr(_kind, "__hash__", Record.__hash__)  # noqa: B010
