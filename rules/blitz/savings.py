"""Ways back under the limit, at the prices that the force really pays."""

from collections.abc import Iterator

from rules import remedies
from rules.blitz import repairs
from rules.blitz.assessment import Muster
from rules.blitz.permissions import LEAST_ACTIONS
from rules.blitz.squad import Fielded
from rules.findings import Remedy
from rules.points import Points

Saving = tuple[Points, Remedy]

# A huge force is searched no further than this, so that its report stays quick.
_MOST_GROUPS = 12
_MOST_LINES = 8
_MOST_STEPS = 6


def savings(muster: Muster, excess: Points) -> Iterator[Remedy]:
    """The smallest single changes that are enough; failing that, the largest from each group."""
    by_group = [
        [
            *_in_squad(primary, _spare(primary, support), excess),
            *_in_squad(support, support.actions, excess),
        ]
        for primary, support in muster.groups[-_MOST_GROUPS:]
    ]
    enough = [saving for found in by_group for saving in found if saving[0] >= excess]
    enough.sort(key=lambda saving: saving[0])
    singles = list({remedy.label: remedy for _, remedy in enough}.values())
    yield from singles[:8]
    best = [max(found, key=lambda saving: saving[0]) for found in by_group if found]
    best.sort(key=lambda saving: -saving[0])
    for number in range(2, min(len(best), _MOST_STEPS) + 1):
        if sum(amount for amount, _ in best[:number]) >= excess:
            steps = [remedy for _, remedy in best[:number]]
            yield remedies.together("; ".join(step.label for step in steps), *steps)
            break
    yield from singles[8:]


def _spare(primary: Fielded, support: Fielded) -> int:
    """The actions that the primary squad can lose and still carry its support."""
    return primary.actions - max(LEAST_ACTIONS, 2 * support.counted_actions - 1)


def _in_squad(squad: Fielded, spare: int, excess: Points) -> Iterator[Saving]:
    for bought, report in zip(squad.squad.upgrades[:_MOST_LINES], squad.upgrades, strict=False):
        if report.cost > 0:
            yield report.cost, remedies.sell(bought)
    for line, model in squad.members[:_MOST_LINES]:
        for bought, report in zip(line.upgrades[:_MOST_LINES], model.upgrades, strict=False):
            if report.cost > 0:
                number = min(line.count, _times(excess, report.cost))
                yield report.cost * number, remedies.sell(bought, line, number)
        if model.cost > 0 and not line.rank:
            number = min(line.count, _times(excess, model.cost), spare // max(1, model.actions))
            if number > 0:
                yield model.cost * number, repairs.drop([(line, number)])
        picks = [(line, 1)]
        cheaper = [
            (model.unit_cost - permit.model.unit_cost, permit)
            for permit in repairs.recruits(squad, 1, picks, bool(line.rank))
            if permit.model.unit_cost < model.unit_cost
            and (permit.model.actions, permit.model.kind) == (model.actions, model.kind)
        ]
        cheaper.sort(
            key=lambda c: (c[0] < excess, c[1].unit.family != line.unit.family, abs(c[0] - excess))
        )
        for amount, permit in cheaper[:1]:
            yield amount, repairs.swap(squad, picks, permit)
    if squad.cost > 0 and squad.models > 1:
        yield from ((squad.cost, remedy) for remedy in repairs.drop_support(squad))


def _times(amount: Points, each: Points) -> int:
    whole, rest = divmod(amount, each)
    return int(whole) + bool(rest)
