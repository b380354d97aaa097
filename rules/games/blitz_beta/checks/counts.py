"""The constraints that factions and sub-lists state as data: `count`, `apart`, `combined-arms`."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.checking.remedies import drop_groups, together
from rules.checking.wording import counted, series
from rules.document.findings import Finding, Remedy
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.checks.citations import cite
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.squad import Fielded, headcount
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_beta.sublists.selectors import Models
from rules.games.blitz_beta.sublists.vocabulary import Apart, Count
from rules.games.blitz_common.records import CGL, CO

Tally = list[tuple[Fielded, int]]


def counts(plan: ForceRules, squads: Sequence[Fielded]) -> Iterator[Finding]:
    """Each `count` rule's number is within its bounds. `squads` has no empty support squad."""
    tallies: dict[Rule[Count], Tally] = {rule: [] for rule in plan.floors}
    for squad in squads:
        for rule, number in squad.tallies:
            tallies.setdefault(rule, []).append((squad, number))
    for rule, tally in tallies.items():
        separately = rule.effect.per == "squad" or rule.effect.max == 0
        for part in [[entry] for entry in tally] if separately else [tally]:
            yield from _within_bounds(rule, part, squads)


def _within_bounds(rule: Rule[Count], tally: Tally, squads: Sequence[Fielded]) -> Iterator[Finding]:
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
        message, short = f"{rule.text} {subject} has {has}.", least - number
        path = tally[0][0].path if count.per == "squad" else "/groups"
        fix = partial(_raise_count, rule, tally, squads, short)
        yield cite(rule).error(message, path, fix, excess=short, unfinished=True)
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
        path, excess = lines[-1].path if lines else last.path, number - count.max
        fix = partial(_lower_count, rule, tally, squads, excess)
        yield cite(rule).error(f"{rule.text} {detail}", path, fix, excess)


def _raise_count(
    rule: Rule[Count], tally: Tally, squads: Sequence[Fielded], short: int
) -> Iterator[Remedy]:
    bit, by_actions = rule.models.bit, rule.effect.of == "actions"
    if rule.effect.of in ("squads", "groups"):
        yield from _more_squads(rule, squads, short)
        return
    targets = [tally[0][0]] if rule.effect.per == "squad" else filter(rule.squads.test, squads)
    for squad in targets:
        picks = remedies.pick(squad.having(lambda model: not model.bits & bit), short, by_actions)
        yield from remedies.swaps(squad, picks, lambda model: model.bits & bit)
        yield from remedies.additions(squad, short, lambda model: model.bits & bit, by_actions)
        yield from remedies.drop_support(squad)


def _more_squads(rule: Rule[Count], squads: Sequence[Fielded], short: int) -> Iterator[Remedy]:
    """Convert other squads, the cheapest first; or, where a share is asked for, remove some."""
    others = [s for s in squads if not rule.squads.test(s) and rule.squads.role in (None, s.role)]
    others.sort(key=lambda squad: squad.cost)
    ways = [
        [*remedies.other_uas(squad, rule.squads.admits), *remedies.regroup(squad, rule.squads.test)]
        for squad in others[: short + 3]
    ]
    ways = [own for own in ways if own]
    if short == 1:
        yield from (remedy for own in ways[:2] for remedy in own[:2])
    elif len(ways) >= short:
        yield remedies.in_turn([own[0] for own in ways[:short]])
    if rule.among:
        among = [squad for squad in squads if rule.among.test(squad)]
        spare = [squad for squad in among if not rule.squads.test(squad)]
        allowed = (len(among) - len(spare)) * 100 // max(1, rule.effect.percent)
        spare.sort(key=lambda squad: (squad.cos, squad.cost))
        if 0 < allowed < len(among):
            groups = dict.fromkeys(squad.group for squad in spare[: len(among) - allowed])
            yield drop_groups(list(groups))
    if squads and squads[0].plan.sublist and not ways:
        yield remedies.set_field(f"Stop using the {squads[0].plan.name} sub-list", "/sublist", None)


def _lower_count(
    rule: Rule[Count], tally: Tally, squads: Sequence[Fielded], excess: int
) -> Iterator[Remedy]:
    if rule.effect.of in ("models", "actions"):
        yield from _fewer_models(rule, [squad for squad, _ in tally], squads, excess)
        return
    holders = [squad for squad, _ in tally]
    for chosen in (holders[-excess:], holders[:excess])[: 1 + (excess < len(holders))]:
        yield from remedies.sell_from_squads(chosen, rule.squads.upgrades)
        if len(chosen) > 1:
            yield from remedies.drop_support(*chosen)
            continue
        squad, selector = chosen[0], rule.models if rule.effect.models else rule.squads.any
        if rule.squads.asks & {"ua", "primary_ua"}:
            own = next(other for other in squads if other.group is squad.group)
            if rule.squads.asks <= {"role", "ua"}:
                yield from remedies.other_uas(squad, lambda ua: ua not in rule.squads.uas)
                yield from remedies.regroup(squad, lambda place: not rule.squads.test(place))
            else:
                yield from remedies.other_uas(squad if "ua" in rule.squads.asks else own)
        if selector:
            yield from _evict_matching(squad, selector.bit)
        else:
            yield from remedies.drop_support(squad)


def _evict_matching(squad: Fielded, bit: int) -> Iterator[Remedy]:
    picks = remedies.everyone(squad.matching(bit))
    return remedies.eviction(squad, picks, lambda model: not model.bits & bit)


def _fewer_models(
    rule: Rule[Count], holders: list[Fielded], squads: Sequence[Fielded], excess: int
) -> Iterator[Remedy]:
    selector, squad = rule.models, holders[-1]
    members = [member for holder in holders for member in holder.matching(selector.bit)]
    picks = remedies.pick(members, excess, rule.effect.of == "actions")
    yield from remedies.sell(picks, remedies.among(selector.upgrades))
    ranked = bool(selector.ranks or selector.commander)
    if ranked:
        yield from _pass_command(squad, selector, squads)
    if all(line in squad.squad.lines for line, _ in picks):
        yield from remedies.eviction(
            squad,
            picks,
            lambda m: m.unit not in selector.units if ranked else not m.bits & selector.bit,
        )
    else:
        yield remedies.drop(picks)


def _pass_command(squad: Fielded, selector: Models, squads: Sequence[Fielded]) -> Iterator[Remedy]:
    line, _ = squad.matching(selector.bit)[-1]
    heirs = squad.having(lambda model: model.unit not in selector.units)
    yield from remedies.hand_over(squad, line, heirs)
    leaders = [
        heir
        for other in squads
        for heir, model in other.commanders
        if line.rank == CO and heir.rank == CGL and model.unit not in selector.units
    ]
    for heir in leaders[:2]:
        yield together(
            f"Make {heir.one} the CO instead of {line.one}",
            remedies.set_rank([(heir, 1)], CO),
            remedies.set_rank([(line, line.count)], CGL),
        )


def apart(rule: Rule[Apart], squads: Sequence[Fielded], subject: str) -> Iterator[Finding]:
    """Two kinds of model may not both be in these squads."""
    bits = rule.models.bit, rule.others.bit if rule.others else 0
    sides = [[squad for squad in squads if squad.any & bit] for bit in bits]
    if all(sides):
        one, other = (side[-1].matching(bit)[0][0] for side, bit in zip(sides, bits, strict=True))
        message = f"{rule.text} {subject} has both {one.one} and {other.one}."
        excess = sum(headcount(squad.matching(bit)) for squad in squads for bit in bits)
        yield cite(rule).error(message, other.path, partial(_separate, sides, bits), excess)


def _separate(sides: list[list[Fielded]], bits: tuple[int, int]) -> Iterator[Remedy]:
    for side, bit in zip(sides[::-1], bits[::-1], strict=True):
        yield from _evict_matching(side[0], bit) if len(side) == 1 else remedies.drop_support(*side)


def combined_arms(primary: Fielded, support: Fielded) -> Iterator[Finding]:
    """A group's two squads have no type of model in common."""
    if not (rule := primary.plan.checks.get("combined-arms")):
        return
    kinds = {model.kind for _, model in primary.members} - {""}
    if alike := support.having(lambda model: model.kind in kinds):
        shared, picks = {model.kind for _, model in alike}, remedies.everyone(alike)
        names = series(sorted(shared))
        message = f"{rule.text} Both units of {primary.group.label} have the type {names}."
        fix = partial(remedies.eviction, support, picks, lambda model: model.kind not in kinds)
        excess = headcount(alike + primary.having(lambda model: model.kind in shared))
        yield cite(rule).error(message, alike[0][0].path, fix, excess)
