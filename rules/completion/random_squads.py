"""Drawing one squad at random, the way a player would: a model, then more of its family."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from rules.completion.candidates import Fill
from rules.completion.layouts import LayoutChecker
from rules.completion.recruiting import Recruit, Site

_SAME_UNIT, _SAME_FAMILY, _OTHER_KIND = 80.0, 25.0, 0.05
# How much less a family is liked for each earlier use, in this force or another suggestion.
_STALE = 0.35


class RandomSquads:
    def __init__(self, board: LayoutChecker, random: Random, used: Counter[str]) -> None:
        self.checker = self.board = board
        self.candidates = self.market = board.candidates
        self.recruiter = board.recruiter
        self.random = random
        # By family.
        self.used = used
        self._liking: dict[Site, tuple[float, float]] = {}

    def site(self, sites: Sequence[Site], budget: int, primary_size: int = 0) -> Site | None:
        """One of those whose squad the budget might stretch to."""
        self.checker.work += len(sites)
        open_sites, weights = [], []
        for site in sites:
            liking, rate = self._appraise(site)
            short = self.recruiter.bounds(site, primary_size).least - site.size
            if short <= 0 or (liking and rate * short <= budget):
                open_sites.append(site)
                weights.append(liking or 1.0)
        return self.random.choices(open_sites, weights)[0] if open_sites else None

    def floor(self, site: Site) -> int:
        """Roughly the least that it takes to bring a primary squad up to size."""
        short = self.recruiter.bounds(site, 0).least - site.size
        return int(self._appraise(site)[1] * max(short, 0))

    def fill(
        self,
        site: Site,
        least: int,
        most: int,
        budget: int,
        spare: Counter[str] | None,
        barred: Collection[str] = (),
        thrifty: bool = False,
    ) -> Fill | None:
        """Bring the squad to a size between `least` and `most`, with no model of a barred kind."""
        pool, members = self.candidates.pool(site), list(site.standing)
        choices = [
            (recruit, weight * _STALE ** min(self.used[recruit.unit.family], 4))
            for recruit, weight in zip(pool.recruits, pool.weights, strict=True)
            if recruit.kind not in barred
        ]
        rate = self._appraise(site)[1]
        size, target = site.size, least if thrifty else self._target(least, most)
        left = budget
        while size < target:
            self.checker.work += 2 + len(choices) // 4
            # Only the leader's place is free for a model that needs a rank.
            led = site.role == "support" or any(m.needs_rank or m.rank for m in members)
            choices = [
                (recruit, weight)
                for recruit, weight in choices
                if size + recruit.size <= most
                and recruit.cost + rate * max(0, least - size - recruit.size) <= left
                and not (led and recruit.needs_rank)
            ]
            recruit = self._pick(choices, members, spare, thrifty)
            if recruit is None:
                break
            members.append(recruit)
            size, left = size + recruit.size, left - recruit.cost
        fill = self.candidates.fill(site, members[len(site.standing) :]) if size >= least else None
        return fill if fill and fill.cost <= budget else None

    def _target(self, least: int, most: int) -> int:
        sizes = [self.random.randint(least, max(least, most)) for _ in range(2)]
        if self.candidates.wishes.models == "fewer":
            return min(sizes)
        return max(sizes) if self.recruiter.uniform else sizes[0]

    def _pick(
        self,
        choices: list[tuple[Recruit, float]],
        members: list[Recruit],
        spare: Counter[str] | None,
        thrifty: bool,
    ) -> Recruit | None:
        """Drops from `choices` those that turn out to have no place in the squad."""
        if thrifty:
            weights = [(recruit.size / max(recruit.cost, 1)) ** 6 for recruit, _ in choices]
        elif members and self.recruiter.uniform:
            units = {member.unit.id for member in members}
            families = {member.unit.family for member in members} - {""}
            kinds = {member.kind for member in members}
            weights = [
                weight * _SAME_UNIT
                if recruit.unit.id in units
                else weight * _SAME_FAMILY
                if recruit.unit.family in families
                else weight * (1 if recruit.kind in kinds else _OTHER_KIND)
                for recruit, weight in choices
            ]
        else:
            weights = [weight for _, weight in choices]
        while choices:
            index = self.random.choices(range(len(choices)), weights)[0]
            if self.candidates.admits(members, choices[index][0], spare):
                return choices[index][0]
            self.checker.work += 1 + len(choices) // 50
            del choices[index], weights[index]
        return None

    def _appraise(self, site: Site) -> tuple[float, float]:
        """How much such a squad is liked, and the lowest price of one step of its size."""
        if site not in self._liking:
            pool = self.candidates.pool(site)
            self.checker.work += 1 + len(pool.recruits) // 8
            rate = min([recruit.cost / recruit.size for recruit in pool.recruits], default=0)
            self._liking[site] = sum(pool.weights), rate
        return self._liking[site]
