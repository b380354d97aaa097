"""Remedies that any game's rules can propose. One that `fixes` has proven is a fix."""

from collections.abc import Iterable, Iterator, Sequence

from rules.catalogue.points import Points
from rules.catalogue.records import Unit, Upgrade
from rules.checking import labels
from rules.document.draft import ForceDraft
from rules.document.findings import Remedy
from rules.document.force import Force
from rules.document.parts import Bought, Group, Line


def drop(line: Line, count: int = 1) -> Remedy:
    return Remedy(f"Remove {line.some(count)}", lambda draft: draft.drop_models(line.path, count))


def swap(line: Line, unit: Unit, count: int = 1) -> Remedy:
    return Remedy(
        f"Swap {line.some(count)} for {unit.name}",
        lambda draft: draft.change_models(line.path, count, unit=unit.id),
    )


def add(squad: str, unit: Unit, count: int = 1, rank: str = "") -> Remedy:
    return Remedy(
        f"Add {count} × {unit.name}",
        lambda draft: draft.add_models(squad, unit.id, count, rank=rank),
    )


def promote(line: Line, rank: str, title: str) -> Remedy:
    return Remedy(
        f"Make {line.one} the {title}",
        lambda draft: draft.change_models(line.path, rank=rank),
    )


def demote(line: Line, count: int = 1) -> Remedy:
    return Remedy(
        f"Take the rank from {line.some(count)}",
        lambda draft: draft.change_models(line.path, count, rank=None),
    )


def buy(line: Line, upgrade: Upgrade, count: int = 1, on: str = "") -> Remedy:
    return Remedy(
        f"Give {line.some(count)} {upgrade.name}",
        lambda draft: draft.add_upgrade(draft.single_out(line.path, count), upgrade.id, on),
    )


def sell(bought: Bought, line: Line | None = None, count: int | None = None) -> Remedy:
    """Remove an upgrade from a squad, or from `count` of a line's models (all by default)."""
    if line is None:
        return Remedy(f"Remove {bought.upgrade.name}", lambda draft: draft.remove(bought.path))
    models = count or line.count

    def edit(draft: ForceDraft) -> None:
        draft.remove(draft.single_out(line.path, models) + bought.path.removeprefix(line.path))

    return Remedy(f"Remove {bought.upgrade.name} from {line.some(models)}", edit)


def together(label: str, *steps: Remedy) -> Remedy:
    """Several remedies as one. Put removals last, and later lines before earlier ones."""

    def edit(draft: ForceDraft) -> None:
        for step in steps:
            step.edit(draft)

    return Remedy(label, edit)


def drop_groups(groups: Sequence[Group]) -> Remedy:
    def edit(draft: ForceDraft) -> None:
        for group in sorted(groups, key=lambda group: -group.index):
            draft.remove(group.path)

    names = labels.listed(group.label for group in groups)
    return Remedy(f"Remove {names}{labels.all_of(ln for g in groups for ln in g.lines)}", edit)


def drop_support(force: Force, group: Group) -> Remedy:
    squad, word = group.support, force.ruleset.game.words.support
    label = f"Remove {group.label}'s {word}{labels.all_of(squad.lines)}"
    return Remedy(label, lambda draft: draft.remove(squad.path))


def last_resorts(force: Force, path: str) -> Iterator[Remedy]:
    """Removing what an error points at, and then more and more of what is around it."""
    steps = path.split("/")
    if steps[1:2] != ["groups"] or len(steps) < 3:
        return
    group = force.group_at(path)
    for squad in group.squads:
        for line in squad.lines:
            if f"{path}/".startswith(f"{line.path}/"):
                yield from (sell(bought, line) for bought in line.upgrades if bought.path == path)
                yield drop(line, line.count)
    if steps[3:4] == ["support"] and group.document.get("support"):
        yield drop_support(force, group)
    if len(force.groups) > 1:
        yield drop_groups([group])


def smallest_first(found: Iterable[tuple[Points, Remedy]], excess: Points) -> Iterator[Remedy]:
    """Those that save at least `excess`, each marked with its saving."""

    def ordered() -> Iterator[tuple[Points, Remedy]]:
        # Nothing beats an exact one, so the search pauses there and is often never resumed.
        larger = []
        for pair in found:
            if pair[0] == excess:
                yield pair
            elif pair[0] > excess:
                larger.append(pair)
        yield from sorted(larger, key=lambda pair: pair[0])

    said = set()
    for saving, remedy in ordered():
        if remedy.label not in said:
            said.add(remedy.label)
            yield Remedy(remedy.label, remedy.edit, saving)


def savings(force: Force, excess: Points) -> Iterator[Remedy]:
    """Single changes that save at least `excess` at list prices, the smallest first."""
    found: list[tuple[Points, Remedy]] = []
    for squad in force.squads():
        found += [((b.upgrade.cost or 0) * b.count, sell(b)) for b in squad.upgrades]
        for line in squad.lines:
            found += _line_savings(force, line, squad.ua, excess)
    return smallest_first(found, excess)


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
