"""The constraints that factions and sub-lists state as data: `count`, `apart`, `combined-arms`."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules import remedies
from rules.blitz import repairs
from rules.blitz.plan import Plan
from rules.blitz.records import CGL, CO
from rules.blitz.rulebook import Rule
from rules.blitz.selectors import Models
from rules.blitz.squad import Fielded
from rules.blitz.vocabulary import Apart, Count
from rules.blitz.wording import counted, series
from rules.findings import Finding, Remedy

Tally = list[tuple[Fielded, int]]


def counts(plan: Plan, squads: Sequence[Fielded]) -> Iterator[Finding]:
    """`squads` leaves out empty support squads."""
    tallies: dict[Rule[Count], Tally] = {rule: [] for rule in plan.floors}
    for squad in squads:
        for rule, number in squad.tallies:
            tallies.setdefault(rule, []).append((squad, number))
    for rule, tally in tallies.items():
        separately = rule.effect.per == "squad" or rule.effect.max == 0
        for part in [[entry] for entry in tally] if separately else [tally]:
            yield from _judge(rule, part, squads)


def _judge(rule: Rule[Count], tally: Tally, squads: Sequence[Fielded]) -> Iterator[Finding]:
    count = rule.effect
    number = sum([each for _, each in tally])
    if count.of == "groups":
        number = len({squad.group for squad, _ in tally})
    least, out_of = count.min, ""
    if rule.among:
        among = sum(map(rule.among.test, squads))
        least, out_of = max(least, -(-among * count.percent // 100)), f" of {among}"
    subject = tally[0][0].label if count.per == "squad" else "The force"
    if number < least:
        has = counted(number, "action") if count.of == "actions" else f"{number}{out_of}"
        yield Finding(
            rule.code, f"{rule.text} {subject} has {has}.",
            tally[0][0].path if count.per == "squad" else "/groups", rule.source, rule.ruling,
            unfinished=True, excess=least - number,
            remedies=partial(_make_up, rule, tally, squads, least - number),
        )  # fmt: skip
    elif count.max is not None and number > count.max:
        last = tally[-1][0]
        lines = [line for line, _ in last.matching(rule.models.bit)] if count.models else []
        if count.max == 0:
            detail = f"{last.who(lines[-1]) if lines else last.label} breaks this rule."
        elif count.per == "squad":
            detail = f"{subject} has {number}."
        else:
            places = (s.group.label if count.of == "groups" else s.label for s, _ in tally)
            detail = f"The force has {number}, in {series(places)}."
        yield Finding(
            rule.code, f"{rule.text} {detail}", lines[-1].path if lines else last.path,
            rule.source, rule.ruling, excess=number - count.max,
            remedies=partial(_cut_back, rule, tally, squads, number - count.max),
        )  # fmt: skip


def _make_up(
    rule: Rule[Count], tally: Tally, squads: Sequence[Fielded], short: int
) -> Iterator[Remedy]:
    bit, by_actions = rule.models.bit, rule.effect.of == "actions"
    if rule.effect.of in ("squads", "groups"):
        for squad in [squad for squad in squads if not rule.squads.test(squad)][:4]:
            yield from repairs.other_uas(squad)
        return
    targets = [tally[0][0]] if rule.effect.per == "squad" else filter(rule.squads.test, squads)
    for squad in targets:
        others = [member for member in squad.members if not member[1].bits & bit]
        picks = repairs.pick(others, short, by_actions)
        yield from repairs.swaps(squad, picks, lambda model: model.bits & bit)
        yield from repairs.additions(squad, short, lambda model: model.bits & bit, by_actions)
        yield from repairs.drop_support(squad)


def _cut_back(
    rule: Rule[Count], tally: Tally, squads: Sequence[Fielded], excess: int
) -> Iterator[Remedy]:
    if rule.effect.of in ("models", "actions"):
        yield from _fewer_models(rule, [squad for squad, _ in tally], squads, excess)
        return
    holders = [squad for squad, _ in tally]
    for chosen in (holders[-excess:], holders[:excess])[: 1 + (excess < len(holders))]:
        yield from repairs.sell_from_squads(chosen, rule.squads.upgrades)
        if len(chosen) > 1:
            yield from repairs.drop_support(*chosen)
            continue
        squad, selector = chosen[0], rule.models if rule.effect.models else rule.squads.any
        if rule.squads.asks & {"ua", "primary_ua"}:
            own = next(other for other in squads if other.group is squad.group)
            yield from repairs.other_uas(squad if "ua" in rule.squads.asks else own)
        if selector:
            yield from _be_rid_of(squad, selector.bit)
        else:
            yield from repairs.drop_support(squad)


def _be_rid_of(squad: Fielded, bit: int) -> Iterator[Remedy]:
    picks = repairs.everyone(squad.matching(bit))
    return repairs.eviction(squad, picks, lambda model: not model.bits & bit)


def _fewer_models(
    rule: Rule[Count], holders: list[Fielded], squads: Sequence[Fielded], excess: int
) -> Iterator[Remedy]:
    selector, squad = rule.models, holders[-1]
    members = [member for holder in holders for member in holder.matching(selector.bit)]
    picks = repairs.pick(members, excess, rule.effect.of == "actions")
    yield from repairs.sell(picks, lambda bought: bought.upgrade.id in selector.upgrades)
    ranked = bool(selector.ranks or selector.commander)
    if ranked:
        yield from _pass_command(squad, selector, squads)
    if all(line in squad.squad.lines for line, _ in picks):
        yield from repairs.eviction(
            squad,
            picks,
            lambda m: m.unit not in selector.units if ranked else not m.bits & selector.bit,
        )
    else:
        yield repairs.drop(picks)


def _pass_command(squad: Fielded, selector: Models, squads: Sequence[Fielded]) -> Iterator[Remedy]:
    line, _ = squad.matching(selector.bit)[-1]
    heirs = [member for member in squad.members if member[1].unit not in selector.units]
    yield from repairs.hand_over(squad, line, heirs)
    leaders = [
        heir
        for other in squads
        for heir, model in other.commanders
        if line.rank == CO and heir.rank == CGL and model.unit not in selector.units
    ]
    for heir in leaders[:2]:
        yield remedies.together(
            f"Make {heir.one} the CO instead",
            repairs.set_rank([(heir, 1)], CO),
            repairs.set_rank([(line, line.count)], CGL),
        )


def apart(rule: Rule[Apart], squads: Sequence[Fielded], subject: str) -> Iterator[Finding]:
    bits = rule.models.bit, rule.others.bit if rule.others else 0
    sides = [[squad for squad in squads if squad.any & bit] for bit in bits]
    if all(sides):
        one, other = (side[-1].matching(bit) for side, bit in zip(sides, bits, strict=True))
        sizes = [
            sum(line.count for squad in side for line, _ in squad.matching(bit))
            for side, bit in zip(sides, bits, strict=True)
        ]
        yield Finding(
            rule.code,
            f"{rule.text} {subject} has both {one[0][0].one} and {other[0][0].one}.",
            other[0][0].path, rule.source, rule.ruling, excess=sum(sizes),
            remedies=partial(_separate, sides, bits),
        )  # fmt: skip


def _separate(sides: list[list[Fielded]], bits: tuple[int, int]) -> Iterator[Remedy]:
    for side, bit in zip(sides[::-1], bits[::-1], strict=True):
        yield from _be_rid_of(side[0], bit) if len(side) == 1 else repairs.drop_support(*side)


def combined_arms(primary: Fielded, support: Fielded) -> Iterator[Finding]:
    rule = primary.plan.checks.get("combined-arms")
    if not (rule and support.members):
        return
    kinds = {model.kind for _, model in primary.members} - {""}
    if alike := [member for member in support.members if member[1].kind in kinds]:
        shared = {model.kind for _, model in alike}
        names = series(sorted(shared))
        both = [m for m in (*primary.members, *alike) if m[1].kind in shared]
        yield Finding(
            rule.code,
            f"{rule.text} Both units of {primary.group.label} have the type {names}.",
            alike[0][0].path, rule.source, rule.ruling, excess=sum(ln.count for ln, _ in both),
            remedies=partial(
                repairs.eviction, support, repairs.everyone(alike), lambda m: m.kind not in kinds
            ),
        )  # fmt: skip
