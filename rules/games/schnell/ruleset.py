"""Schnell's rules for a whole company, and what its builder offers."""

from collections.abc import Iterable, Sequence

from rules.catalogue.game import Choice, Game
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Unit, Upgrade
from rules.checking import summing
from rules.document.assessment import Description
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine
from rules.games.base import Checked, GroupRuleset
from rules.games.ranks import holders
from rules.games.schnell.checks import check_cadre, check_company
from rules.games.schnell.data import CADRE_COMMANDER, COMPANY_COMMANDER, validate
from rules.games.schnell.rulings import COVERAGE

# The company commanders in a cadre, which is all that the company's rule needs of it.
_Commanders = list[Line]


class SchnellRuleset(GroupRuleset[_Commanders]):
    coverage_rows = COVERAGE
    force_findings_first = True

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        validate(catalogue)
        self._some_unit = next((u for u in catalogue.data.units if not u.retired), None)

    def check_group(self, force: Force, group: Group) -> Checked[_Commanders]:
        findings = list(check_cadre(group, self._some_unit))
        return holders(group.lines, COMPANY_COMMANDER), summing.list_cost(group), findings

    def check_force(self, force: Force, groups: list[_Commanders]) -> Iterable[Finding]:
        return check_company(force, [line for commanders in groups for line in commanders])

    def describe(self, force: Force, groups: list[_Commanders]) -> Description:
        return summing.describe_at_list_prices(force.groups, self._final_stats, "base")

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

    def _final_stats(self, line: Line) -> StatLine:
        traits = {bought.upgrade.name for bought in line.upgrades}
        if line.rank == COMPANY_COMMANDER:
            traits.add("Command Unit")
        return StatLine(self.stat_line(line.unit).values, traits=tuple(sorted(traits)))
