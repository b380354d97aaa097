"""The rules on what one unit carries, and on what a Squad buys in pairs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from rules.catalogue.records import Upgrade
from rules.checking import remedies
from rules.checking.upgrade_copies import (
    by_upgrade,
    copies,
    keep_only,
    sell_entries,
    surplus,
)
from rules.document.findings import Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Bought, Line, Squad
from rules.games.brutality.data import PAIRED, VISOR
from rules.games.brutality.fielding import Loadout
from rules.games.brutality.remedies import sell, ways_to_allow
from rules.games.brutality.rulings import fault


def check_unit(kit: Loadout) -> Iterator[Finding]:
    for bought, ruling, reason in kit.forbidden:
        message = f"{kit.line.label} can't have the {bought.upgrade.name}: {reason}."
        ways, excess = partial(ways_to_allow, kit, bought, ruling), bought.count * kit.line.count
        yield fault(ruling, "upgrade-unavailable", message, bought.path, ways, excess)
    yield from _weapons(kit)
    if (held := copies(kit.grenades)) > 1:
        text = f"has {held} grenades; it may carry one"
        yield _too_many(kit, "grenades", text, kit.grenades, 1)
    yield from _equipment(kit)
    for host, entries in kit.mounted.items():
        yield from _add_ons(kit, host, entries)


def check_squad(squad: Squad) -> Iterator[Finding]:
    for bought in squad.upgrades:
        message = f"{bought.upgrade.name} is bought for the whole squad; only a unit can have it."
        ways = partial(sell_entries, [bought])
        yield fault("units-buy", "upgrade-unavailable", message, bought.path, ways)


def check_force(force: Force, kits: Iterable[Loadout]) -> Iterator[Finding]:
    paired: dict[Upgrade, list[tuple[Line, Bought]]] = {}
    for kit in kits:
        for bought in kit.equipment:
            if PAIRED in bought.upgrade.tags:
                paired.setdefault(bought.upgrade, []).append((kit.line, bought))
    for held in paired.values():
        yield from check_pairs(force, held)


def check_pairs(force: Force, held: Sequence[tuple[Line, Bought]]) -> Iterator[Finding]:
    """`held` is every allowed entry of one piece that is bought in twos."""
    total = sum(line.count * bought.count for line, bought in held)
    piece = held[-1][1].upgrade

    def ways() -> Iterator[Remedy]:
        have = {line for line, _ in held}
        others = [remedies.buy(line, piece) for line in force.lines() if line not in have]
        yield from others[:1]
        yield from [remedies.sell(bought, line, 1) for line, bought in reversed(held[-3:])]
        yield from others[1:]

    if total % 2:
        message = f"The squad has {total} × {piece.name}; they are bought in pairs."
        yield fault("coordinators", "upgrade-limit", message, held[-1][1].path, ways, 1, True)


def _too_many(kit: Loadout, ruling: str, text: str, entries: list[Bought], most: int) -> Finding:
    def ways() -> Iterator[Remedy]:
        if most and len(by_upgrade(entries)) == 1:
            yield keep_only(entries, most)
            yield sell(kit, surplus(entries, 0))
        else:
            yield sell(kit, surplus(entries, most))
            yield sell(kit, surplus(reversed(entries), most))

    return _over(kit, ruling, text, entries[-1], copies(entries) - most, ways)


def _over(
    kit: Loadout, ruling: str, text: str, at: Bought, by: int, ways: Callable[[], Iterable[Remedy]]
) -> Finding:
    message = f"{kit.line.label} {text}."
    return fault(ruling, "upgrade-limit", message, at.path, ways, by * kit.line.count)


def _weapons(kit: Loadout) -> Iterator[Finding]:
    """A unit carries no more weapons than it has slots; two pistols count as one."""
    held, most = kit.weapons_counted, kit.soldier.weapon_slots
    if held <= most:
        return
    pairs = copies(kit.pistols) // 2

    def ways() -> Iterator[Remedy]:
        free = max(0, most - copies(kit.weapons))
        yield sell(kit, surplus(kit.weapons, most) | surplus(kit.pistols, 2 * free + 1))
        kept = max(0, most - pairs)
        yield sell(kit, surplus(reversed(kit.weapons), kept) | surplus(kit.pistols, 2 * most + 1))

    counting = ", counting two pistols as one" if pairs else ""
    text = f"has {held} weapons{counting}; it may carry {most}"
    at = (kit.pistols if pairs else kit.weapons)[-1]
    yield _over(kit, "pistols" if pairs else "weapons", text, at, held - most, ways)


def _equipment(kit: Loadout) -> Iterator[Finding]:
    """Equipment fits the unit's slots, with one of each piece and one visor."""
    held, slots = copies(kit.equipment), kit.soldier.slots
    if held > slots:
        text = f"has {held} pieces of equipment; it has room for {slots}"
        yield _too_many(kit, "equipment", text, kit.equipment, slots)
    for entries in by_upgrade(kit.equipment).values():
        if (held := copies(entries)) > 1:
            text = f"has {held} × {entries[0].upgrade.name}; it may have one"
            yield _too_many(kit, "equipment", text, entries, 1)
    visors = [bought for bought in kit.equipment if VISOR in bought.upgrade.tags]
    if len(by_upgrade(visors)) > 1:
        yield _too_many(kit, "visors", f"has {copies(visors)} visors; it may have one", visors, 1)


def _add_ons(kit: Loadout, host: str, entries: list[Bought]) -> Iterator[Finding]:
    """A weapon's add-ons fit its slots, with one of each and one underslung weapon."""
    twins, name = copies(kit.owned[host]), kit.armory.upgrades[host].name
    where = f"on its {twins} × {name}" if twins > 1 else f"on its {name}"
    ruling = "twins" if twins > 1 else "add-on-slots"
    held, slots = copies(entries), kit.add_on_slots(host)
    if held > slots:
        count = "an add-on" if held == 1 else f"{held} add-ons"
        text = f"has {count} {where}; there is room for {slots or 'none'}"
        yield _too_many(kit, ruling, text, entries, slots)
    underslung = [bought for bought in entries if bought.upgrade.id in kit.owned]
    if (held := copies(underslung)) > twins:
        text = f"has {held} underslung weapons {where}; a weapon mounts one"
        yield _too_many(kit, "underslung", text, underslung, twins)
    for add_on, alike in by_upgrade(entries).items():
        if add_on not in kit.owned and (held := copies(alike)) > twins:
            text = f"has {held} × {alike[0].upgrade.name} {where}; a weapon takes one"
            yield _too_many(kit, ruling, text, alike, twins)
