"""Spending the last points on upgrades, for the models and squads that the search added."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rules.checking.trials import Outcome, Rechecker
from rules.completion.layouts import LayoutChecker, Trial
from rules.document.draft import ForceDraft
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.reader import read

_MOST_OWNERS = 20
_MOST_COPIES = 3
_MOST_PLANS = 12
_CHECK = 60
_UNPRICED = -1


class _Offer(Struct, eq=False):
    """One upgrade, for a squad or for one model of a line."""

    path: str
    # Which of the line's models; None for a squad.
    model: int | None
    upgrade: str
    on: str
    # The printed price, if any, until a trial shows the real one. 0 once it is ruled out.
    price: int


def most_gap(force: Force) -> int:
    """A force further from its limit is short of models, and upgrades would be padding."""
    return force.limit // 5


def top_up(checker: LayoutChecker, trial: Trial) -> Trial:
    """The trial, as near the limit as the game's useful upgrades bring it."""
    if not 0 < trial.gap <= most_gap(trial.force):
        return trial
    force = read(checker.document(trial), trial.force.ruleset, trial.force)
    offers, rechecker = list(_offers(checker, force)), Rechecker(force)

    def attempt(plan: Sequence[_Offer]) -> Outcome | None:
        checker.work += _CHECK + len(force.groups)
        outcome = rechecker.attempt(lambda draft: _write(draft, plan))
        sound = outcome and len(outcome.verdict.findings) <= len(rechecker.verdict.findings)
        return outcome if outcome and sound and not outcome.verdict.errors else None

    for offer in offers:
        if offer.price == _UNPRICED:
            outcome = attempt([offer])
            _reprice(offers, offer, ceil(outcome.cost_change) if outcome else 0)
    best = trial
    for _ in range(_MOST_PLANS):
        plan = _plan(offers, trial.gap)
        if trial.cost + _price(plan) <= best.cost:
            break
        if outcome := attempt(plan):
            if outcome.verdict.cost > best.cost:
                best = replace(trial, force=outcome.verdict.force, cost=outcome.verdict.cost)
            if ceil(outcome.cost_change) == _price(plan):
                break
        # Find the first offer that is refused, or costs something else than was thought.
        for size, offer in enumerate(plan, 1):
            outcome = attempt(plan[:size])
            price = ceil(outcome.cost_change) - _price(plan[: size - 1]) if outcome else 0
            if price != offer.price:
                _reprice(offers, offer, price)
                break
    return best


def _offers(checker: LayoutChecker, force: Force) -> Iterator[_Offer]:
    recruiter = checker.recruiter
    useful = set(recruiter.useful).difference(
        recruiter.miniatures if checker.candidates.stock else ()
    )
    for squad, line in list(_added(checker.force, force))[:_MOST_OWNERS]:
        checker.work += _CHECK
        owner = line or squad
        left = useful - {bought.upgrade.id for bought in owner.upgrades}
        for choice in force.ruleset.upgrade_choices(force, squad, line):
            upgrade = choice.upgrade
            if upgrade.id not in left or upgrade.retired:
                continue
            left.remove(upgrade.id)
            if not upgrade.availabilities or squad.ua in [a.ua for a in upgrade.availabilities]:
                price = _UNPRICED if upgrade.cost is None else ceil(upgrade.cost)
                copies = line.count if line else _MOST_COPIES if choice.counted else 1
                for copy in range(min(copies, _MOST_COPIES)):
                    yield _Offer(owner.path, copy if line else None, upgrade.id, choice.on, price)


def _added(before: Force, after: Force) -> Iterator[tuple[Squad, Line | None]]:
    """Each new line, and with None each new squad."""
    own = {squad.path: squad.lines for squad in before.squads()}
    for squad in after.squads():
        chosen = own.get(squad.path, ())
        if squad.lines and not chosen:
            yield squad, None
        # A model of the player's that is given a rank moves to a line at the end.
        pairs = zip(chosen, squad.lines, strict=False)
        moved = {old.unit for old, new in pairs if old.count != new.count}
        yield from ((squad, line) for line in squad.lines[len(chosen) :] if line.unit not in moved)


def _plan(offers: list[_Offer], gap: int) -> list[_Offer]:
    """A subset sum: the most that fits the gap, from the dearest offers that make it."""
    offers = sorted([o for o in offers if 0 < o.price <= gap], key=lambda offer: -offer.price)
    layers, within = [1], (2 << gap) - 1
    for offer in offers:
        layers.append((layers[-1] | layers[-1] << offer.price) & within)
    total, plan = layers.pop().bit_length() - 1, []
    for offer, before in zip(offers[::-1], layers[::-1], strict=True):
        if not before >> total & 1:
            plan.append(offer)
            total -= offer.price
    return plan[::-1]


def _price(plan: Sequence[_Offer]) -> int:
    return sum([offer.price for offer in plan])


def _reprice(offers: list[_Offer], tried: _Offer, price: int) -> None:
    """The rest of its line would fare the same."""
    for offer in offers[offers.index(tried) :]:
        if (offer.path, offer.upgrade) == (tried.path, tried.upgrade):
            offer.price = price


def _write(draft: ForceDraft, plan: Sequence[_Offer]) -> None:
    kits: dict[tuple[str, int | None], list[tuple[str, str]]] = defaultdict(list)
    for offer in plan:
        kits[offer.path, offer.model].append((offer.upgrade, offer.on))
    alike = Counter((path, model is None, tuple(kit)) for (path, model), kit in kits.items())
    for (path, for_squad, kit), count in alike.items():
        owner = path if for_squad else draft.single_out(path, count)
        for (upgrade, on), copies in Counter(kit).items():
            draft.add_upgrade(owner, upgrade, on, copies)
