"""The catalogue, compiled. `fixtures/brigands/upgrades.yaml` explains an upgrade's stats."""

from typing import Literal

from msgspec import Struct

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Upgrade
from rules.games.blitz_common import schema
from rules.games.blitz_common.profiles import Changes, Trait
from rules.games.blitz_common.records import UpgradeStats, compile_unit
from rules.games.blitz_common.stat_lines import StatLines, blaming
from rules.games.blitz_common.ua_limits import UaLimit, limits_of, parse_limit
from rules.games.brigands.data.adapting import BETA_FIGURES
from rules.games.brigands.data.cards import Cards
from rules.games.compiling import refuse_faction_rules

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
    drone: schema.Component | None = None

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


class CompiledUpgrade(Struct, frozen=True, eq=False):
    """An upgrade for a model: a faction's, or one of Brigands' own."""

    upgrade: Upgrade
    terms: Terms
    changes: Changes
    # By UA: its own marks, and those of the UAs that it gives the model.
    marks: dict[str, UaLimit]
    grants: dict[str, UaLimit] = {}
    weapon_marks: tuple[Trait, ...] = ()
    # Apart from `changes`, so that no rule takes a drone's weapons or traits for its model's.
    drone: Changes | None = None


class CompiledCatalogue:
    """Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        data = catalogue.data
        for sublist in data.sublists:
            raise CatalogueError("Brigands has no sub-lists", sublist.id, "id")
        refuse_faction_rules(data, "Brigands")
        self.catalogue = catalogue
        self.armoury = StatLines(catalogue)
        # A catalogue from before Brigands had its own weapon table keeps Beta's cards.
        self.own_cards = BETA_FIGURES in catalogue.traits
        self.card = Cards(self.armoury).card if self.own_cards else self.armoury.stat_line
        self.melee = tuple(code for code in catalogue.weapons if code[1:] in _MELEE_TYPES)
        self.chassis = {unit.id: compile_unit(unit, self.armoury) for unit in data.units}
        self.perks: dict[str, CompiledUpgrade] = {}
        self.vet_prices: dict[str, VetPrice] = {}
        for upgrade in data.upgrades:
            if upgrade.level == "squad":
                self.vet_prices[upgrade.id] = _vet_price(upgrade)
            else:
                self.perks[upgrade.id] = (self._borrowed if upgrade.faction else self._own)(upgrade)

    def _borrowed(self, upgrade: Upgrade) -> CompiledUpgrade:
        stats = schema.convert(upgrade.stats, UpgradeStats, upgrade.id, "stats")
        with blaming(upgrade.id, "stats"):
            changes = self.armoury.changes(stats)
            grants = {grant.ua: parse_limit(grant.limit) for grant in stats.grants}
        return CompiledUpgrade(
            upgrade, Terms(per_action=stats.per_action), changes, limits_of(upgrade), grants
        )

    def _own(self, upgrade: Upgrade) -> CompiledUpgrade:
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
            drone = None
            if terms.drone:
                drone = self.armoury.changes(schema.ChangeStats(add_components=(terms.drone,)))
            return CompiledUpgrade(
                upgrade, terms, self.armoury.changes(terms), limits_of(upgrade), {}, marks, drone
            )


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
