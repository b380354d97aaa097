"""The remedies that Blitz's checks propose. The checker proves each before a player sees it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial

from rules.catalogue.records import GENERIC
from rules.checking import labels
from rules.checking.remedies import together
from rules.checking.wording import counted, series
from rules.document.draft import ForceDraft
from rules.document.findings import Remedy
from rules.document.parts import Bought, Line
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import candidates, permissions
from rules.games.blitz_beta.fielding.candidates import Candidate
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.fielding.squad import Fielded, Member
from rules.games.blitz_beta.fielding.upgrading import ModelCache
from rules.games.blitz_beta.sublists.selectors import SquadFacts, SquadKey
from rules.games.blitz_common.records import TITLES, VETERAN
from rules.games.blitz_common.ua_limits import ANY

# Lines, each with how many of its models are meant.
Picks = Sequence[tuple[Line, int]]
_Wanted = Callable[[Model], object]
# So many of a line's models, and the unit that they become.
_Change = tuple[Member, int, Candidate]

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
    """Such as "the Hunter" or "2 Hunters", where `labels.whom` would say "2 × Hunter"."""
    if len(picks) == 1 and picks[0][1] == 1:
        return picks[0][0].one
    totals: dict[str, int] = {}
    for line, count in picks:
        totals[line.label] = totals.get(line.label, 0) + count
    return labels.listed(counted(count, label) for label, count in totals.items())


def for_each(label: str, picks: Picks, step: Callable[[ForceDraft, Line, int], object]) -> Remedy:
    def edit(draft: ForceDraft) -> None:
        # From the last line to the first, since removing one moves those after it.
        for line, count in sorted(picks, key=lambda p: -int(p[0].path.rpartition("/")[2])):
            step(draft, line, count)

    return Remedy(label, edit)


def in_turn(steps: Sequence[Remedy]) -> Remedy:
    return together(labels.in_turn([step.label for step in steps]), *steps)


def drop(picks: Picks) -> Remedy:
    return for_each(f"Remove {whom(picks)}", picks, lambda d, line, n: d.drop_models(line.path, n))


def set_rank(picks: Picks, rank: str) -> Remedy:
    models = whom(picks)
    label = f"Make {models} the {TITLES[rank]}" if rank else f"Take the rank from {models}"
    return for_each(label, picks, lambda d, ln, n: d.change_models(ln.path, n, rank=rank or None))


def buy(squad: Fielded, picks: Picks, *upgrades: str) -> Iterator[Remedy]:
    """Nothing, if the catalogue lacks one of the upgrades."""
    known = squad.plan.library.catalogue.upgrades

    def step(draft: ForceDraft, line: Line, count: int) -> None:
        path = draft.single_out(line.path, count)
        for upgrade in upgrades:
            if all(bought.upgrade.id != upgrade for bought in line.upgrades):
                draft.add_upgrade(path, upgrade)

    if picks and all(upgrade in known for upgrade in upgrades):
        names = series(known[upgrade].name for upgrade in upgrades)
        yield for_each(f"Give {whom(picks)} {names}", picks, step)


def among(upgrades: Container[str]) -> Callable[[Bought], bool]:
    return lambda bought: bought.upgrade.id in upgrades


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

    def edit(draft: ForceDraft) -> None:
        for squad in squads:
            strip(draft, squad.path, squad.squad.upgrades, among(upgrades))

    if squads:
        names = (b.upgrade.name for s in squads for b in filter(among(upgrades), s.squad.upgrades))
        yield Remedy(f"Remove {series(names)} from {series(s.label for s in squads)}", edit)


def strip(
    draft: ForceDraft, owner: str, upgrades: Sequence[Bought], unwanted: Callable[[Bought], bool]
) -> None:
    for index in reversed(range(len(upgrades))):
        if unwanted(upgrades[index]):
            draft.remove(f"{owner}/upgrades/{index}")


def drop_support(*squads: Fielded) -> Iterator[Remedy]:
    if squads and all(squad.role == "support" for squad in squads):
        steps = [set_field("", squad.path, None) for squad in squads]
        models = labels.all_of(line for squad in squads for line in squad.squad.lines)
        yield together(f"Remove {series(s.label for s in squads)}{models}", *steps)


def other_uas(squad: Fielded, wanted: Callable[[str], bool] = bool) -> Iterator[Remedy]:
    """The other UAs that all the squad's models share."""
    offers = [candidates.uas_on_offer(squad.plan, model.chassis) for _, model in squad.members]
    shared = [ua for ua in min(offers, key=len, default=[]) if all(ua in uas for uas in offers)]
    for ua in [ua for ua in shared if ua != squad.ua and wanted(ua)][:_MOST_SUGGESTED]:
        yield set_field(f"Change {squad.label} to {ua}", f"{squad.path}/ua", ua)


def regroup(squad: Fielded, wanted: Callable[[SquadFacts], bool]) -> Iterator[Remedy]:
    """Change the squad to a wanted UA, and swap the models that it has no place for. Those that
    keep the most models come first, and then those that change the cost the least.
    """
    plan, found = squad.plan, []
    for ua in (ua.id for ua in plan.library.catalogue.data.uas if not ua.retired):
        place = SquadFacts(squad.role, ua, ua if squad.role == "primary" else squad.primary_ua)
        place.veteran = squad.veteran
        if ua not in (squad.ua, ANY) and wanted(place):
            found += [(ua, changes) for changes in _swaps_to_fit(squad, place)]

    def disruption(way: tuple[str, list[_Change]]) -> tuple[object, ...]:
        change = sum(count * (c.model.unit_cost - m.unit_cost) for (_, m), count, c in way[1])
        return sum(count for _, count, _ in way[1]), change > 0, max(change, -change)

    for ua, changes in sorted(found, key=disruption)[:_MOST_SUGGESTED]:
        steps = [set_field(f"Change {squad.label} to {ua}", f"{squad.path}/ua", ua)]
        steps += [
            swap(squad, [(line, count)], candidate) for (line, _), count, candidate in changes
        ]
        # With models and no swaps, it is one of `other_uas`.
        if changes or not squad.members:
            yield in_turn(steps)


def _swaps_to_fit(squad: Fielded, place: SquadFacts) -> Iterator[list[_Change]]:
    """The swaps that would fit the squad's models to another place; nothing if none would."""
    origins = {permissions.origin(squad.plan, m.faction, m.bits, squad) for _, m in squad.members}
    on_offer = _worth_proposing(squad.plan, squad.depot, place.key(), squad.veteran)
    on_offer = [candidate for candidate in on_offer if candidate.origin in origins or not origins]
    held: Counter[str] = Counter()
    changes: list[_Change] = []
    units = {candidate.unit.id for candidate in on_offer}
    for line, model in sorted(squad.members, key=lambda member: member[1].unit not in units):
        left = line.count
        fitting = [
            candidate
            for candidate in on_offer
            if (candidate.model.actions == model.actions or candidate.unit.id == model.unit)
            and not (candidate.model.medic if line.rank else candidate.mark.commander)
        ]
        for candidate in sorted(fitting, key=partial(_distance, model)):
            room = left if candidate.most is None else candidate.most - held[candidate.unit.id]
            if count := min(left, room):
                held[candidate.unit.id] += count
                left -= count
                if candidate.unit.id != model.unit:
                    changes.append(((line, model), count, candidate))
        if left:
            return
    if on_offer:
        yield changes


def _distance(old: Model, candidate: Candidate) -> tuple[object, ...]:
    """Nearest is the same unit; then the same size, the same family, and no dearer."""
    new = candidate.model
    return (
        new.unit != old.unit,
        new.actions != old.actions,
        (new.faction, candidate.unit.family) != (old.faction, old.chassis.unit.family),
        new.kind != old.kind,
        new.unit_cost > old.unit_cost,
        abs(new.unit_cost - old.unit_cost),
    )


def set_field(label: str, path: str, value: object) -> Remedy:
    return Remedy(label, lambda draft: draft.set(path, value))


def choose_allies(plan: ForceRules, faction: str) -> Remedy:
    name = plan.library.catalogue.factions[faction].name
    return set_field(f"Choose {name} as allies", "/options/allies", faction)


def _worth_proposing(
    plan: ForceRules, cache: ModelCache, key: SquadKey, veterans: bool
) -> list[Candidate]:
    return [
        candidate
        for candidate in candidates.candidates_for(plan, cache, SquadFacts(*key))
        if candidate.unit.cost is not None
        and not candidate.model.chassis.fortification
        and (veterans or not (candidate.model.printed_vet or candidate.mark.veteran))
    ]


def recruits(
    squad: Fielded, number: int, leaving: Picks = (), ranked: bool | None = False
) -> Iterator[Candidate]:
    """The units that the squad has room for `number` more of, once some models have left.
    `ranked` is whether they will hold ranks; None lists the units for both.
    """
    gone = dict(leaving)
    held: dict[str, int] = {}
    origins = set()
    for line, model in squad.members:
        if staying := line.count - gone.get(line, 0):
            held[model.unit] = held.get(model.unit, 0) + staying
            origins.add(permissions.origin(squad.plan, model.faction, model.bits, squad))
    origins -= {None, GENERIC}
    plan, cache, veterans = squad.plan, squad.depot, squad.veteran or squad.plan.elite
    for candidate in cache.recall(_worth_proposing, plan, cache, squad.key(), veterans):
        most = candidate.most
        if (
            (not origins or candidate.origin in origins)
            and (most is None or held.get(candidate.unit.id, 0) + number <= most)
            and (ranked is not False or not candidate.mark.commander)
            and not (ranked and candidate.model.medic)
        ):
            yield candidate


def swap(squad: Fielded, picks: Picks, permit: Candidate) -> Remedy:
    def misfit(bought: Bought) -> bool:
        if bought.upgrade.id == VETERAN:
            return permit.model.printed_vet
        return bool(bought.upgrade.fits) and permit.unit.id not in bought.upgrade.fits

    def step(draft: ForceDraft, line: Line, count: int) -> None:
        path = draft.change_models(line.path, count, unit=permit.unit.id)
        strip(draft, path, line.upgrades, misfit)
        has_vet = permit.model.printed_vet or any(b.upgrade.id == VETERAN for b in line.upgrades)
        if squad.plan.elite and not has_vet:
            draft.add_upgrade(path, VETERAN)

    many = sum(count for _, count in picks)
    new = counted(many, permit.unit.name) if many > 1 else permit.unit.name
    return for_each(f"Swap {whom(picks)} for {new}", picks, step)


def swaps(squad: Fielded, picks: Picks, wanted: _Wanted = bool) -> Iterator[Remedy]:
    """Swaps for the nearest units that fit: the same size, the same family, no dearer."""
    if not picks:
        return
    old = next(model for line, model in squad.members if line is picks[0][0])
    leaving = {line.unit.id for line, _ in picks}
    number, ranked = sum(count for _, count in picks), all(line.rank for line, _ in picks)
    fitting = recruits(squad, number, picks, ranked)
    found = [c for c in fitting if c.unit.id not in leaving and wanted(c.model)]
    found.sort(key=partial(_distance, old))
    chosen = found[: _MOST_SUGGESTED - 1]
    # The cheapest as well, in case the nearest take the force over its limit.
    if rest := found[len(chosen) :]:
        chosen.append(min(rest, key=lambda c: (c.model.actions != old.actions, c.model.cost)))
    for candidate in chosen:
        yield swap(squad, picks, candidate)


def additions(
    squad: Fielded, needed: int, wanted: _Wanted = bool, by_actions: bool = True, rank: str = ""
) -> Iterator[Remedy]:
    """Ways to add so many actions or models, more of what the squad has first. One of the new
    models takes `rank`, if that is given.
    """
    held: dict[str, int] = {}
    for line, model in squad.members:
        held[model.unit] = held.get(model.unit, 0) + line.count
    room = squad.most_actions - squad.counted_actions
    found = []
    for candidate in recruits(squad, 1):
        model, most = candidate.model, candidate.most
        each = model.actions if by_actions else 1
        if each and wanted(model) and not (rank and model.medic):
            number = -(-needed // each)
            within_limit = most is None or held.get(model.unit, 0) + number <= most
            if within_limit and number * model.actions <= room:
                found.append((candidate, number))
    found.sort(key=lambda f: (f[0].origin != squad.plan.faction.id, f[0].model.cost * f[1]))
    familiar = [entry for entry in found if entry[0].unit.id in held][:1]
    others = [entry for entry in found[:_MOST_SUGGESTED] if entry not in familiar]
    for candidate, number in (familiar + others)[:_MOST_SUGGESTED]:
        yield _add(squad, candidate, number, rank)


def _add(squad: Fielded, candidate: Candidate, number: int, rank: str) -> Remedy:
    upgrades = [VETERAN] if squad.plan.elite and not candidate.model.printed_vet else []

    def edit(draft: ForceDraft) -> None:
        if rank:
            draft.add_models(squad.path, candidate.unit.id, rank=rank, upgrades=[*upgrades])
        if rest := number - bool(rank):
            draft.add_models(squad.path, candidate.unit.id, rest, upgrades=[*upgrades])

    return Remedy(f"Add {counted(number, candidate.unit.name)}", edit)


def hand_over(squad: Fielded, line: Line, heirs: Iterable[Member]) -> Iterator[Remedy]:
    """Give this model's rank to another in the squad, and take that one's in return."""
    for heir, _ in [m for m in heirs if m[0].rank != line.rank and not m[1].medic][:2]:
        yield together(
            f"Make {whom([(heir, 1)])} the {TITLES[line.rank]} instead of {line.one}",
            set_rank([(heir, 1)], line.rank),
            set_rank([(line, line.count)], heir.rank),
        )


def eviction(squad: Fielded, picks: Picks, wanted: _Wanted = bool) -> Iterator[Remedy]:
    """Ways to be rid of these models: swap them, or remove them."""
    yield from swaps(squad, picks, wanted)
    if sum(count for _, count in picks) >= squad.models and squad.role == "support":
        yield from drop_support(squad)
    elif picks:
        yield drop(picks)
