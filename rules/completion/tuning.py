"""Closing the last gap. Each squad offers a few small changes (add, drop or swap one model), and
a subset sum over them, held in integer bitsets, picks at most one from each.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from rules.completion.candidates import Fill
from rules.completion.layouts import GroupFill, Layout, LayoutChecker, Trial
from rules.completion.recruiting import Recruit

_MOST_SQUADS = 12
_MOST_CANDIDATES = 16
_RETRIES = 4

# A group's index, and its squad as changed for each change in cost.
Menu = tuple[int, dict[int, Fill]]


def tune(board: LayoutChecker, random: Random, trial: Trial, exactly: bool = False) -> Trial | None:
    """A dearer legal force, or None. With `exactly`, only one that meets the limit, and only
    through models of the families that its squads have.
    """
    squads = [
        (index, fill)
        for index, group in enumerate(trial.layout)
        for fill in group.fills
        if fill.members
    ]
    dearest = max([m.cost for _, fill in squads[-_MOST_SQUADS:] for m in fill.members], default=0)
    if exactly and trial.gap > dearest:
        return None
    random.shuffle(squads)
    menus: list[Menu] = []
    for index, fill in squads[:_MOST_SQUADS]:
        menus.append((index, _changes(board, random, trial, trial.layout[index], fill, exactly)))
        if len(menus) > 2 and _choose(menus, trial.gap)[0] == trial.gap:
            break
    for _ in range(_RETRIES):
        gain, chosen = _choose(menus, trial.gap)
        board.work += sum([len(menu) for _, menu in menus])
        if gain <= 0 or (exactly and gain < trial.gap) or board.spent:
            return None
        after = board.judge(_applied(trial.layout, chosen), trial)
        if after and after.legal and after.cost > trial.cost:
            return after
        blamed = [entry for entry in chosen if after and after.errors_in(entry[0][0])]
        for (_, menu), change in blamed or [random.choice(chosen)]:
            del menu[change]
    return None


def cheaper(checker: LayoutChecker, random: Random, trial: Trial) -> Iterator[Trial]:
    """The legal forces that one change makes cheaper, the least saving first."""
    layouts = {
        change: trial.with_berth(index, group.having(changed))
        for index, group in list(enumerate(trial.layout))[-_MOST_SQUADS:]
        for fill in group.fills
        if fill.recruits
        for change, changed in _changes(checker, random, trial, group, fill, False).items()
        if change < 0
    }
    for change in sorted(layouts, reverse=True):
        if (after := checker.judge(layouts[change], trial)) and after.legal:
            yield after


def _choose(menus: list[Menu], gap: int) -> tuple[int, list[tuple[Menu, int]]]:
    """The greatest gain up to `gap`, and the changes that make it, in as few menus as may be."""
    offset = -sum([min([0, *menu]) for _, menu in menus])
    layers = [1 << offset]
    for _, menu in menus:
        before = reach = layers[-1]
        for change in menu:
            reach |= before << change if change > 0 else before >> -change
        layers.append(reach)
    reach = layers[-1]
    if reach.bit_length() > offset + gap + 1:
        reach &= (2 << offset + gap) - 1
    position = reach.bit_length() - 1
    gain, chosen = position - offset, []
    for entry, before in zip(menus[::-1], layers[-2::-1], strict=True):
        if not before >> position & 1:
            change = next(c for c in entry[1] if c <= position and before >> position - c & 1)
            chosen.append((entry, change))
            position -= change
    return gain, chosen


def _applied(layout: Layout, chosen: list[tuple[Menu, int]]) -> Layout:
    groups = list(layout)
    for (index, menu), change in chosen:
        groups[index] = groups[index].having(menu[change])
    return tuple(groups)


def _changes(
    checker: LayoutChecker,
    random: Random,
    trial: Trial,
    group: GroupFill,
    fill: Fill,
    same_family: bool,
) -> dict[int, Fill]:
    candidates, recruiter, site = checker.candidates, checker.recruiter, fill.site
    bounds = recruiter.bounds(site, group.primary.size)
    spare = _before(checker, trial.spare, fill)
    supported = fill is group.primary and group.support.members
    found: dict[int, Fill] = {}
    joiners = _joiners(checker, random, group, fill, same_family)
    for kept, joiner in _edits(fill, joiners):
        recruits = (*kept, joiner) if joiner else kept
        change = sum([recruit.cost for recruit in recruits]) - fill.cost
        size = site.size + sum([recruit.size for recruit in recruits])
        checker.work += 1
        if not change or change in found or not bounds.least <= size <= bounds.most:
            continue
        if supported and recruiter.bounds(group.support.site, size).most < group.support.size:
            continue
        if joiner and not candidates.admits(site.standing + kept, joiner, spare):
            continue
        changed = candidates.fill(site, recruits)
        if changed and changed.cost != fill.cost:
            found.setdefault(changed.cost - fill.cost, changed)
    return found


def _edits(
    fill: Fill, joiners: list[Recruit]
) -> Iterator[tuple[tuple[Recruit, ...], Recruit | None]]:
    """The models that stay and the one that joins, likeliest first."""
    last = {recruit: index for index, recruit in enumerate(fill.recruits)}
    without = [fill.recruits[:index] + fill.recruits[index + 1 :] for index in last.values()]
    for joiner in joiners:
        for kept in (fill.recruits, *without[::-1]):
            yield kept, joiner
    for kept in without:
        yield kept, None


def _joiners(
    checker: LayoutChecker, random: Random, group: GroupFill, fill: Fill, same_family: bool
) -> list[Recruit]:
    recruiter, pool = checker.recruiter, checker.candidates.pool(fill.site)
    families = {member.unit.family or member.unit.id for member in fill.members}
    unlike = recruiter.unlike_support and fill is group.support
    barred = {member.kind for member in group.primary.members} if unlike else ()
    checker.work += len(pool.recruits) // 4
    ranked: list[tuple[bool, float, int, Recruit]] = []
    for recruit, weight in zip(pool.recruits, pool.weights, strict=True):
        related = (recruit.unit.family or recruit.unit.id) in families
        if (related or not same_family) and recruit.kind not in barred and not recruit.needs_rank:
            # Sorting by this draws them in proportion to their weights.
            ranked.append((not related, random.expovariate(weight), len(ranked), recruit))
    # One of each price is all that the sum can use; a shelf may need a particular one.
    distinct: dict[object, Recruit] = {}
    for unrelated, _, _, recruit in sorted(ranked):
        key = recruit if checker.candidates.stock else (unrelated, recruit.cost, recruit.size)
        distinct.setdefault(key, recruit)
    return list(distinct.values())[:_MOST_CANDIDATES]


def _before(checker: LayoutChecker, spare: Counter[str] | None, fill: Fill) -> Counter[str] | None:
    """The shelf with this squad's additions put back."""
    if spare is None or checker.candidates.stock is None:
        return None
    spare = spare.copy()
    spare.update([checker.candidates.stock.box(recruit.unit) for recruit in fill.recruits])
    return spare
