"""Checking a force, and trying edits on it. Fixes and the builder's offers both come from here,
so neither can disagree with the checker.
"""

from collections import Counter
from functools import partial

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.document.assessment import Assessment, Memo
from rules.document.draft import Edit, ForceDraft, Patch
from rules.document.errors import UnreadableError
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.reader import read

OVER_LIMIT = "over-limit"


class Verdict(Struct, frozen=True):
    force: Force
    assessment: Assessment
    cost: Points
    # Before `empty-force` hides the other errors.
    all_findings: list[Finding]

    @property
    def findings(self) -> list[Finding]:
        if self.force.models:
            return self.all_findings
        game = self.force.ruleset.game
        message = f"The {game.words.force.lower()} has no {game.words.model.lower()}s yet."
        empty = Finding("empty-force", message, "/groups", game.limit_source, unfinished=True)
        return [empty, *(finding for finding in self.all_findings if finding.warning)]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.warning]

    def error_counts(self) -> Counter[str]:
        return Counter([error.code for error in self.errors])


class Outcome(Struct, frozen=True):
    verdict: Verdict
    patch: Patch
    cost_change: Points
    # What the edit returned; by convention the path of what it added.
    result: object
    memo: Memo = {}


class Rechecker:
    """A force and its verdict, with the results by group that make a re-check cheap."""

    def __init__(self, force: Force, known: Outcome | None = None) -> None:
        """`known` is the attempt that left this force, which spares a second check."""
        self.force = force
        self._memo: Memo = known.memo if known else {}
        self.verdict = known.verdict if known else judge(force, self._memo)

    def attempt(self, edit: Edit) -> Outcome | None:
        """The force after an edit; None if that is past the format's limits."""
        draft = ForceDraft(self.force.document)
        result = edit(draft)
        try:
            force = read(draft.document, self.force.ruleset, like=self.force)
        except UnreadableError:
            return None
        # A copy, so that results for groups that were only tried don't pile up.
        memo = self._memo.copy()
        verdict = judge(force, memo)
        return Outcome(verdict, draft.patch, tidy(verdict.cost - self.verdict.cost), result, memo)


def judge(force: Force, memo: Memo) -> Verdict:
    """Everything that the game, the limit and the reader have against a force."""
    assessment = force.ruleset.assess(force, memo)
    cost = tidy(assessment.cost)
    findings = [_over_limit(force, cost, assessment)] if cost > force.limit else []
    findings += assessment.findings
    findings += force.findings
    for group in force.groups:
        findings += group.findings
    return Verdict(force, assessment, cost, findings)


def _over_limit(force: Force, cost: Points, assessment: Assessment) -> Finding:
    game, excess = force.ruleset.game, tidy(cost - force.limit)
    return Finding(
        OVER_LIMIT,
        f"The {game.words.force.lower()} costs {cost} {game.words.points}, "
        f"{excess} over its limit of {force.limit}.",
        "/limit",
        game.limit_source,
        game.limit_ruling,
        remedies=partial(assessment.savings or partial(force.ruleset.savings, force), excess),
    )
