"""One attempt: make the player's groups whole, then add squads until the points are spent.
Each step is put to the checker, and once the force is legal it stays so.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from rules.completion.candidates import Fill
from rules.completion.layouts import GroupFill, LayoutChecker, Trial
from rules.completion.random_squads import RandomSquads
from rules.completion.tuning import tune
from rules.document import limits

_TRIES = 12
_SUPPORT_SHARE = 0.7
_COMMAND_CODES = ("force-commander", "rank")


class Grower:
    def __init__(self, board: LayoutChecker, drafter: RandomSquads, thrifty: bool) -> None:
        self.checker = self.board = board
        self.candidates = self.market = board.candidates
        self.recruiter = board.recruiter
        self.squads = self.drafter = drafter
        self.random = drafter.random
        # Whether to spend as little as possible until the force is legal.
        self.thrifty = thrifty
        self._sites = cache(self.candidates.sites)

    def grow(self, start: Trial) -> Trial | None:
        trial = self._made_legal(start)
        if trial is None:
            return None
        while trial.gap and not self.checker.spent:
            if exact := tune(self.checker, self.random, trial, exactly=True):
                trial = exact
            elif grown := self._extended(trial) or tune(self.checker, self.random, trial):
                trial = grown
            else:
                break
        return trial

    def _made_legal(self, start: Trial) -> Trial | None:
        trial: Trial | None = start
        waiting = [index for index in range(len(start.layout)) if start.errors_in(index)]
        floor = self.squads.floor
        floors = [min(map(floor, self._sites(i, "primary")), default=0) for i in waiting]
        for position, index in enumerate(waiting):
            if trial and trial.errors_in(index):
                trial = self._with_primary(trial, index, sum(floors[position + 1 :]))
        for index in range(len(start.layout)):
            if trial and self._uncommanded(trial) and not self.checker.spent:
                group = replace(trial.layout[index], commanding=True)
                trial = self._step(trial, index, group) or trial
        while trial and not trial.legal:
            grown = self._with_primary(trial, len(trial.layout))
            if grown is None or (_weight(grown) >= _weight(trial) > 0 and not self._owed(trial)):
                self.checker.obstacles.update(error.message for error in trial.errors)
                return None
            trial = grown
        return trial

    def _extended(self, trial: Trial) -> Trial | None:
        """With one more squad: a new group, or support for a group that has none."""
        bare = [index for index, group in enumerate(trial.layout) if not group.support.members]
        supportable = bare if self.checker.force.ruleset.game.has_support else []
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
        group = trial.layout[index] if index < len(trial.layout) else self.checker.blank(index)
        sites, budget = self._sites(index, "primary"), trial.gap - reserve
        if owed := self._owed(trial):
            sites = [site for site in sites if site.ua in owed] or sites
        for attempt in range(_TRIES if trial.legal else 3 * _TRIES):
            site = None if self.checker.spent else self.squads.site(sites, budget)
            if site is None:
                return None
            bounds = self.recruiter.bounds(site, 0)
            thrifty = not trial.legal and self.thrifty and attempt % 3 < 2
            least = max(bounds.least, site.size)
            fill = self.squads.fill(site, least, bounds.usual, budget, trial.spare, (), thrifty)
            if fill is None:
                continue
            filled = replace(group, primary=fill)
            if group.support.members and not group.support.site.ua:
                filled = replace(filled, support=self._any_ua(index) or group.support)
            if self._uncommanded(trial):
                if grown := self._step(trial, index, replace(filled, commanding=True)):
                    return grown
                if site.squad is None and not owed:
                    continue
            if grown := self._step(trial, index, filled):
                return grown
            # The fault may lie in the player's support squad.
            support = self._support(trial, index, fill) if group.support.members else None
            if support and (grown := self._step(trial, index, replace(filled, support=support))):
                return grown
        return None

    def _with_support(self, trial: Trial, index: int) -> Trial | None:
        group = trial.layout[index]
        for _ in range(_TRIES // 3):
            fill = None if self.checker.spent else self._support(trial, index, group.primary)
            if fill and (grown := self._step(trial, index, group.having(fill))):
                return grown
        return None

    def _support(self, trial: Trial, index: int, primary: Fill) -> Fill | None:
        site = self.squads.site(self._sites(index, "support"), trial.gap, primary.size)
        if site is None:
            return None
        bounds = self.recruiter.bounds(site, primary.size)
        barred = {m.kind for m in primary.members} if self.recruiter.unlike_support else ()
        least = max(bounds.least, site.size + 1)
        return self.squads.fill(site, least, bounds.usual, trial.gap, trial.spare, barred)

    def _any_ua(self, index: int) -> Fill | None:
        sites = self._sites(index, "support")
        return self.candidates.untouched(self.random.choice(sites)) if sites else None

    def _step(self, trial: Trial, index: int, group: GroupFill) -> Trial | None:
        """The force with this group changed, if that is sound and makes nothing else worse."""
        after = self.checker.judge(trial.with_berth(index, group), trial)
        if after is None or after.gap < 0:
            return None
        worse = _by_code(after) - _by_code(trial)
        faults = after.errors_in(index) or [error for error in after.errors if error.code in worse]
        if group.commanding:
            faults += [error for error in after.errors if error.code in _COMMAND_CODES]
        if faults:
            if not trial.legal:
                self.checker.obstacles[faults[0].message] += 1
            return None
        before = trial.layout[index] if index < len(trial.layout) else None
        for fill in group.fills:
            if before is None or fill not in before.fills:
                self.squads.used.update({recruit.unit.family for recruit in fill.recruits})
        return after

    def _owed(self, trial: Trial) -> Sequence[str]:
        primaries = [group.primary.site.ua for group in trial.layout if group.primary.site.ua]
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
