"""A remedy is a change that a rule proposes; a fix is one that a re-check has proven to work.

A search is a generator that pauses after each re-check, so that one budget bounds them all.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct

from rules.catalogue.points import signed, tidy
from rules.checking import labels, remedies
from rules.checking.cuts import CutPlanner
from rules.checking.trials import OVER_LIMIT, Rechecker, Verdict
from rules.document import pacing
from rules.document.draft import Patch
from rules.document.findings import Finding, Remedy
from rules.document.force import Force
from rules.document.report import Fix

# However large or wrong a force is, its report costs at most this many re-checks.
MOST_RECHECKS = 48
# Re-checks are dearer in a huge force, so together they cover at most this many lines and upgrades.
MOST_ENTRIES = 12_000
MOST_TRIES = 12
MOST_FIXES = 2
# Once a finding has a fix, this many more tries go to finding an alternative.
TRIES_FOR_ALTERNATIVE = 1

# Remedies that fail alone are followed up: so many of them, each for so many re-checks.
_MOST_FOLLOWED = 2
_MOST_FOLLOW_UPS = 7
_MOST_SINGLE_SAVINGS = 3
# After this many plans have failed, only whole groups and squads are removed.
_FINE_PLANS = 7
# A single saving is taken at once if it overshoots by at most this share of the force's cost.
_NEAR_ENOUGH = 0.025

_Search = Iterator[Fix | None]


class _Attempt(Struct, frozen=True):
    """The force after one or more remedies, each with its label and the force that it met."""

    rechecker: Rechecker
    patch: Patch = []
    steps: tuple[tuple[str, Force], ...] = ()

    @property
    def verdict(self) -> Verdict:
        return self.rechecker.verdict

    def then(self, remedy: Remedy) -> "_Attempt | None":
        outcome = self.rechecker.attempt(remedy.edit)
        if outcome is None:
            return None
        steps = (*self.steps, (remedy.label, self.rechecker.force))
        after = Rechecker(outcome.verdict.force, outcome)
        return _Attempt(after, self.patch + outcome.patch, steps)


def find_fixes(bench: Rechecker, findings: Sequence[Finding]) -> list[tuple[Fix, ...]]:
    """The fixes for each finding. Findings take turns, so that none uses up the budget alone."""
    fixes: list[list[Fix]] = [[] for _ in findings]
    waiting: dict[int, _Search] = {
        index: _search(bench, finding)
        for index, finding in enumerate(findings)
        if not finding.warning
    }
    rechecks = min(MOST_RECHECKS, MOST_ENTRIES // _entries(bench.force))
    while waiting and rechecks:
        for index in list(waiting)[:rechecks]:
            pacing.step()
            try:
                fix = next(waiting[index])
            except StopIteration:
                del waiting[index]
                continue
            rechecks -= 1
            if fix and all(fix.patch != f.patch and fix.label != f.label for f in fixes[index]):
                fixes[index].append(fix)
                spare = TRIES_FOR_ALTERNATIVE if len(fixes[index]) < MOST_FIXES else 0
                waiting[index] = islice(waiting[index], spare)
    for finding, found in zip(findings, fixes, strict=True):
        if finding.code == OVER_LIMIT:
            found.sort(key=lambda fix: -fix.cost_change)
    return [tuple(found) for found in fixes]


def prove(bench: Rechecker, code: str, remedy: Remedy) -> Fix | None:
    """The remedy as a fix, if it leaves fewer errors of this code and no more of any other."""
    return _Goal(bench, code).fix(_Attempt(bench).then(remedy))


def _search(rechecker: Rechecker, finding: Finding) -> _Search:
    # A generator, so that a finding whose turn never comes costs nothing.
    goal = _Goal(rechecker, finding.code, finding.path)
    yield from goal.savings(finding) if finding.code == OVER_LIMIT else goal.own_remedies(finding)


class _Goal:
    """Fewer errors of one code, and no more of any other."""

    def __init__(self, rechecker: Rechecker, code: str, path: str = "") -> None:
        self.start, self.code, self.path = _Attempt(rechecker), code, path
        self.before = rechecker.verdict
        self.codes = [error.code for error in self.before.errors]
        self.reached = False

    def fix(self, attempt: _Attempt | None) -> Fix | None:
        if attempt is None or self._unmet(attempt):
            return None
        self.reached = True
        after = attempt.verdict
        forces = [*(force for _, force in attempt.steps[1:]), after.force]
        said = [
            labels.completed(*step, f, self.path)
            for step, f in zip(attempt.steps, forces, strict=True)
        ]
        change = tidy(after.cost - self.before.cost)
        points = after.force.ruleset.game.words.points
        return Fix(f"{labels.in_turn(said)} ({signed(change)} {points})", attempt.patch, change)

    def _unmet(self, attempt: _Attempt) -> list[Finding]:
        """The errors that keep an attempt from being a fix: those that it caused come first."""
        errors = attempt.verdict.errors
        now = [error.code for error in errors]
        codes = {c for c in set(now) if now.count(c) > self.codes.count(c) - (c == self.code)}
        if not codes:
            return []
        known = {finding.message for finding in self.before.findings}
        unmet = [error for error in errors if error.code in codes]
        return sorted(unmet, key=lambda f: (f.code == OVER_LIMIT, f.message in known))

    def own_remedies(self, finding: Finding) -> _Search:
        """The rule's own remedies; then the nearest misses, followed up; then removals."""
        misses = []
        for remedy in islice(_remedies_of(finding), MOST_TRIES):
            attempt = self.start.then(remedy)
            yield (fix := self.fix(attempt))
            if attempt and not fix and _eases(self.before, attempt.verdict, self.code):
                misses.append(attempt)
        misses.sort(key=lambda attempt: len(self._unmet(attempt)))
        for attempt in misses[:_MOST_FOLLOWED]:
            if not self.reached:
                yield from self._follow_up(attempt)
        for remedy in remedies.last_resorts(self.before.force, finding.path):
            if self.reached:
                return
            attempt = self.start.then(remedy)
            yield self.fix(attempt)
            if attempt and _eases(self.before, attempt.verdict, self.code):
                yield from self._follow_up(attempt)

    def _follow_up(self, attempt: _Attempt) -> Generator[Fix | None, None, bool]:
        """Mend what an attempt left wrong, one error at a time. Returns whether that worked."""
        tries, mended = _MOST_FOLLOW_UPS, {self.code}
        while unmet := self._unmet(attempt):
            now, code = attempt.verdict, unmet[0].code
            for remedy in islice(_proposals(now, unmet[0]), tries):
                tries -= 1
                further = attempt.then(remedy)
                yield self.fix(further)
                if further is None or not _eases(now, further.verdict, code):
                    continue
                # Going over the limit again can be mended; undoing an earlier remedy can't.
                counts, earlier = further.verdict.error_counts(), now.error_counts()
                if all(counts[other] <= earlier[other] for other in mended - {OVER_LIMIT}):
                    attempt = further
                    mended.add(code)
                    break
            else:
                return False
        return True

    def savings(self, finding: Finding) -> _Search:
        """One change that is nearly exact, or else the plans that lose the least."""
        force, excess = self.before.force, self.before.cost - self.before.force.limit
        singles = _remedies_of(finding)
        near = float(excess) + _NEAR_ENOUGH * float(self.before.cost)
        single = next(singles, None)
        for _ in range(_MOST_SINGLE_SAVINGS):
            if single is None or (single.saving > near and not self.reached):
                break
            yield self.fix(self.start.then(single))
            single = next(singles, None)
        if self.reached:
            return
        planner, failures = _planner(self.before), 0
        while plan := planner.best():
            if single and single.saving < plan.loss - planner.step and failures < 2:
                yield self.fix(self.start.then(single))
                single, failures = next(singles, None), failures + 1
                continue
            attempt = self.start.then(planner.remedy(plan))
            yield self.fix(attempt)
            unmet = self._unmet(attempt) if attempt else []
            if not (attempt and unmet):
                planner.rule_out(plan)
            elif unmet[0].code == OVER_LIMIT:
                planner.aim_higher(plan, attempt.verdict.cost - force.limit)
            elif not (_lacks_only_ranks(unmet) and (yield from self._follow_up(attempt))):
                planner.rule_out(plan, [finding.path for finding in unmet])
            if (failures := failures + 1) == _FINE_PLANS:
                planner.play_safe()
        for remedy in islice(chain([single] if single else [], singles), MOST_TRIES):
            yield self.fix(self.start.then(remedy))


def _lacks_only_ranks(unmet: list[Finding]) -> bool:
    """A plan with any other fault is better made afresh than followed up."""
    return all(f.code in ("force-commander", "group-leader", "rank", OVER_LIMIT) for f in unmet)


def _planner(verdict: Verdict) -> CutPlanner:
    force = verdict.force
    return CutPlanner(force, verdict.assessment.describe().groups, verdict.cost - force.limit)


def _remedies_of(finding: Finding) -> Iterator[Remedy]:
    return iter(finding.remedies() if finding.remedies else ())


def _proposals(verdict: Verdict, finding: Finding) -> Iterator[Remedy]:
    if finding.code != OVER_LIMIT:
        yield from _remedies_of(finding)
        return
    yield from islice(_remedies_of(finding), _MOST_SINGLE_SAVINGS)
    planner = _planner(verdict)
    while plan := planner.best():
        yield planner.remedy(plan)
        planner.rule_out(plan)


def _eases(before: Verdict, after: Verdict, code: str) -> bool:
    """Whether the errors of this code are fewer, or less far past their rule."""
    old, new = ([e.excess for e in each.errors if e.code == code] for each in (before, after))
    return bool(after.force.models) and (len(new) < len(old) or sum(new) < sum(old))


def _entries(force: Force) -> int:
    entries = 1
    for group in force.groups:
        for squad in group.squads:
            entries += len(squad.upgrades) + sum([1 + len(line.upgrades) for line in squad.lines])
    return entries
