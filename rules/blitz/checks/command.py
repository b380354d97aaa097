"""Leaders, the CO and the other ranks (B8, B9), and Family ties (B24)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from rules import remedies
from rules.blitz import repairs
from rules.blitz.plan import Plan
from rules.blitz.records import CGL, CO, LEADERS, SECOND, TITLES, XO
from rules.blitz.squad import Fielded, Member
from rules.draft import Draft
from rules.findings import Finding, Remedy
from rules.force import Line

_MOST_NOMINEES = 4


def deputies(squad: Fielded) -> Iterator[Finding]:
    if squad.role != "primary":
        return
    for rank in (SECOND, XO) if squad.plan.xo_in_each_squad else (SECOND,):
        holders = [member for member in squad.commanders if member[0].rank == rank]
        if (number := sum(line.count for line, _ in holders)) > 1:
            yield Finding(
                "rank", f"{squad.label} has {number} {TITLES[rank]}s; it may have 1.",
                holders[-1][0].path, "Beta Rules A.2.2", "B9", excess=number - 1,
                remedies=partial(_relieve, holders, number - 1, ("", XO, SECOND)),
            )  # fmt: skip


def _relieve(holders: Sequence[Member], excess: int, ranks: Sequence[str]) -> Iterator[Remedy]:
    for rank in ranks:
        for order in (holders, holders[::-1]):
            if rank != holders[0][0].rank or len({line.rank for line, _ in holders}) > 1:
                yield repairs.set_rank(repairs.pick(order, excess), rank)


def chain_of_command(plan: Plan, primaries: Sequence[Fielded]) -> Iterator[Finding]:
    cos = xos = 0
    for squad in primaries:
        cos += squad.cos
        xos += squad.xos
    for squad in primaries:
        if squad.leaders != 1 and squad.members:
            yield _leadership(squad, cos, primaries)
    if cos == 0:
        yield Finding(
            "force-commander", "The force has no CO. Make one of its group leaders the CO.",
            "/groups", "Beta Rules 15.0", "B8", unfinished=True,
            remedies=partial(_appoint_co, primaries),
        )  # fmt: skip
    elif cos > 1:
        holders = _holders(primaries, CO)
        yield Finding(
            "force-commander", f"The force has {cos} COs; it must have exactly 1.",
            holders[-1][0].path, "Beta Rules 15.0", "B8", excess=cos - 1,
            remedies=partial(_relieve, holders, cos - 1, (CGL, "")),
        )  # fmt: skip
    if xos > 1 and not plan.xo_in_each_squad:
        holders = _holders(primaries, XO)
        yield Finding(
            "rank", f"The force has {xos} XOs; it may have 1.", holders[-1][0].path,
            "Beta Rules A.2.2", "B9", excess=xos - 1,
            remedies=partial(_relieve, holders, xos - 1, (SECOND, "")),
        )  # fmt: skip


def _holders(squads: Sequence[Fielded], rank: str) -> list[Member]:
    return [member for squad in squads for member in squad.commanders if member[0].rank == rank]


def _leadership(squad: Fielded, cos: int, primaries: Sequence[Fielded]) -> Finding:
    if not squad.leaders:
        return Finding(
            "group-leader", f"{squad.label} has no leader. Make one model its CGL, or the CO.",
            squad.path, "Beta Rules 15.0", "B8", unfinished=True,
            remedies=partial(_appoint, squad, (CGL,) if cos else (CO, CGL), primaries),
        )  # fmt: skip
    leaders = [member for member in squad.commanders if member[0].rank in LEADERS]
    leaders.sort(key=lambda member: member[0].rank != CO)
    return Finding(
        "group-leader", f"{squad.label} has {squad.leaders} leaders; it must have one CO or CGL.",
        leaders[-1][0].path, "Beta Rules 15.0", "B8", excess=squad.leaders - 1,
        remedies=partial(_relieve, leaders, squad.leaders - 1, ("", SECOND, XO)),
    )  # fmt: skip


def _appoint(
    squad: Fielded, ranks: Sequence[str], primaries: Sequence[Fielded]
) -> Iterator[Remedy]:
    # A model that needs a rank comes first, then any without one.
    nominees = sorted(
        (member for member in squad.members if not member[1].medic),
        key=lambda m: (all(f.code != "commander-only" for f in m[1].faults), bool(m[0].rank)),
    )
    shared = _common_upgrade(squad.plan, [m for other in primaries for m in other.commanders])
    for rank in ranks:
        for line, model in nominees[:_MOST_NOMINEES]:
            yield _promotion(line, rank, "" if shared in model.veteran_upgrades else shared)


def _promotion(line: Line, rank: str, upgrade: str) -> Remedy:
    def edit(draft: Draft) -> None:
        path = draft.change_models(line.path, rank=rank)
        if upgrade:
            draft.add_upgrade(path, upgrade)

    label = repairs.set_rank([(line, 1)], rank).label
    return Remedy(f"{label}, with a veteran upgrade" if upgrade else label, edit)


def _appoint_co(primaries: Sequence[Fielded]) -> Iterator[Remedy]:
    for line, _ in _holders(primaries, CGL)[: 2 * _MOST_NOMINEES]:
        yield repairs.set_rank([(line, 1)], CO)
    for squad in primaries:
        if not squad.leaders:
            yield from _appoint(squad, (CO,), primaries)


def family_ties(plan: Plan, squads: Sequence[Fielded]) -> Iterator[Finding]:
    rule = plan.checks.get("family-ties")
    commanders = [member for squad in squads for member in squad.commanders] if rule else ()
    if not (rule and commanders):
        return
    if not frozenset.intersection(*[model.veteran_upgrades for _, model in commanders]):
        bare = [line for line, model in commanders if not model.veteran_upgrades]
        detail = f"So far {bare[0].one} has none." if bare else "These commanders share none."
        yield Finding(
            rule.code, f"{rule.text} {detail}", (bare[0] if bare else commanders[-1][0]).path,
            rule.source, rule.ruling, unfinished=True,
            remedies=partial(_share, plan, commanders),
        )  # fmt: skip


def _favourites(plan: Plan, commanders: Sequence[Member]) -> list[str]:
    """The veteran upgrades, the most widely held first and then the cheapest."""
    held = Counter(upgrade for _, model in commanders for upgrade in model.veteran_upgrades)
    upgrades = [kit.upgrade for kit in plan.library.kits.values() if kit.kind == "veteran"]
    upgrades.sort(key=lambda upgrade: (-held[upgrade.id], upgrade.cost or 0))
    return [upgrade.id for upgrade in upgrades if not upgrade.retired]


def _common_upgrade(plan: Plan, commanders: Sequence[Member]) -> str:
    return "".join(_favourites(plan, commanders)[:1]) if "family-ties" in plan.checks else ""


def _share(plan: Plan, commanders: Sequence[Member]) -> Iterator[Remedy]:
    for upgrade in _favourites(plan, commanders)[:3]:
        steps = [
            _learn(line, upgrade, frozenset() if model.vet else model.veteran_upgrades)
            for line, model in commanders
            if upgrade not in model.veteran_upgrades
        ]
        name = plan.library.kits[upgrade].upgrade.name
        yield remedies.together(f"Give every commander {name}", *steps)


def _learn(line: Line, upgrade: str, instead_of: frozenset[str]) -> Remedy:
    def edit(draft: Draft) -> None:
        repairs.strip(draft, line.path, line.upgrades, lambda b: b.upgrade.id in instead_of)
        draft.add_upgrade(line.path, upgrade)

    return Remedy("", edit)
