"""The remedies that Brigands' rules propose, best first."""

from collections.abc import Iterable, Iterator

from rules.catalogue.records import Unit
from rules.checking import labels, remedies
from rules.checking.upgrade_copies import keep_only, sell_copies, sell_entries, surplus
from rules.document import limits
from rules.document.assessment import Downgrade
from rules.document.draft import ForceDraft, upgrade_entry
from rules.document.findings import Remedy
from rules.document.parts import Bought
from rules.games.blitz_common.ua_limits import ANY
from rules.games.brigands.data.catalogue import DUELIST
from rules.games.brigands.fielding import weapons
from rules.games.brigands.fielding.model import Model
from rules.games.brigands.fielding.squad import STANDARD_LIMIT, Fielded, heads
from rules.games.brigands.ranks import CGL, CO, LEADERS, SECOND, TITLES
from rules.games.ranks import keep_one


def _recruits(squad: Fielded, ua: str) -> list[Unit]:
    """The faction's units that anyone may take in this UA, cheapest first."""
    found = [
        chassis.unit
        for chassis in squad.library.chassis.values()
        if chassis.faction == squad.faction
        and not chassis.unit.retired
        and chassis.unit.actions
        and any(not mark.commander for code, mark in chassis.marks.items() if ua in ("", code))
    ]
    return sorted(found, key=lambda unit: unit.cost or 0)


def fill(squad: Fielded, missing: int) -> Iterator[Remedy]:
    recruits, present = _recruits(squad, squad.squad.ua), {m.line.unit for m in squad.models}
    for unit in sorted(recruits, key=lambda unit: unit not in present):
        count = -(-missing // unit.actions)

        def edit(draft: ForceDraft, unit: Unit = unit, count: int = count) -> None:
            path, leaders = squad.squad.path, int(not squad.models)
            if not squad.squad.ua:
                draft.set(f"{path}/ua", unit.availabilities[0].ua)
            if leaders:
                draft.add_models(path, unit.id, rank=CGL)
            if count > leaders:
                draft.add_models(path, unit.id, count - leaders)

        yield Remedy(f"Add {count} × {unit.name}", edit)


def cheaper_units(squad: Fielded) -> Iterator[Downgrade]:
    """The cheapest units of the same size and type, of those that the squad has room for."""

    def build(unit: Unit) -> tuple[int, str]:
        return unit.actions, squad.library.chassis[unit.id].profile.kind

    ua, room = squad.squad.ua, {}
    for unit in _recruits(squad, ua) if ua else ():
        mark = squad.library.chassis[unit.id].marks[ua]
        held = heads([model for model in squad.models if model.line.unit is unit])
        room[unit] = limits.COUNT if mark.numbered and mark.most is None else STANDARD_LIMIT - held
    for line in squad.squad.lines:
        fitting = [u for u, most in room.items() if most > 0 and build(u) == build(line.unit)]
        for unit in fitting[:3]:
            if unit.cost is not None and (saving := (line.unit.cost or 0) - unit.cost) > 0:
                yield line, unit, saving, room[unit]


def _spare(models: list[Model], amount: int, by_actions: bool = False) -> list[tuple[Model, int]]:
    """That many models, or actions' worth: the last ones, and those without a rank first."""
    taken = {}
    ranked_first = sorted(models, key=lambda model: not model.line.rank)
    for model in reversed(ranked_first):
        worth = model.actions if by_actions else 1
        if amount > 0 and worth:
            taken[model] = min(model.line.count, -(-amount // worth))
            amount -= taken[model] * worth
    return [(model, taken[model]) for model in reversed(models) if model in taken]


def _as_one(steps: list[Remedy]) -> Remedy:
    return remedies.together(labels.in_turn([step.label for step in steps]), *steps)


def _setting(label: str, path: str, value: object) -> Remedy:
    return Remedy(label, lambda draft: draft.set(path, value))


def trim(squad: Fielded, actions: int) -> Iterator[Remedy]:
    yield _as_one([remedies.drop(m.line, n) for m, n in _spare(squad.models, actions, True)])


def replace_or_drop(squad: Fielded, models: list[Model], count: int) -> Iterator[Remedy]:
    """For `count` of these models, which are all of one unit."""
    spare, old = _spare(models, count), models[0].line.unit
    others = [unit for unit in _recruits(squad, squad.squad.ua) if unit is not old]
    others.sort(
        key=lambda unit: (
            unit.actions != old.actions,
            unit.family != old.family,
            abs((unit.cost or 0) - (old.cost or 0)),
        )
    )
    swaps = [_as_one([remedies.swap(m.line, unit, n) for m, n in spare]) for unit in others[:6]]
    yield from swaps[:1]
    yield _as_one([remedies.drop(model.line, count) for model, count in spare])
    yield from swaps[1:]


def common_ua(squad: Fielded) -> Iterator[Remedy]:
    marks = [model.chassis.marks for model in squad.models if not model.chassis.fortification]
    for ua in marks[0] if marks else [ANY]:
        if all(ua in other for other in marks):
            yield _setting(f"Change the UA to {ua}", f"{squad.squad.path}/ua", ua)


def match_ua(squad: Fielded, model: Model) -> Iterator[Remedy]:
    yield from common_ua(squad)
    yield from replace_or_drop(squad, [model], model.line.count)


def keep(entries: list[Bought], most: int) -> Iterator[Remedy]:
    alike = most and len({bought.upgrade for bought in entries}) == 1
    yield keep_only(entries, most) if alike else sell_copies(surplus(entries, most))


def allow(model: Model, bought: Bought) -> Iterator[Remedy]:
    perk = model.library.perks.get(bought.upgrade.id)
    if perk and bought.on and not perk.terms.exchange:
        fitting = weapons.fitting(model.profile, perk.terms.needs, model.library)
        for code in perk.terms.one_of or fitting[:2]:
            entry = upgrade_entry(bought.upgrade.id, code, bought.count)
            yield _setting(f"Choose the {code} for {bought.upgrade.name}", bought.path, entry)
    yield remedies.sell(bought, model.line)


def command(squad: Fielded, model: Model) -> Iterator[Remedy]:
    """For a model that is CMD but has no rank."""
    yield remedies.promote(model.line, SECOND, TITLES[SECOND])
    if upgrades := model.command_upgrades():
        yield from sell_entries(upgrades)
    yield from replace_or_drop(squad, [model], model.line.count)


def appoint(models: Iterable[Model], rank: str) -> Iterator[Remedy]:
    ordered = sorted(models, key=lambda m: (m.line.rank not in LEADERS, bool(m.line.rank)))
    return (remedies.promote(model.line, rank, TITLES[rank]) for model in ordered)


def unrank(squad: Fielded, model: Model) -> Iterator[Remedy]:
    demotion = remedies.demote(model.line, model.line.count)
    yield demotion
    for heir in squad.ranked("")[:3] if squad.primary else ():
        promotion = remedies.promote(heir.line, model.line.rank, TITLES[model.line.rank])
        label = f"{promotion.label} instead of {model.line.one}"
        yield remedies.together(label, demotion, promotion)
    yield remedies.drop(model.line, model.line.count)


def one_holder(models: list[Model], instead: str) -> Iterator[Remedy]:
    """Leave one of these with its rank. The rest take `instead`, or else no rank."""
    lines = [model.line for model in models]
    first = min(lines, key=lambda line: line.rank != CO)
    label = f"Keep {first.one} as {TITLES[first.rank]}"
    for rank in (instead, "") if instead == CGL else ("", instead):
        yield keep_one(lines, first, label, rank or None, TITLES.get(rank, ""))


def end_duel(model: Model) -> Iterator[Remedy]:
    """Sell `duelist` and what depended on it."""
    buyers = {"duelist"}
    if not (model.born_vet or model.squad.upgrades):
        buyers.add("veteran")
    if model.squad.role == "support":
        buyers.add("primary")
    sold = {
        bought: bought.count
        for bought in model.allowed
        if DUELIST in bought.upgrade.tags
        or model.library.perks[bought.upgrade.id].terms.buyer in buyers
    }
    yield sell_copies(sold)


def suit_duelist(squad: Fielded, model: Model) -> Iterator[Remedy]:
    if model.line.rank:
        yield remedies.demote(model.line, model.line.count)
    if upgrades := model.command_upgrades():
        yield from sell_entries(upgrades)
    yield from end_duel(model)
    if model.mark and model.mark.commander:
        yield from replace_or_drop(squad, [model], model.line.count)
    if not squad.primary and heads(squad.models) > 1:
        others = [(other.line, other.line.count - (other is model)) for other in squad.models]
        yield _as_one([remedies.drop(line, count) for line, count in reversed(others) if count])
