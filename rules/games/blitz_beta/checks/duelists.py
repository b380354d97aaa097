"""Duelists (B23, B41)."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.document.findings import Finding, Remedy
from rules.document.parts import Line
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.checks.citations import Citation
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.squad import Fielded, Member, headcount
from rules.games.blitz_common.records import DUELIST, VETERAN

_DUELISTS = Citation("duelist", "Beta Rules A.2.4", "B23")


def duelists_in(squad: Fielded) -> Iterator[Finding]:
    """A duelist is a veteran Gear with no rank, alone in a support squad."""
    for line, model in squad.having(lambda model: model.duelist):
        who, sell = squad.who(line), partial(_sell_duelist, squad, [(line, line.count)])
        if not squad.plan.may_duel(model.kind):
            yield _DUELISTS.error(f"{who} can't be a duelist: it is not a Gear.", line.path, sell)
        if line.rank:
            message = f"{who} can't be both a duelist and a commander."
            yield _DUELISTS.error(message, line.path, sell)
        if squad.role == "primary" or squad.models > 1:
            message = f"{who} is a duelist, and must be the only model in a Support Unit."
            yield _DUELISTS.error(message, line.path, partial(_isolate, squad, line), squad.models)
        if not model.vet:
            message = f"{who} is a duelist, and must be a veteran."
            yield _DUELISTS.error(
                message, line.path, partial(_qualify, squad, line), unfinished=True
            )


def _sell_duelist(squad: Fielded, picks: remedies.Picks) -> Iterator[Remedy]:
    """Give up the status: alone, with its upgrades, then with Veteran too."""
    duelist = {DUELIST, *squad.plan.library.upgrades_of("duelist")}
    veteran = {VETERAN, *squad.plan.library.upgrades_of("veteran")}
    for upgrades in ({DUELIST}, duelist, duelist | veteran):
        yield from remedies.sell(picks, remedies.among(upgrades))


def _isolate(squad: Fielded, line: Line) -> Iterator[Remedy]:
    if squad.role == "support":
        company = [(other, other.count - (other is line)) for other, _ in squad.members]
        yield remedies.drop([(other, count) for other, count in company if count])
    yield from _sell_duelist(squad, [(line, line.count)])


def _qualify(squad: Fielded, line: Line) -> Iterator[Remedy]:
    yield from remedies.buy(squad, [(line, line.count)], VETERAN)
    yield from _sell_duelist(squad, [(line, line.count)])


def duelist_numbers(plan: ForceRules, squads: Sequence[Fielded]) -> Iterator[Finding]:
    """A force has one duelist, unless its sub-list allows more, or some of another type."""
    found = [(s, m) for s in squads if s.duelists for m in s.members if m[1].duelist]
    if not found:
        return
    for kind, most in (("", plan.most_duelists), *plan.duelist_types.items()):
        entries = [(squad, member) for squad, member in found if kind in ("", member[1].kind)]
        number = headcount(member for _, member in entries)
        if most is not None and number > most:
            duelists = f"{kind} duelists" if kind else "duelists"
            message = f"The force has {number} {duelists}; it may have {most}."
            fix = partial(_fewer_duelists, entries, number - most)
            yield _DUELISTS.error(message, entries[-1][1][0].path, fix, excess=number - most)


def _fewer_duelists(entries: list[tuple[Fielded, Member]], excess: int) -> Iterator[Remedy]:
    picks = remedies.pick([member for _, member in entries], excess)
    yield from _sell_duelist(entries[0][0], picks)
    yield remedies.drop(picks)
