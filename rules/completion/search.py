"""Finishing a force: several seeded attempts, then the best few that clearly differ."""

from collections import Counter
from itertools import chain
from random import Random
from typing import Literal

from msgspec import Struct

from rules.checking.checker import check
from rules.completion import reasons
from rules.completion.candidates import Candidates
from rules.completion.exhaustive import Exhaustive
from rules.completion.growing import Grower
from rules.completion.layouts import LayoutChecker, Trial, added
from rules.completion.random_squads import RandomSquads
from rules.completion.tuning import cheaper
from rules.completion.upgrades import most_gap, top_up
from rules.completion.wishes import Wishes
from rules.document.draft import Document
from rules.document.force import Force
from rules.document.reader import read
from rules.document.report import Report

MOST_SUGGESTIONS = 3
# Two suggestions clearly differ when they share at most this much of the models that they add.
MOST_SHARED = 0.7
_ATTEMPTS = 16
# No attempt starts past this much work, which leaves the rest of the cap to the exhaustive search.
_ENOUGH_WORK = 40_000
_WORK_ON_UPGRADES = 20_000


class Suggestion(Struct, frozen=True):
    force: Document
    report: Report


class Completion(Struct, frozen=True):
    """`reason` is given when there is no suggestion. "impossible" is proved; "none-found" only
    says that the search ended without one.
    """

    suggestions: tuple[Suggestion, ...]
    outcome: Literal["found", "impossible", "none-found"]
    reason: str | None = None


def complete(force: Force, wishes: Wishes, current: str = "") -> Completion:
    """`current` is the newest catalogue version, as for `check`."""
    recruiter = force.ruleset.recruiter(force)
    if recruiter is None:
        game = force.ruleset.game
        reason = f"{game.name} prints no prices, so there is nothing to fill the limit from."
        return Completion((), "impossible", f"{reason} Add your own models and type their costs.")
    candidates = Candidates(force, recruiter, wishes)
    if refusal := reasons.at_a_glance(candidates):
        return Completion((), refusal.outcome, refusal.reason)
    checker = LayoutChecker(candidates)
    start, found, unfillable = checker.start(), [], False
    if start and start.gap >= 0:
        tried = _attempts(checker, start)
        found = _best(checker, tried)
        if not found or (candidates.stock and found[0].gap):
            exhaustive = Exhaustive(checker, start)
            if exhaustive.small or not found:
                exhaustive.run(found[0] if found else None)
            found = _best(checker, [*found, *filter(None, [exhaustive.best])])
            unfillable = exhaustive.barren
        found = _topped_up(checker, found, tried)
    suggestions = []
    for trial in found:
        document = checker.document(trial)
        report = check(read(document, force.ruleset), fixes=False, current=current)
        if report.legal:
            suggestions.append(Suggestion(document, report))
    if suggestions:
        return Completion(tuple(suggestions), "found")
    refusal = reasons.after_search(checker, start, unfillable)
    return Completion((), refusal.outcome, refusal.reason)


def _attempts(checker: LayoutChecker, start: Trial) -> list[Trial]:
    random, best = Random(str(checker.candidates.wishes.seed)), list[Trial]()
    failures, tried = 0, []
    for _ in range(_ATTEMPTS):
        used = Counter(family for trial in best for family in _families(trial))
        squads = RandomSquads(checker, random, used)
        trial = Grower(checker, squads, thrifty=failures % 2 == 1).grow(start)
        failures += trial is None
        tried += [trial] if trial else []
        best = _best(checker, [*best, trial] if trial else best)
        perfect = len(best) == MOST_SUGGESTIONS and not best[0].gap and best[-1].gap <= 1
        if perfect or checker.work > _ENOUGH_WORK:
            break
    return tried


def _topped_up(checker: LayoutChecker, best: list[Trial], tried: list[Trial]) -> list[Trial]:
    """No upgrade fits a very small gap, so a force that fell further short may end nearer."""
    done = [top_up(checker, trial) for trial in best]
    if not best or not 1 < min(one.gap for one in done) <= most_gap(checker.force):
        return _best(checker, done)
    random, gaps = Random(str(checker.candidates.wishes.seed)), {trial.gap for trial in best}
    others = chain(sorted(tried, key=lambda trial: trial.gap), cheaper(checker, random, best[0]))
    enough = checker.work + _WORK_ON_UPGRADES
    for trial in others:
        if trial.gap not in gaps:
            gaps.add(trial.gap)
            done.append(top_up(checker, trial))
            if done[-1].gap <= 1 or checker.work > enough or checker.spent:
                break
    return _best(checker, done)


def _families(trial: Trial) -> set[str]:
    return {recruit.unit.family for recruit, _ in added(trial.layout)}


def _best(checker: LayoutChecker, trials: list[Trial]) -> list[Trial]:
    """Nearest the limit first; between equals, the one that best follows the steering."""
    candidates = checker.candidates
    headcount = {"fewer": 1, "more": -1, "": 0}[candidates.wishes.models]

    def order(trial: Trial) -> tuple[object, ...]:
        wanted = sum([r.cost for r, ua in added(trial.layout) if candidates.wanted(r, ua)])
        return -trial.cost, -wanted, headcount * trial.force.models

    chosen: list[Trial] = []
    for trial in sorted(trials, key=order):
        if all(_differ(trial, other) for other in chosen):
            chosen.append(trial)
    return chosen[:MOST_SUGGESTIONS]


def _differ(one: Trial, other: Trial) -> bool:
    first, second = (Counter(r.unit.id for r, _ in added(t.layout)) for t in (one, other))
    most = max(first.total(), second.total())
    return bool(first and second) and (first & second).total() <= MOST_SHARED * most
