"""The remedies that Blitz's checks propose. The engine proves each before a player sees it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from rules import remedies
from rules.blitz import permissions, permits
from rules.blitz.model import Model
from rules.blitz.permits import Permit
from rules.blitz.records import TITLES, VETERAN
from rules.blitz.squad import Fielded, Member
from rules.blitz.wording import counted, series
from rules.draft import Draft
from rules.findings import Remedy
from rules.force import Bought, Line
from rules.records import GENERIC

# Lines, each with how many of its models are meant.
Picks = Sequence[tuple[Line, int]]

_MOST_SUGGESTED = 3


def everyone(members: Iterable[Member]) -> Picks:
    return [(line, line.count) for line, _ in members]


def pick(members: Sequence[Member], number: int, by_actions: bool = False) -> Picks:
    """So many models, or actions: the last listed first, and commanders only if need be."""
    picks = []
    for line, model in sorted(members, key=lambda member: not member[0].rank)[::-1]:
        each = model.actions if by_actions else 1
        if number > 0 and each:
            picks.append((line, min(line.count, -(-number // each))))
            number -= picks[-1][1] * each
    return picks


def whom(picks: Picks) -> str:
    if len(picks) == 1 and picks[0][1] == 1:
        return picks[0][0].one
    totals: Counter[str] = Counter()
    for line, count in picks:
        totals[line.label] += count
    return series(counted(count, label) for label, count in totals.items())


def for_each(label: str, picks: Picks, step: Callable[[Draft, Line, int], object]) -> Remedy:
    def edit(draft: Draft) -> None:
        # From the last line to the first, since removing one moves those after it.
        for line, count in sorted(picks, key=lambda p: -int(p[0].path.rpartition("/")[2])):
            step(draft, line, count)

    return Remedy(label, edit)


def drop(picks: Picks) -> Remedy:
    return for_each(f"Remove {whom(picks)}", picks, lambda d, line, n: d.drop_models(line.path, n))


def set_rank(picks: Picks, rank: str) -> Remedy:
    label = (
        f"Make {whom(picks)} the {TITLES[rank]}" if rank else f"Take the rank from {whom(picks)}"
    )
    return for_each(label, picks, lambda d, ln, n: d.change_models(ln.path, n, rank=rank or None))


def buy(squad: Fielded, picks: Picks, *upgrades: str) -> Iterator[Remedy]:
    """Nothing, if the catalogue lacks one of the upgrades."""
    known = squad.plan.library.catalogue.upgrades

    def step(draft: Draft, line: Line, count: int) -> None:
        path = draft.single_out(line.path, count)
        for upgrade in upgrades:
            if all(bought.upgrade.id != upgrade for bought in line.upgrades):
                draft.add_upgrade(path, upgrade)

    if picks and all(upgrade in known for upgrade in upgrades):
        names = series(known[upgrade].name for upgrade in upgrades)
        yield for_each(f"Give {whom(picks)} {names}", picks, step)


def sell(picks: Picks, unwanted: Callable[[Bought], bool]) -> Iterator[Remedy]:
    """Nothing, if none of these models has such an upgrade."""
    picks = [(line, count) for line, count in picks if any(map(unwanted, line.upgrades))]
    if picks:
        names = series(b.upgrade.name for line, _ in picks for b in line.upgrades if unwanted(b))
        yield for_each(
            f"Remove {names} from {whom(picks)}",
            picks,
            lambda d, line, n: strip(d, d.single_out(line.path, n), line.upgrades, unwanted),
        )


def sell_from_squads(squads: Sequence[Fielded], upgrades: frozenset[str]) -> Iterator[Remedy]:
    squads = [squad for squad in squads if not upgrades.isdisjoint(squad.held)]

    def edit(draft: Draft) -> None:
        for squad in squads:
            strip(draft, squad.path, squad.squad.upgrades, lambda b: b.upgrade.id in upgrades)

    if squads:
        names = (
            b.upgrade.name for s in squads for b in s.squad.upgrades if b.upgrade.id in upgrades
        )
        yield Remedy(f"Remove {series(names)} from {series(s.label for s in squads)}", edit)


def strip(
    draft: Draft, owner: str, upgrades: Sequence[Bought], unwanted: Callable[[Bought], bool]
) -> None:
    for index in reversed(range(len(upgrades))):
        if unwanted(upgrades[index]):
            draft.remove(f"{owner}/upgrades/{index}")


def drop_support(*squads: Fielded) -> Iterator[Remedy]:
    if squads and all(squad.role == "support" for squad in squads):
        steps = [set_field("", squad.path, None) for squad in squads]
        yield remedies.together(f"Remove {series(squad.label for squad in squads)}", *steps)


def other_uas(squad: Fielded) -> Iterator[Remedy]:
    """The other UAs that all the squad's models share."""
    offers = [permits.uas_on_offer(squad.plan, model.chassis) for _, model in squad.members]
    shared = [ua for ua in min(offers, key=len, default=[]) if all(ua in uas for uas in offers)]
    for ua in [ua for ua in shared if ua != squad.ua][:_MOST_SUGGESTED]:
        yield set_field(f"Change {squad.label} to {ua}", f"{squad.path}/ua", ua)


def set_field(label: str, path: str, value: object) -> Remedy:
    return Remedy(label, lambda draft: draft.set(path, value))


def recruits(
    squad: Fielded, number: int, leaving: Picks = (), ranked: bool = False
) -> Iterator[Permit]:
    """The units that the squad has room for `number` more of, once some models have left."""
    gone = dict(leaving)
    held: Counter[str] = Counter()
    origins = set()
    for line, model in squad.members:
        if staying := line.count - gone.get(line, 0):
            held[model.unit] += staying
            origins.add(permissions.origin(squad.plan, model.faction, model.bits, squad))
    origins -= {None, GENERIC}
    for permit in permits.permits(squad.plan, squad.depot, squad):
        model = permit.model
        if (
            (permit.most is None or held[model.unit] + number <= permit.most)
            and (ranked or not permit.mark.commander)
            and not (ranked and model.medic)
            and (
                squad.veteran or squad.plan.elite or not (model.printed_vet or permit.mark.veteran)
            )
            and (not origins or permit.origin in origins)
            and not model.chassis.fortification
            and permit.unit.cost is not None
        ):
            yield permit


def swap(squad: Fielded, picks: Picks, permit: Permit) -> Remedy:
    def misfit(bought: Bought) -> bool:
        if bought.upgrade.id == VETERAN:
            return permit.model.printed_vet
        return bool(bought.upgrade.fits) and permit.unit.id not in bought.upgrade.fits

    def step(draft: Draft, line: Line, count: int) -> None:
        path = draft.change_models(line.path, count, unit=permit.unit.id)
        strip(draft, path, line.upgrades, misfit)
        has_vet = permit.model.printed_vet or any(b.upgrade.id == VETERAN for b in line.upgrades)
        if squad.plan.elite and not has_vet:
            draft.add_upgrade(path, VETERAN)

    many = sum(count for _, count in picks)
    new = counted(many, permit.unit.name) if many > 1 else permit.unit.name
    return for_each(f"Swap {whom(picks)} for {new}", picks, step)


def swaps(
    squad: Fielded, picks: Picks, wanted: Callable[[Model], object] = lambda model: True
) -> Iterator[Remedy]:
    """Swaps for the nearest units that fit: the same size, the same family, no dearer."""
    if not picks:
        return
    old = next(model for line, model in squad.members if line is picks[0][0])
    leaving = {line.unit.id for line, _ in picks}
    number, ranked = sum(count for _, count in picks), all(line.rank for line, _ in picks)

    def distance(permit: Permit) -> tuple[object, ...]:
        new = permit.model
        return (
            new.actions != old.actions,
            (new.faction, permit.unit.family) != (old.faction, old.chassis.unit.family),
            new.kind != old.kind,
            new.unit_cost > old.unit_cost,
            abs(new.unit_cost - old.unit_cost),
        )

    fitting = recruits(squad, number, picks, ranked)
    found = sorted(
        (p for p in fitting if p.unit.id not in leaving and wanted(p.model)), key=distance
    )
    chosen = found[: _MOST_SUGGESTED - 1]
    # The cheapest as well, in case the nearest take the force over its limit.
    chosen += sorted(
        found[len(chosen) :], key=lambda p: (p.model.actions != old.actions, p.model.cost)
    )[:1]
    for permit in chosen:
        yield swap(squad, picks, permit)


def additions(
    squad: Fielded,
    needed: int,
    wanted: Callable[[Model], object] = lambda model: True,
    by_actions: bool = True,
    rank: str = "",
) -> Iterator[Remedy]:
    """Ways to add so many actions or models, more of what the squad has first. One of the new
    models takes `rank`, if that is given.
    """
    present = {model.unit for _, model in squad.members}
    found = []
    for permit in recruits(squad, 1):
        each = permit.model.actions if by_actions else 1
        if each and wanted(permit.model) and not (rank and permit.model.medic):
            number = -(-needed // each)
            held = sum(line.count for line, m in squad.members if m.unit == permit.unit.id)
            fits = squad.counted_actions + number * permit.model.actions <= squad.most_actions
            if fits and (permit.most is None or held + number <= permit.most):
                found.append((permit, number))
    found.sort(key=lambda f: (f[0].origin != squad.plan.faction.id, f[0].model.cost * f[1]))
    familiar = [entry for entry in found if entry[0].unit.id in present][:1]
    for permit, number in [*familiar, *(f for f in found if f not in familiar)][:_MOST_SUGGESTED]:
        yield _add(squad, permit, number, rank)


def _add(squad: Fielded, permit: Permit, number: int, rank: str) -> Remedy:
    upgrades = [VETERAN] if squad.plan.elite and not permit.model.printed_vet else []

    def edit(draft: Draft) -> None:
        if rank:
            draft.add_models(squad.path, permit.unit.id, rank=rank, upgrades=[*upgrades])
        if rest := number - bool(rank):
            draft.add_models(squad.path, permit.unit.id, rest, upgrades=[*upgrades])

    return Remedy(f"Add {counted(number, permit.unit.name)}", edit)


def hand_over(squad: Fielded, line: Line, heirs: Iterable[Member]) -> Iterator[Remedy]:
    """Give this model's rank to another in the squad, and take that one's in return."""
    for heir, _ in [m for m in heirs if m[0].rank != line.rank and not m[1].medic][:2]:
        yield remedies.together(
            f"Make {whom([(heir, 1)])} the {TITLES[line.rank]} instead",
            set_rank([(heir, 1)], line.rank),
            set_rank([(line, line.count)], heir.rank),
        )


def eviction(
    squad: Fielded, picks: Picks, wanted: Callable[[Model], object] = bool
) -> Iterator[Remedy]:
    """Ways to be rid of these models: swap them, or remove them."""
    yield from swaps(squad, picks, wanted)
    if sum(count for _, count in picks) >= squad.models and squad.role == "support":
        yield from drop_support(squad)
    elif picks:
        yield drop(picks)
