"""One immutable version of a game's data, indexed by id and by name."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from rules.catalogue import names
from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import GENERIC, CatalogueData, Purchase, Record, Unit, Upgrade
from rules.catalogue.shared_parts import SharedParts, digest

R = TypeVar("R", bound=Record)

_SLUG = "[a-z0-9_]+(?:-[a-z0-9_]+)*"


class Index(Mapping[str, R], Generic[R]):
    """Records by id, which also answer to their names and aliases through `find`."""

    def __init__(
        self,
        noun: str,
        records: Iterable[R],
        prefixes: "Index[Record] | None" = None,
        parts: SharedParts | None = None,
    ):
        self.noun = noun
        self.by_id: dict[str, R] = {}
        self._prefixes = prefixes
        for record in records:
            if self.by_id.setdefault(record.id, record) is not record:
                raise CatalogueError(f"another {noun} has this id", record.id, "id")
        if parts is None:
            self._ids = self._ids_by_name()
        else:
            named = [(one.id, one.name, one.aliases, one.retired) for one in self.by_id.values()]
            self._ids = parts.once((not prefixes, digest(named)), Index._ids_by_name, self)

    def _ids_by_name(self) -> dict[tuple[str, str], str]:
        # Later entries win: an id outranks a name, and a name an alias.
        ranked = sorted(self.by_id.values(), key=lambda record: not record.retired)
        spellings = [(record, alias) for record in ranked for alias in record.aliases]
        spellings += [(record, record.name) for record in ranked]
        spellings += [(record, self._split(record)[1]) for record in ranked]
        return {
            (self._split(record)[0], folded): record.id
            for record, spelling in spellings
            if (folded := names.fold(spelling))
        }

    def _split(self, record: R) -> tuple[str, str]:
        prefix, _, slug = record.id.rpartition("/") if self._prefixes else ("", "", record.id)
        return prefix, slug

    def __getitem__(self, key: str) -> R:
        return self.by_id[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_id)

    def __len__(self) -> int:
        return len(self.by_id)

    def find(self, text: str, faction: str = "") -> R | None:
        """The record with this id or printed name. The faction's own need no prefix."""
        if (record := self.by_id.get(text)) is not None:
            return record
        prefix, slash, rest = text.partition("/")
        owner = self._prefixes.find(prefix) if slash and self._prefixes else None
        if owner is not None and (key := self._ids.get((owner.id, names.fold(rest)))):
            return self.by_id[key]
        folded = names.fold(text)
        for scope in (faction, "", GENERIC):
            if (key := self._ids.get((scope, folded))) is not None:
                return self.by_id[key]
        return None

    def nearest(self, text: str, faction: str = "") -> tuple[str, ...]:
        """Ids to suggest for text that `find` doesn't know, the faction's own first on a tie."""
        prefix, slash, rest = text.partition("/")
        if slash and self._prefixes and (owner := self._prefixes.find(prefix)):
            text, faction = rest, owner.id
        ranked = sorted(self.by_id.values(), key=lambda record: self._split(record)[0] != faction)
        by_slug = {record.id: names.fold(self._split(record)[1]) for record in ranked}
        by_name = {record.id: names.fold(record.name) for record in ranked}
        return names.nearest(text, by_slug) or names.nearest(text, by_name)


class Catalogue:
    """Raises CatalogueError for faults that no game allows, such as a reference to nothing."""

    def __init__(
        self, data: CatalogueData, version: str = "", parts: SharedParts | None = None
    ) -> None:
        """Versions that are given the same `parts` hold what they have in common only once."""
        self.data = data = parts.records(data) if parts else data
        self.parts = parts or SharedParts()
        self.version = version
        self.factions = Index("faction", data.factions)
        self.sublists = Index("sub-list", data.sublists, None, parts)
        self.uas = Index("UA", data.uas)
        prefixes = Index[Record]("faction", data.factions)
        self.units = Index("unit", data.units, prefixes, parts)
        self.upgrades = Index("upgrade", data.upgrades, prefixes, parts)
        self.weapons = Index("weapon", data.weapons, None, parts)
        self.traits = Index("trait", data.traits, None, parts)
        self._families: dict[tuple[str, str], list[Unit]] = {}
        for unit in data.units:
            if unit.family and not unit.retired:
                self._families.setdefault((unit.faction, unit.family), []).append(unit)
        self._check_references()

    def siblings(self, unit: Unit) -> list[Unit]:
        """The other variants of this unit's family that are still in use."""
        family = self._families.get((unit.faction, unit.family), ())
        return [other for other in family if other is not unit]

    def _check_references(self) -> None:
        for record in (*self.data.factions, *self.data.sublists):
            _check_id(record, _SLUG, "north")
        for sublist in self.data.sublists:
            if sublist.faction not in self.factions:
                raise CatalogueError(f"no faction {sublist.faction}", sublist.id, "faction")
        for unit in self.data.units:
            _check_id(unit, f"{_SLUG}/{_SLUG}", "north/hunter-gunner")
            self._check_purchase(unit)
            if unit.actions < 0:
                raise CatalogueError("actions can't be negative", unit.id, "actions")
            if unit.cost is not None and unit.cost < 0:
                raise CatalogueError("a unit's cost can't be negative", unit.id, "cost")
        for upgrade in self.data.upgrades:
            _check_id(upgrade, f"(?:{_SLUG}/)?{_SLUG}", "north/headhunter")
            self._check_purchase(upgrade)
            self._check_fits(upgrade)

    def _check_purchase(self, purchase: Purchase) -> None:
        if purchase.faction and purchase.faction not in self.factions:
            raise CatalogueError(f"no faction {purchase.faction}", purchase.id, "id")
        uas = [availability.ua for availability in purchase.availabilities]
        for ua in uas:
            if ua not in self.uas:
                raise CatalogueError(f"no UA {ua}", purchase.id, "availabilities")
            if uas.count(ua) > 1:
                raise CatalogueError(f"{ua} is listed twice", purchase.id, "availabilities")

    def _check_fits(self, upgrade: Upgrade) -> None:
        for unit in upgrade.fits:
            if unit not in self.units:
                raise CatalogueError(f"no unit {unit}", upgrade.id, "fits")


def _check_id(record: Record, pattern: str, example: str) -> None:
    if not re.fullmatch(pattern, record.id):
        raise CatalogueError(f"an id is a lower-case slug, like {example}", record.id, "id")
    if not record.name.strip():
        raise CatalogueError("the name is missing", record.id, "name")
