"""The geometry of the bar that shows where a force's points go."""

from collections import Counter
from typing import NamedTuple

from rules.catalogue.points import Points, tidy
from rules.document.report import Report

_COLOURS = 6


class Slice(NamedTuple):
    label: str
    cost: Points
    start: str
    width: str


def slices(report: Report) -> list[Slice]:
    """By group, or by unit when one group holds the whole force."""
    shares = [share for share in _shares(report) if share[1] > 0]
    if len(shares) > _COLOURS:
        shares.sort(key=lambda share: -share[1])
        shares[_COLOURS - 1 :] = [("The rest", sum(cost for _, cost in shares[_COLOURS - 1 :]))]
    found = []
    start: Points = 0
    for label, cost in shares:
        found.append(Slice(label, tidy(cost), _percent(start, report), _percent(cost, report)))
        start += cost
    return found


def limit_at(report: Report) -> str:
    """Where the limit falls, on a bar that runs past it."""
    return _percent(report.limit, report) if report.cost > report.limit else ""


def _shares(report: Report) -> list[tuple[str, Points]]:
    extras = [(part.label, part.cost) for part in report.price]
    groups = [group for group in report.groups if group.cost]
    if len(groups) != 1:
        return [(group.label, group.cost) for group in groups] + extras
    by_name: dict[str, Points] = {}
    counts: Counter[str] = Counter()
    for squad in filter(None, (groups[0].primary, groups[0].support)):
        for model in squad.models:
            name = (model.typed and model.name) or model.unit_name
            by_name[name] = by_name.get(name, 0) + model.cost
            counts[name] += model.count
        extras += [(part.label, part.cost) for part in squad.price]
    return [
        (f"{counts[name]} × {name}" if counts[name] > 1 else name, cost)
        for name, cost in by_name.items()
    ] + extras


def _percent(cost: Points, report: Report) -> str:
    return f"{100 * cost / max(report.cost, report.limit):.2f}%"
