"""Why there is no suggestion, in a player's words."""

from typing import Literal

from msgspec import Struct

from rules.checking.trials import judge
from rules.checking.wording import counted
from rules.completion.candidates import Candidates
from rules.completion.layouts import LayoutChecker, Trial
from rules.completion.recruiting import Site
from rules.document import unchecked

_MOST_NAMED = 5


class Refusal(Struct, frozen=True):
    outcome: Literal["impossible", "none-found"]
    reason: str


def at_a_glance(market: Candidates) -> Refusal | None:
    """What needs no search: an error that no addition cures, or a force already past its shelf."""
    verdict = judge(market.force, {})
    for finding in verdict.all_findings:
        if not finding.warning and finding.code in unchecked.CODES:
            return Refusal("impossible", finding.message)
    for finding in verdict.errors:
        if market.recruiter.lasting(finding):
            return Refusal("impossible", f"{finding.message} Adding models can't put that right.")
    if market.stock and (shortfalls := market.stock.shortfalls()):
        force = market.force.ruleset.game.words.force.lower()
        parts = [f"{s.needed} × {s.name} (you own {s.owned or 'none'})" for s in shortfalls]
        named = ", ".join(parts[:_MOST_NAMED]) + (", and more" if parts[_MOST_NAMED:] else "")
        return Refusal("impossible", f"The {force} already has more than your shelf: {named}.")
    return None


def after_search(board: LayoutChecker, start: Trial | None, barren: bool) -> Refusal:
    """`barren` says that no squads of the right sizes can be made up at all."""
    candidates, force = board.candidates, board.force
    stock, words = candidates.stock, force.ruleset.game.words
    units = [u for u in force.ruleset.catalogue.data.units if stock is None or stock.left(u) > 0]
    units += [line.unit for line in force.lines()]
    proved = barren and not candidates.wishes.none and board.recruiter.covers(units)
    reason = board.recruiter.lacks_prices() or (_shortage(board, start) if start else "")
    if not reason and board.spent:
        reason = "There was too much left to fill in for one search. Fill or remove some squads."
    if not reason and board.obstacles:
        reason = f"Each list that was tried broke a rule. {board.obstacles.most_common(1)[0][0]}"
    if not reason:
        means = "the models on your shelf" if stock else f"{force.limit} {words.points}"
        verb = "can be" if proved else "was"
        reason = f"No legal {words.force.lower()} that keeps your choices {verb} made from {means}."
    if candidates.wishes.none:
        reason += f" You ruled out {', '.join(candidates.wishes.none[:_MOST_NAMED])}."
    return Refusal("impossible" if proved else "none-found", reason)


def _shortage(checker: LayoutChecker, start: Trial) -> str:
    """The first squad that the shelf or the points can't bring up to size."""
    candidates, words = checker.candidates, checker.force.ruleset.game.words
    spent = checker.force.limit - start.gap
    if start.gap < 0:
        return (
            f"With the ranks and upgrades that the rules demand, the {words.force.lower()} would "
            f"cost {start.cost} {words.points}, which is over its limit of {checker.force.limit}."
        )
    floors = 0
    for index in range(max(1, len(start.layout))):
        options = {
            site: _filled_up(candidates, site) for site in candidates.sites(index, "primary")
        }
        whole = [cost for short, cost in options.values() if short <= 0]
        if not whole and options:
            site = min(options, key=lambda site: options[site][0])
            return _too_few(checker, index, site, options[site][0])
        floors += min(whole, default=0)
        if floors > start.gap:
            return _too_dear(checker, index, floors, spent)
    return ""


def _filled_up(candidates: Candidates, site: Site) -> tuple[int, int]:
    """How far short of its least size the squad stays with all that could join it, and a floor on
    the price of getting there.
    """
    short = candidates.recruiter.bounds(site, 0).least - site.size
    spare = candidates.stock.spare if candidates.stock else None
    recruits = candidates.recruiter.recruits(site.role, site.ua)
    if candidates.wishes.none:
        recruits = candidates.pool(site).recruits
    members, cost = list(site.standing), 0.0
    for recruit in sorted((r for r in recruits if r.size), key=lambda r: r.cost / r.size):
        while short > 0 and candidates.admits(members, recruit, spare):
            members.append(recruit)
            cost += recruit.cost * min(1, short / recruit.size)
            short -= recruit.size
    return short, round(cost)


def _too_few(checker: LayoutChecker, index: int, site: Site, short: int) -> str:
    force, measure = checker.force, checker.recruiter.measure
    words, least = force.ruleset.game.words, checker.recruiter.bounds(site, 0).least
    has = least - short
    squad = f"{force.groups[index].label}'s {words.primary}" if site.squad else f"a {words.primary}"
    if not force.ruleset.game.has_support:
        squad = force.groups[index].label if site.squad else f"a {words.group}"
    source = "Your shelf" if checker.candidates.stock else "What is on offer"
    if not has and not (site.squad and site.squad.ua):
        return f"{source} has no {words.model.lower()}s that could start {squad} in this army."
    amount = counted(has, f"{site.ua} model".strip())
    if measure != "model":
        amount = f"{counted(has, measure)} of {site.ua} models"
    counting = ", counting those in it" if site.standing else " that can serve together"
    return f"{source} has {amount}{counting}; {squad} needs {least}."


def _too_dear(checker: LayoutChecker, index: int, floor: int, spent: int) -> str:
    force = checker.force
    words = force.ruleset.game.words
    if not force.groups:
        return (
            f"The cheapest {words.force.lower()} costs at least {floor} {words.points}, "
            f"and the limit is {force.limit}."
        )
    who = force.groups[index].label + (" and the groups before it" if index else "")
    return (
        f"Bringing {who} up to size costs at least {floor} {words.points}, "
        f"and only {force.limit - spent} of the {force.limit} are left."
    )
