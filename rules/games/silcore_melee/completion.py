"""Melee for list completion: characters from the printed cards, with grenades and spare clips."""

from collections.abc import Sequence
from math import ceil

from rules.catalogue.records import Unit
from rules.completion.recruiting import Bounds, FilledSquad, Recruit, Recruiter, Site
from rules.document import limits
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad
from rules.games.ranks import holders
from rules.games.silcore_melee.checks import fitness_to_command
from rules.games.silcore_melee.data import COMMANDER, CompiledCatalogue
from rules.games.silcore_melee.fielding import Figure

_BEAST = 0.05
# A card or a character with no skills to show.
_BLANK = 0.2
# Figures are added one at a time, and more at a time when the limit is high.
_TV_FOR_EACH_MORE = 10_000


class MeleeRecruiter(Recruiter):
    uniform = False
    useful = ("fragmentation-grenade", "smoke-grenade", "vibroknife", "hunting-knife", "club")

    def __init__(self, force: Force, tables: CompiledCatalogue) -> None:
        super().__init__(force)
        self._tables = tables
        self._batch = min(1 + force.limit // _TV_FOR_EACH_MORE, limits.MODELS // limits.GROUPS)
        figures = (self._figure(unit) for unit in tables.catalogue.data.units if not unit.retired)
        self._recruits = [
            self._recruit(figure, None) for figure in figures if figure.line.unit.cost is not None
        ]

    def uas(self, role: Role, index: int) -> Sequence[str]:
        return [""] if role == "primary" else []

    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        return self._recruits

    def standing(self, squad: Squad, ua: str, line: Line) -> Recruit:
        return self._recruit(Figure(self._tables, line, self.force.options), line)

    def bounds(self, site: Site, primary_size: int) -> Bounds:
        if site.squad and not self.force.models and site.squad is self.force.groups[0].primary:
            return Bounds(1, 1, 1)
        if site.squad:
            return Bounds(0, site.size, site.size)
        return Bounds(1, self._batch, self._batch)

    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        if commanding and posting.soldiers and self.lacks_command():
            best = max(posting.soldiers, key=lambda one: self._fitness(one.recruit))
            best.rank = COMMANDER.id

    def lacks_command(self) -> bool:
        return not holders(self.force.lines(), COMMANDER.id)

    def lasting(self, finding: Finding) -> bool:
        return finding.code.startswith("upgrade-") or super().lasting(finding)

    def _figure(self, unit: Unit) -> Figure:
        return Figure(self._tables, Line("", unit), self.force.options)

    def _fitness(self, recruit: Recruit) -> int:
        line = recruit.line or Line("", recruit.unit)
        return fitness_to_command(Figure(self._tables, line, self.force.options))

    def _recruit(self, figure: Figure, line: Line | None) -> Recruit:
        person = bool(fitness_to_command(figure))
        return Recruit(
            unit=figure.line.unit,
            cost=ceil(figure.each),
            kind="" if figure.custom else "Character" if person else "Creature",
            appeal=_BEAST if not person else 1.0 if figure.card.skills else _BLANK,
            last_resort=figure.custom or not person,
            line=line,
        )
