"""Turning proposed remedies into fixes that are proven to work."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.findings import Finding, Remedy
from rules.force import Force
from rules.points import signed
from rules.report import Fix
from rules.trials import Bench

# However large or wrong a force is, its report costs at most this many re-checks.
MOST_RECHECKS = 48
# Re-checks are dearer in a huge force, so together they cover at most this many lines and upgrades.
MOST_ENTRIES = 12_000
MOST_TRIES = 12
MOST_FIXES = 2
# Once a finding has a fix, this many more tries go to finding an alternative.
TRIES_FOR_ALTERNATIVE = 1


def find_fixes(bench: Bench, findings: Sequence[Finding]) -> list[tuple[Fix, ...]]:
    """The fixes for each finding. Findings take turns, so that none uses up the budget alone."""
    fixes: list[list[Fix]] = [[] for _ in findings]
    waiting: dict[int, Iterator[Remedy]] = {
        index: _remedies(finding)
        for index, finding in enumerate(findings)
        if finding.remedies and not finding.warning
    }
    rechecks = min(MOST_RECHECKS, MOST_ENTRIES // _entries(bench.force))
    while waiting and rechecks:
        for index in list(waiting)[:rechecks]:
            remedy = next(waiting[index], None)
            if remedy is None:
                del waiting[index]
                continue
            rechecks -= 1
            fix = prove(bench, findings[index].code, remedy)
            if fix and all(fix.patch != other.patch for other in fixes[index]):
                fixes[index].append(fix)
                spare = TRIES_FOR_ALTERNATIVE if len(fixes[index]) < MOST_FIXES else 0
                waiting[index] = islice(waiting[index], spare)
    return [tuple(found) for found in fixes]


def prove(bench: Bench, code: str, remedy: Remedy) -> Fix | None:
    """The remedy as a fix, if it leaves fewer errors of this code and no more of any other."""
    outcome = bench.attempt(remedy.edit)
    if outcome is None:
        return None
    before, after = bench.verdict.error_counts(), outcome.verdict.error_counts()
    if after[code] >= before[code] or any(count > before[other] for other, count in after.items()):
        return None
    points = bench.force.ruleset.game.words.points
    label = f"{remedy.label} ({signed(outcome.cost_change)} {points})"
    return Fix(label, outcome.patch, outcome.cost_change)


def _entries(force: Force) -> int:
    on_squads = sum(len(squad.upgrades) for squad in force.squads())
    return 1 + on_squads + sum(1 + len(line.upgrades) for line in force.lines())


def _remedies(finding: Finding) -> Iterator[Remedy]:
    # A generator, so that a finding whose turn never comes proposes nothing.
    if finding.remedies:
        yield from islice(finding.remedies(), MOST_TRIES)
