"""The changes that the checks propose. One that adds a unit with no price comes last, and its
label says so.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from operator import methodcaller

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.checking import labels, remedies
from rules.checking.upgrade_copies import sell_copies, surplus
from rules.document.draft import ForceDraft
from rules.document.findings import Remedy
from rules.document.parts import Line
from rules.games.silcore_fleet.data import CompiledCatalogue
from rules.games.silcore_fleet.fielding import FieldedGroup, Model, count


def one_experience(model: Model) -> Iterator[Remedy]:
    """Keep the level that applies, or else another."""
    entries = sorted(model.line.upgrades, key=lambda bought: bought is not model.best)
    for kept in {bought.upgrade.id: bought for bought in entries}.values():
        sold = surplus([kept, *(bought for bought in entries if bought is not kept)], 1)
        yield sell_copies(sold, f"Leave {model.line.some(model.line.count)} {kept.upgrade.name}")


def for_lone_stand(fielded: FieldedGroup, groups: Sequence[FieldedGroup]) -> Iterator[Remedy]:
    line = fielded.stands[0].line
    hosts = [other for other in groups if other is not fielded and other.stands]
    hosts.sort(key=lambda host: host.stands[0].stats.kind != fielded.stands[0].stats.kind)
    for host in hosts[:1]:
        move = partial(_move, line, host.group.primary.path)
        yield Remedy(f"Move {line.one} to {host.group.label}", move)

    def add_another(draft: ForceDraft) -> None:
        draft.add_models(fielded.group.primary.path, line.unit.id, cost=line.cost)

    yield Remedy(f"Add a second {line.unit.name}", add_another)
    yield remedies.drop(line)


def _move(line: Line, squad: str, draft: ForceDraft) -> None:
    draft.move_models(line.path, squad, line.count)


def for_foreign(tables: CompiledCatalogue, faction: str, model: Model) -> Iterator[Remedy]:
    """Swap it for the fleet's own unit of that name, or else of its kind and nearest its price."""
    line, slug = model.line, model.line.unit.id.rpartition("/")[2]

    def unlikeness(unit: Unit) -> tuple[bool, float]:
        return not unit.id.endswith(f"/{slug}"), abs(float((unit.cost or 0) - model.regular_cost))

    priced = [unit for unit in tables.units_for(faction) if unit.cost is not None]
    alike = [unit for unit in priced if tables.units[unit.id].kind == model.stats.kind]
    own = tables.catalogue.factions[faction].name
    for unit in sorted(alike, key=unlikeness)[:1]:
        swap = remedies.swap(line, unit, line.count)
        yield Remedy(f"Swap {line.some(line.count)} for {own}'s {unit.name}", swap.edit)
    yield remedies.drop(line, line.count)


def fewer(models: Sequence[Model], extra: int) -> Iterator[Remedy]:
    """Remove so many: the last first, and those with a rank only if they must go."""
    taken = {}
    ranked_first = sorted(models, key=lambda model: not model.line.rank)
    for model in reversed(ranked_first):
        taken[model] = min(extra, model.line.count)
        extra -= taken[model]
    picks = [(model.line, taken[model]) for model in models if taken[model]]
    drops = (remedies.drop(*pick) for pick in reversed(picks))
    yield remedies.together(f"Remove {labels.whom(picks)}", *drops)


def for_unescorted(
    ships: Sequence[Model], extra: int, escorts: Sequence[Unit], short: int
) -> Iterator[Remedy]:
    squad = ships[-1].line.path.rpartition("/models/")[0]
    yield from (remedies.add(squad, unit, short) for unit in escorts if unit.cost is not None)
    yield from fewer(ships, extra)
    for unit in escorts:
        if unit.cost is None:
            yield _to_be_priced(remedies.add(squad, unit, short))


def for_grounded(aircraft: Sequence[Model], carriers: Sequence[Unit]) -> Iterator[Remedy]:
    yield from fewer(aircraft, count(aircraft))
    for unit in carriers:
        group = {"primary": {"models": [{"unit": unit.id}]}}
        label = f"Add 1 × {unit.name} in a new group"
        remedy = Remedy(label, methodcaller("append", "/groups", group))
        yield _to_be_priced(remedy) if unit.cost is None else remedy


def _to_be_priced(remedy: Remedy) -> Remedy:
    return Remedy(f"{remedy.label}, whose TV you must then type", remedy.edit)


def savings(groups: Iterable[FieldedGroup], excess: Points) -> Iterator[Remedy]:
    """Single changes that save at least `excess`, multipliers counted, the smallest first."""
    found = (pair for fielded in groups for pair in _savings(fielded, excess))
    return remedies.smallest_first(found, excess)


def _savings(fielded: FieldedGroup, excess: Points) -> Iterator[tuple[Points, Remedy]]:
    stands = count(fielded.stands)
    for model in fielded.models:
        line, premium = model.line, model.each - model.regular_cost
        if model.best and premium > 0:
            some = min(line.count, ceil(excess / premium))
            yield premium * some, remedies.sell(model.best, line, some)
        if model.each and not line.rank:
            some = min(line.count, ceil(excess / model.each))
            if not (model.stats.is_stand and stands - some == 1):
                yield model.each * some, remedies.drop(line, some)
