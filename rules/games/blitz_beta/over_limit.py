"""Ways back under the limit, at the prices that the force really pays."""

from collections.abc import Iterable, Iterator

from rules.catalogue.points import Points
from rules.checking.remedies import sell, smallest_first
from rules.document import limits
from rules.document.assessment import Downgrade
from rules.document.findings import Remedy
from rules.document.parts import Line
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.assessment import FieldedForce
from rules.games.blitz_beta.fielding.candidates import Candidate
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.fielding.permissions import LEAST_ACTIONS
from rules.games.blitz_beta.fielding.squad import Fielded

Saving = tuple[Points, Remedy]

# A huge force is searched no further than this, so that its report stays quick.
_MOST_GROUPS = 12
_MOST_LINES = 8


def savings(muster: FieldedForce, excess: Points) -> Iterator[Remedy]:
    """The single changes that are enough, the smallest first."""

    def found() -> Iterator[Saving]:
        for primary, support in muster.groups[-_MOST_GROUPS:]:
            yield from _in_squad(primary, _spare(primary, support), excess)
            yield from _in_squad(support, support.actions, excess)

    return smallest_first(found(), excess)


def cheaper_units(squads: Iterable[Fielded]) -> Iterator[Downgrade]:
    """For each line: the cheapest units that could take its place, and of its family."""
    for squad in squads:
        for line, model, cheaper in _cheaper(squad, 0):
            cheaper = [c for c in cheaper if c.model.printed_vet == model.printed_vet]
            cheaper.sort(key=lambda candidate: candidate.model.unit_cost)
            same_family = [
                candidate for candidate in cheaper if candidate.unit.family == line.unit.family
            ]
            free = [candidate for candidate in cheaper if candidate.most is None]
            chosen = {c.unit.id: c for c in (*cheaper[:2], *free[:1], *same_family[:1])}
            for candidate in chosen.values():
                held = sum(ln.count for ln, m in squad.members if m.unit == candidate.unit.id)
                room = limits.COUNT if candidate.most is None else candidate.most - held
                yield line, candidate.unit, model.unit_cost - candidate.model.unit_cost, room


def _cheaper(squad: Fielded, least: Points) -> Iterator[tuple[Line, Model, list[Candidate]]]:
    """Each line, with the units of its size and type that would save at least so much."""
    members = [member for member in squad.members[:_MOST_LINES] if member[1].unit_cost > least]
    on_offer = list(remedies.recruits(squad, 1, ranked=None)) if members else []
    for line, model in members:
        cheaper = [
            candidate
            for candidate in on_offer
            if 0 < model.unit_cost - candidate.model.unit_cost >= least
            and (candidate.model.actions, candidate.model.kind) == (model.actions, model.kind)
            and not (candidate.model.medic if line.rank else candidate.mark.commander)
        ]
        yield line, model, cheaper


def _spare(primary: Fielded, support: Fielded) -> int:
    """The actions that the primary squad can lose and still carry its support."""
    return primary.actions - max(LEAST_ACTIONS, 2 * support.counted_actions - 1)


def _in_squad(squad: Fielded, spare: int, excess: Points) -> Iterator[Saving]:
    for bought, report in zip(squad.squad.upgrades[:_MOST_LINES], squad.upgrades, strict=False):
        if report.cost >= excess:
            yield report.cost, sell(bought)
    for line, model in squad.members[:_MOST_LINES]:
        for bought, report in zip(line.upgrades[:_MOST_LINES], model.upgrades, strict=False):
            if report.cost * line.count >= excess:
                number = min(line.count, _times(excess, report.cost))
                yield report.cost * number, sell(bought, line, number)
        if model.cost > 0 and not line.rank:
            number = min(line.count, _times(excess, model.cost), spare // max(1, model.actions))
            if model.cost * number >= excess:
                yield model.cost * number, remedies.drop([(line, number)])
    for line, model, cheaper in _cheaper(squad, excess):
        if cheaper:
            family = line.unit.family
            best = max(cheaper, key=lambda c: (c.unit.family == family, c.model.unit_cost))
            yield model.unit_cost - best.model.unit_cost, remedies.swap(squad, [(line, 1)], best)
    if squad.cost >= excess and squad.models > 1:
        yield from ((squad.cost, remedy) for remedy in remedies.drop_support(squad))


def _times(amount: Points, each: Points) -> int:
    whole, rest = divmod(amount, each)
    return int(whole) + bool(rest)
