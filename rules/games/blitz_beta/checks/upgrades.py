"""Placing what is wrong with one model, or with a squad's own upgrades, in the force."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.checking.wording import series
from rules.document.draft import ForceDraft
from rules.document.findings import Finding, Remedy
from rules.document.parts import Bought, Line
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.fielding.model import Fault, Model
from rules.games.blitz_beta.fielding.squad import Fielded
from rules.games.blitz_common.records import CGL, CO, LEADERS, SECOND, VETERAN, XO


def own_faults(squad: Fielded) -> Iterator[Finding]:
    for fault in squad.faults:
        upgrades = squad.squad.upgrades
        fix = partial(_cut_down, squad.path, upgrades, fault)
        yield fault.finding(squad.label, upgrades[fault.entries[-1]].path, fix)
    for line, model in squad.members:
        for fault in model.faults:
            path = line.upgrades[fault.entries[-1]].path if fault.entries else line.path
            fix = partial(_model_remedies, squad, line, model, fault)
            yield fault.finding(squad.who(line), path, fix, line.count)


def _cut_down(owner: str, upgrades: Sequence[Bought], fault: Fault) -> Iterator[Remedy]:
    """Keep the first `keep` purchases among the fault's entries, and remove the rest."""
    room, kept = fault.keep, {}
    for index in fault.entries:
        kept[index] = min(room, upgrades[index].count)
        room -= kept[index]
    cut = [index for index, count in kept.items() if count < upgrades[index].count]

    def edit(draft: ForceDraft) -> None:
        for index in reversed(cut):
            path = f"{owner}/upgrades/{index}"
            if kept[index]:
                draft.set(f"{path}/count", kept[index] if kept[index] > 1 else None)
            else:
                draft.remove(path)

    names = series(upgrades[index].upgrade.name for index in cut)
    yield Remedy(f"Remove the extra {names}" if fault.keep else f"Remove {names}", edit)


def _model_remedies(squad: Fielded, line: Line, model: Model, fault: Fault) -> Iterator[Remedy]:
    whole = [(line, line.count)]
    if fault.code == "commander-only" and squad.role == "primary" and line.count == 1:
        ranks = (SECOND, XO) if squad.leaders else (CGL, CO)
        yield from (remedies.set_rank(whole, rank) for rank in ranks)
    if fault.entries:
        kit = squad.plan.library.kits[line.upgrades[fault.entries[0]].upgrade.id]
        yield from _cut_down(line.path, line.upgrades, fault)
        if kit.kind == "veteran" and not model.vet:
            yield from remedies.buy(squad, whole, VETERAN)
    elif fault.code == "rank":
        if squad.role == "primary" and line.rank in LEADERS:
            yield from remedies.hand_over(squad, line, squad.having(lambda other: not other.rank))
        yield remedies.set_rank(whole, "")
        yield from remedies.eviction(squad, whole)
    else:
        yield from remedies.eviction(squad, whole)
        yield from remedies.other_uas(squad)
