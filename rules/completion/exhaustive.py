"""Trying everything, for a small shelf or a small budget.

A dynamic programme over what is left on the shelf gives, as a bitset, every total that the
squads could come to. Layouts are then put to the checker, dearest first.
"""

from collections.abc import Iterator
from math import prod

from rules.completion.candidates import Fill
from rules.completion.layouts import MOST_WORK, GroupFill, Layout, LayoutChecker, Trial
from rules.completion.recruiting import Recruit, Site
from rules.document import limits

# Past these, the search would only run into its cap.
MOST_SHELVES = 20_000
_MOST_GROUPS = 40
_ALLOWANCE = 100_000
# The shelf is one integer, with a field for each box. A field's top bit clears when it runs out.
_FIELD = 13
_GUARD = 1 << _FIELD - 1

# Fills that are alike to the programme: what they take off the shelf, their cost and their size.
Kinds = dict[tuple[int, int, int], list[Fill]]


class _SpentError(Exception):
    pass


class Exhaustive:
    def __init__(self, board: LayoutChecker, start: Trial) -> None:
        self.checker = self.board = board
        self.candidates = self.market = board.candidates
        self.recruiter = board.recruiter
        self.start, self.own = start, len(start.layout)
        self.budget = max(start.gap, 0) + self.recruiter.leeway[0]
        self.best: Trial | None = None
        # Set when the squads can't be made up at all, whatever the checker would say of them.
        self.barren = False
        self._cap = min(board.work + _ALLOWANCE, MOST_WORK)
        self._kinds: dict[tuple[int, bool, int], Kinds] = {}
        self._fills: dict[tuple[Site, int], list[Fill]] = {}
        self._reach: dict[tuple[int, int, int], int] = {}
        self._shifts = self._boxes()
        spare = self.candidates.stock.spare if self.candidates.stock else {}
        self._counts = {box: min(spare[box], limits.MODELS) for box in self._shifts}
        self._guards = sum([_GUARD << shift for shift in self._shifts.values()])
        self._mask = (2 << self.budget) - 1

    @property
    def small(self) -> bool:
        return prod([count + 1 for count in self._counts.values()]) <= MOST_SHELVES

    def run(self, best: Trial | None) -> None:
        """Leaves in `best` the dearest legal force, if it beats the one given."""
        shelf = self._guards + sum([self._counts[box] << n for box, n in self._shifts.items()])
        try:
            totals = self._from_group(0, shelf)
            self.barren = not totals
            while totals:
                total = totals.bit_length() - 1
                totals ^= 1 << total
                ceiling = self.start.cost + total + self.recruiter.leeway[1]
                for layout in self._layouts((), shelf, total, 0):
                    if best and (best.cost >= ceiling or not best.gap):
                        return
                    if (trial := self._checked(layout)) and (not best or trial.cost > best.cost):
                        best = self.best = trial
        except _SpentError:
            return

    def _boxes(self) -> dict[str, int]:
        if (stock := self.candidates.stock) is None:
            return {}
        boxes = {
            stock.box(recruit.unit)
            for index in range(self.own + 2)
            for site in (*self.candidates.sites(index, "primary"), *self._support_sites(index))
            for recruit in self.candidates.pool(site).recruits
        }
        return {box: _FIELD * position for position, box in enumerate(sorted(boxes))}

    def _support_sites(self, index: int) -> list[Site]:
        has_support = self.checker.force.ruleset.game.has_support
        return self.candidates.sites(index, "support") if has_support else []

    def _spend(self, work: int) -> None:
        self.checker.work += work
        if self.checker.work > self._cap:
            raise _SpentError

    def _from_group(self, index: int, shelf: int) -> int:
        """The totals that this group and the later ones can come to."""
        if (known := self._reach.get((index, -1, shelf))) is not None:
            return known
        totals = 1 if index >= max(self.own, 1) else 0
        kinds = self._options(index, False, 0)
        cheapest = min([cost for _, cost, _ in kinds], default=0)
        if index < self.own or cheapest * (index - self.own + 1) <= self.budget:
            if index >= _MOST_GROUPS:
                raise _SpentError
            for taken, cost, size in kinds:
                if (shelf - taken) & self._guards == self._guards:
                    totals |= self._from_support(index, size, shelf - taken) << cost
        return self._keep((index, -1, shelf), totals, len(kinds))

    def _from_support(self, index: int, primary_size: int, shelf: int) -> int:
        if (known := self._reach.get((index, primary_size, shelf))) is not None:
            return known
        totals, kinds = 0, self._options(index, True, primary_size)
        for taken, cost, _ in kinds:
            if (shelf - taken) & self._guards == self._guards:
                totals |= self._from_group(index + 1, shelf - taken) << cost
        return self._keep((index, primary_size, shelf), totals, len(kinds))

    def _keep(self, key: tuple[int, int, int], totals: int, tried: int) -> int:
        # Wide bitsets are charged for, which also bounds the memory that they take.
        self._spend((2 + tried // 20) * (1 + (totals.bit_length() + key[2].bit_length()) // 2000))
        self._reach[key] = totals = totals & self._mask
        return totals

    def _layouts(self, done: Layout, shelf: int, total: int, first: int) -> Iterator[Layout]:
        """Those that add exactly `total`. New groups come in one order, unless order matters."""
        index = len(done)
        if not total and index >= max(self.own, 1):
            yield done
            return
        kinds = list(self._options(index, False, 0).items())
        self._spend(1 + len(kinds) // 10)
        for position, ((taken, cost, size), primaries) in enumerate(kinds[first:], first):
            left = shelf - taken
            if cost > total or left & self._guards != self._guards:
                continue
            if not self._from_support(index, size, left) >> total - cost & 1:
                continue
            following = position if index >= self.own and not self.recruiter.ordered else 0
            for (more, price, _), supports in self._options(index, True, size).items():
                self._spend(1)
                rest = total - cost - price
                if rest < 0 or (left - more) & self._guards != self._guards:
                    continue
                if self._from_group(index + 1, left - more) >> rest & 1:
                    for group in (GroupFill(p, s) for p in primaries for s in supports):
                        yield from self._layouts((*done, group), left - more, rest, following)

    def _checked(self, layout: Layout) -> Trial | None:
        for commanding in range(len(layout)) if self.recruiter.lacks_command() else [-1]:
            self._spend(1)
            groups = tuple(GroupFill(*b.fills, i == commanding) for i, b in enumerate(layout))
            trial = self.checker.judge(groups)
            if trial and trial.legal:
                return trial
            if trial:
                self.checker.obstacles.update(error.message for error in trial.errors)
        return None

    def _options(self, index: int, support: bool, primary_size: int) -> Kinds:
        key = (index if self.recruiter.ordered else min(index, self.own), support, primary_size)
        if key in self._kinds:
            return self._kinds[key]
        kinds: Kinds = {}
        if support:
            own = self.candidates.site(index, "support")
            sites = self._support_sites(index)
            if not (own.standing and sites):
                kinds[0, 0, 0] = [self.candidates.untouched(own)]
        else:
            sites = self.candidates.sites(index, "primary")
        for site in sites:
            for fill in self._fills_of(site, primary_size):
                alike = kinds.setdefault((self._taken(fill), fill.cost, fill.size), [])
                # Models that fit any support squad would otherwise come once for every UA.
                if not (support and alike and not any(member.side for member in fill.members)):
                    alike.append(fill)
        self._kinds[key] = kinds
        return kinds

    def _taken(self, fill: Fill) -> int:
        stock = self.candidates.stock
        return sum([1 << self._shifts[stock.box(r.unit)] for r in fill.recruits]) if stock else 0

    def _fills_of(self, site: Site, primary_size: int) -> list[Fill]:
        candidates, bounds = self.candidates, self.recruiter.bounds(site, primary_size)
        if (site, bounds.most) in self._fills:
            return self._fills[site, bounds.most]
        pool, fills = candidates.pool(site).recruits, []
        spare = candidates.stock.spare if candidates.stock else None

        def extend(recruits: tuple[Recruit, ...], first: int, size: int, cost: int) -> None:
            self._spend(3 + (len(pool) - first) // 4)
            fill = candidates.fill(site, recruits) if bounds.least <= size <= bounds.most else None
            if fill and fill.cost <= self.budget:
                fills.append(fill)
            for position, recruit in enumerate(pool[first:], first):
                fits = size + recruit.size <= bounds.most and cost + recruit.cost <= self.budget
                if fits and candidates.admits(site.standing + recruits, recruit, spare):
                    extend((*recruits, recruit), position, size + recruit.size, cost + recruit.cost)

        extend((), 0, site.size, 0)
        self._fills[site, bounds.most] = fills
        return fills
