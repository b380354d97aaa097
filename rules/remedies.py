"""Remedies that any game's rules can propose."""

from collections.abc import Iterator

from rules.draft import Draft
from rules.findings import Remedy
from rules.force import Bought, Force, Line
from rules.points import Points
from rules.records import Unit, Upgrade


def _some(line: Line, count: int) -> str:
    return f"{count} × {line.label}" if count > 1 else line.one


def drop(line: Line, count: int = 1) -> Remedy:
    return Remedy(f"Remove {_some(line, count)}", lambda draft: draft.drop_models(line.path, count))


def swap(line: Line, unit: Unit, count: int = 1) -> Remedy:
    return Remedy(
        f"Swap {_some(line, count)} for {unit.name}",
        lambda draft: draft.change_models(line.path, count, unit=unit.id),
    )


def add(squad: str, unit: Unit, count: int = 1, rank: str = "") -> Remedy:
    return Remedy(
        f"Add {count} × {unit.name}",
        lambda draft: draft.add_models(squad, unit.id, count, rank=rank),
    )


def promote(line: Line, rank: str, title: str) -> Remedy:
    return Remedy(
        f"Make {_some(line, 1)} the {title}",
        lambda draft: draft.change_models(line.path, rank=rank),
    )


def demote(line: Line, count: int = 1) -> Remedy:
    return Remedy(
        f"Take the rank from {_some(line, count)}",
        lambda draft: draft.change_models(line.path, count, rank=None),
    )


def buy(line: Line, upgrade: Upgrade, count: int = 1, on: str = "") -> Remedy:
    return Remedy(
        f"Give {_some(line, count)} {upgrade.name}",
        lambda draft: draft.add_upgrade(draft.single_out(line.path, count), upgrade.id, on),
    )


def sell(bought: Bought, line: Line | None = None, count: int | None = None) -> Remedy:
    """Remove an upgrade from a squad, or from `count` of a line's models (all by default)."""
    if line is None:
        return Remedy(f"Remove {bought.upgrade.name}", lambda draft: draft.remove(bought.path))
    models = count or line.count

    def edit(draft: Draft) -> None:
        draft.remove(draft.single_out(line.path, models) + bought.path.removeprefix(line.path))

    return Remedy(f"Remove {bought.upgrade.name} from {_some(line, models)}", edit)


def together(label: str, *steps: Remedy) -> Remedy:
    """Several remedies as one. Put removals last, and later lines before earlier ones."""

    def edit(draft: Draft) -> None:
        for step in steps:
            step.edit(draft)

    return Remedy(label, edit)


def savings(force: Force, excess: Points) -> Iterator[Remedy]:
    """Single changes that save at least `excess` at list prices, the smallest first."""
    found: list[tuple[Points, Remedy]] = []
    for squad in force.squads():
        found += [((b.upgrade.cost or 0) * b.count, sell(b)) for b in squad.upgrades]
        for line in squad.lines:
            found += _line_savings(force, line, squad.ua, excess)
    enough = sorted((pair for pair in found if pair[0] >= excess), key=lambda pair: pair[0])
    labels = set()
    for _, remedy in enough:
        if remedy.label not in labels:
            labels.add(remedy.label)
            yield remedy


def _line_savings(
    force: Force, line: Line, ua: str, excess: Points
) -> Iterator[tuple[Points, Remedy]]:
    base = line.unit.cost or line.cost or 0
    each = base + sum((bought.upgrade.cost or 0) * bought.count for bought in line.upgrades)
    for bought in line.upgrades:
        yield (bought.upgrade.cost or 0) * bought.count, sell(bought, line, 1)
    cheaper = [
        unit
        for unit in force.ruleset.catalogue.siblings(line.unit)
        if unit.cost is not None
        and base - unit.cost >= excess
        and (not ua or ua in force.ruleset.uas_of(force, unit))
    ]
    if cheaper:
        unit = max(cheaper, key=lambda unit: unit.cost or 0)
        yield base - (unit.cost or 0), swap(line, unit)
    if each > 0 and not line.rank:
        whole, rest = divmod(excess, each)
        count = min(line.count, int(whole) + bool(rest))
        yield each * count, drop(line, count)
