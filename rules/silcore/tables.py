"""A catalogue's figures, typed and checked once, so that no force can trip over them."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TypeVar

import msgspec

from rules.catalogue import Catalogue
from rules.errors import CatalogueError
from rules.points import Points
from rules.records import GENERIC, Record, Unit, Upgrade
from rules.silcore.stats import (
    FactionStats,
    GroupStats,
    Stats,
    UnitStats,
    UpgradeStats,
    WeaponStats,
)

S = TypeVar("S", bound=Stats)

BOOK = "Silhouette Core"
CHASSIS = "chassis"
# An upgrade's limit in a group: "0-2" models, or "all" of them or none.
ALL_OR_NONE = "all"
_LIMIT = re.compile(rf"|{ALL_OR_NONE}|0-[0-9]{{1,3}}")
_LARGEST_FIGURE = 1_000_000
_SQUAD_KINDS = ("strike", "transport")
_PRICED_BY_STATS = {
    "crew": "its `multiplier`",
    "weapon": "each weapon's `tv`",
    "ammo": "each weapon's `ammo_tv`",
}


class Tables:
    """Each record's stats by id. Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        data = catalogue.data
        self.factions = _typed(data.factions, FactionStats)
        self.types = _typed(data.uas, GroupStats)
        self.units = _typed(data.units, UnitStats)
        self.weapons = _typed(data.weapons, WeaponStats)
        self.upgrades = _typed(data.upgrades, UpgradeStats)
        # For each upgrade, the group types that offer it and its limit in each.
        self.limits = {
            upgrade.id: {entry.ua: entry.limit for entry in upgrade.availabilities}
            for upgrade in data.upgrades
        }
        self.groups_of = {
            unit.id: tuple(entry.ua for entry in unit.availabilities) for unit in data.units
        }
        self._check_factions()
        self._check_types()
        for code, weapon in self.weapons.items():
            for key in ("tv", "tv_per_size", "ammo_tv"):
                _check_figure(code, key, getattr(weapon, key))
        for unit in data.units:
            self._check_unit(unit, self.units[unit.id])
        for upgrade in data.upgrades:
            self._check_upgrade(upgrade, self.upgrades[upgrade.id])

    def types_for(self, faction: str) -> list[str]:
        uas = self.catalogue.data.uas
        return [ua.id for ua in uas if faction in self.types[ua.id].factions and not ua.retired]

    def may_join(self, unit: Unit, faction: str, ua: str) -> bool:
        listed = unit.faction in (faction, GENERIC) and ua in self.groups_of[unit.id]
        return listed and bool(self.units[unit.id].classes)

    def offered_in(self, upgrade: Upgrade, ua: str) -> bool:
        """An upgrade that names no group type is offered in all."""
        return not upgrade.availabilities or ua in self.limits[upgrade.id]

    def _check_factions(self) -> None:
        for sublist in self.catalogue.data.sublists:
            if sublist.rules or not sublist.retired:
                raise CatalogueError(f"{BOOK} has no sub-lists", sublist.id, "rules")
        for faction in self.catalogue.data.factions:
            if faction.rules:
                raise CatalogueError(f"{BOOK} has no faction rules", faction.id, "rules")
            even_groups = self.factions[faction.id].even_groups
            if even_groups and even_groups not in self.types:
                raise _fault(faction.id, "even_groups", f"no group type {even_groups}")

    def _check_types(self) -> None:
        for ua, stats in self.types.items():
            _check_known(ua, "factions", "faction", self.factions, stats.factions)
            bounds = [(stats.least, stats.most), *((p.least, p.most) for p in stats.places)]
            bounds.append((sum(place.least for place in stats.places), stats.most))
            if any(most is not None and least > most for least, most in bounds):
                raise _fault(ua, "most", "a `least` asks for more than its `most` allows")

    def _check_unit(self, unit: Unit, stats: UnitStats) -> None:
        _check_known(unit.id, "weapons", "weapon", self.weapons, (m.code for m in stats.weapons))
        _check_figure(unit.id, "subtotal", stats.subtotal)
        if any(entry.limit for entry in unit.availabilities):
            message = "a unit takes no limit here: the group type's places set the mix"
            raise CatalogueError(message, unit.id, "availabilities")
        if CHASSIS not in unit.tags:
            if stats.subtotal is not None:
                raise CatalogueError(f"a unit with a `subtotal` is a {CHASSIS}", unit.id, "tags")
            return
        for key in ("subtotal", "size"):
            if getattr(stats, key) is None:
                raise _fault(unit.id, key, f"a chassis needs a {key}")
        if unit.cost is None:
            raise CatalogueError("a chassis needs its price with no weapons", unit.id, "cost")

    def _check_upgrade(self, upgrade: Upgrade, stats: UpgradeStats) -> None:
        name = upgrade.id
        _check_known(name, "removes", "weapon", self.weapons, filter(None, [stats.removes]))
        _check_known(name, "adds", "weapon", self.weapons, [stats.adds.code] if stats.adds else [])
        _check_known(name, "needs_waived_in", "group type", self.types, stats.needs_waived_in)
        _check_known(name, "faction_costs", "faction", self.factions, stats.faction_costs)
        _check_upgrade_price(upgrade, stats)
        level = "squad" if stats.kind in _SQUAD_KINDS else "model"
        if stats.kind != "equipment" and upgrade.level != level:
            raise CatalogueError(f"a {stats.kind} upgrade goes on a {level}", name, "level")
        limits = self.limits[name].values()
        if not all(map(_LIMIT.fullmatch, limits)):
            message = f'a limit is empty, "{ALL_OR_NONE}" or like "0-2"'
            raise CatalogueError(message, name, "availabilities")
        if upgrade.level == "squad":
            if any(limits):
                raise CatalogueError("only a model's upgrade has limits", name, "availabilities")
            if upgrade.fits or "typed-gear" in stats.needs:
                raise CatalogueError("only a model's upgrade depends on its unit", name, "level")


def _check_upgrade_price(upgrade: Upgrade, stats: UpgradeStats) -> None:
    name = upgrade.id
    _check_figure(name, "multiplier", stats.multiplier)
    for price in stats.faction_costs.values():
        _check_figure(name, "faction_costs", price)
    for key in ("level", "multiplier"):
        if (getattr(stats, key) is None) == (stats.kind == "crew"):
            raise _fault(name, key, f"every crew has a {key}, and nothing else does")
    if stats.kind in _PRICED_BY_STATS:
        if upgrade.cost or stats.faction_costs:
            message = f"leave this empty: the price comes from {_PRICED_BY_STATS[stats.kind]}"
            raise CatalogueError(message, name, "cost")
    elif upgrade.cost is None or upgrade.cost < 0:
        raise CatalogueError("this upgrade needs a cost of 0 or more", name, "cost")


def _fault(record: str, key: str, message: str) -> CatalogueError:
    return CatalogueError(message, record, f"stats.{key}")


def _typed(records: Iterable[Record], shape: type[S]) -> dict[str, S]:
    found = {}
    for record in records:
        try:
            found[record.id] = msgspec.convert(record.stats, shape)
        except msgspec.ValidationError as error:
            key = re.search(r"`\$\.(\w+)", str(error)) or re.search(r"field `(\w+)`", str(error))
            field = f"stats.{key[1]}" if key else "stats"
            raise CatalogueError(str(error), record.id, field) from None
    return found


def _check_known(
    record: str, key: str, noun: str, known: Mapping[str, object], ids: Iterable[str]
) -> None:
    for name in ids:
        if name not in known:
            raise _fault(record, key, f"no {noun} {name}")


def _check_figure(record: str, key: str, figure: Points | None) -> None:
    if figure is not None and not (Decimal(figure).is_finite() and 0 <= figure <= _LARGEST_FIGURE):
        raise _fault(record, key, f"{figure} is not a figure from 0 to {_LARGEST_FIGURE:,}")
