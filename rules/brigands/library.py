"""The catalogue, compiled. `fixtures/brigands/upgrades.yaml` explains an upgrade's stats."""

from typing import Literal

from msgspec import Struct

from rules.blitz import schema
from rules.blitz.armoury import Armoury, blaming
from rules.blitz.marks import Mark, marks_of, parse_mark
from rules.blitz.profile import Changes, Trait
from rules.blitz.records import UpgradeStats, compile_unit
from rules.catalogue import Catalogue
from rules.errors import CatalogueError
from rules.records import Upgrade

VETERAN_UNIT, DUELIST, DRONE = "veteran-unit", "duelist", "drone"
_MELEE_TYPES = ("CW", "VB", "SG", "SE")


class Terms(schema.ChangeStats, frozen=True, kw_only=True):
    """The stats of one of Brigands' own upgrades for a model."""

    buyer: Literal["anyone", "force-commander", "primary", "veteran", "duelist"] = "anyone"
    per_action: bool = False
    needs: Literal["", "arms", "one-action", "melee", "snap"] = ""
    one_of: tuple[schema.Text, ...] = ()
    mark: schema.Text = ""
    reach: schema.Small = 0
    copy: bool = False
    exchange: bool = False

    @property
    def needs_weapon(self) -> bool:
        return self.needs in ("melee", "snap")

    @property
    def changes_weapon(self) -> bool:
        return bool(self.mark or self.reach or self.copy or self.exchange)


class VetPrice(schema.Strict, frozen=True, kw_only=True):
    """What each model of a Veteran Unit pays if it lacks Vet."""

    each_model: schema.Small = 0
    each_action: schema.Small = 0


class Perk(Struct, frozen=True, eq=False):
    """An upgrade for a model: a faction's, or one of Brigands' own."""

    upgrade: Upgrade
    terms: Terms
    changes: Changes
    # By UA: its own marks, and those of the UAs that it gives the model.
    marks: dict[str, Mark]
    grants: dict[str, Mark] = {}
    weapon_marks: tuple[Trait, ...] = ()


class Library:
    """Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        data = catalogue.data
        for sublist in data.sublists:
            raise CatalogueError("Brigands has no sub-lists", sublist.id, "id")
        for faction in data.factions:
            if faction.rules:
                raise CatalogueError("Brigands has no faction rules", faction.id, "rules")
        self.catalogue = catalogue
        self.armoury = Armoury(catalogue)
        self.melee = tuple(code for code in catalogue.weapons if code[1:] in _MELEE_TYPES)
        self.chassis = {unit.id: compile_unit(unit, self.armoury) for unit in data.units}
        self.perks: dict[str, Perk] = {}
        self.vet_prices: dict[str, VetPrice] = {}
        for upgrade in data.upgrades:
            if upgrade.level == "squad":
                self.vet_prices[upgrade.id] = _vet_price(upgrade)
            else:
                self.perks[upgrade.id] = (self._borrowed if upgrade.faction else self._own)(upgrade)

    def _borrowed(self, upgrade: Upgrade) -> Perk:
        stats = schema.convert(upgrade.stats, UpgradeStats, upgrade.id, "stats")
        with blaming(upgrade.id, "stats"):
            changes = self.armoury.changes(stats)
            grants = {grant.ua: parse_mark(grant.limit) for grant in stats.grants}
        return Perk(upgrade, Terms(per_action=stats.per_action), changes, marks_of(upgrade), grants)

    def _own(self, upgrade: Upgrade) -> Perk:
        _check_price_and_tags(upgrade, DUELIST, DRONE)
        terms = schema.convert(upgrade.stats, Terms, upgrade.id, "stats")
        with blaming(upgrade.id, "stats"):
            if terms.changes_weapon and not terms.needs_weapon:
                raise ValueError("it changes a weapon, so it `needs` a melee or snap one")
            if terms.exchange and terms.needs != "melee":
                raise ValueError("only a melee weapon can be exchanged")
            if terms.one_of and terms.needs_weapon:
                raise ValueError("it can't both add a weapon and need one")
            if DUELIST in upgrade.tags and (terms.buyer != "anyone" or terms.needs):
                raise ValueError("what makes a duelist has no `buyer` or `needs`")
            for code in terms.one_of:
                if code not in self.catalogue.weapons:
                    raise ValueError(f"there is no weapon {code}")
            marks = (self.armoury.trait(terms.mark),) if terms.mark else ()
            return Perk(upgrade, terms, self.armoury.changes(terms), marks_of(upgrade), {}, marks)


def _vet_price(upgrade: Upgrade) -> VetPrice:
    _check_price_and_tags(upgrade, VETERAN_UNIT)
    if not upgrade.tags:
        raise CatalogueError(f"a squad's upgrade has the tag {VETERAN_UNIT}", upgrade.id, "tags")
    return schema.convert(upgrade.stats, VetPrice, upgrade.id, "stats")


def _check_price_and_tags(upgrade: Upgrade, *tags: str) -> None:
    if upgrade.cost is None or upgrade.cost < 0:
        raise CatalogueError("an upgrade costs 0 or more", upgrade.id, "cost")
    if not set(upgrade.tags) <= set(tags):
        raise CatalogueError(f"its tags can be {' or '.join(tags)}", upgrade.id, "tags")
