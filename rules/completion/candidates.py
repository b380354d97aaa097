"""What one request may buy: the game's recruits, less what the shelf and the steering rule out."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from rules.catalogue.names import fold
from rules.completion.recruiting import Recruit, Recruiter, Site
from rules.completion.stock import Stock
from rules.completion.wishes import Wishes
from rules.document.force import Force
from rules.document.parts import Role

# No game has a legal squad of more, so the rest of a line can't matter.
_MOST_STANDING = 40
_WANTED = 30.0
# With less appeal than this, a model would only be padding, unless the player owns or asks for it.
_PADDING = 0.005


class Fill(Struct, frozen=True, eq=False):
    """The models added to one squad."""

    site: Site
    recruits: tuple[Recruit, ...] = ()
    cost: int = 0
    # The whole squad's.
    size: int = 0

    @property
    def members(self) -> tuple[Recruit, ...]:
        return self.site.standing + self.recruits


class Pool(Struct, frozen=True):
    """The recruits for one kind of squad, and how much the player would like each."""

    recruits: list[Recruit]
    weights: list[float]


class Candidates:
    def __init__(self, force: Force, recruiter: Recruiter, wishes: Wishes) -> None:
        self.force, self.recruiter, self.wishes = force, recruiter, wishes
        self.stock = None if wishes.owned is None else Stock(force, wishes.owned, wishes.variants)
        self._more, self._none = ({fold(term) for term in t} for t in (wishes.more, wishes.none))
        self._pools: dict[tuple[Role, str], Pool] = {}
        self._sites: dict[tuple[int, Role, str], Site] = {}
        self._fold = cache(fold)

    def site(self, index: int, role: Role, ua: str | None = None) -> Site:
        """With no `ua`, under the one that the player gave it."""
        groups = self.force.groups
        squad = groups[index].squads[role == "support"] if index < len(groups) else None
        if ua is None:
            ua = squad.ua if squad else ""
        key = (index if squad else -1, role, ua)
        if key not in self._sites:
            standing: list[Recruit] = []
            for line in squad.lines[:_MOST_STANDING] if squad else ():
                if squad and (recruit := self.recruiter.standing(squad, ua, line)):
                    standing += [recruit] * min(line.count, _MOST_STANDING)
            size = sum([recruit.size for recruit in standing])
            self._sites[key] = Site(role, ua, squad, tuple(standing), size)
        return self._sites[key]

    def sites(self, index: int, role: Role) -> list[Site]:
        """The squad under each UA that it could have."""
        own = self.site(index, role)
        if own.ua:
            return [own]
        uas: Sequence[str] = self.recruiter.uas(role, index)
        if own.squad and own.squad.lines:
            for unit in dict.fromkeys(line.unit for line in own.squad.lines):
                held = set(self.force.ruleset.uas_of(self.force, unit))
                uas = [ua for ua in uas if ua in held] or uas
        elif self._none:
            uas = [ua for ua in uas if not self._names_ua(self._none, ua)]
        return [self.site(index, role, ua) for ua in uas]

    def pool(self, site: Site) -> Pool:
        key = (site.role, site.ua)
        if key not in self._pools:
            stock, limit = self.stock, self.force.limit + self.recruiter.leeway[0]
            recruits = [
                recruit
                for recruit in self.recruiter.recruits(*key)
                if recruit.size > 0
                and recruit.cost <= limit
                and (stock is None or stock.left(recruit.unit) > 0)
                and not (self._none and self._fold(recruit.kind) in self._none)
            ]
            if stock is None:
                recruits = [
                    r for r in recruits if not r.last_resort or self.wanted(r, "")
                ] or recruits
            if stock is None and site.role == "support":
                recruits = [r for r in recruits if r.appeal > _PADDING or self.wanted(r, "")]
            self._pools[key] = Pool(recruits, [self._weight(r, site.ua) for r in recruits])
        return self._pools[key]

    def wanted(self, recruit: Recruit, ua: str) -> bool:
        more = self._more
        return bool(more) and (self._fold(recruit.kind) in more or self._names_ua(more, ua))

    def untouched(self, site: Site) -> Fill:
        return Fill(site, (), 0, site.size)

    def fill(self, site: Site, recruits: Sequence[Recruit]) -> Fill | None:
        """None if the game rules this mix out."""
        cost = self.recruiter.quote(site, recruits)
        size = site.size + sum([recruit.size for recruit in recruits])
        return None if cost is None else Fill(site, tuple(recruits), cost, size)

    def admits(
        self, members: Sequence[Recruit], recruit: Recruit, spare: Counter[str] | None
    ) -> bool:
        """Whether one more may join. `spare` is the shelf before this squad's additions."""
        unit, side = recruit.unit, recruit.side
        copies = 0
        for member in members:
            copies += member.unit is unit
            if side and member.side and member.side != side:
                return False
        if recruit.most is not None and copies >= recruit.most:
            return False
        if spare is None or self.stock is None:
            return True
        box = self.stock.box
        own = box(unit)
        return spare[own] > sum([box(m.unit) == own for m in members if m.line is None])

    def _weight(self, recruit: Recruit, ua: str) -> float:
        # Whoever owns a miniature wants to field it, ally or not.
        weight = recruit.appeal if self.stock is None else recruit.appeal**0.2
        if recruit.most is None and not recruit.needs_rank:
            weight *= 2
        if self.wanted(recruit, ua):
            weight *= _WANTED
        if self.wishes.models:
            weight *= max(recruit.cost, 1) ** (3 if self.wishes.models == "fewer" else -3)
        return weight

    def _names_ua(self, terms: set[str], ua: str) -> bool:
        record = self.force.ruleset.catalogue.uas.get(ua)
        return record is not None and (self._fold(ua) in terms or self._fold(record.name) in terms)
