"""The shape of each record's `stats`, checked once so that no force can trip over them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Mismatch
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import GENERIC, Record, Unit, Upgrade
from rules.games.compiling import refuse_faction_rules, stats_by_id

_GAME = "Fleet scale"
_MOST_MULTIPLIER = 100

_Count = Annotated[int, Meta(ge=0, le=100)]
_Some = Annotated[int, Meta(ge=1, le=100)]
# A cell of a card that is only ever shown.
_Cell = str | int | float | None


class _Stats(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _FactionStats(_Stats, frozen=True):
    needs_carrier: bool = False


class _WeaponStats(_Stats, frozen=True):
    type: _Cell = None
    acc: _Cell = None
    range: _Cell = None
    dm: _Cell = None
    rof: _Cell = None
    traits: tuple[str, ...] = ()


class Mount(_Stats, frozen=True):
    code: str
    arc: str = ""
    ammo: _Some | None = None
    # On a landship: the boxes that are marked first and to no effect, and then its own.
    sinks: _Count = 0
    boxes: _Some = 4


class UnitStats(_Stats, frozen=True):
    """A cell that the book doesn't give is left out."""

    kind: Literal["landship", "ground", "air"] = "ground"

    # A fleet may have at `most` so many; and `unescorted`, plus one for each `escorts_each`.
    most: _Count | None = None
    escorts_each: _Some | None = None
    unescorted: _Count = 0
    escort: bool = False
    carrier: bool = False

    size: _Cell = None
    # A landship's Crew has a damage box for each.
    actions: _Some | None = None
    move: _Cell = None
    maneuver: _Cell = None
    ewar: _Cell = None
    electronics: _Cell = None
    weapons: Annotated[tuple[Mount, ...], Meta(max_length=30)] = ()
    perks: tuple[str, ...] = ()

    # A stand's Damage Threshold, and its damage boxes.
    threshold: _Cell = None
    members: _Some | None = None

    # A landship's three components, and the damage boxes of their systems.
    hull_armor: _Cell = None
    movement_armor: _Cell = None
    weapons_armor: _Cell = None
    hull_sinks: _Count = 0
    movement_sinks: _Count = 0
    crew_sinks: _Count = 0
    life_support: _Some | None = None
    ewar_boxes: _Some | None = None
    electronics_boxes: _Some | None = None
    drive_boxes: _Some | None = None
    bays: Annotated[dict[str, _Some], Meta(max_length=10)] = {}

    @property
    def is_stand(self) -> bool:
        return self.kind != "landship"

    def allowed(self, escorts: int) -> int | None:
        """How many a fleet with so many escorts may have; None for any number."""
        if self.escorts_each is None:
            return self.most
        earned = self.unescorted + escorts // self.escorts_each
        return earned if self.most is None else min(earned, self.most)


class Experience(_Stats, frozen=True):
    skill: _Some
    multiplier: Points


class CompiledCatalogue:
    """Each record's stats by id. Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        data = catalogue.data
        refuse_faction_rules(data, _GAME)
        for noun, records in (("sub-lists", data.sublists), ("UAs", data.uas)):
            for record in records:
                raise CatalogueError(f"{_GAME} has no {noun}", record.id, "id")
        self.factions = stats_by_id(data.factions, _FactionStats)
        self.units = stats_by_id(data.units, UnitStats)
        self.weapons = stats_by_id(data.weapons, _WeaponStats)
        self.experience = stats_by_id(data.upgrades, Experience)
        for unit in data.units:
            _check_unit(unit, self.units[unit.id])
            for mount in self.units[unit.id].weapons:
                if mount.code not in self.weapons:
                    raise CatalogueError(f"no weapon {mount.code}", unit.id, "stats.weapons")
        for upgrade in data.upgrades:
            _check_experience(upgrade, self.experience[upgrade.id])

    def units_for(self, faction: str) -> list[Unit]:
        """Those that are still in use."""
        return [u for u in self.catalogue.data.units if serves(u, faction) and not u.retired]


def serves(unit: Unit, faction: str) -> bool:
    return unit.faction in (faction, GENERIC)


def mismatches(record: Record) -> Iterator[Mismatch]:
    if isinstance(record, Unit) and record.actions not in (1, record.stats.get("actions")):
        text = (
            "a fleet counts no actions, so leave Actions at 1. The datacard's figure is the stat "
            "of that name (stats.actions in a spreadsheet)"
        )
        yield Mismatch("actions", text, refused=True)


def _check_unit(unit: Unit, stats: UnitStats) -> None:
    for key in ("escort", "carrier", "escorts_each"):
        if stats.is_stand and getattr(stats, key):
            raise CatalogueError(f"only a landship has `{key}`", unit.id, f"stats.{key}")
    if stats.unescorted and stats.escorts_each is None:
        raise CatalogueError("`unescorted` goes with `escorts_each`", unit.id, "stats.unescorted")
    if stats.escort and stats.escorts_each:
        raise CatalogueError("an escort needs no escorts", unit.id, "stats.escorts_each")


def _check_experience(upgrade: Upgrade, stats: Experience) -> None:
    if upgrade.level != "model":
        raise CatalogueError("experience goes on a model", upgrade.id, "level")
    if upgrade.cost:
        message = "leave this empty: the price comes from its `multiplier`"
        raise CatalogueError(message, upgrade.id, "cost")
    if upgrade.fits or upgrade.faction not in ("", GENERIC):
        field = "fits" if upgrade.fits else "id"
        raise CatalogueError("experience is open to every unit", upgrade.id, field)
    if not (Decimal(stats.multiplier).is_finite() and 0 <= stats.multiplier <= _MOST_MULTIPLIER):
        message = f"{stats.multiplier} is not a figure from 0 to {_MOST_MULTIPLIER}"
        raise CatalogueError(message, upgrade.id, "stats.multiplier")
