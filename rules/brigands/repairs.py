"""The remedies that Brigands' rules propose, best first."""

from collections.abc import Iterable, Iterator

from rules import remedies
from rules.blitz.marks import ANY
from rules.brigands import weapons
from rules.brigands.library import DUELIST
from rules.brigands.model import Model
from rules.brigands.ranks import CGL, CO, LEADERS, SECOND, TITLES
from rules.brigands.squad import Fielded, heads
from rules.copies import keep_only, sell_copies, surplus
from rules.draft import Draft, upgrade_entry
from rules.findings import Remedy
from rules.force import Bought
from rules.records import Unit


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

        def edit(draft: Draft, unit: Unit = unit, count: int = count) -> None:
            path, leaders = squad.squad.path, int(not squad.models)
            if not squad.squad.ua:
                draft.set(f"{path}/ua", unit.availabilities[0].ua)
            if leaders:
                draft.add_models(path, unit.id, rank=CGL)
            if count > leaders:
                draft.add_models(path, unit.id, count - leaders)

        yield Remedy(f"Add {count} × {unit.name}", edit)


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
    label = ", and ".join(step.label[0].lower() + step.label[1:] for step in steps[:3])
    more = f", and {len(steps) - 3} more like it" if len(steps) > 3 else ""
    return remedies.together(label[0].upper() + label[1:] + more, *steps)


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

            def edit(draft: Draft, ua: str = ua) -> None:
                draft.set(f"{squad.squad.path}/ua", ua)

            yield Remedy(f"Change the UA to {ua}", edit)


def match_ua(squad: Fielded, model: Model) -> Iterator[Remedy]:
    yield from common_ua(squad)
    yield from replace_or_drop(squad, [model], model.line.count)


def sell(entries: Iterable[Bought]) -> Iterator[Remedy]:
    yield sell_copies(surplus(entries, 0))


def keep(entries: list[Bought], most: int) -> Iterator[Remedy]:
    alike = most and len({bought.upgrade for bought in entries}) == 1
    yield keep_only(entries, most) if alike else sell_copies(surplus(entries, most))


def allow(model: Model, bought: Bought) -> Iterator[Remedy]:
    perk = model.library.perks.get(bought.upgrade.id)
    if perk and bought.on and not perk.terms.exchange:
        fitting = weapons.fitting(model.profile, perk.terms.needs, model.library)
        for code in perk.terms.one_of or fitting[:2]:

            def edit(draft: Draft, code: str = code) -> None:
                draft.set(bought.path, upgrade_entry(bought.upgrade.id, code, bought.count))

            yield Remedy(f"Choose the {code} for {bought.upgrade.name}", edit)
    yield remedies.sell(bought, model.line)


def command(squad: Fielded, model: Model) -> Iterator[Remedy]:
    """For a model that is CMD but has no rank."""
    yield remedies.promote(model.line, SECOND, TITLES[SECOND])
    if upgrades := model.command_upgrades():
        yield from sell(upgrades)
    yield from replace_or_drop(squad, [model], model.line.count)


def appoint(models: Iterable[Model], rank: str) -> Iterator[Remedy]:
    ordered = sorted(models, key=lambda m: (m.line.rank not in LEADERS, bool(m.line.rank)))
    return (remedies.promote(model.line, rank, TITLES[rank]) for model in ordered)


def unrank(squad: Fielded, model: Model) -> Iterator[Remedy]:
    demotion = remedies.demote(model.line, model.line.count)
    yield demotion
    for heir in squad.ranked("")[:3] if squad.primary else ():
        promotion = remedies.promote(heir.line, model.line.rank, TITLES[model.line.rank])
        yield remedies.together(f"{promotion.label} instead", demotion, promotion)
    yield remedies.drop(model.line, model.line.count)


def one_holder(models: list[Model], instead: str) -> Iterator[Remedy]:
    """Leave one of these with its rank. The rest take `instead`, or else no rank."""
    first = min(models, key=lambda model: model.line.rank != CO)
    for rank in (instead, None) if instead == CGL else (None, instead):

        def edit(draft: Draft, rank: str | None = rank) -> None:
            for model in models:
                if spare := model.line.count - (model is first):
                    draft.change_models(model.line.path, spare, rank=rank or None)

        rest = f", and make any other a {TITLES[rank]}" if rank else ""
        yield Remedy(f"Keep one {first.line.label} as {TITLES[first.line.rank]}{rest}", edit)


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
    yield sell_copies(sold, f"Make {model.line.label} an ordinary model again")


def suit_duelist(squad: Fielded, model: Model) -> Iterator[Remedy]:
    if model.line.rank:
        yield remedies.demote(model.line, model.line.count)
    if upgrades := model.command_upgrades():
        yield from sell(upgrades)
    yield from end_duel(model)
    if model.mark and model.mark.commander:
        yield from replace_or_drop(squad, [model], model.line.count)
    if not squad.primary and heads(squad.models) > 1:
        others = [(other.line, other.line.count - (other is model)) for other in squad.models]
        yield _as_one([remedies.drop(line, count) for line, count in reversed(others) if count])
