"""The Fleet scale's rules behind the interface that every game shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.catalogue.game import Choice, Game
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import Unit, Upgrade
from rules.document.assessment import Description
from rules.document.findings import Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine
from rules.games.base import Checked, GroupRuleset
from rules.games.silcore_common import shape
from rules.games.silcore_fleet import remedies
from rules.games.silcore_fleet.cards import model_row, printed_card
from rules.games.silcore_fleet.checks.command import COMMANDER, SECOND, check_command
from rules.games.silcore_fleet.checks.groups import check_group, check_squadrons
from rules.games.silcore_fleet.checks.organization import check_organization
from rules.games.silcore_fleet.completion import FleetRecruiter
from rules.games.silcore_fleet.data import CompiledCatalogue
from rules.games.silcore_fleet.fielding import FieldedGroup, field_group
from rules.games.silcore_fleet.rulings import COVERAGE


class FleetRuleset(GroupRuleset[FieldedGroup]):
    coverage_rows = COVERAGE

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self._tables = tables = CompiledCatalogue(catalogue)
        self._cards = {key: printed_card(tables, stats) for key, stats in tables.units.items()}

    def check_group(self, force: Force, group: Group) -> Checked[FieldedGroup]:
        fielded = field_group(self._tables, group)
        cost = sum([model.each * model.line.count for model in fielded.models])
        return fielded, cost, list(check_group(self._tables, force.faction.id, fielded))

    def check_force(self, force: Force, groups: list[FieldedGroup]) -> Iterator[Finding]:
        models = [model for fielded in groups for model in fielded.models]
        yield from check_squadrons(groups)
        yield from check_organization(self._tables, force, models)
        yield from check_command(models)

    def describe(self, force: Force, groups: list[FieldedGroup]) -> Description:
        models = {model.line: model for fielded in groups for model in fielded.models}
        return shape.describe(
            force.groups, lambda line: model_row(models[line], self._cards[line.unit.id]), "unit"
        )

    def stat_line(self, unit: Unit) -> StatLine:
        return self._cards[unit.id]

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterable[Choice]:
        levels = self.catalogue.data.upgrades if line else ()
        return [Choice(level, section="Experience") for level in levels]

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        taken = {line.rank for line in force.lines()}
        return [*(rank.id for rank in (COMMANDER, SECOND) if rank.id not in taken), ""]

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        return ""

    def recruiter(self, force: Force) -> FleetRecruiter:
        return FleetRecruiter(force, self._tables)

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        return remedies.savings((field_group(self._tables, g) for g in force.groups), excess)

    def can_shrink_to(
        self, group: Group, left: Mapping[Line, int], actions: tuple[int, int]
    ) -> bool:
        stands = sum(n for line, n in left.items() if self._tables.units[line.unit.id].is_stand)
        return stands != 1 and any(left.values())
