"""Remedies that take upgrades away, and ways to save Threat Value."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from rules.catalogue.points import Points
from rules.checking import labels, remedies
from rules.checking.upgrade_copies import sell_copies, surplus
from rules.document.draft import ForceDraft
from rules.document.findings import Remedy
from rules.document.parts import Bought
from rules.games.silcore.fielding.group import FieldedGroup
from rules.games.silcore.fielding.prices import Item, Model, price_model

# A line, and those of its upgrades that a rule is about.
Holding = tuple[Model, list[Item]]

# Each upgrade tried as a saving reprices its line, so a line of thousands is not tried in full.
_MOST_UPGRADES_TRIED = 30


def strip(draft: ForceDraft, model: Model, count: int, items: Iterable[Item]) -> str:
    """Take these upgrades from `count` of a line's models. Returns those models' path."""
    path = draft.single_out(model.line.path, count)
    for item in sorted(items, key=lambda item: -int(item.bought.path.rpartition("/")[2])):
        draft.remove(path + item.bought.path.removeprefix(model.line.path))
    return path


def _with_ammo(item: Item, model: Model) -> list[Item]:
    """The item, and the ammunition that would be left with no weapon."""
    same = [other for other in model.items if other.bought.on == item.bought.on]
    if [other for other in same if other.stats.kind == "weapon"] != [item]:
        return [item]
    return [item, *(other for other in same if other.stats.kind == "ammo")]


def _name(bought: Bought) -> str:
    return f"{bought.upgrade.name} ({bought.on})" if bought.on else bought.upgrade.name


def _take(item: Item, model: Model, count: int) -> Remedy:
    items = _with_ammo(item, model)
    what = _name(item.bought)
    what = f"{item.bought.count} × {what}" if item.bought.count > 1 else what
    what += f" and its {items[1].upgrade.name}" if len(items) > 1 else ""
    whose = f"each {model.line.label}" if 1 < count == model.line.count else model.line.one
    label = f"Remove {what} from {whose}"
    return Remedy(label, lambda draft: strip(draft, model, count, items))


def without(item: Item, model: Model | None) -> Iterator[Remedy]:
    yield _take(item, model, model.line.count) if model else remedies.sell(item.bought)


def down_to(items: Sequence[Item], most: int) -> Iterator[Remedy]:
    """Keep `most` of one owner's upgrades: the first ones, or else the last."""
    yield _keep(items, most)
    if len({item.upgrade.id for item in items}) > 1:
        yield _keep(items[::-1], most)


def _keep(items: Sequence[Item], most: int) -> Remedy:
    sold = surplus((item.bought for item in items), most)
    totals: Counter[str] = Counter()
    for bought, count in sold.items():
        totals[_name(bought)] += count
    names = labels.listed(f"{count} × {name}" for name, count in totals.items())
    return sell_copies(sold, f"Remove {names}")


def from_some(held: Sequence[Holding], count: int, what: str) -> Iterator[Remedy]:
    """Take an upgrade from `count` models, sparing the Commander longest."""
    picks = []
    for model, items in sorted(held, key=lambda pair: pair[0].line.rank == "co"):
        if taken := min(count, model.line.count):
            picks.append((model, taken, items))
            count -= taken

    def edit(draft: ForceDraft) -> None:
        for pick in picks:
            strip(draft, *pick)

    whom = labels.whom([(model.line, taken) for model, taken, _ in picks])
    yield Remedy(f"Remove {what} from {whom}", edit)


def all_or_none(held: Sequence[Holding], others: Sequence[Model]) -> Iterator[Remedy]:
    sample = held[0][1][0]

    def give_all(draft: ForceDraft) -> None:
        for model in others:
            rivals = [
                item for item in model.items if item.stats.kind == sample.stats.kind == "crew"
            ]
            draft.add_upgrade(strip(draft, model, model.line.count, rivals), sample.upgrade.id)

    whom = labels.whom([(model.line, model.line.count) for model in others])
    yield Remedy(f"Give {whom} {sample.upgrade.name} too", give_all)
    yield from from_some(held, sum(model.line.count for model, _ in held), sample.upgrade.name)


def savings(musters: Iterable[FieldedGroup], excess: Points) -> Iterator[Remedy]:
    """Single changes that save at least `excess`, multipliers counted, the smallest first."""
    found = (pair for muster in musters for pair in _savings(muster, excess))
    return remedies.smallest_first(found, excess)


def _savings(muster: FieldedGroup, excess: Points) -> Iterator[tuple[Points, Remedy]]:
    for squad in (muster.primary, muster.support):
        for item in squad.items:
            if item.cost >= excess:
                each = item.stats.faction_costs.get(muster.faction, item.upgrade.cost or 0)
                count = min(item.bought.count, ceil(excess / each))
                yield each * count, _keep([item], item.bought.count - count)
        spare = squad.size - (muster.type.least if muster.type else 0)
        for model in squad.models:
            line = model.line
            for item in model.items[:_MOST_UPGRADES_TRIED]:
                gone = {other.bought for other in _with_ammo(item, model)}
                rest = replace(line, upgrades=tuple(b for b in line.upgrades if b not in gone))
                saved = model.each - price_model(muster.tables, muster.faction, rest).each
                count = 1 if saved >= excess else line.count
                yield saved * count, _take(item, model, count)
            if model.each and spare > 0 and not line.rank:
                count = min(line.count, spare, ceil(excess / model.each))
                yield model.each * count, remedies.drop(line, count)
