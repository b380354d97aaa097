"""Schnell's rules for a whole company, and what its builder offers."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rules import remedies, summing
from rules.catalogue import Catalogue
from rules.errors import CatalogueError
from rules.findings import Finding, Remedy
from rules.force import Force, Group, Line, Squad
from rules.game import Assessment, Choice, Coverage, Description, Game, Memo, Ruleset
from rules.points import Points
from rules.records import Unit, Upgrade
from rules.report import SquadReport, StatLine
from rules.schnell.cadre import (
    CADRE_COMMANDER,
    COMPANY_COMMANDER,
    INDEPENDENT,
    NEEDS_RANK,
    check_cadre,
    fault,
    holders,
    rerank_all_but_one,
)
from rules.schnell.rulings import COVERAGE

TYPES = ("Infantry", "Gun", "Gear", "Strider", "Tank", "Transport")


class _Cadre(Struct, frozen=True):
    cost: Points
    findings: list[Finding]
    company_commanders: list[Line]


class SchnellRuleset(Ruleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        _validate(catalogue)
        self._some_unit = next((u for u in catalogue.data.units if not u.retired), None)

    def assess(self, force: Force, memo: Memo) -> Assessment:
        cadres: list[_Cadre] = []
        for group in force.groups:
            if group not in memo:
                memo[group] = self._cadre(group)
            cadres.append(memo[group])
        commanders = [line for cadre in cadres for line in cadre.company_commanders]
        findings = list(_one_company_commander(force, commanders))
        findings += [finding for cadre in cadres for finding in cadre.findings]
        cost = sum(cadre.cost for cadre in cadres)
        return Assessment(cost, findings, lambda: self._describe(force))

    def stat_line(self, unit: Unit) -> StatLine:
        return StatLine({"Type": unit.stats["type"]} if unit.stats else {})

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterable[Choice]:
        marks = self.catalogue.data.upgrades if line else ()
        return [Choice(mark, section="Marks") for mark in marks]

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        if not holders(force.lines(), COMPANY_COMMANDER):
            return COMPANY_COMMANDER, ""
        led = any(line.rank for line in force.group_at(squad.path).lines)
        return ("",) if led else (CADRE_COMMANDER, "")

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        return ""

    def coverage(self) -> Iterable[Coverage]:
        return COVERAGE

    def _cadre(self, group: Group) -> _Cadre:
        cost = sum(_marks_cost(squad) for squad in group.squads) + sum(
            ((line.unit.cost or line.cost or 0) + _marks_cost(line)) * line.count
            for line in group.lines
        )
        findings = list(check_cadre(group, self._some_unit))
        return _Cadre(cost, findings, holders(group.lines, COMPANY_COMMANDER))

    def _describe(self, force: Force) -> Description:
        return Description(
            tuple(
                summing.group_report(group, self._squad(group.primary), self._squad(group.support))
                for group in force.groups
            )
        )

    def _squad(self, squad: Squad) -> SquadReport:
        models = [
            summing.model_report(line, self._final_stats(line), summing.list_prices(line.upgrades))
            for line in squad.lines
        ]
        bases = sum(line.count for line in squad.lines)
        size = "1 base" if bases == 1 else f"{bases} bases"
        return summing.squad_report(models, summing.list_prices(squad.upgrades), size)

    def _final_stats(self, line: Line) -> StatLine:
        traits = {bought.upgrade.name for bought in line.upgrades}
        if line.rank == COMPANY_COMMANDER:
            traits.add("Command Unit")
        return StatLine(self.stat_line(line.unit).values, traits=tuple(sorted(traits)))


def _marks_cost(owner: Line | Squad) -> Points:
    return sum(cost for _, cost in summing.list_prices(owner.upgrades))


def _one_company_commander(force: Force, commanders: list[Line]) -> Iterator[Finding]:
    def promotions() -> Iterator[Remedy]:
        for line in sorted(force.lines(), key=lambda line: not line.rank):
            yield remedies.promote(line, COMPANY_COMMANDER, "company commander")

    def demotions() -> Iterator[Remedy]:
        label = f"Keep one {commanders[0].label} as company commander"
        yield rerank_all_but_one(commanders, None, label)
        yield rerank_all_but_one(commanders, CADRE_COMMANDER, f"{label}; the rest lead cadres")

    held = sum(line.count for line in commanders)
    if not held:
        message = "The company needs a company commander."
        yield fault("company-commander", "force-commander", message, "/groups", promotions, 1, True)
    elif held > 1:
        message = f"The company has {held} company commanders; it may have one."
        path = commanders[-1].path
        yield fault("company-commander", "force-commander", message, path, demotions, held - 1)


def _validate(catalogue: Catalogue) -> None:
    data = catalogue.data
    for faction in data.factions:
        if faction.rules:
            raise CatalogueError("Schnell has no faction rules", faction.id, "rules")
    for sublist in data.sublists:
        raise CatalogueError("Schnell has no sub-lists", sublist.id, "id")
    for ua in data.uas:
        raise CatalogueError("Schnell has no UAs", ua.id, "id")
    for unit in data.units:
        for key, value in unit.stats.items():
            if key != "type" or value not in TYPES:
                message = f"the only stat is `type`, one of {', '.join(TYPES)}"
                raise CatalogueError(message, unit.id, f"stats.{key}")
    for mark in data.upgrades:
        if mark.level != "model":
            raise CatalogueError("a mark goes on a model", mark.id, "level")
        if mark.cost is None or mark.cost < 0:
            raise CatalogueError("a mark costs 0 or more", mark.id, "cost")
        if mark.stats:
            raise CatalogueError("a mark has no stats", mark.id, "stats")
        if not {NEEDS_RANK, INDEPENDENT}.issuperset(mark.tags):
            raise CatalogueError(f"the tags are {NEEDS_RANK} and {INDEPENDENT}", mark.id, "tags")
