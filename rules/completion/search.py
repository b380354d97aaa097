"""Finishing a force: several seeded attempts, then the best few that clearly differ."""

from collections import Counter
from random import Random
from typing import Literal

from msgspec import Struct

from rules.completion import reasons
from rules.completion.board import Board, Trial, added
from rules.completion.drafting import Drafter
from rules.completion.exhaustive import Exhaustive
from rules.completion.growing import Grower
from rules.completion.market import Market
from rules.completion.wishes import Wishes
from rules.draft import Document
from rules.engine import check
from rules.force import Force
from rules.reader import read
from rules.report import Report

MOST_SUGGESTIONS = 3
# Two suggestions clearly differ when they share at most this much of the models that they add.
MOST_SHARED = 0.7
_ATTEMPTS = 16
# No attempt starts past this much work, which leaves the rest of the cap to the exhaustive search.
_ENOUGH_WORK = 40_000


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
    market = Market(force, recruiter, wishes)
    if refusal := reasons.at_a_glance(market):
        return Completion((), refusal.outcome, refusal.reason)
    board = Board(market)
    start, found, barren = board.start(), [], False
    if start and start.gap >= 0:
        found = _attempts(board, start)
        if not found or (market.stock and found[0].gap):
            exhaustive = Exhaustive(board, start)
            if exhaustive.small or not found:
                exhaustive.run(found[0] if found else None)
            found = _best(board, [*found, *filter(None, [exhaustive.best])])
            barren = exhaustive.barren
    suggestions = []
    for trial in found:
        document = board.document(trial)
        report = check(read(document, force.ruleset), fixes=False, current=current)
        if report.legal:
            suggestions.append(Suggestion(document, report))
    if suggestions:
        return Completion(tuple(suggestions), "found")
    refusal = reasons.after_search(board, start, barren)
    return Completion((), refusal.outcome, refusal.reason)


def _attempts(board: Board, start: Trial) -> list[Trial]:
    random, best = Random(str(board.market.wishes.seed)), list[Trial]()
    failures = 0
    for _ in range(_ATTEMPTS):
        used = Counter(family for trial in best for family in _families(trial))
        trial = Grower(board, Drafter(board, random, used), thrifty=failures % 2 == 1).grow(start)
        failures += trial is None
        best = _best(board, [*best, trial] if trial else best)
        perfect = len(best) == MOST_SUGGESTIONS and not best[0].gap and best[-1].gap <= 1
        if perfect or board.work > _ENOUGH_WORK:
            break
    return best


def _families(trial: Trial) -> set[str]:
    return {recruit.unit.family for recruit, _ in added(trial.layout)}


def _best(board: Board, trials: list[Trial]) -> list[Trial]:
    """Nearest the limit first; between equals, the one that best follows the steering."""
    market = board.market
    headcount = {"fewer": 1, "more": -1, "": 0}[market.wishes.models]

    def order(trial: Trial) -> tuple[object, ...]:
        wanted = sum([r.cost for r, ua in added(trial.layout) if market.wanted(r, ua)])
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
