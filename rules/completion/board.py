"""Writing a layout into the player's document, and putting that to the checker."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.completion.market import Fill, Market
from rules.completion.recruiting import Posting, Recruit, Soldier
from rules.draft import Document, Draft
from rules.errors import UnreadableError
from rules.findings import Finding
from rules.force import Force, Line
from rules.game import Memo
from rules.points import Points
from rules.reader import read

# The cap on one request. A step takes a few microseconds, whatever it is spent on.
MOST_WORK = 250_000
_CHECK, _LINE = 20, 8


class Berth(Struct, frozen=True):
    """What the search adds to one group, the player's or a new one."""

    primary: Fill
    support: Fill
    commanding: bool = False

    @property
    def fills(self) -> tuple[Fill, Fill]:
        return self.primary, self.support

    def having(self, fill: Fill) -> "Berth":
        return replace(self, **{fill.site.role: fill})


Layout = tuple[Berth, ...]


class Trial(Struct, frozen=True, eq=False):
    """A layout with the checker's verdict. `errors` leaves out `over-limit`."""

    layout: Layout
    force: Force
    cost: Points
    errors: list[Finding]
    # What is left on the shelf, if there is one.
    spare: Counter[str] | None
    memo: Memo

    @property
    def gap(self) -> int:
        return int((self.force.limit - self.cost) // 1) if self.cost <= self.force.limit else -1

    @property
    def legal(self) -> bool:
        return not self.errors and self.gap >= 0 and self.force.models > 0

    def errors_in(self, index: int) -> list[Finding]:
        prefix = f"/groups/{index}/"
        return [error for error in self.errors if f"{error.path}/".startswith(prefix)]

    def with_berth(self, index: int, berth: Berth) -> Layout:
        return (*self.layout[:index], berth, *self.layout[index + 1 :])


def added(layout: Layout) -> Iterator[tuple[Recruit, str]]:
    """Each new model, and the UA of its squad."""
    for berth in layout:
        for fill in berth.fills:
            for recruit in fill.recruits:
                yield recruit, fill.site.ua


class Board:
    def __init__(self, market: Market) -> None:
        self.market, self.force, self.recruiter = market, market.force, market.recruiter
        self.work = 0
        # The errors that stood in the way, by message, for when nothing is found.
        self.obstacles: Counter[str] = Counter()

    @property
    def spent(self) -> bool:
        return self.work >= MOST_WORK

    def blank(self, index: int) -> Berth:
        market = self.market
        return Berth(
            market.untouched(market.site(index, "primary")),
            market.untouched(market.site(index, "support")),
        )

    def start(self) -> Trial | None:
        """The player's force, with only its leaders named and its compulsory upgrades bought."""
        return self.judge(tuple(map(self.blank, range(len(self.force.groups)))))

    def judge(self, layout: Layout, like: Trial | None = None) -> Trial | None:
        """None if the layout is past the shelf or the format's limits. Groups that are the same
        as in `like` are not checked again.
        """
        self.work += _CHECK + len(layout)
        alone = len(layout) == 1
        earlier = like.layout if like and alone == (len(like.layout) == 1) else ()
        spare = self._spare(layout)
        if spare is not None and min(spare.values(), default=0) < 0:
            return None
        groups = [
            like.force.groups[index].document
            if like and index < len(earlier) and earlier[index] is berth
            else self._write(index, berth, alone)
            for index, berth in enumerate(layout)
        ]
        ruleset, memo = self.force.ruleset, like.memo.copy() if like else {}
        document = {**self.force.document, "groups": groups}
        try:
            force = read(document, ruleset, like.force if like else None)
        except UnreadableError:
            return None
        assessment = ruleset.assess(force, memo)
        findings = [*assessment.findings, *force.findings]
        findings += [finding for group in force.groups for finding in group.findings]
        errors = [finding for finding in findings if not finding.warning]
        self.work += 2 * len(errors)
        return Trial(layout, force, assessment.cost, errors, spare, memo)

    def document(self, trial: Trial) -> Document:
        """In a game with no groups, the search's own are only a means: they join the first."""
        document = trial.force.document
        if self.force.ruleset.game.has_groups:
            return document
        groups, kept = document["groups"], max(1, len(self.force.groups))
        draft = Draft({**document, "groups": groups[:kept]})
        for group in groups[kept:]:
            for line in group["primary"]["models"]:
                draft.append("/groups/0/primary/models", line)
        return draft.document

    def _spare(self, layout: Layout) -> Counter[str] | None:
        if (stock := self.market.stock) is None:
            return None
        spare = stock.spare.copy()
        spare.subtract([stock.box(recruit.unit) for recruit, _ in added(layout)])
        self.work += len(layout) + len(spare) // 20
        return spare

    def _write(self, index: int, berth: Berth, alone: bool) -> Document:
        own = self.force.groups[index] if index < len(self.force.groups) else None
        self.work += _LINE * (len(own.lines) if own else 0)
        draft = Draft(own.document if own else {})
        for fill in berth.fills:
            if fill.members:
                self.work += _LINE * len(fill.recruits)
                posting = Posting(fill.site, [Soldier(r, r.rank, r.upgrades) for r in fill.members])
                self.recruiter.dress(posting, berth.commanding, alone)
                _post(draft, posting)
        return draft.document


def _post(draft: Draft, posting: Posting) -> None:
    site, path = posting.site, f"/{posting.site.role}"
    if site.ua and not (site.squad and site.squad.ua):
        draft.set(f"{path}/ua", site.ua)
    for upgrade in posting.upgrades:
        draft.add_upgrade(path, upgrade)
    alike: Counter[tuple[Line | str, str, tuple[str, ...]]] = Counter(
        (soldier.recruit.line or soldier.recruit.unit.id, soldier.rank, soldier.upgrades)
        for soldier in sorted(posting.soldiers, key=lambda soldier: not soldier.rank)
    )
    for (who, rank, upgrades), count in alike.items():
        if isinstance(who, str):
            draft.add_models(path, who, count, rank=rank, upgrades=list(upgrades))
        elif upgrades or rank != who.rank:
            line = draft.single_out(f"{path}/models/{who.path.rpartition('/')[2]}", count)
            if rank != who.rank:
                draft.set(f"{line}/rank", rank)
            for upgrade in upgrades:
                draft.add_upgrade(line, upgrade)
