"""The catalogue's units and upgrades with their stats and marks read."""

from typing import Literal

from msgspec import Struct

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Availability, Unit, Upgrade
from rules.document.report import Note
from rules.games.blitz_common import schema
from rules.games.blitz_common.profiles import Changes, Profile
from rules.games.blitz_common.stat_lines import StatLines, blaming, named
from rules.games.blitz_common.ua_limits import UaLimit, limits_of, parse_limit

CO, CGL, XO, SECOND = RANKS = ("co", "cgl", "xo", "2ic")
LEADERS = (CO, CGL)
TITLES = {CO: "CO", CGL: "CGL", XO: "XO", SECOND: "2iC"}

# The three upgrades that are a status, by id.
VETERAN, VETERAN_UNIT, DUELIST = "veteran", "veteran-unit", "duelist"
# The tags that the rules know.
FORTIFICATION = "fortification"
GENERIC_UPGRADE, SPECIAL, DRONE, COMMANDER = "generic", "special", "drone", "commander"
VETERAN_UPGRADE, DUELIST_UPGRADE = "veteran-upgrade", "duelist-upgrade"

Kind = Literal["table", "status", "veteran", "duelist", "generic", "special"]


class UpgradeStats(schema.ChangeStats, frozen=True, kw_only=True):
    # UAs that the model gains.
    grants: tuple[Availability, ...] = ()
    # Whether the cost is for each point of the model's ACT.
    per_action: bool = False
    # One model or squad takes only one of the upgrades that share this word.
    one_of: str = ""
    # Shown as a warning wherever the upgrade is bought.
    caveat: str = ""
    # Play notes, by title, for the roster of a force that has the upgrade on a model.
    notes: dict[str, str] = {}
    ruling: str = ""


class CompiledUnit(Struct, frozen=True, eq=False):
    unit: Unit
    faction: str
    profile: Profile
    marks: dict[str, UaLimit]
    fortification: bool


class CompiledUpgrade(Struct, frozen=True, eq=False):
    upgrade: Upgrade
    kind: Kind
    stats: UpgradeStats
    changes: Changes
    marks: dict[str, UaLimit]
    grants: dict[str, UaLimit]

    def is_for(self, unit: Unit) -> bool:
        upgrade = self.upgrade
        return unit.id in upgrade.fits if upgrade.fits else upgrade.faction in ("", unit.faction)

    @property
    def notes(self) -> list[Note]:
        return [Note(title, text, self.source) for title, text in sorted(self.stats.notes.items())]

    @property
    def source(self) -> str:
        return "Beta Rules 5.3" if self.kind == "table" else self.upgrade.source or "Beta Rules A.2"

    @property
    def ruling(self) -> str:
        return self.stats.ruling or ("B11" if self.kind == "table" else "B12")


def shared_armoury(catalogue: Catalogue) -> StatLines:
    """One for all versions with these weapons, traits and UAs. Ask its catalogue for no others."""
    data = catalogue.data
    key = tuple(map(id, (*data.weapons, *data.traits, *data.uas)))
    return catalogue.parts.once(key, StatLines, catalogue)


def compile_unit(unit: Unit, armoury: StatLines) -> CompiledUnit:
    profile, fortification = armoury.profile(unit), FORTIFICATION in unit.tags
    return CompiledUnit(unit, unit.faction, profile, limits_of(unit), fortification)


def compile_upgrade(
    upgrade: Upgrade, armoury: StatLines, rulings: frozenset[str]
) -> CompiledUpgrade:
    stats = schema.convert(upgrade.stats, UpgradeStats, upgrade.id, "stats")
    kind = _kind(upgrade)
    with blaming(upgrade.id, "stats"):
        changes = armoury.changes(stats)
        grants = {named(armoury.catalogue.uas, g.ua).id: parse_limit(g.limit) for g in stats.grants}
        if stats.ruling and stats.ruling not in rulings:
            raise ValueError(f"there is no ruling {stats.ruling}")
        if grants and kind != "table":
            raise ValueError("only an upgrade in a faction's table can grant a UA")
        if upgrade.level == "squad" and (changes.act or changes.chosen_weapon or stats.per_action):
            raise ValueError("a squad's upgrade can't add actions, cost by them or choose a weapon")
    if upgrade.level == "squad" and kind in ("table", "veteran", "duelist"):
        raise CatalogueError(f"a {kind} upgrade goes on a model", upgrade.id, "level")
    if upgrade.availabilities and kind != "table":
        message = "only an upgrade in a faction's table has UAs; use an `allow` rule"
        raise CatalogueError(message, upgrade.id, "availabilities")
    return CompiledUpgrade(upgrade, kind, stats, changes, limits_of(upgrade), grants)


def _kind(upgrade: Upgrade) -> Kind:
    if upgrade.id in (VETERAN, VETERAN_UNIT, DUELIST):
        return "status"
    if upgrade.fits or (upgrade.faction and upgrade.level == "model"):
        return "table"
    if SPECIAL in upgrade.tags:
        return "special"
    if VETERAN_UPGRADE in upgrade.tags:
        return "veteran"
    if DUELIST_UPGRADE in upgrade.tags:
        return "duelist"
    # An upgrade that says nothing about itself is closed until a rule allows it.
    return "generic" if GENERIC_UPGRADE in upgrade.tags else "special"
