"""Veteran squads and elite forces (B19-B22), and the sub-lists' extra veteran squads."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.checking.wording import series
from rules.document.findings import Finding, Remedy
from rules.document.parts import Line
from rules.document.report import PricePart
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.checks.citations import Citation
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.squad import Fielded, Member, headcount
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_beta.sublists.vocabulary import ExtraVeteran
from rules.games.blitz_common.records import VETERAN, VETERAN_UNIT

VETERAN_SQUADS = 1

_VETERANS_ONLY = Citation("veteran", "Beta Rules 5.2", "B19")
_ONE_VETERAN_SQUAD = Citation("veteran", "Beta Rules 5.5", "B19")
_VETERAN_SUPPORT = Citation("veteran", "Beta Rules 5.5", "B21")
_ELITE = Citation("veteran", "Beta Rules 5.5", "B22")


def squad_veterans(squad: Fielded) -> Iterator[Finding]:
    if squad.needs_veteran and not squad.veteran:
        yield from _not_veteran(squad)
    if squad.plan.elite:
        yield from _not_elite(squad)
    elif squad.veteran and squad.role == "support" and not squad.plan.support_veterans:
        yield from _veteran_support(squad)


def _not_veteran(squad: Fielded) -> Iterator[Finding]:
    """A model marked Vet, or one that a sub-list names, may only be in a veteran squad."""
    # In an elite force the squad turns veteran as soon as its models do.
    elite = squad.plan.elite
    for line, model in squad.members:
        if model.needs_veteran_squad:
            message = f"{squad.who(line)} may join a {squad.ua} unit only if it is veteran."
            fix = partial(_make_veteran, squad, [(line, model)])
            yield _VETERANS_ONLY.error(message, line.path, fix, line.count, unfinished=elite)
    for rule in squad.plan.needs_veteran:
        if rule.squads.test(squad):
            members = squad.matching(rule.squads.any.bit) if rule.squads.any else []
            yield _VETERANS_ONLY.changed_by(rule).error(
                f"{rule.text} {squad.label} is not veteran.",
                squad.path,
                partial(_make_veteran, squad, members),
                excess=max(1, headcount(members)),
                unfinished=elite or rule.effect.later,
            )


def _make_veteran(squad: Fielded, cause: list[Member]) -> Iterator[Remedy]:
    yield Remedy(f"Make {squad.label} veteran", lambda d: d.add_upgrade(squad.path, VETERAN_UNIT))
    bits = sum({rule.squads.any.bit for rule in squad.plan.needs_veteran if rule.squads.any})
    if cause:
        yield from remedies.eviction(squad, remedies.everyone(cause), lambda m: not m.bits & bits)
    yield from remedies.other_uas(squad)


def _not_elite(squad: Fielded) -> Iterator[Finding]:
    """An elite force has no fortifications, and all its models are veterans."""
    for line, model in squad.members:
        if model.chassis.fortification:
            message = f"{squad.who(line)} is a fortification; an elite force has none."
            fix = partial(remedies.eviction, squad, [(line, line.count)])
            yield _ELITE.error(message, line.path, fix, excess=line.count)
        elif not model.vet:
            message = f"{squad.who(line)} is not a veteran; in an elite force all must be."
            fix = partial(_meet_elite_rule, squad, line)
            yield _ELITE.error(message, line.path, fix, excess=line.count, unfinished=True)


def _meet_elite_rule(squad: Fielded, line: Line) -> Iterator[Remedy]:
    yield from remedies.buy(squad, [(line, line.count)], VETERAN)
    if squad.plan.elite_setting != "always":
        yield leave_elite()
    yield from remedies.eviction(squad, [(line, line.count)])


def leave_elite() -> Remedy:
    return remedies.set_field("Turn off the elite option", "/options/elite", None)


def _veteran_support(squad: Fielded) -> Iterator[Finding]:
    """A support squad can't buy veteran status. It is all printed veterans, or has none."""
    if bought := [b for b in squad.squad.upgrades if b.upgrade.id == VETERAN_UNIT]:
        message = f"{squad.label} can't be made veteran; only a Primary Unit can."
        fix = partial(remedies.sell_from_squads, [squad], frozenset({VETERAN_UNIT}))
        yield _VETERAN_SUPPORT.error(message, bought[0].path, fix)
    if excess := squad.unlicensed_vets:
        buyers = _bought_veterans(squad)
        (last, _), most = buyers[-1], headcount(buyers) - excess
        limit = f"only {most} of its models may" if most else "a Support Unit's models may not"
        message = f"{squad.who(last)} has bought Veteran; {limit}."
        yield _VETERAN_SUPPORT.error(message, last.path, partial(_sell_veteran, squad), excess)
    printed, others = _printed_veterans(squad), squad.having(lambda model: not model.printed_vet)
    if printed and others:
        yield _VETERAN_SUPPORT.error(
            f"{squad.label} mixes {printed[0][0].one}, always a veteran, with other models; "
            "in a Support Unit, all must be such veterans or none.",
            squad.path,
            lambda: [remedies.drop(remedies.everyone(others)), *_replace_printed_veterans(squad)],
            excess=min(headcount(printed), headcount(others)),
        )


def _bought_veterans(squad: Fielded) -> list[Member]:
    return squad.having(lambda model: VETERAN in model.held and not model.duelist)


def _printed_veterans(squad: Fielded) -> list[Member]:
    return squad.having(lambda model: model.printed_vet and not model.duelist)


def _sell_veteran(squad: Fielded) -> Iterator[Remedy]:
    picks = remedies.pick(_bought_veterans(squad), squad.unlicensed_vets)
    upgrades = {VETERAN, *squad.plan.library.upgrades_of("veteran")}
    return remedies.sell(picks, remedies.among(upgrades))


def _replace_printed_veterans(squad: Fielded) -> Iterator[Remedy]:
    picks = remedies.everyone(_printed_veterans(squad))
    return remedies.eviction(squad, picks, lambda model: not model.printed_vet)


class Slots(Struct, frozen=True):
    """How the force's veteran squads are shared out among its allowances."""

    # Those left to the ordinary allowance. An entry of two squads is a group that counts as one.
    ordinary: Sequence[Sequence[Fielded]] = ()
    savings: dict[Fielded, PricePart] = {}


def assign_slots(plan: ForceRules, groups: Sequence[tuple[Fielded, Fielded]]) -> Slots:
    """The cheapest legal assignment; if none is legal, the cheapest of the least illegal."""
    singles: list[Fielded] = []
    shared: list[Sequence[Fielded]] = []
    for primary, support in groups:
        if primary.veteran or support.veteran:
            veterans = [squad for squad in (primary, support) if squad.veteran]
            if (primary.any | support.any) & plan.shared_veteran_bits:
                shared.append(veterans)
            else:
                singles += veterans
    if not (singles or shared):
        return Slots()
    needed = 0 if plan.elite else len(singles) + len(shared) - VETERAN_SQUADS
    placed = _use_allowances(plan, singles, needed) if plan.extra_veterans else {}
    savings = {
        squad: PricePart(f"{rule.name}: Veteran at {rule.effect.price} TV a model", -saving)
        for squad, rule in placed.items()
        if (saving := _saving(rule, squad))
    }
    return Slots([*shared, *([squad] for squad in singles if squad not in placed)], savings)


def _use_allowances(
    plan: ForceRules, squads: list[Fielded], needed: int
) -> dict[Fielded, Rule[ExtraVeteran]]:
    rules = plan.extra_veterans
    # For each way of filling the allowances: the best saving, and who went where.
    best: dict[tuple[int, ...], tuple[Points, dict[Fielded, Rule[ExtraVeteran]]]]
    best = {(0,) * len(rules): (0, {})}
    for squad in squads:
        ways = [(i, r, _saving(r, squad)) for i, r in enumerate(rules) if r.squads.test(squad)]
        for used, (total, placed) in list(best.items()) if ways else ():
            for index, rule, saving in ways:
                after = (*used[:index], used[index] + 1, *used[index + 1 :])
                better = after not in best or total + saving > best[after][0]
                if after[index] <= rule.effect.max and better:
                    best[after] = total + saving, {**placed, squad: rule}
    return max(best.values(), key=lambda way: (min(len(way[1]), needed), way[0]))[1]


def _saving(rule: Rule[ExtraVeteran], squad: Fielded) -> Points:
    price = rule.effect.price
    if price is None:
        return 0
    buyers = [(line, model) for line, model in squad.members if VETERAN in model.held]
    return tidy(sum(max(0, model.paid[VETERAN] - price) * line.count for line, model in buyers))


def veteran_squads(plan: ForceRules, slots: Slots) -> Iterator[Finding]:
    """A force that is not elite has one veteran squad, and any that its sub-list adds."""
    if not plan.elite and (excess := len(slots.ordinary) - VETERAN_SQUADS) > 0:
        names = series(e[0].label if len(e) == 1 else e[0].group.label for e in slots.ordinary)
        extra = "".join(f" {rule.text}" for rule in plan.extra_veterans)
        message = f"{names} are veteran; a force may have one veteran unit.{extra}"
        fix = partial(_keep_one_veteran, slots)
        yield _ONE_VETERAN_SQUAD.error(message, slots.ordinary[-1][0].path, fix, excess)


def _keep_one_veteran(slots: Slots) -> Iterator[Remedy]:
    """Keep one entry veteran, a printed one for choice, and make the others ordinary."""
    entries = sorted(
        slots.ordinary,
        key=lambda entry: not any(s.needs_veteran or _printed_veterans(s) for s in entry),
    )
    for kept in entries[:3]:
        others = [squad for entry in entries if entry is not kept for squad in entry]
        if steps := [step for squad in others for step in _make_ordinary(squad)]:
            yield remedies.in_turn(steps)


def _make_ordinary(squad: Fielded) -> Iterator[Remedy]:
    yield from remedies.sell_from_squads([squad], frozenset({VETERAN_UNIT}))
    yield from _sell_veteran(squad)
    if _printed_veterans(squad):
        yield next(_replace_printed_veterans(squad))
