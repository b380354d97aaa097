"""Duelists (B23, B41)."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.blitz import repairs
from rules.blitz.model import Model
from rules.blitz.plan import Plan
from rules.blitz.records import DUELIST, VETERAN
from rules.blitz.squad import Fielded, Member
from rules.findings import Finding, Remedy
from rules.force import Line

_fault = partial(Finding, "duelist", source="Beta Rules A.2.4", ruling="B23")


def duelists_in(squad: Fielded) -> Iterator[Finding]:
    for line, model in squad.members:
        if not model.duelist:
            continue
        who, resign = squad.who(line), partial(_resign, squad, [(line, line.count)])
        if not squad.plan.may_duel(model.kind):
            yield _fault(f"{who} can't be a duelist: it is not a Gear.", line.path, remedies=resign)
        if line.rank:
            message = f"{who} can't be both a duelist and a commander."
            yield _fault(message, line.path, remedies=resign)
        if squad.role == "primary" or squad.models > 1:
            yield _fault(
                f"{who} is a duelist, and must be the only model in a Support Unit.", line.path,
                excess=squad.models, remedies=partial(_isolate, squad, line, model),
            )  # fmt: skip
        if not model.vet:
            yield _fault(
                f"{who} is a duelist, and must be a veteran.", line.path, unfinished=True,
                remedies=partial(_qualify, squad, line),
            )  # fmt: skip


def _resign(squad: Fielded, picks: repairs.Picks) -> Iterator[Remedy]:
    """Give up the status: alone, with its upgrades, then with Veteran too."""
    kits = squad.plan.library.kits
    duelling = {DUELIST} | {upgrade for upgrade, kit in kits.items() if kit.kind == "duelist"}
    seasoned = {VETERAN} | {upgrade for upgrade, kit in kits.items() if kit.kind == "veteran"}
    yield from repairs.sell(picks, lambda bought: bought.upgrade.id == DUELIST)
    yield from repairs.sell(picks, lambda bought: bought.upgrade.id in duelling)
    yield from repairs.sell(picks, lambda bought: bought.upgrade.id in duelling | seasoned)


def _isolate(squad: Fielded, line: Line, model: Model) -> Iterator[Remedy]:
    if squad.role == "support":
        company = [(other, other.count - (other is line)) for other, _ in squad.members]
        yield repairs.drop([(other, count) for other, count in company if count])
    yield from _resign(squad, [(line, line.count)])


def _qualify(squad: Fielded, line: Line) -> Iterator[Remedy]:
    yield from repairs.buy(squad, [(line, line.count)], VETERAN)
    yield from _resign(squad, [(line, line.count)])


def duelist_numbers(plan: Plan, squads: Sequence[Fielded]) -> Iterator[Finding]:
    found = [(s, m) for s in squads if s.duelists for m in s.members if m[1].duelist]
    if not found:
        return
    for kind, most in (("", plan.most_duelists), *plan.duelist_types.items()):
        entries = [(squad, member) for squad, member in found if kind in ("", member[1].kind)]
        number = sum(line.count for _, (line, _) in entries)
        if most is not None and number > most:
            yield _fault(
                f"The force has {number} {kind + ' ' if kind else ''}duelists; it may have {most}.",
                entries[-1][1][0].path, excess=number - most,
                remedies=partial(_thin_out, entries, number - most),
            )  # fmt: skip


def _thin_out(entries: list[tuple[Fielded, Member]], excess: int) -> Iterator[Remedy]:
    picks = repairs.pick([member for _, member in entries], excess)
    yield from _resign(entries[0][0], picks)
    yield repairs.drop(picks)
