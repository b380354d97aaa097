"""Fleet scale for list completion: the stands and landships whose prices the scan kept."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from rules.catalogue.records import Unit
from rules.completion.recruiting import (
    Bounds,
    FilledSquad,
    Recruit,
    Recruiter,
    Site,
    appoint,
)
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad
from rules.games.silcore_fleet.checks.command import COMMANDER, SECOND
from rules.games.silcore_fleet.checks.organization import AGREED
from rules.games.silcore_fleet.data import CompiledCatalogue, serves

# A landship counts as this many stands, so that it may be alone in a group and a stand may not.
_LEAST = 2
_USUAL = 6
# Room for the escorts that a player's landships may lack.
_ROOM_FOR_LANDSHIPS = 4 * _LEAST
_TV_FOR_EACH_MORE = 5000
_LANDSHIP_APPEAL, _NEEDED_APPEAL = 3.0, 100.0
_STAND, _LANDSHIP = "stand", "landship"


class FleetRecruiter(Recruiter):
    useful = ("veteran",)

    def __init__(self, force: Force, tables: CompiledCatalogue) -> None:
        super().__init__(force)
        self._tables, faction = tables, force.faction.id
        own = [line for line in force.lines() if serves(line.unit, faction)]
        held: Counter[str] = Counter()
        for line in own:
            held[line.unit.id] += line.count
        classes = [(tables.units[unit], number) for unit, number in held.items()]
        escorts = sum(number for stats, number in classes if stats.escort)
        self._unescorted = not force.options.get(AGREED) and any(
            stats.escorts_each and number > (stats.allowed(escorts) or 0)
            for stats, number in classes
        )
        flies = not tables.factions[faction].needs_carrier or any(s.carrier for s, _ in classes)
        self._grounded = not flies and any(stats.kind == "air" for stats, _ in classes)
        self._recruits = [
            self._recruit(unit, None)
            for unit in tables.units_for(faction)
            if unit.cost is not None and (flies or tables.units[unit.id].kind != "air")
        ]
        # The player's landships have first call on a rank, whichever group they are in.
        taken = {line.rank for line in force.lines()}
        vacant = [rank.id for rank in (COMMANDER, SECOND) if rank.id not in taken]
        ships = [line for line in own if not (line.rank or tables.units[line.unit.id].is_stand)]
        ships.sort(key=lambda line: -(line.unit.cost or line.cost or 0))
        flagships = [line for line in ships for _ in range(min(line.count, len(vacant)))]
        self._flagships = dict(zip(vacant, flagships, strict=False))
        self._vacant = vacant[len(self._flagships) :]

    def uas(self, role: Role, index: int) -> Sequence[str]:
        return [""] if role == "primary" else []

    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        return self._recruits if role == "primary" else ()

    def standing(self, squad: Squad, ua: str, line: Line) -> Recruit:
        return self._recruit(line.unit, line)

    def bounds(self, site: Site, primary_size: int) -> Bounds:
        if site.role == "support":
            return Bounds(0, site.size, site.size)
        stands = self._stands(site)
        least = site.size + 1 if stands == 1 else _LEAST
        most = max(least, site.size, _USUAL + self.force.limit // _TV_FOR_EACH_MORE)
        if site.size > stands:
            most = site.size + _ROOM_FOR_LANDSHIPS
        return Bounds(least, most, most)

    def quote(self, site: Site, recruits: Sequence[Recruit]) -> int | None:
        added = sum([recruit.side == _STAND for recruit in recruits])
        if site.role == "primary" and self._stands(site) + added == 1:
            return None
        return super().quote(site, recruits)

    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        for rank, line in self._flagships.items():
            appoint([model for model in posting.soldiers if model.recruit.line is line], rank, True)
        for rank in self._vacant if commanding and posting.site.role == "primary" else ():
            appoint(posting.soldiers, rank, commanding)

    def lacks_command(self) -> bool:
        return bool(self._vacant)

    def lacks_prices(self) -> str:
        tables, faction = self._tables, self.force.faction
        typed = [tables.units[u.id] for u in tables.units_for(faction.id) if u.cost is None]
        if not self._recruits:
            wanted = f"any {faction.name} unit"
        elif self._grounded and any(stats.carrier for stats in typed):
            wanted = "the carriers, and your air stands need one"
        elif self._unescorted and any(stats.escort for stats in typed):
            wanted = "some escorts, and your landships have too few"
        else:
            return ""
        return f"The catalogue has no price for {wanted}. Add yours, and type what they cost."

    def lasting(self, finding: Finding) -> bool:
        lasting = finding.code in ("unit-unavailable", "composition") and not finding.unfinished
        return lasting or super().lasting(finding)

    def _stands(self, site: Site) -> int:
        """Those that the player has in the site's whole group."""
        lines = self.force.group_at(site.squad.path).lines if site.squad else ()
        return sum([line.count for line in lines if self._tables.units[line.unit.id].is_stand])

    def _recruit(self, unit: Unit, line: Line | None) -> Recruit:
        stats = self._tables.units[unit.id]
        appeal = _NEEDED_APPEAL if stats.escort and self._unescorted else _LANDSHIP_APPEAL
        # New groups hold stands or landships; the player's may go on mixing them.
        side = "" if line else _STAND if stats.is_stand else _LANDSHIP
        return Recruit(
            unit=unit,
            cost=ceil(unit.cost or 0),
            size=1 if stats.is_stand else _LEAST,
            most=None if self.force.options.get(AGREED) else stats.most,
            kind=stats.kind.title(),
            side=side,
            appeal=1.0 if stats.is_stand else appeal,
            line=line,
        )
