"""Writing a layout into the player's document, and putting that to the checker."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.catalogue.points import Points
from rules.checking.trials import OVER_LIMIT, judge
from rules.completion.candidates import Candidates, Fill
from rules.completion.recruiting import FilledModel, FilledSquad, Recruit
from rules.document.assessment import Memo
from rules.document.draft import Document, ForceDraft
from rules.document.errors import UnreadableError
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line
from rules.document.reader import read

# The cap on one request. A step takes a few microseconds, whatever it is spent on.
MOST_WORK = 250_000
_CHECK, _LINE = 20, 8


class GroupFill(Struct, frozen=True):
    """What the search adds to one group, the player's or a new one."""

    primary: Fill
    support: Fill
    commanding: bool = False

    @property
    def fills(self) -> tuple[Fill, Fill]:
        return self.primary, self.support

    def having(self, fill: Fill) -> "GroupFill":
        return replace(self, **{fill.site.role: fill})


Layout = tuple[GroupFill, ...]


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

    def with_berth(self, index: int, berth: GroupFill) -> Layout:
        return (*self.layout[:index], berth, *self.layout[index + 1 :])


def added(layout: Layout) -> Iterator[tuple[Recruit, str]]:
    """Each new model, and the UA of its squad."""
    for group in layout:
        for fill in group.fills:
            for recruit in fill.recruits:
                yield recruit, fill.site.ua


class LayoutChecker:
    def __init__(self, market: Candidates) -> None:
        self.candidates = self.market = market
        self.force, self.recruiter = market.force, market.recruiter
        self.work = 0
        # The errors that stood in the way, by message, for when nothing is found.
        self.obstacles: Counter[str] = Counter()

    @property
    def spent(self) -> bool:
        return self.work >= MOST_WORK

    def blank(self, index: int) -> GroupFill:
        candidates = self.candidates
        return GroupFill(
            candidates.untouched(candidates.site(index, "primary")),
            candidates.untouched(candidates.site(index, "support")),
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
            if like and index < len(earlier) and earlier[index] is group
            else self._write(index, group, alone)
            for index, group in enumerate(layout)
        ]
        ruleset, memo = self.force.ruleset, like.memo.copy() if like else {}
        document = {**self.force.document, "groups": groups}
        try:
            force = read(document, ruleset, like.force if like else None)
        except UnreadableError:
            return None
        verdict = judge(force, memo)
        errors = [f for f in verdict.all_findings if not f.warning and f.code != OVER_LIMIT]
        self.work += 2 * len(errors)
        return Trial(layout, force, verdict.assessment.cost, errors, spare, memo)

    def document(self, trial: Trial) -> Document:
        """In a game with no groups, the search's own are only a means: they join the first."""
        document = trial.force.document
        if self.force.ruleset.game.has_groups:
            return document
        groups, kept = document["groups"], max(1, len(self.force.groups))
        draft = ForceDraft({**document, "groups": groups[:kept]})
        own = len(self.force.groups[0].primary.lines) if self.force.groups else 0
        for group in groups[kept:]:
            for line in group["primary"]["models"]:
                _join(draft, line, own)
        return draft.document

    def _spare(self, layout: Layout) -> Counter[str] | None:
        if (stock := self.candidates.stock) is None:
            return None
        spare = stock.spare.copy()
        spare.subtract([stock.box(recruit.unit) for recruit, _ in added(layout)])
        self.work += len(layout) + len(spare) // 20
        return spare

    def _write(self, index: int, group: GroupFill, alone: bool) -> Document:
        own = self.force.groups[index] if index < len(self.force.groups) else None
        self.work += _LINE * (len(own.lines) if own else 0)
        draft = ForceDraft(own.document if own else {})
        for fill in group.fills:
            if fill.members:
                self.work += _LINE * len(fill.recruits)
                squad = FilledSquad(
                    fill.site, [FilledModel(r, r.rank, r.upgrades) for r in fill.members]
                )
                self.recruiter.dress(squad, group.commanding, alone)
                _write_squad(draft, squad)
        return draft.document


def _join(draft: ForceDraft, line: Document, own: int) -> None:
    """It counts toward an added line that is the same. The player's `own` stay as they are."""
    path = "/groups/0/primary/models"
    for index, other in enumerate(draft.get(path) or ()):
        if index >= own and other | {"count": 1} == line | {"count": 1}:
            draft.set(f"{path}/{index}/count", other.get("count", 1) + line.get("count", 1))
            return
    draft.append(path, line)


def _write_squad(draft: ForceDraft, squad: FilledSquad) -> None:
    site, path = squad.site, f"/{squad.site.role}"
    if site.ua and not (site.squad and site.squad.ua):
        draft.set(f"{path}/ua", site.ua)
    for upgrade in squad.upgrades:
        draft.add_upgrade(path, upgrade)
    alike: Counter[tuple[Line | str, str, tuple[str, ...]]] = Counter(
        (model.recruit.line or model.recruit.unit.id, model.rank, model.upgrades)
        for model in sorted(squad.soldiers, key=lambda model: not model.rank)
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
