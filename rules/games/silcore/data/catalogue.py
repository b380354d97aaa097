"""A catalogue's figures, typed and checked once, so that no force can trip over them."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import GENERIC, Unit, Upgrade
from rules.games.compiling import refuse_faction_rules, stats_by_id
from rules.games.silcore.data.schema import (
    FactionStats,
    GroupStats,
    UnitStats,
    UpgradeStats,
    WeaponStats,
)

BOOK = "Silhouette Core"
CHASSIS = "chassis"
# An upgrade's limit in a group: "0-2" models, or "all" of them or none.
ALL_OR_NONE = "all"
_LIMIT = re.compile(rf"|{ALL_OR_NONE}|0-[0-9]{{1,3}}")
_LARGEST_FIGURE = 1_000_000
_SQUAD_KINDS = ("strike", "transport", "field-work")
_PRICED_BY_STATS = {
    "crew": "its `multiplier`",
    "weapon": "each weapon's `tv`",
    "ammo": "each weapon's `ammo_tv`",
    "morale": "its `extra_multiplier`",
    "body-armor": "its `armor`",
    "trooper-weapon": "the `damage` of the weapon that it `adds`",
}


class CompiledCatalogue:
    """Each record's stats by id. Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        data = catalogue.data
        self.factions = stats_by_id(data.factions, FactionStats)
        self.types = stats_by_id(data.uas, GroupStats)
        self.units = stats_by_id(data.units, UnitStats)
        self.weapons = stats_by_id(data.weapons, WeaponStats)
        self.upgrades = stats_by_id(data.upgrades, UpgradeStats)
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

    def on_sale(self, faction: str, ua: str, chassis: bool = False) -> list[Unit]:
        """The stock units, or else the chassis, that have a price and that a group could take."""
        units = (u for u in self.catalogue.data.units if u.cost is not None and not u.retired)
        joining = (unit for unit in units if self.may_join(unit, faction, ua))
        ready = (unit for unit in joining if not self.units[unit.id].designed)
        return [unit for unit in ready if (CHASSIS in unit.tags) == chassis]

    def damage_of(self, code: str) -> int | None:
        """A weapon's Damage Multiplier, if its cell is a plain one such as "x8"."""
        found = re.fullmatch("[x×]?([0-9]{1,4})", str(self.weapons[code].damage))
        return int(found[1]) if found else None

    def on_offer(self, ua: str, kind: str, level: int | None = None) -> Upgrade | None:
        """The first upgrade of a kind, and a crew's level, that a group type may buy."""
        for upgrade in self.catalogue.data.upgrades:
            stats = self.upgrades[upgrade.id]
            wanted = (stats.kind, stats.level) == (kind, level) and not upgrade.retired
            if wanted and self.offered_in(upgrade, ua):
                return upgrade
        return None

    def _check_factions(self) -> None:
        for sublist in self.catalogue.data.sublists:
            if sublist.rules or not sublist.retired:
                raise CatalogueError(f"{BOOK} has no sub-lists", sublist.id, "rules")
        refuse_faction_rules(self.catalogue.data, BOOK)
        for faction, stats in self.factions.items():
            named = filter(None, [stats.even_groups])
            _check_known(faction, "even_groups", "group type", self.types, named)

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
        if stats.designed:
            self._check_designed(unit, stats)
        if CHASSIS not in unit.tags:
            if stats.subtotal is not None:
                raise CatalogueError(f"a unit with a `subtotal` is a {CHASSIS}", unit.id, "tags")
            return
        for key in ("subtotal", "size"):
            if getattr(stats, key) is None:
                raise _fault(unit.id, key, f"a chassis needs a {key}")
        if unit.cost is None:
            raise CatalogueError("a chassis needs its price with no weapons", unit.id, "cost")

    def _check_designed(self, unit: Unit, stats: UnitStats) -> None:
        if unit.cost is None or CHASSIS in unit.tags:
            raise CatalogueError("a designed squad has a cost, and is no chassis", unit.id, "cost")
        for key in ("troopers", "stamina", "armor", "encumbrance"):
            if not re.fullmatch("[0-9]{1,3}", str(getattr(stats, key))):
                raise _fault(unit.id, key, f"a designed squad needs a number for its {key}")
        if len(stats.weapons) != 1 or self.damage_of(stats.weapons[0].code) is None:
            raise _fault(unit.id, "weapons", 'it starts with one weapon, of a damage like "x2"')

    def _check_upgrade(self, upgrade: Upgrade, stats: UpgradeStats) -> None:
        name = upgrade.id
        _check_known(name, "removes", "weapon", self.weapons, filter(None, [stats.removes]))
        _check_known(name, "adds", "weapon", self.weapons, [stats.adds.code] if stats.adds else [])
        _check_known(name, "needs_waived_in", "group type", self.types, stats.needs_waived_in)
        _check_known(name, "faction_costs", "faction", self.factions, stats.faction_costs)
        _check_upgrade_price(upgrade, stats)
        if stats.kind == "trooper-weapon" and not (stats.adds and self.damage_of(stats.adds.code)):
            raise _fault(name, "adds", 'it needs a weapon with a damage like "x2"')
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
            if upgrade.fits or "typed-gear" in stats.needs or stats.is_dueling_perk:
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


def _check_known(
    record: str, key: str, noun: str, known: Mapping[str, object], ids: Iterable[str]
) -> None:
    for name in ids:
        if name not in known:
            raise _fault(record, key, f"no {noun} {name}")


def _check_figure(record: str, key: str, figure: Points | None) -> None:
    if figure is not None and not (Decimal(figure).is_finite() and 0 <= figure <= _LARGEST_FIGURE):
        raise _fault(record, key, f"{figure} is not a figure from 0 to {_LARGEST_FIGURE:,}")
