"""Silhouette Core's rules behind the interface that every game shares."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rules import values
from rules.catalogue import Catalogue, Index
from rules.findings import Finding, Remedy
from rules.force import Force, Group, Line, Squad
from rules.game import Assessment, Choice, Coverage, Game, Memo, Ruleset
from rules.points import Points
from rules.records import GENERIC, Unit, Upgrade
from rules.report import StatLine
from rules.silcore import trimming
from rules.silcore.cards import printed_card
from rules.silcore.command import COMMANDER, SECOND, Post, check_command, check_order
from rules.silcore.completion import SilcoreRecruiter
from rules.silcore.describe import describe
from rules.silcore.groups import check_group
from rules.silcore.muster import Muster, muster_of
from rules.silcore.pricing import ARMAMENT
from rules.silcore.rulings import COVERAGE
from rules.silcore.tables import CHASSIS, Tables

_SECTIONS = {"crew": "Crew quality", "swap": "Weapon swaps", "strike": "Off-table support"}


class _Checked(Struct, frozen=True):
    """All that a group adds to the verdict, whatever the other groups hold."""

    muster: Muster
    findings: list[Finding]
    officers: list[Post]


class SilcoreRuleset(Ruleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self._tables = tables = Tables(catalogue)
        self._cards = {key: printed_card(tables, stats) for key, stats in tables.units.items()}
        for_sale = (w for w in catalogue.data.weapons if tables.weapons[w.id].for_sale)
        self._armoury = Index("weapon", for_sale)

    def assess(self, force: Force, memo: Memo) -> Assessment:
        musters: list[Muster] = []
        findings: list[Finding] = []
        officers: list[Post] = []
        cost: Points = 0
        for group in force.groups:
            if (checked := memo.get(group)) is None:
                checked = memo[group] = self._check(force, group)
            musters.append(checked.muster)
            findings += checked.findings
            officers += checked.officers
            cost += checked.muster.primary.cost + checked.muster.support.cost
        findings += check_order(self._tables, force, musters)
        findings += check_command(musters, officers)
        return Assessment(cost, findings, lambda: describe(musters, self._cards))

    def _check(self, force: Force, group: Group) -> _Checked:
        muster = muster_of(self._tables, force.faction.id, group)
        officers = [(muster, model) for model in muster.primary.models if model.line.rank]
        return _Checked(muster, list(check_group(muster)), officers)

    def stat_line(self, unit: Unit) -> StatLine:
        return self._cards[unit.id]

    def recruiter(self, force: Force) -> SilcoreRecruiter:
        return SilcoreRecruiter(force, self._tables)

    def coverage(self) -> Iterable[Coverage]:
        return COVERAGE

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
            elif "typed-gear" not in stats.needs:
                section, counted = _SECTIONS.get(stats.kind), stats.kind in ("strike", "transport")
                yield Choice(upgrade, section=section or "Upgrades", counted=counted)
            elif line and line.unit.cost is None:
                yield Choice(upgrade, section="Perks on its card")

    def _armament(self, upgrade: Upgrade, line: Line) -> Iterator[Choice]:
        """For a chassis: every weapon, or ammunition for those that it has."""
        if CHASSIS not in line.unit.tags:
            return
        kinds = self._tables.upgrades
        carried = {b.on for b in line.upgrades if kinds[b.upgrade.id].kind == "weapon"}
        for code, weapon in self._armoury.items():
            stats = self._tables.weapons[code]
            if weapon.retired:
                continue
            if kinds[upgrade.id].kind == "weapon":
                yield Choice(upgrade, code, stats.table, counted=True)
            elif code in carried and stats.ammo_tv is not None:
                yield Choice(upgrade, code, "Ammunition", counted=True)

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        if self._tables.upgrades[upgrade.id].kind in ARMAMENT:
            return values.record(self._armoury, on, path).id
        return on.strip()

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        musters = (muster_of(self._tables, force.faction.id, group) for group in force.groups)
        return trimming.savings(musters, excess)
