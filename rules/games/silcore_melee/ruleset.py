"""Melee's rules behind the interface that every game shares."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from rules.catalogue.game import Choice, Coverage, Game
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import Record, Trait, Unit, Upgrade
from rules.document import values
from rules.document.assessment import Assessment, Description, Downgrade, Memo
from rules.document.briefing import Command
from rules.document.findings import Remedy
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine
from rules.games.base import BaseRuleset, Checked, check_groups
from rules.games.ranks import holders
from rules.games.silcore_common import shape
from rules.games.silcore_melee import cards
from rules.games.silcore_melee.checks import check_band, check_figure, fault
from rules.games.silcore_melee.choices import choices_for, levels
from rules.games.silcore_melee.completion import MeleeRecruiter
from rules.games.silcore_melee.data import COMMANDER, TWO_HANDED, CompiledCatalogue
from rules.games.silcore_melee.fielding import Figure
from rules.games.silcore_melee.remedies import cheaper_cards, savings
from rules.games.silcore_melee.rulings import COVERAGE, SOURCES

# What a stat line adds to a name: a choice, a rating or a count.
_DETAILS = re.compile(r"(?::| \(| ×?[0-9]).*", re.DOTALL)


class MeleeRuleset(BaseRuleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.tables = CompiledCatalogue(catalogue)
        self._printed = {
            unit.id: cards.stat_line(Figure(self.tables, Line("", unit), {}))
            for unit in catalogue.data.units
        }

    def figure(self, force: Force, line: Line) -> Figure:
        return Figure(self.tables, line, force.options)

    def assess(self, force: Force, memo: Memo) -> Assessment:
        options = tuple(force.options.items())

        def check_group(group: Group) -> Checked[list[Figure]]:
            figures, findings = [], list(shape.check_squad_upgrades(group, fault, "upgrades"))
            for line in group.lines:
                # A band is one group, so results are kept by line too, which keeps trials cheap.
                if (checked := memo.get((line, options))) is None:
                    figure = self.figure(force, line)
                    checked = memo[line, options] = figure, list(check_figure(figure))
                figures.append(checked[0])
                findings += checked[1]
            findings += shape.check_prices(group, "typed", SOURCES["typed"])
            return figures, sum([figure.each * figure.line.count for figure in figures]), findings

        groups, cost, findings = check_groups(force, memo, check_group, options)
        figures = list(chain.from_iterable(groups))
        findings += check_band(force, figures)
        return Assessment(
            cost, findings, partial(_describe, force, figures), partial(savings, figures)
        )

    def coverage(self) -> Iterable[Coverage]:
        return COVERAGE

    def stat_line(self, unit: Unit) -> StatLine:
        return self._printed[unit.id]

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterable[Choice]:
        return choices_for(self.figure(force, line)) if line else ()

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        return ("",) if holders(force.lines(), COMMANDER.id) else (COMMANDER.id, "")

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        choice = self.tables.effects[upgrade.id].choice
        if choice in self.tables.choices:
            return values.record(self.tables.choices[choice], on, path).id
        return on.strip() if choice else ""

    def levels(self) -> Iterable[Choice]:
        return levels(self.tables)

    def name_on(self, upgrade: Upgrade, on: str) -> str:
        return self.tables.name_on(upgrade, on)

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        return savings((self.figure(force, line) for line in force.lines()), excess)

    def cheaper_units(self, force: Force, groups: Sequence[Group]) -> Iterable[Downgrade]:
        return cheaper_cards(self.figure(force, line) for group in groups for line in group.lines)

    def recruiter(self, force: Force) -> MeleeRecruiter:
        return MeleeRecruiter(force, self.tables)

    def command(self, force: Force, line: Line) -> Command:
        figure, skills = self.figure(force, line), self.tables.skills
        known = figure.custom or figure.card.skills
        figures = {
            skills[skill].name: f"{level}d6" if (level := figure.skill(skill)) else "Unskilled"
            for skill in ("leadership", "combat-sense")
            if known and skill in skills
        }
        return Command(figures, remark=super().command(force, line).remark)

    def summary_of(self, record: Record) -> str:
        """A weapon or a suit of armor is chosen by its figures, so its summary leads with them."""
        if not isinstance(record, Upgrade) or record.id not in self.tables.effects:
            return super().summary_of(record)
        effects = self.tables.effects[record.id]
        parts = [f"{heading} {value}" for heading, value in cards.weapon_figures(effects).items()]
        parts += [*effects.traits, *["two-handed"] * (TWO_HANDED in record.tags)]
        if self.tables.kinds[record.id] == "armor":
            parts.append(f"+{effects.armor} to each DT")
            parts += [f"encumbrance −{effects.encumbrance}"] * bool(effects.encumbrance)
        return f"{', '.join(parts)}{'.' * bool(parts)} {record.summary}".strip()

    def explain(self, trait: str) -> list[Trait]:
        for name in (trait, _DETAILS.sub("", trait)):
            if found := self.catalogue.traits.find(name):
                return [found]
            if one := self.catalogue.upgrades.find(name):
                summary = self.summary_of(one)
                return [Trait(id=one.id, name=one.name, summary=summary, source=one.source)]
        return []


def _describe(force: Force, figures: Iterable[Figure]) -> Description:
    by_line = {figure.line: figure for figure in figures}
    return shape.describe(force.groups, lambda line: cards.model_report(by_line[line]), "figure")
