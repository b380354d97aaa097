"""Remedies that change a group's units or its type."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.checking import labels, remedies
from rules.document import limits
from rules.document.assessment import Downgrade
from rules.document.draft import Document, ForceDraft
from rules.document.findings import Remedy
from rules.games.silcore.data.catalogue import ALL_OR_NONE, CHASSIS, CompiledCatalogue
from rules.games.silcore.fielding.group import FieldedGroup, a_group
from rules.games.silcore.fielding.prices import Model, price_model
from rules.games.silcore.fielding.seating import Classes, seat

_MOST_SWAPS_TRIED = 5


def _cheapest_first(units: list[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.cost or 0)


def _recruits(
    tables: CompiledCatalogue, faction: str, ua: str, held: Sequence[Classes]
) -> Counter[Unit]:
    """The cheapest stock units that complete a group, as far as any do."""
    group, seated = tables.types[ua], list(held)
    stock = _cheapest_first(tables.on_sale(faction, ua))
    recruits: Counter[Unit] = Counter()
    while (missing := seat(group, seated).missing) or len(seated) < group.least:
        for unit in stock:
            after = seat(group, [*seated, tables.units[unit.id].classes])
            if not after.surplus and after.missing == max(0, missing - 1):
                seated.append(tables.units[unit.id].classes)
                recruits[unit] += 1
                break
        else:
            break
    return recruits


def _names(units: Counter[Unit]) -> str:
    return labels.listed(f"{count} × {unit.name}" for unit, count in units.items())


def starter_squad(tables: CompiledCatalogue, faction: str, ua: str) -> tuple[str, Document]:
    """The cheapest legal group of a type: its units in words, and the squad as a document."""
    units = _recruits(tables, faction, ua, ())
    models = [{"unit": unit.id, "count": count} for unit, count in units.items()]
    return _names(units), {"ua": ua, "models": models}


def first_units(muster: FieldedGroup) -> Iterator[Remedy]:
    for ua in muster.tables.types_for(muster.faction):
        names, squad = starter_squad(muster.tables, muster.faction, ua)
        label = f"Make it {a_group(muster.tables, ua)} of {names}"
        yield Remedy(label, partial(_fill, muster.path, squad))


def _fill(path: str, fields: Document, draft: ForceDraft) -> None:
    for key, value in fields.items():
        draft.set(f"{path}/{key}", value)


def retype(muster: FieldedGroup, ua: str) -> Remedy:
    label = f"Make {muster.label} {a_group(muster.tables, ua)}"
    return Remedy(label, partial(_fill, muster.path, {"ua": ua}))


def other_types(muster: FieldedGroup) -> Iterator[Remedy]:
    """The types that list every unit of the group."""
    tables, lines = muster.tables, muster.group.primary.lines
    for ua in tables.types_for(muster.faction):
        if ua != muster.ua and all(ua in tables.groups_of[line.unit.id] for line in lines):
            yield retype(muster, ua)


def reshape(muster: FieldedGroup) -> Iterator[Remedy]:
    """Keep all the units that have a place, officers first, and add what is then missing."""
    models = muster.primary.models
    yield from _reshaped(muster, models)
    yield from other_types(muster)
    yield from _reshaped(muster, models[::-1])


def _reshaped(muster: FieldedGroup, models: Sequence[Model]) -> Iterator[Remedy]:
    tables, group = muster.tables, muster.type
    if group is None:
        return
    seated: list[Classes] = []
    leaving: dict[Model, int] = {}
    for model in sorted(models, key=lambda model: not model.line.rank):
        left = model.line.count
        if tables.may_join(model.line.unit, muster.faction, muster.ua):
            while left and not seat(group, [*seated, model.stats.classes]).surplus:
                seated.append(model.stats.classes)
                left -= 1
        leaving[model] = left
    recruits = _recruits(tables, muster.faction, muster.ua, seated)
    shared = _shared_upgrades(muster)

    def edit(draft: ForceDraft) -> None:
        for unit, count in recruits.items():
            draft.add_models(muster.path, unit.id, count, upgrades=list(shared))
        for model in reversed(muster.primary.models):
            if leaving[model]:
                draft.drop_models(model.line.path, leaving[model])

    gone = labels.whom([(model.line, count) for model, count in leaving.items() if count])
    if gone and recruits:
        yield Remedy(f"Replace {gone} with {_names(recruits)}", edit)
    elif gone or recruits:
        yield Remedy(f"Remove {gone}" if gone else f"Add {_names(recruits)}", edit)


def _shared_upgrades(muster: FieldedGroup) -> list[str]:
    """What a newcomer must have because the others do, such as a Rookie crew."""
    held = {item.upgrade.id for model in muster.primary.models for item in model.items}
    return sorted(key for key in held if muster.tables.limits[key].get(muster.ua) == ALL_OR_NONE)


def replacements(muster: FieldedGroup, model: Model) -> Iterator[Remedy]:
    """For a unit that can't be in its group: the most alike units that can, or its removal."""
    line, tables = model.line, muster.tables

    def unlikeness(unit: Unit) -> tuple[bool, Points]:
        other_class = set(tables.units[unit.id].classes).isdisjoint(model.stats.classes)
        gap = (unit.cost or 0) - model.qualified_cost
        return other_class, max(gap, -gap)

    custom = CHASSIS in line.unit.tags and bool(line.upgrades)
    units = _cheapest_first(tables.on_sale(muster.faction, muster.ua, chassis=custom))
    for unit in sorted(units, key=unlikeness)[:_MOST_SWAPS_TRIED]:
        yield remedies.swap(line, unit, line.count)
    yield remedies.drop(line, line.count)
    yield from reshape(muster)


def cheaper_units(muster: FieldedGroup) -> Iterator[Downgrade]:
    """For each stock unit, the cheapest one that can take the same places."""
    tables = muster.tables
    stock = _cheapest_first(tables.on_sale(muster.faction, muster.ua))
    for model in muster.primary.models:
        line, classes = model.line, set(model.stats.classes)
        unit = next((u for u in stock if classes <= set(tables.units[u.id].classes)), None)
        if unit and not (CHASSIS in line.unit.tags or model.design or line.unit.cost is None):
            cheaper = price_model(tables, muster.faction, replace(line, unit=unit))
            if cheaper.each < model.each:
                yield line, unit, model.each - cheaper.each, limits.COUNT


def more_transports(muster: FieldedGroup, count: int) -> Iterator[Remedy]:
    for upgrade in muster.tables.catalogue.data.upgrades:
        if muster.tables.upgrades[upgrade.id].kind == "transport" and not upgrade.retired:
            edit = partial(
                ForceDraft.add_upgrade, owner=muster.path, upgrade=upgrade.id, count=count
            )
            yield Remedy(f"Add {count} × {upgrade.name}", edit)


def without_support(muster: FieldedGroup) -> Iterator[Remedy]:
    support = muster.group.support

    def merge(draft: ForceDraft) -> None:
        for line in support.lines:
            draft.append(f"{muster.path}/models", draft.get(line.path))
        for bought in support.upgrades:
            draft.append(f"{muster.path}/upgrades", draft.get(bought.path))
        draft.remove(support.path)

    squad = f"the support squad{labels.all_of(support.lines)}"
    yield Remedy(f"Move {squad} into {muster.label}", merge)
    yield Remedy(f"Remove {squad}", lambda draft: draft.remove(support.path))
