"""Brigands for list completion."""

from collections.abc import Collection, Sequence
from functools import cached_property
from math import ceil

from msgspec.structs import replace

from rules.catalogue.records import Unit
from rules.completion.leaders import deputy_costs, name_leaders
from rules.completion.recruiting import Bounds, FilledSquad, Recruit, Recruiter, Site
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad
from rules.games.blitz_common.ua_limits import ANY
from rules.games.brigands import ranks
from rules.games.brigands.checks import marked_cmd, unlimited
from rules.games.brigands.data.catalogue import CompiledCatalogue
from rules.games.brigands.fielding.model import Model
from rules.games.brigands.fielding.squad import SIZES, STANDARD_LIMIT, Fielded

_FORTIFICATION = 0.002
# By faction, role and UA.
Pools = dict[tuple[str, Role, str], tuple[Recruit, ...]]


class BrigandsRecruiter(Recruiter):
    useful = ("initiative", "ace-gunner", "precautions", "recon-drone")
    miniatures = ("recon-drone",)
    measure = "action"

    def __init__(self, force: Force, library: CompiledCatalogue, pools: Pools) -> None:
        super().__init__(force)
        self.library, self._pools = library, pools
        self._commanded = any(line.rank == ranks.CO for line in force.lines())

    @cached_property
    def _units(self) -> list[Unit]:
        offered = self.force.ruleset.unit_choices(self.force, Squad("", "primary"))
        return [unit for unit in offered if not unit.retired and unit.cost is not None]

    @cached_property
    def _uas(self) -> list[str]:
        own = {availability.ua for unit in self._units for availability in unit.availabilities}
        uas = self.library.catalogue.data.uas
        return [ua.id for ua in uas if ua.id in own and ua.id != ANY and not ua.retired]

    def uas(self, role: Role, index: int) -> Sequence[str]:
        return self._uas

    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        key = (self.force.faction.id, role, ua)
        if key not in self._pools:
            chassis, squad = self.library.chassis, Squad("", role, ua)
            units = [unit for unit in self._units if {ua, ANY} & chassis[unit.id].marks.keys()]
            found = [self._recruit(self._model(squad, Line("", unit))) for unit in units]
            self._pools[key] = tuple(r for r in found if role == "primary" or not r.needs_rank)
        return self._pools[key]

    def standing(self, squad: Squad, ua: str, line: Line) -> Recruit:
        return replace(self._recruit(self._model(replace(squad, ua=ua), line)), line=line)

    def bounds(self, site: Site, primary_size: int) -> Bounds:
        least, most = SIZES[site.role]
        return Bounds(least, most, most)

    def quote(self, site: Site, recruits: Sequence[Recruit]) -> int | None:
        deputies = deputy_costs(site, recruits, ranks.PRICES)
        if deputies is None:
            return None
        if site.squad and site.squad.upgrades:
            # In a Veteran Unit each newcomer pays for Vet.
            squad = replace(site.squad, ua=site.ua)
            return deputies + sum(
                [ceil(self._model(squad, Line("", r.unit)).each) for r in recruits]
            )
        return deputies + sum([recruit.cost for recruit in recruits])

    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        if posting.site.role == "primary":
            name_leaders(posting.soldiers, commanding)

    def lacks_command(self) -> bool:
        return not self._commanded

    def lasting(self, finding: Finding) -> bool:
        if finding.code == "ua-mismatch":
            return "/models/" in finding.path
        lasting = ("ua-limit", "unit-unavailable", "support-size", "veteran", "upgrade-limit")
        return (finding.code in lasting and not finding.unfinished) or super().lasting(finding)

    def covers(self, units: Collection[Unit]) -> bool:
        granting = [perk.upgrade for perk in self.library.perks.values() if perk.grants]
        fits = {unit for upgrade in granting for unit in upgrade.fits}
        own = [unit for unit in units if unit.faction == self.force.faction.id]
        return not any(unit.id in fits or unit.cost is None for unit in own)

    def _model(self, squad: Squad, line: Line) -> Model:
        alone = replace(squad, lines=(line,))
        return Fielded(alone, "", self.force.faction.id, self.library).models[0]

    def _recruit(self, model: Model) -> Recruit:
        fortification, medic = model.chassis.fortification, "Medic" in model.traits
        return Recruit(
            unit=model.line.unit,
            cost=ceil(model.each),
            size=model.actions,
            most=None if unlimited(model) else STANDARD_LIMIT,
            kind=model.profile.kind,
            side="" if fortification else self.force.faction.id,
            appeal=_FORTIFICATION if fortification else 1.0,
            needs_rank=bool(marked_cmd(model)),
            leads=not medic,
            commands=not medic,
        )
