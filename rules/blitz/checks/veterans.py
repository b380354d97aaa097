"""Veteran squads and elite forces (B19-B22), and the sub-lists' extra veteran squads."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from rules import remedies
from rules.blitz import repairs
from rules.blitz.plan import Plan
from rules.blitz.records import VETERAN, VETERAN_UNIT
from rules.blitz.rulebook import Rule
from rules.blitz.squad import Fielded, Member
from rules.blitz.vocabulary import ExtraVeteran
from rules.blitz.wording import series
from rules.findings import Finding, Remedy
from rules.force import Line
from rules.points import Points, tidy
from rules.report import PricePart

VETERAN_SQUADS = 1


def squad_veterans(squad: Fielded) -> Iterator[Finding]:
    if squad.needs_veteran and not squad.veteran:
        yield from _not_veteran(squad)
    if squad.plan.elite:
        yield from _not_elite(squad)
    elif squad.veteran and squad.role == "support" and not squad.plan.support_veterans:
        yield from _veteran_support(squad)


def _not_veteran(squad: Fielded) -> Iterator[Finding]:
    # In an elite force the squad turns veteran as soon as its models do.
    elite = squad.plan.elite
    for line, model in squad.members:
        if model.needs_veteran_squad:
            yield Finding(
                "veteran", f"{squad.who(line)} may join a {squad.ua} unit only if it is veteran.",
                line.path, "Beta Rules 5.2", "B19", unfinished=elite, excess=line.count,
                remedies=partial(_make_veteran, squad, [(line, model)]),
            )  # fmt: skip
    for rule in squad.plan.needs_veteran:
        if rule.squads.test(squad):
            members = squad.matching(rule.squads.any.bit) if rule.squads.any else []
            yield Finding(
                "veteran", f"{rule.text} {squad.label} is not veteran.", squad.path, rule.source,
                rule.ruling, unfinished=elite or rule.effect.later,
                excess=max(1, sum(line.count for line, _ in members)),
                remedies=partial(_make_veteran, squad, members),
            )  # fmt: skip


def _make_veteran(squad: Fielded, cause: list[Member]) -> Iterator[Remedy]:
    yield Remedy(f"Make {squad.label} veteran", lambda d: d.add_upgrade(squad.path, VETERAN_UNIT))
    bits = sum({rule.squads.any.bit for rule in squad.plan.needs_veteran if rule.squads.any})
    if cause:
        yield from repairs.eviction(squad, repairs.everyone(cause), lambda m: not m.bits & bits)
    yield from repairs.other_uas(squad)


def _not_elite(squad: Fielded) -> Iterator[Finding]:
    for line, model in squad.members:
        if model.chassis.fortification:
            yield Finding(
                "veteran", f"{squad.who(line)} is a fortification; an elite force has none.",
                line.path, "Beta Rules 5.5", "B22", excess=line.count,
                remedies=partial(repairs.eviction, squad, [(line, line.count)]),
            )  # fmt: skip
        elif not model.vet:
            yield Finding(
                "veteran", f"{squad.who(line)} is not a veteran; in an elite force all must be.",
                line.path, "Beta Rules 5.5", "B22", unfinished=True, excess=line.count,
                remedies=partial(_blood, squad, line),
            )  # fmt: skip


def _blood(squad: Fielded, line: Line) -> Iterator[Remedy]:
    yield from repairs.buy(squad, [(line, line.count)], VETERAN)
    if squad.plan.elite_setting != "always":
        yield leave_elite()
    yield from repairs.eviction(squad, [(line, line.count)])


def leave_elite() -> Remedy:
    return repairs.set_field("Turn off the elite option", "/options/elite", None)


def _veteran_support(squad: Fielded) -> Iterator[Finding]:
    fault = partial(Finding, "veteran", source="Beta Rules 5.5", ruling="B21")
    for bought in squad.squad.upgrades:
        if bought.upgrade.id == VETERAN_UNIT:
            yield fault(
                f"{squad.label} can't be made veteran; only a Primary Unit can.", bought.path,
                remedies=partial(repairs.sell_from_squads, [squad], frozenset({VETERAN_UNIT})),
            )  # fmt: skip
            break
    if squad.unlicensed_vets:
        buyers = [m for m in squad.members if VETERAN in m[1].held and not m[1].duelist]
        allowed = sum(line.count for line, _ in buyers) - squad.unlicensed_vets
        limit = (
            f"only {allowed} of its models may" if allowed else "a Support Unit's models may not"
        )
        yield fault(
            f"{squad.who(buyers[-1][0])} has bought Veteran; {limit}.", buyers[-1][0].path,
            excess=squad.unlicensed_vets,
            remedies=partial(_retire, squad, repairs.pick(buyers, squad.unlicensed_vets)),
        )  # fmt: skip
    born = [member for member in squad.members if member[1].printed_vet and not member[1].duelist]
    others = [member for member in squad.members if not member[1].printed_vet]
    if born and others:
        yield fault(
            f"{squad.label} mixes {born[0][0].one}, a printed veteran, with other models; "
            "a Support Unit is all such veterans or has none.",
            squad.path, excess=min(sum(line.count for line, _ in side) for side in (born, others)),
            remedies=partial(_unmix, squad, born, others),
        )  # fmt: skip


def _retire(squad: Fielded, picks: repairs.Picks) -> Iterator[Remedy]:
    kits = squad.plan.library.kits
    return repairs.sell(
        picks, lambda b: b.upgrade.id == VETERAN or kits[b.upgrade.id].kind == "veteran"
    )


def _unmix(squad: Fielded, born: list[Member], others: list[Member]) -> Iterator[Remedy]:
    yield repairs.drop(repairs.everyone(others))
    yield from repairs.eviction(squad, repairs.everyone(born), lambda model: not model.printed_vet)


class Slots(Struct, frozen=True):
    """How the force's veteran squads are shared out among its allowances."""

    # Those left to the ordinary allowance. An entry of two squads is a group that counts as one.
    ordinary: Sequence[Sequence[Fielded]] = ()
    savings: dict[Fielded, PricePart] = {}


def assign_slots(plan: Plan, groups: Sequence[tuple[Fielded, Fielded]]) -> Slots:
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
    needed = 0 if plan.elite else len(singles) + len(shared) - VETERAN_SQUADS
    placed = _place(plan, singles, needed) if plan.extra_veterans else {}
    savings = {
        squad: PricePart(f"{rule.name}: Veteran at {rule.effect.price} TV a model", -saving)
        for squad, rule in placed.items()
        if (saving := _saving(rule, squad))
    }
    return Slots([*shared, *([squad] for squad in singles if squad not in placed)], savings)


def _place(plan: Plan, squads: list[Fielded], needed: int) -> dict[Fielded, Rule[ExtraVeteran]]:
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


def veteran_squads(plan: Plan, slots: Slots) -> Iterator[Finding]:
    if plan.elite or (excess := len(slots.ordinary) - VETERAN_SQUADS) <= 0:
        return
    names = series(e[0].label if len(e) == 1 else e[0].group.label for e in slots.ordinary)
    extra = "".join(f" {rule.text}" for rule in plan.extra_veterans)
    yield Finding(
        "veteran", f"{names} are veteran; a force may have one veteran unit.{extra}",
        slots.ordinary[-1][0].path, "Beta Rules 5.5", "B19", excess=excess,
        remedies=partial(_stand_down, slots),
    )  # fmt: skip


def _stand_down(slots: Slots) -> Iterator[Remedy]:
    """Keep one entry veteran, a printed one for choice, and make the others ordinary."""
    entries = sorted(
        slots.ordinary,
        key=lambda entry: not any(s.needs_veteran or _born(s) for s in entry),
    )
    for kept in entries[:3]:
        others = [squad for entry in entries if entry is not kept for squad in entry]
        steps = [step for squad in others for step in _make_ordinary(squad)]
        labels = [step.label for step in steps]
        label = f"Make {series(squad.label for squad in others)} non-veteran"
        if any(map(_born, others)) or len(labels) == 1:
            label = "; ".join(labels[:3]) + ("; and so on" if labels[3:] else "")
        yield remedies.together(label, *steps)


def _born(squad: Fielded) -> list[Member]:
    return [member for member in squad.members if member[1].printed_vet and not member[1].duelist]


def _make_ordinary(squad: Fielded) -> Iterator[Remedy]:
    yield from repairs.sell_from_squads([squad], frozenset({VETERAN_UNIT}))
    buyers = [m for m in squad.members if VETERAN in m[1].held and not m[1].duelist]
    yield from _retire(squad, repairs.pick(buyers, squad.unlicensed_vets))
    if born := _born(squad):
        ways = repairs.eviction(squad, repairs.everyone(born), lambda model: not model.printed_vet)
        yield next(ways)
