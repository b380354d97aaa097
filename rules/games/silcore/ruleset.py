"""Silhouette Core's rules behind the interface that every game shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.catalogue.game import Choice, Game, Option
from rules.catalogue.index import Catalogue, Index
from rules.catalogue.points import Points
from rules.catalogue.records import GENERIC, Unit, Upgrade
from rules.document import values
from rules.document.assessment import Description, Downgrade
from rules.document.findings import Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine
from rules.games.base import Checked, GroupRuleset
from rules.games.silcore import cautions
from rules.games.silcore.cards import printed_card
from rules.games.silcore.checks.command import COMMANDER, SECOND, check_command, check_order
from rules.games.silcore.checks.groups import check_group
from rules.games.silcore.checks.optional import OPTIONS, check_optional
from rules.games.silcore.completion import SilcoreRecruiter
from rules.games.silcore.data.catalogue import CHASSIS, CompiledCatalogue
from rules.games.silcore.data.schema import GEAR_CLASSES
from rules.games.silcore.fielding.group import FieldedGroup, field_group
from rules.games.silcore.fielding.prices import ARMAMENT, SQUAD_PARTS
from rules.games.silcore.fielding.seating import seat
from rules.games.silcore.remedies import reshaping, trimming
from rules.games.silcore.report import describe
from rules.games.silcore.rulings import COVERAGE

_SECTIONS = {"crew": "Crew quality", "swap": "Weapon swaps", "strike": "Off-table support"}


class SilcoreRuleset(GroupRuleset[FieldedGroup]):
    coverage_rows = COVERAGE

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self._tables = tables = CompiledCatalogue(catalogue)
        self._cards = {key: printed_card(tables, stats) for key, stats in tables.units.items()}
        for_sale = (w for w in catalogue.data.weapons if tables.weapons[w.id].for_sale)
        self._weapons_for_sale = Index("weapon", for_sale)

    def check_group(self, force: Force, group: Group) -> Checked[FieldedGroup]:
        fielded = field_group(self._tables, force.faction.id, group)
        return fielded, fielded.primary.cost + fielded.support.cost, list(check_group(fielded))

    def check_force(self, force: Force, groups: list[FieldedGroup]) -> Iterator[Finding]:
        officers = [(group, m) for group in groups for m in group.primary.models if m.line.rank]
        yield from check_order(self._tables, force, groups)
        yield from check_command(groups, officers)
        yield from check_optional(force, groups)

    def describe(self, force: Force, groups: list[FieldedGroup]) -> Description:
        return describe(groups, self._cards)

    def stat_line(self, unit: Unit) -> StatLine:
        return self._cards[unit.id]

    def recruiter(self, force: Force) -> SilcoreRecruiter:
        return SilcoreRecruiter(force, self._tables)

    def unit_choices(self, force: Force, squad: Squad) -> Iterable[Unit]:
        return [unit for unit in super().unit_choices(force, squad) if self.uas_of(force, unit)]

    def uas_of(self, force: Force, unit: Unit) -> list[str]:
        tables, faction = self._tables, force.faction.id
        return [ua for ua in tables.types_for(faction) if tables.may_join(unit, faction, ua)]

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        taken = {line.rank for group in force.groups for line in group.primary.lines}
        if "infantry" in self._tables.units[unit.id].classes:
            taken.add(COMMANDER.id)
        return [*(rank.id for rank in (COMMANDER, SECOND) if rank.id not in taken), ""]

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterator[Choice]:
        for upgrade in self.catalogue.data.upgrades:
            stats = self._tables.upgrades[upgrade.id]
            if upgrade.level != ("model" if line else "squad"):
                continue
            if upgrade.faction not in ("", GENERIC, force.faction.id):
                continue
            if line and upgrade.fits and line.unit.id not in upgrade.fits:
                continue
            if line and stats.kind in ARMAMENT:
                yield from self._armament(upgrade, line)
            elif line and (stats.kind == "perk-tv" or stats.is_dueling_perk):
                yield from self._dueling(upgrade, line)
            elif stats.kind in OPTIONS:
                option = OPTIONS[stats.kind]
                if force.options.get(option.id):
                    yield Choice(upgrade, section=option.name, counted=line is None)
            elif stats.kind in SQUAD_PARTS:
                if line and self._tables.units[line.unit.id].designed:
                    weapons = "Heavy weapons" if stats.heavy else "Standard weapons"
                    armor = stats.kind == "body-armor"
                    yield Choice(upgrade, section="Armor" if armor else weapons, counted=not armor)
            elif "typed-gear" not in stats.needs:
                section, counted = _SECTIONS.get(stats.kind), stats.kind in ("strike", "transport")
                yield Choice(upgrade, section=section or "Upgrades", counted=counted)
            elif line and line.unit.cost is None:
                yield Choice(upgrade, section="Perks on its card")

    def option_choices(self, force: Force, option: Option) -> Sequence[str] | None:
        """An option doesn't apply in a catalogue that has none of its upgrades."""
        stocked = {stats.kind for stats in self._tables.upgrades.values()}
        idle = [each for kind, each in OPTIONS.items() if kind not in stocked]
        return None if option in idle else ()

    def why_unbuyable(self, upgrade: Upgrade) -> str:
        return super().why_unbuyable(upgrade) or cautions.why_unbuyable(self._tables, upgrade)

    def _armament(self, upgrade: Upgrade, line: Line) -> Iterator[Choice]:
        """For a chassis: every weapon, or ammunition for those that it has."""
        if CHASSIS not in line.unit.tags:
            return
        kinds = self._tables.upgrades
        carried = {b.on for b in line.upgrades if kinds[b.upgrade.id].kind == "weapon"}
        for code, weapon in self._weapons_for_sale.items():
            stats = self._tables.weapons[code]
            if weapon.retired:
                continue
            if kinds[upgrade.id].kind == "weapon" or (
                code in carried and stats.ammo_tv is not None
            ):
                yield self._part(upgrade, code)

    def _part(self, upgrade: Upgrade, code: str) -> Choice:
        name, table = self.catalogue.weapons[code].name, self._tables.weapons[code].table
        if self._tables.upgrades[upgrade.id].kind == "weapon":
            return Choice(upgrade, code, table, counted=True, title=name)
        return Choice(upgrade, code, "Ammunition", counted=True, title=f"{name} ammo")

    def levels(self) -> Iterator[Choice]:
        for upgrade in self.catalogue.data.upgrades:
            if self._tables.upgrades[upgrade.id].kind in ("acrobatics", "perk-tv"):
                yield Choice(upgrade)

    def parts(self, unit: Unit) -> Iterator[Choice]:
        for upgrade in self.catalogue.data.upgrades if CHASSIS in unit.tags else ():
            if self._tables.upgrades[upgrade.id].kind in ARMAMENT:
                yield from (self._part(upgrade, code) for code, _ in self._weapons_for_sale.items())

    def _dueling(self, upgrade: Upgrade, line: Line) -> Iterator[Choice]:
        """For a chassis, the perks and their worth. A typed Gear's price covers its perks."""
        kind = self._tables.upgrades[upgrade.id].kind
        typed = line.unit.cost is None and GEAR_CLASSES & {
            *self._tables.units[line.unit.id].classes
        }
        if CHASSIS in line.unit.tags or (typed and kind != "perk-tv"):
            yield Choice(upgrade, section="Dueling perks", counted=kind != "equipment")

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        if self._tables.upgrades[upgrade.id].kind in ARMAMENT:
            return values.record(self._weapons_for_sale, on, path).id
        return on.strip()

    def cheaper_units(self, force: Force, groups: Sequence[Group]) -> Iterable[Downgrade]:
        for group in groups:
            yield from reshaping.cheaper_units(field_group(self._tables, force.faction.id, group))

    def can_shrink_to(
        self, group: Group, left: Mapping[Line, int], actions: tuple[int, int]
    ) -> bool:
        kind, units = self._tables.types.get(group.primary.ua), self._tables.units
        if kind is None or not kind.least <= sum(left.values()) <= kind.most:
            return sum(left.values()) > (kind.most if kind else 0)
        classes = [units[line.unit.id].classes for line in left for _ in range(left[line])]
        return not seat(kind, classes).missing

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        fielded = (field_group(self._tables, force.faction.id, group) for group in force.groups)
        return trimming.savings(fielded, excess)
