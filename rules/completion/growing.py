"""One attempt: make the player's groups whole, then add squads until the points are spent.
Each step is put to the checker, and once the force is legal it stays so.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules import limits
from rules.completion.board import Berth, Board, Trial
from rules.completion.drafting import Drafter
from rules.completion.market import Fill
from rules.completion.recruiting import Site
from rules.completion.tuning import tune

_TRIES = 12
_SUPPORT_SHARE = 0.7
_COMMAND_CODES = ("force-commander", "rank")


class Grower:
    def __init__(self, board: Board, drafter: Drafter, thrifty: bool) -> None:
        self.board, self.market, self.recruiter = board, board.market, board.recruiter
        self.drafter, self.random = drafter, drafter.random
        # Whether to spend as little as possible until the force is legal.
        self.thrifty = thrifty
        self._sites: dict[tuple[int, bool], list[Site]] = {}

    def grow(self, start: Trial) -> Trial | None:
        trial = self._made_legal(start)
        if trial is None:
            return None
        while trial.gap and not self.board.spent:
            if exact := tune(self.board, self.random, trial, exactly=True):
                trial = exact
            elif grown := self._extended(trial) or tune(self.board, self.random, trial):
                trial = grown
            else:
                break
        return trial

    def _made_legal(self, start: Trial) -> Trial | None:
        trial: Trial | None = start
        waiting = [index for index in range(len(start.layout)) if start.errors_in(index)]
        floors = [min(map(self.drafter.floor, self._of(i, False)), default=0) for i in waiting]
        for position, index in enumerate(waiting):
            if trial and trial.errors_in(index):
                trial = self._with_primary(trial, index, sum(floors[position + 1 :]))
        for index in range(len(start.layout)):
            if trial and self._uncommanded(trial) and not self.board.spent:
                berth = replace(trial.layout[index], commanding=True)
                trial = self._step(trial, index, berth) or trial
        while trial and not trial.legal:
            grown = self._with_primary(trial, len(trial.layout))
            if grown is None or (_weight(grown) >= _weight(trial) > 0 and not self._owed(trial)):
                self.board.obstacles.update(error.message for error in trial.errors)
                return None
            trial = grown
        return trial

    def _extended(self, trial: Trial) -> Trial | None:
        """With one more squad: a new group, or support for a group that has none."""
        bare = [index for index, berth in enumerate(trial.layout) if not berth.support.members]
        supportable = bare if self.board.force.ruleset.game.has_support else []
        self.random.shuffle(supportable)
        support_first = supportable and self.random.random() < _SUPPORT_SHARE
        if support_first and (grown := self._with_support(trial, supportable.pop())):
            return grown
        if grown := self._with_primary(trial, len(trial.layout)):
            return grown
        return next(filter(None, (self._with_support(trial, i) for i in supportable[:4])), None)

    def _with_primary(self, trial: Trial, index: int, reserve: int = 0) -> Trial | None:
        if index >= limits.GROUPS:
            return None
        berth = trial.layout[index] if index < len(trial.layout) else self.board.blank(index)
        sites, budget = self._of(index, False), trial.gap - reserve
        if owed := self._owed(trial):
            sites = [site for site in sites if site.ua in owed] or sites
        for attempt in range(_TRIES if trial.legal else 3 * _TRIES):
            site = None if self.board.spent else self.drafter.site(sites, budget)
            if site is None:
                return None
            bounds = self.recruiter.bounds(site, 0)
            thrifty = not trial.legal and self.thrifty and attempt % 3 < 2
            least = max(bounds.least, site.size)
            fill = self.drafter.fill(site, least, bounds.usual, budget, trial.spare, (), thrifty)
            if fill is None:
                continue
            filled = replace(berth, primary=fill)
            if berth.support.members and not berth.support.site.ua:
                filled = replace(filled, support=self._any_ua(index) or berth.support)
            if self._uncommanded(trial):
                if grown := self._step(trial, index, replace(filled, commanding=True)):
                    return grown
                if site.squad is None and not owed:
                    continue
            if grown := self._step(trial, index, filled):
                return grown
            # The fault may lie in the player's support squad.
            support = self._support(trial, index, fill) if berth.support.members else None
            if support and (grown := self._step(trial, index, replace(filled, support=support))):
                return grown
        return None

    def _with_support(self, trial: Trial, index: int) -> Trial | None:
        berth = trial.layout[index]
        for _ in range(_TRIES // 3):
            fill = None if self.board.spent else self._support(trial, index, berth.primary)
            if fill and (grown := self._step(trial, index, berth.having(fill))):
                return grown
        return None

    def _support(self, trial: Trial, index: int, primary: Fill) -> Fill | None:
        site = self.drafter.site(self._of(index, True), trial.gap, primary.size)
        if site is None:
            return None
        bounds = self.recruiter.bounds(site, primary.size)
        barred = {m.kind for m in primary.members} if self.recruiter.unlike_support else ()
        least = max(bounds.least, site.size + 1)
        return self.drafter.fill(site, least, bounds.usual, trial.gap, trial.spare, barred)

    def _any_ua(self, index: int) -> Fill | None:
        sites = self._of(index, True)
        return self.market.untouched(self.random.choice(sites)) if sites else None

    def _step(self, trial: Trial, index: int, berth: Berth) -> Trial | None:
        """The force with this group changed, if that is sound and makes nothing else worse."""
        after = self.board.judge(trial.with_berth(index, berth), trial)
        if after is None or after.gap < 0:
            return None
        worse = _by_code(after) - _by_code(trial)
        faults = after.errors_in(index) or [error for error in after.errors if error.code in worse]
        if berth.commanding:
            faults += [error for error in after.errors if error.code in _COMMAND_CODES]
        if faults:
            if not trial.legal:
                self.board.obstacles[faults[0].message] += 1
            return None
        before = trial.layout[index] if index < len(trial.layout) else None
        for fill in berth.fills:
            if before is None or fill not in before.fills:
                self.drafter.used.update({recruit.unit.family for recruit in fill.recruits})
        return after

    def _of(self, index: int, support: bool) -> list[Site]:
        own = len(self.board.force.groups)
        key = (index if self.recruiter.ordered else min(index, own), support)
        if key not in self._sites:
            self._sites[key] = self.market.sites(index, "support" if support else "primary")
        return self._sites[key]

    def _owed(self, trial: Trial) -> Sequence[str]:
        primaries = [berth.primary.site.ua for berth in trial.layout if berth.primary.site.ua]
        return sorted(self.recruiter.owed(primaries))

    def _uncommanded(self, trial: Trial) -> bool:
        return not any(b.commanding for b in trial.layout) and self.recruiter.lacks_command()


def _by_code(trial: Trial) -> Counter[str]:
    counts: Counter[str] = Counter()
    for error in trial.errors:
        counts[error.code] += error.excess
    return counts


def _weight(trial: Trial) -> int:
    return sum(error.excess for error in trial.errors)
