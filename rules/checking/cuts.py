"""Planning how a force gets back under its limit when no single change will do.

Prices come from the report, so this serves every game. A plan is only an estimate: `fixes`
tries it, and tells the planner where it went wrong.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil, inf

from msgspec import Struct

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.checking import labels, remedies
from rules.document import pacing
from rules.document.draft import ForceDraft
from rules.document.findings import Remedy
from rules.document.force import Force
from rules.document.parts import Bought, Group, Line, Squad
from rules.document.report import GroupReport, ModelReport, SquadReport

# However large the force, only so many groups are weighed for removal, and so many for trimming.
_GROUPS_WEIGHED = 6
_GROUPS_TRIMMED = 12
# Weighing a removal reads its whole group, so a group of more lines than this goes whole or stays.
_MOST_LINES = 60
_MOST_UPGRADES = 12
# A plan may give up this much more of the force's cost to be one change shorter.
_WORTH_OF_A_STEP = 0.0125
# Losing a rank's holder counts as this many more changes, since another must be appointed.
_STEPS_FOR_A_RANK = 3


class _Cut(Struct, frozen=True, eq=False):
    """A change to a squad, or to any number of a line's models."""

    group: Group
    squad: Squad
    line: Line | None
    # For each model, if it has a line.
    saving: float
    most: int = 1
    # With neither of these, the squad or the models are removed.
    sold: tuple[Bought, ...] = ()
    unit: Unit | None = None

    @property
    def removes(self) -> bool:
        return not (self.sold or self.unit)


class _Plan(Struct, frozen=True):
    dropped: tuple[Group, ...]
    cuts: tuple[tuple[_Cut, int], ...]
    saving: float
    # The saving, and something for each change. Lower is better.
    loss: float


class CutPlanner:
    def __init__(self, force: Force, reports: Sequence[GroupReport], excess: Points) -> None:
        self._force, self._reports = force, reports
        self._needed = float(excess)
        self.step = _WORTH_OF_A_STEP * float(force.limit + excess)
        self._refused: set[tuple[Group, ...]] = set()
        ranks = force.ruleset.game.ranks
        self._top_rank = ranks[0].id if ranks else None
        # The last groups go first, and the commander's last.
        self._order = sorted(force.groups, key=lambda group: (self._commands(group), -group.index))
        trimmed = [g for g in self._order[-_GROUPS_TRIMMED:] if len(g.lines) <= _MOST_LINES]
        cuts = [cut for group in trimmed for cut in _removals(group, reports[group.index])]
        cuts += self._swaps(trimmed)
        self._cuts = sorted(cuts, key=lambda cut: -cut.saving)

    def best(self) -> _Plan | None:
        """The plan that loses the least, among those not yet ruled out."""
        best: _Plan | None = None
        for dropped in self._choices_of_groups():
            pacing.step()
            saving = sum([float(self._reports[group.index].cost) for group in dropped])
            steps = len(dropped) + _STEPS_FOR_A_RANK * any(map(self._commands, dropped))
            start = _Plan(dropped, (), saving, saving + steps * self.step)
            steps += saving < self._needed
            if best and max(saving, self._needed) + steps * self.step >= best.loss:
                continue
            to_beat = best.loss if best else inf
            for plan in [start] if saving >= self._needed else self._finished(start, to_beat):
                if best is None or plan.loss < best.loss:
                    best = plan
        return best

    def aim_higher(self, plan: _Plan, still_over: Points) -> None:
        self._needed = max(self._needed, plan.saving + float(still_over))

    def rule_out(self, plan: _Plan, paths: Sequence[str] = ()) -> None:
        """Learn from a plan that broke rules at these paths of the force that it left."""
        kept = [group for group in self._force.groups if group not in plan.dropped]
        steps = [path.split("/") for path in paths if path.startswith("/groups/")]
        faulty = {kept[int(parts[2])] for parts in steps}
        blamed = [cut for cut, _ in plan.cuts if cut.group in faulty]
        if not blamed and plan.dropped:
            self._refused.add(plan.dropped)
            return
        blamed = blamed or [cut for cut, _ in plan.cuts]
        # The upgrades that others depend on are the likeliest cause, so they go first.
        blamed = [cut for cut in blamed if cut.sold and not cut.line] or blamed
        self._cuts = [cut for cut in self._cuts if cut not in blamed]

    def play_safe(self) -> None:
        """From now on, remove only whole groups and support squads."""
        self._cuts = [cut for cut in self._cuts if cut.removes and not cut.line]

    def remedy(self, plan: _Plan) -> Remedy:
        dropping = remedies.drop_groups(sorted(plan.dropped, key=lambda group: group.index))

        def edit(draft: ForceDraft) -> None:
            # Removing an entry moves those after it, so removals come last, and run backwards.
            for cut, count in sorted(plan.cuts, key=lambda pair: _edit_order(pair[0])):
                _apply(cut, count, draft)
            dropping.edit(draft)

        said = [dropping.label] if plan.dropped else []
        cuts = sorted(plan.cuts, key=lambda pair: pair[0].group.index)
        return Remedy(labels.in_turn(said + [self._label(*pair) for pair in cuts]), edit)

    def _commands(self, group: Group) -> bool:
        return any(line.rank == self._top_rank for line in group.lines)

    def _choices_of_groups(self) -> Iterator[tuple[Group, ...]]:
        # Of many groups, those that must go in any case aren't weighed.
        count, saving = 0, 0.0
        while count < len(self._order) and saving < self._needed:
            saving += float(self._reports[self._order[count].index].cost)
            count += 1
        count = max(0, min(count - _GROUPS_WEIGHED // 2, len(self._order) - _GROUPS_WEIGHED))
        weighed = self._order[count : count + _GROUPS_WEIGHED]
        for size in range(len(weighed) + 1):
            for chosen in combinations(weighed, size):
                dropped = (*self._order[:count], *chosen)
                if len(dropped) < len(self._order) and dropped not in self._refused:
                    yield dropped

    def _finished(self, start: _Plan, to_beat: float) -> Iterator[_Plan]:
        dropped = set(start.dropped)
        cuts = [cut for cut in self._cuts if cut.group not in dropped]
        sparing = [cut for cut in cuts if not _loses_a_rank(cut)]
        found = list(self._fill(start, sparing, to_beat))
        yield from found or self._fill(start, cuts, to_beat)
        if not found:
            # The dearest removals may have used up a squad's room before better ones came.
            yield from self._fill(start, sorted(sparing, key=lambda cut: bool(cut.line)), to_beat)

    def _fill(self, start: _Plan, cuts: list[_Cut], to_beat: float) -> Iterator[_Plan]:
        """Take each cut that is not yet enough; each that would be enough ends a plan."""
        taken: list[tuple[_Cut, int]] = []
        saving, loss = start.saving, start.loss
        untouched: dict[Line, int] = {}
        gone: dict[Line, int] = {}
        found = False
        for cut in cuts:
            # Any later plan saves what is needed, and takes at least one more change.
            if found and self._needed + (loss - saving) + self.step > to_beat:
                return
            if taken and any(_clash(cut, other) for other, _ in taken):
                continue
            room = min(cut.most, untouched.get(cut.line, cut.line.count)) if cut.line else 1
            enough = ceil((self._needed - saving) / cut.saving)
            count = min(room, enough)
            while count and cut.removes and not self._stands(cut, count, gone):
                count -= 1
            steps = self.step * (1 + _STEPS_FOR_A_RANK * _loses_a_rank(cut))
            if count == enough:
                more = cut.saving * count
                found, to_beat = True, min(to_beat, loss + more + steps)
                yield _Plan(
                    start.dropped, (*taken, (cut, count)), saving + more, loss + more + steps
                )
                count -= 1
            if count > 0:
                taken.append((cut, count))
                saving += cut.saving * count
                loss += cut.saving * count + steps
                if cut.line:
                    untouched[cut.line] = untouched.get(cut.line, cut.line.count) - count
                if cut.removes:
                    gone |= _leaving(cut, count)

    def _stands(self, cut: _Cut, count: int, gone: dict[Line, int]) -> bool:
        gone = gone | _leaving(cut, count)
        report = self._reports[cut.group.index]
        actions = [0, 0]
        left = {line: line.count - gone.get(line, 0) for line in cut.group.lines}
        for index, own in enumerate((report.primary, report.support)):
            for line, model in zip(cut.group.squads[index].lines, _models(own), strict=False):
                actions[index] += model.actions // line.count * left[line]
        return self._force.ruleset.can_shrink_to(cut.group, left, (actions[0], actions[1]))

    def _swaps(self, groups: Sequence[Group]) -> Iterator[_Cut]:
        force = self._force
        for line, unit, saving, most in force.ruleset.cheaper_units(force, groups):
            group, squad = force.group_at(line.path), force.squad_at(line.path)
            report = self._reports[group.index]
            models = _models(report.primary if squad is group.primary else report.support)
            prices = _prices(line, models[squad.lines.index(line)])
            misfits = tuple(b for b in prices if b.upgrade.fits and unit.id not in b.upgrade.fits)
            for sold in dict.fromkeys((misfits, line.upgrades)):
                if (each := float(saving) + sum(prices.get(b, 0) for b in sold)) > 0:
                    yield _Cut(group, squad, line, each, most, sold, unit)

    def _label(self, cut: _Cut, count: int) -> str:
        force = self._force
        if cut.line is None:
            if cut.removes:
                return remedies.drop_support(force, cut.group).label
            return f"Remove {cut.sold[0].upgrade.name} from {cut.group.label}"
        who = cut.line.some(count)
        if len(force.groups) > 1:
            who += f" in {cut.group.label}"
        if cut.unit:
            return f"Swap {who} for {cut.unit.name}"
        names = labels.upgrade_names(force, cut.sold)
        return f"Remove {names} from {who}" if names else f"Remove {who}"


def _models(report: SquadReport | None) -> tuple[ModelReport, ...]:
    return report.models if report else ()


def _prices(line: Line, model: ModelReport) -> dict[Bought, float]:
    return {b: float(paid.cost) for b, paid in zip(line.upgrades, model.upgrades, strict=False)}


def _removals(group: Group, report: GroupReport) -> Iterator[_Cut]:
    found = []
    if report.support:
        found.append(_Cut(group, group.support, None, float(report.support.cost)))
    for squad, own in zip(group.squads, (report.primary, report.support), strict=True):
        for bought, paid in zip(squad.upgrades, own.upgrades if own else (), strict=False):
            found.append(_Cut(group, squad, None, float(paid.cost), sold=(bought,)))
        for line, model in zip(squad.lines, _models(own), strict=False):
            found.append(_Cut(group, squad, line, float(model.each), line.count))
            prices = _prices(line, model)
            bundles = [_with_dependants(b, line) for b in line.upgrades[:_MOST_UPGRADES]]
            for sold in dict.fromkeys((*bundles, line.upgrades)):
                saving = sum(prices.get(bought, 0) for bought in sold)
                found.append(_Cut(group, squad, line, saving, line.count, sold))
    return (cut for cut in found if cut.saving > 0)


def _with_dependants(bought: Bought, line: Line) -> tuple[Bought, ...]:
    return tuple(b for b in line.upgrades if b is bought or b.on == bought.upgrade.id)


def _loses_a_rank(cut: _Cut) -> bool:
    return bool(cut.line and cut.line.rank and cut.removes)


def _clash(one: _Cut, other: _Cut) -> bool:
    """Nothing else is done to a squad that goes, and a squad swaps into each unit only once."""
    if one.squad is not other.squad:
        return False
    limited = any(cut.line and cut.most <= cut.line.count for cut in (one, other))
    whole = any(cut.removes and not cut.line for cut in (one, other))
    return whole or bool(limited and one.unit and one.unit is other.unit)


def _leaving(cut: _Cut, count: int) -> dict[Line, int]:
    return {cut.line: count} if cut.line else {line: line.count for line in cut.squad.lines}


def _edit_order(cut: _Cut) -> tuple[bool, int]:
    path = (cut.line or next(iter(cut.sold), cut.squad)).path
    index = path.rpartition("/")[2]
    return cut.removes, -int(index) if index.isdigit() else 0


def _apply(cut: _Cut, count: int, draft: ForceDraft) -> None:
    if cut.removes:
        if cut.line:
            draft.drop_models(cut.line.path, count)
        else:
            draft.remove(cut.squad.path)
        return
    path = draft.single_out(cut.line.path, count) if cut.line else cut.squad.path
    if cut.unit:
        draft.set(f"{path}/unit", cut.unit.id)
    for bought in reversed(cut.sold):
        draft.remove(f"{path}/upgrades/{bought.path.rpartition('/')[2]}")
