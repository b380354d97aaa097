"""What every game's rules share: checking group by group, and the answers that most games give."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from rules.catalogue.game import Coverage
from rules.catalogue.points import Points
from rules.checking import remedies
from rules.document.assessment import Assessment, Description, Memo
from rules.document.briefing import Briefing, Command
from rules.document.findings import Finding, Remedy
from rules.document.force import Force, Ruleset
from rules.document.parts import Group, Line
from rules.games import briefing_file

# A group as one game works it out: its models priced and equipped.
_Fielded = TypeVar("_Fielded")
# What was fielded, its cost, and what is wrong with it.
Checked = tuple[_Fielded, Points, list[Finding]]


def check_groups(
    force: Force, memo: Memo, check: Callable[[Group], Checked[_Fielded]], under: Hashable = None
) -> Checked[list[_Fielded]]:
    """Check each group that `memo` hasn't seen, and add up the results of all.

    `check` may depend on the group, the faction and `under` (a sub-list's rules, say), and on
    nothing else: its result is reused while edits are tried on other groups.
    """
    groups = []
    cost: Points = 0
    findings: list[Finding] = []
    for group in force.groups:
        if (checked := memo.get((group, under))) is None:
            checked = memo[group, under] = check(group)
        groups.append(checked[0])
        cost += checked[1]
        findings += checked[2]
    return groups, cost, findings


class BaseRuleset(Ruleset):
    """A game that prices the force as a whole writes its own `assess` on `check_groups`."""

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        return remedies.savings(force, excess)

    def briefing(self, force: Force) -> Briefing:
        return briefing_file.briefing_of(type(self).__module__, force)

    def command(self, force: Force, line: Line) -> Command:
        return briefing_file.command_of(type(self).__module__, force, line)


class GroupRuleset(BaseRuleset, Generic[_Fielded]):
    """A game whose force costs the sum of its groups."""

    coverage_rows: Sequence[Coverage]
    # Whether the report lists the whole force's findings before those of its groups.
    force_findings_first = False

    @abstractmethod
    def check_group(self, force: Force, group: Group) -> Checked[_Fielded]:
        """The rules that look at one group. Of the force, they may read only the faction and
        the options.
        """

    @abstractmethod
    def check_force(self, force: Force, groups: list[_Fielded]) -> Iterable[Finding]:
        """The rules that span the groups."""

    @abstractmethod
    def describe(self, force: Force, groups: list[_Fielded]) -> Description:
        """The report's rows; see `rules.checking.summing`."""

    def assess(self, force: Force, memo: Memo) -> Assessment:
        check, options = partial(self.check_group, force), tuple(force.options.items())
        groups, cost, own = check_groups(force, memo, check, options)
        spanning = list(self.check_force(force, groups))
        findings = spanning + own if self.force_findings_first else own + spanning
        return Assessment(cost, findings, partial(self.describe, force, groups))

    def coverage(self) -> Iterable[Coverage]:
        return self.coverage_rows
