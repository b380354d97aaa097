"""Leaders, the CO and the other ranks (B8, B9), and Family ties (B24)."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.catalogue.records import Upgrade
from rules.document.draft import ForceDraft
from rules.document.findings import Finding, Remedy
from rules.document.parts import Line
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.checks.citations import cite
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.squad import Fielded, Member, headcount
from rules.games.blitz_common.records import CGL, CO, LEADERS, SECOND, XO
from rules.games.ranks import SoleRank

_ONE_CO = SoleRank(
    "force-commander",
    "B8",
    "Beta Rules 15.0",
    too_many="The force has {held} COs; it must have exactly 1.",
    missing="The force has no CO. Make one of its group leaders the CO.",
)
_ONE_LEADER = SoleRank(
    "group-leader",
    "B8",
    "Beta Rules 15.0",
    too_many="{owner} has {held} leaders; it must have one CO or CGL.",
    missing="{owner} has no leader. Make one model its CGL, or the CO.",
)
_ONE_XO = SoleRank("rank", "B9", "Beta Rules A.2.2", "{owner} has {held} XOs; it may have 1.")
_ONE_2IC = SoleRank("rank", "B9", "Beta Rules A.2.2", "{owner} has {held} 2iCs; it may have 1.")

_MOST_NOMINEES = 4


def deputies(squad: Fielded) -> Iterator[Finding]:
    """A primary squad has at most one 2iC, and one XO where each squad may have its own."""
    if squad.role == "primary":
        yield from _ONE_2IC.check(*_held([squad], [SECOND], instead=("", XO)), owner=squad.label)
        if squad.plan.xo_in_each_squad:
            yield from _ONE_XO.check(*_held([squad], [XO], instead=("", SECOND)), owner=squad.label)


def _held(
    squads: Sequence[Fielded], ranks: Sequence[str], instead: Sequence[str]
) -> tuple[list[Line], Callable[[], Iterator[Remedy]]]:
    """Who holds these ranks, and the remedies that give all but one of them another, or none."""
    holders = [member for rank in ranks for member in _holders(squads, rank)]
    return [line for line, _ in holders], partial(_change_ranks, holders, instead)


def _change_ranks(holders: Sequence[Member], ranks: Sequence[str]) -> Iterator[Remedy]:
    for rank in ranks:
        for order in (holders, holders[::-1]):
            if rank != holders[0][0].rank or len({line.rank for line, _ in holders}) > 1:
                yield remedies.set_rank(remedies.pick(order, headcount(holders) - 1), rank)


def chain_of_command(plan: ForceRules, primaries: Sequence[Fielded]) -> Iterator[Finding]:
    """Each primary squad has one leader. The force has one CO, and at most one XO."""
    cos = sum([squad.cos for squad in primaries])
    for squad in primaries:
        if squad.members and squad.leaders != 1:
            leaders, relieve = _held([squad], LEADERS, instead=("", SECOND, XO))
            appoint = partial(_appoint, squad, (CGL,) if cos else (CO, CGL), primaries)
            yield from _ONE_LEADER.check(leaders, relieve, appoint, squad.label, squad.path)
    if cos != 1:
        holders, relieve = _held(primaries, [CO], instead=(CGL, ""))
        yield from _ONE_CO.check(holders, relieve, partial(_appoint_co, primaries))
    if sum([squad.xos for squad in primaries]) > 1 and not plan.xo_in_each_squad:
        yield from _ONE_XO.check(*_held(primaries, [XO], instead=(SECOND, "")), owner="The force")


def _holders(squads: Sequence[Fielded], rank: str) -> list[Member]:
    return [member for squad in squads for member in squad.commanders if member[0].rank == rank]


def _appoint(
    squad: Fielded, ranks: Sequence[str], primaries: Sequence[Fielded]
) -> Iterator[Remedy]:
    # A model that needs a rank comes first, then any without one.
    nominees = sorted(
        squad.having(lambda model: not model.medic),
        key=lambda m: (all(f.code != "commander-only" for f in m[1].faults), bool(m[0].rank)),
    )
    shared = None
    if "family-ties" in squad.plan.checks:
        commanders = [member for other in primaries for member in other.commanders]
        shared = next(iter(_most_held(squad.plan, commanders)), None)
    for rank in ranks:
        for line, model in nominees[:_MOST_NOMINEES]:
            lacks = shared and shared.id not in model.veteran_upgrades
            yield _promotion(line, rank, shared if lacks else None)


def _promotion(line: Line, rank: str, upgrade: Upgrade | None) -> Remedy:
    def edit(draft: ForceDraft) -> None:
        path = draft.change_models(line.path, rank=rank)
        if upgrade:
            draft.add_upgrade(path, upgrade.id)

    label = remedies.set_rank([(line, 1)], rank).label
    return Remedy(f"{label}, with {upgrade.name}" if upgrade else label, edit)


def _appoint_co(primaries: Sequence[Fielded]) -> Iterator[Remedy]:
    for line, _ in _holders(primaries, CGL)[: 2 * _MOST_NOMINEES]:
        yield remedies.set_rank([(line, 1)], CO)
    for squad in primaries:
        if not squad.leaders:
            yield from _appoint(squad, (CO,), primaries)


def family_ties(plan: ForceRules, squads: Sequence[Fielded]) -> Iterator[Finding]:
    """All the force's commanders have one veteran upgrade in common."""
    rule = plan.checks.get("family-ties")
    commanders = [member for squad in squads for member in squad.commanders] if rule else ()
    if not (rule and commanders):
        return
    if not frozenset.intersection(*[model.veteran_upgrades for _, model in commanders]):
        bare = [line for line, model in commanders if not model.veteran_upgrades]
        detail = f"So far {bare[0].one} has none." if bare else "These commanders share none."
        line, fix = bare[0] if bare else commanders[-1][0], partial(_share, plan, commanders)
        yield cite(rule).error(f"{rule.text} {detail}", line.path, fix, unfinished=True)


def _most_held(plan: ForceRules, commanders: Sequence[Member]) -> list[Upgrade]:
    """The veteran upgrades, the most widely held first and then the cheapest."""
    held = Counter(upgrade for _, model in commanders for upgrade in model.veteran_upgrades)
    upgrades = list(plan.library.upgrades_of("veteran").values())
    upgrades.sort(key=lambda upgrade: (-held[upgrade.id], upgrade.cost or 0))
    return [upgrade for upgrade in upgrades if not upgrade.retired]


def _share(plan: ForceRules, commanders: Sequence[Member]) -> Iterator[Remedy]:
    for upgrade in _most_held(plan, commanders)[:3]:
        lacking = [(line, m) for line, m in commanders if upgrade.id not in m.veteran_upgrades]
        label = f"Give {remedies.whom(remedies.everyone(lacking))} {upgrade.name}"
        yield Remedy(label, partial(_give, lacking, upgrade.id))


def _give(members: Sequence[Member], upgrade: str, draft: ForceDraft) -> None:
    """A model that is no veteran may hold only one veteran upgrade, so it gives up any other."""
    for line, model in members:
        if not model.vet:
            remedies.strip(draft, line.path, line.upgrades, remedies.among(model.veteran_upgrades))
        draft.add_upgrade(line.path, upgrade)
