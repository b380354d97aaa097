"""Remedies that change a group's units or its type."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from rules import remedies
from rules.draft import Document, Draft
from rules.findings import Remedy
from rules.points import Points
from rules.records import Unit
from rules.silcore.muster import Muster, a_group, listed
from rules.silcore.pricing import Model
from rules.silcore.seating import Classes, seat
from rules.silcore.tables import ALL_OR_NONE, CHASSIS, Tables

_MOST_SWAPS_TRIED = 5


def _on_sale(tables: Tables, faction: str, ua: str) -> list[Unit]:
    """The units with a price that a group could take, the cheapest first."""
    units = [
        unit
        for unit in tables.catalogue.data.units
        if unit.cost is not None and not unit.retired and tables.may_join(unit, faction, ua)
    ]
    return sorted(units, key=lambda unit: unit.cost or 0)


def _recruits(tables: Tables, faction: str, ua: str, held: Sequence[Classes]) -> Counter[Unit]:
    """The cheapest stock units that complete a group, as far as any do."""
    group, seated = tables.types[ua], list(held)
    stock = [unit for unit in _on_sale(tables, faction, ua) if CHASSIS not in unit.tags]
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
    return listed(f"{count} × {unit.name}" for unit, count in units.items())


def starter_squad(tables: Tables, faction: str, ua: str) -> tuple[str, Document]:
    """The cheapest legal group of a type: its units in words, and the squad as a document."""
    units = _recruits(tables, faction, ua, ())
    models = [{"unit": unit.id, "count": count} for unit, count in units.items()]
    return _names(units), {"ua": ua, "models": models}


def first_units(muster: Muster) -> Iterator[Remedy]:
    for ua in muster.tables.types_for(muster.faction):
        names, squad = starter_squad(muster.tables, muster.faction, ua)
        label = f"Make it {a_group(muster.tables, ua)} of {names}"
        yield Remedy(label, partial(_fill, muster.path, squad))


def _fill(path: str, fields: Document, draft: Draft) -> None:
    for key, value in fields.items():
        draft.set(f"{path}/{key}", value)


def retype(muster: Muster, ua: str) -> Remedy:
    label = f"Make {muster.group.label} {a_group(muster.tables, ua)}"
    return Remedy(label, partial(_fill, muster.path, {"ua": ua}))


def other_types(muster: Muster) -> Iterator[Remedy]:
    """The types that list every unit of the group."""
    tables, lines = muster.tables, muster.group.primary.lines
    for ua in tables.types_for(muster.faction):
        if ua != muster.ua and all(ua in tables.groups_of[line.unit.id] for line in lines):
            yield retype(muster, ua)


def reshape(muster: Muster) -> Iterator[Remedy]:
    """Keep all the units that have a place, officers first, and add what is then missing."""
    models = muster.primary.models
    yield from _reshaped(muster, models)
    yield from other_types(muster)
    yield from _reshaped(muster, models[::-1])


def _reshaped(muster: Muster, models: Sequence[Model]) -> Iterator[Remedy]:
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

    def edit(draft: Draft) -> None:
        for unit, count in recruits.items():
            draft.add_models(muster.path, unit.id, count, upgrades=list(shared))
        for model in reversed(muster.primary.models):
            if leaving[model]:
                draft.drop_models(model.line.path, leaving[model])

    gone: Counter[Unit] = Counter()
    for model, count in leaving.items():
        gone[model.line.unit] += count
    gone = +gone
    if gone and recruits:
        yield Remedy(f"Replace {_names(gone)} with {_names(recruits)}", edit)
    elif gone or recruits:
        yield Remedy(f"Remove {_names(gone)}" if gone else f"Add {_names(recruits)}", edit)


def _shared_upgrades(muster: Muster) -> list[str]:
    """What a newcomer must have because the others do, such as a Rookie crew."""
    held = {item.upgrade.id for model in muster.primary.models for item in model.items}
    return sorted(key for key in held if muster.tables.limits[key].get(muster.ua) == ALL_OR_NONE)


def replacements(muster: Muster, model: Model) -> Iterator[Remedy]:
    """For a unit that can't be in its group: the most alike units that can, or its removal."""
    line, tables = model.line, muster.tables

    def unlikeness(unit: Unit) -> tuple[bool, Points]:
        other_class = set(tables.units[unit.id].classes).isdisjoint(model.stats.classes)
        gap = (unit.cost or 0) - model.qualified_cost
        return other_class, max(gap, -gap)

    custom = CHASSIS in line.unit.tags and bool(line.upgrades)
    units = [
        u for u in _on_sale(tables, muster.faction, muster.ua) if (CHASSIS in u.tags) == custom
    ]
    for unit in sorted(units, key=unlikeness)[:_MOST_SWAPS_TRIED]:
        yield remedies.swap(line, unit, line.count)
    yield remedies.drop(line, line.count)
    yield from reshape(muster)


def more_transports(muster: Muster, count: int) -> Iterator[Remedy]:
    for upgrade in muster.tables.catalogue.data.upgrades:
        if muster.tables.upgrades[upgrade.id].kind == "transport" and not upgrade.retired:
            edit = partial(Draft.add_upgrade, owner=muster.path, upgrade=upgrade.id, count=count)
            yield Remedy(f"Add {count} × {upgrade.name}", edit)


def without_support(muster: Muster) -> Iterator[Remedy]:
    support = muster.group.support

    def merge(draft: Draft) -> None:
        for line in support.lines:
            draft.append(f"{muster.path}/models", draft.get(line.path))
        for bought in support.upgrades:
            draft.append(f"{muster.path}/upgrades", draft.get(bought.path))
        draft.remove(support.path)

    yield Remedy(f"Move the support squad into {muster.group.label}", merge)
    yield Remedy("Remove the support squad", lambda draft: draft.remove(support.path))
