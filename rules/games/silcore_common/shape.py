"""A force that is a plain list of models, where only models have upgrades."""

from collections.abc import Callable, Iterable, Iterator

from rules.checking import remedies, summing
from rules.checking.wording import counted
from rules.document.assessment import Description
from rules.document.findings import Faults, Finding
from rules.document.parts import Bought, Group, Line, Squad
from rules.document.report import ModelReport, SquadReport


def check_squad_upgrades(group: Group, fault: Faults, ruling: str) -> Iterator[Finding]:
    def misplaced(bought: Bought) -> Finding:
        message = f"{bought.upgrade.name} goes on a single model, not on all of {group.label}."
        ways = [remedies.sell(bought)]
        return fault(ruling, "upgrade-unavailable", message, bought.path, lambda: ways)

    return (misplaced(bought) for squad in group.squads for bought in squad.upgrades)


def check_prices(group: Group, ruling: str, source: str) -> Iterator[Finding]:
    for line in group.lines:
        if line.unit.cost is None and line.cost is None:
            message = f"{line.label} has no price yet, and counts as 0."
            yield Finding("unpriced", message, line.path, source, ruling, warning=True)


def describe(groups: Iterable[Group], row: Callable[[Line], ModelReport], noun: str) -> Description:
    """A squad's size is its number of `noun`s, and any upgrades of its own are free."""

    def report(squad: Squad) -> SquadReport:
        size = counted(sum(line.count for line in squad.lines), noun)
        return summing.squad_report(map(row, squad.lines), ((b, 0) for b in squad.upgrades), size)

    return Description(tuple(summing.group_report(g, *map(report, g.squads)) for g in groups))
