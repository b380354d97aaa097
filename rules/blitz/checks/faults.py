"""Placing what is wrong with one model, or with a squad's own upgrades, in the force."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.blitz import repairs
from rules.blitz.model import Fault, Model
from rules.blitz.records import CGL, CO, LEADERS, SECOND, VETERAN, XO
from rules.blitz.squad import Fielded
from rules.blitz.wording import series
from rules.draft import Draft
from rules.findings import Finding, Remedy
from rules.force import Bought, Line


def own_faults(squad: Fielded) -> Iterator[Finding]:
    for fault in squad.faults:
        upgrades = squad.squad.upgrades
        yield Finding(
            fault.code, f"{squad.label} {fault.text}", upgrades[fault.entries[-1]].path,
            fault.source, fault.ruling, fault.warning, excess=fault.excess,
            remedies=partial(_cut_down, squad.path, upgrades, fault),
        )  # fmt: skip
    for line, model in squad.members:
        for fault in model.faults:
            path = line.upgrades[fault.entries[-1]].path if fault.entries else line.path
            yield Finding(
                fault.code, f"{squad.who(line)} {fault.text}", path, fault.source, fault.ruling,
                fault.warning, excess=fault.excess * line.count,
                remedies=partial(_cures, squad, line, model, fault),
            )  # fmt: skip


def _cut_down(owner: str, upgrades: Sequence[Bought], fault: Fault) -> Iterator[Remedy]:
    """Keep the first `keep` purchases among the fault's entries, and remove the rest."""
    room, kept = fault.keep, {}
    for index in fault.entries:
        kept[index] = min(room, upgrades[index].count)
        room -= kept[index]
    cut = [index for index, count in kept.items() if count < upgrades[index].count]

    def edit(draft: Draft) -> None:
        for index in reversed(cut):
            path = f"{owner}/upgrades/{index}"
            if kept[index]:
                draft.set(f"{path}/count", kept[index] if kept[index] > 1 else None)
            else:
                draft.remove(path)

    names = series(upgrades[index].upgrade.name for index in cut)
    yield Remedy(f"Remove the extra {names}" if fault.keep else f"Remove {names}", edit)


def _cures(squad: Fielded, line: Line, model: Model, fault: Fault) -> Iterator[Remedy]:
    whole = [(line, line.count)]
    if fault.code == "commander-only" and squad.role == "primary" and line.count == 1:
        ranks = (SECOND, XO) if squad.leaders else (CGL, CO)
        yield from (repairs.set_rank(whole, rank) for rank in ranks)
    if fault.entries:
        kit = squad.plan.library.kits[line.upgrades[fault.entries[0]].upgrade.id]
        yield from _cut_down(line.path, line.upgrades, fault)
        if kit.kind == "veteran" and not model.vet:
            yield from repairs.buy(squad, whole, VETERAN)
    elif fault.code == "rank":
        if squad.role == "primary" and line.rank in LEADERS:
            yield from repairs.hand_over(squad, line, [m for m in squad.members if not m[0].rank])
        yield repairs.set_rank(whole, "")
        yield from repairs.eviction(squad, whole)
    else:
        yield from repairs.eviction(squad, whole)
        yield from repairs.other_uas(squad)
