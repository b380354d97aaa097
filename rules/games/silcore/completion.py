"""Silhouette Core for list completion: units with printed datacards, and Qualified crews."""

from collections.abc import Sequence
from math import ceil

from rules.catalogue.records import Unit
from rules.completion.recruiting import Bounds, FilledModel, FilledSquad, Recruit, Recruiter, Site
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad
from rules.games.silcore.checks.command import COMMANDER, SCENARIO, SECOND
from rules.games.silcore.data.catalogue import CompiledCatalogue
from rules.games.silcore.data.schema import GEAR_CLASSES
from rules.games.silcore.fielding.prices import VETERAN
from rules.games.silcore.fielding.seating import seat

_NOT_A_GEAR = 0.15


class SilcoreRecruiter(Recruiter):
    useful = (
        "veteran",
        "artillery-strike",
        "air-strike",
        "lrp-to-mrp",
        "lac-to-mac",
        "smoke-launchers",
        "extra-grenades",
    )

    def __init__(self, force: Force, tables: CompiledCatalogue) -> None:
        super().__init__(force)
        self.tables, self.faction = tables, force.faction.id
        scenario = force.options.get(SCENARIO)
        self._even = "" if scenario else tables.factions[self.faction].even_groups
        self.ordered = bool(self._even)
        self._ranks = {line.rank for line in force.lines()}
        # The Commander's Veteran crew and Earth's transports come on top of the quotes.
        self.leeway = 0, force.limit

    def uas(self, role: Role, index: int) -> Sequence[str]:
        if role == "support":
            return ()
        return [self._even] if self._even and index % 2 else self.tables.types_for(self.faction)

    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        units = self.tables.on_sale(self.faction, ua) if role == "primary" else ()
        return [self._recruit(unit, None) for unit in units]

    def standing(self, squad: Squad, ua: str, line: Line) -> Recruit:
        return self._recruit(line.unit, line)

    def bounds(self, site: Site, primary_size: int) -> Bounds:
        group = self.tables.types.get(site.ua) if site.role == "primary" else None
        return Bounds(group.least, group.most, group.most) if group else Bounds(0, 0, 0)

    def quote(self, site: Site, recruits: Sequence[Recruit]) -> int | None:
        group, members = self.tables.types.get(site.ua), (*site.standing, *recruits)
        if group is None or len(members) > group.most:
            return None
        seating = seat(group, [self.tables.units[m.unit.id].classes for m in members])
        if seating.surplus or seating.missing:
            return None
        return sum([recruit.cost for recruit in recruits])

    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        site, soldiers = posting.site, posting.soldiers
        if site.role == "support":
            return
        for rank in (COMMANDER.id, SECOND.id) if commanding else ():
            able = [s for s in soldiers if not s.rank and (s.recruit.commands or rank == SECOND.id)]
            if able and rank not in self._ranks:
                max(able, key=self._fitness).rank = rank
        for soldier in soldiers:
            if soldier.rank == COMMANDER.id and not alone and not self._level(soldier):
                soldier.upgrades += self._upgrade(site.ua, "crew", VETERAN)
        posting.upgrades += self._upgrade(site.ua, "transport") * self._unseated(posting)

    def lacks_command(self) -> bool:
        return not {COMMANDER.id, SECOND.id} <= self._ranks

    def lasting(self, finding: Finding) -> bool:
        lasting = ("unit-unavailable", "support-size", "composition")
        return (finding.code in lasting and not finding.unfinished) or super().lasting(finding)

    def _recruit(self, unit: Unit, line: Line | None) -> Recruit:
        classes = self.tables.units[unit.id].classes
        return Recruit(
            unit=unit,
            cost=ceil(unit.cost or 0),
            kind="Gear" if GEAR_CLASSES.intersection(classes) else "".join(classes[:1]).title(),
            side=self.faction,
            appeal=1.0 if GEAR_CLASSES.intersection(classes) else _NOT_A_GEAR,
            commands="infantry" not in classes,
            line=line,
        )

    def _fitness(self, soldier: FilledModel) -> tuple[bool, bool, bool, int]:
        """The cheapest among equals, since a Veteran crew multiplies the price."""
        command = "command" in self.tables.units[soldier.recruit.unit.id].classes
        trained = self._level(soldier) >= VETERAN
        return trained, command, soldier.recruit.line is None, -soldier.recruit.cost

    def _level(self, soldier: FilledModel) -> int:
        """Of the crew that the player bought for it; 0 for none."""
        line, stats = soldier.recruit.line, self.tables.upgrades
        return max([stats[b.upgrade.id].level or 0 for b in line.upgrades] or [0]) if line else 0

    def _upgrade(self, ua: str, kind: str, level: int | None = None) -> tuple[str, ...]:
        upgrade = self.tables.on_offer(ua, kind, level)
        return (upgrade.id,) if upgrade else ()

    def _unseated(self, posting: FilledSquad) -> int:
        """The Infantry squads that must have a transport and have none."""
        tables, site = self.tables, posting.site
        classes = [c for s in posting.soldiers for c in tables.units[s.recruit.unit.id].classes]
        group = tables.types.get(site.ua)
        if not (group and group.mechanized and "armor" in classes):
            return 0
        bought = site.squad.upgrades if site.squad else ()
        seats = sum(b.count for b in bought if tables.upgrades[b.upgrade.id].kind == "transport")
        return max(0, classes.count("infantry") - seats)
