"""The rules on what one unit carries, and on what a Squad buys in pairs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from rules import remedies
from rules.brutality.armory import ADD_ON, VISOR, heavier_by
from rules.brutality.loadout import Loadout
from rules.brutality.rulings import fault
from rules.copies import by_upgrade, copies, keep_only, sell_copies, surplus
from rules.draft import Draft, upgrade_entry
from rules.findings import Finding, Remedy
from rules.force import Bought, Force, Line, Squad
from rules.records import Upgrade


def check_unit(kit: Loadout) -> Iterator[Finding]:
    for bought, ruling, reason in kit.forbidden:
        yield fault(
            ruling,
            "upgrade-unavailable",
            f"{kit.line.label} can't have the {bought.upgrade.name}: {reason}.",
            bought.path,
            partial(_ways_to_allow, kit, bought, ruling),
            bought.count * kit.line.count,
        )
    yield from _weapons(kit)
    if (held := copies(kit.grenades)) > 1:
        text = f"has {held} grenades; it may carry one"
        yield _too_many(kit, "grenades", text, kit.grenades, 1)
    yield from _equipment(kit)
    for host, entries in kit.mounted.items():
        yield from _add_ons(kit, host, entries)


def check_squad(squad: Squad) -> Iterator[Finding]:
    for bought in squad.upgrades:
        message = f"{bought.upgrade.name} is bought for the whole Squad; only a unit can have it."
        ways = partial(_sell_from_squad, bought)
        yield fault("units-buy", "upgrade-unavailable", message, bought.path, ways)


def _sell_from_squad(bought: Bought) -> list[Remedy]:
    return [remedies.sell(bought)]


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
        message = f"The Squad has {total} × {piece.name}; they are bought in pairs."
        yield fault("coordinators", "upgrade-limit", message, held[-1][1].path, ways, 1, True)


def _too_many(kit: Loadout, ruling: str, text: str, entries: list[Bought], most: int) -> Finding:
    def ways() -> Iterator[Remedy]:
        if most and len(by_upgrade(entries)) == 1:
            yield keep_only(entries, most)
            yield _sell(kit, surplus(entries, 0))
        else:
            yield _sell(kit, surplus(entries, most))
            yield _sell(kit, surplus(reversed(entries), most))

    return _over(kit, ruling, text, entries[-1], copies(entries) - most, ways)


def _over(
    kit: Loadout, ruling: str, text: str, at: Bought, by: int, ways: Callable[[], Iterable[Remedy]]
) -> Finding:
    message = f"{kit.line.label} {text}."
    return fault(ruling, "upgrade-limit", message, at.path, ways, by * kit.line.count)


def _sell(kit: Loadout, sold: dict[Bought, int]) -> Remedy:
    """Sell these copies, and whatever they would leave without a weapon to go on."""
    sold, before = dict(sold), 0
    while len(sold) > before:
        before = len(sold)
        for host, entries in kit.mounted.items():
            if all(sold.get(weapon) == weapon.count for weapon in kit.owned[host]):
                sold |= {bought: bought.count for bought in entries}
    return sell_copies(sold)


def _weapons(kit: Loadout) -> Iterator[Finding]:
    held, most = kit.weapons_counted, kit.soldier.weapon_slots
    if held <= most:
        return
    pairs = copies(kit.pistols) // 2

    def ways() -> Iterator[Remedy]:
        free = max(0, most - copies(kit.weapons))
        yield _sell(kit, surplus(kit.weapons, most) | surplus(kit.pistols, 2 * free + 1))
        kept = max(0, most - pairs)
        yield _sell(kit, surplus(reversed(kit.weapons), kept) | surplus(kit.pistols, 2 * most + 1))

    counting = ", counting two pistols as one" if pairs else ""
    text = f"has {held} weapons{counting}; it may carry {most}"
    at = (kit.pistols if pairs else kit.weapons)[-1]
    yield _over(kit, "pistols" if pairs else "weapons", text, at, held - most, ways)


def _equipment(kit: Loadout) -> Iterator[Finding]:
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


def _ways_to_allow(kit: Loadout, bought: Bought, ruling: str) -> Iterator[Remedy]:
    armory, upgrade = kit.armory, bought.upgrade
    if armory.kinds[upgrade.id] == ADD_ON:
        for host in list(kit.owned)[:3]:
            label = f"Put the {upgrade.name} on the {armory.upgrades[host].name}"
            yield _exchange(kit, bought, upgrade, host, label)
    elif ruling in ("weight", "underslung"):
        for other in _right_weight(kit, bought):
            label = f"Swap the {upgrade.name} for the {other.name}"
            yield _exchange(kit, bought, other, bought.on, label)
    yield _sell(kit, {bought: bought.count})


def _right_weight(kit: Loadout, bought: Bought) -> Iterator[Upgrade]:
    """Weapons of the same type that would be allowed in this one's place."""
    armory = kit.armory
    for other_id, gun in armory.guns.items():
        other = armory.upgrades[other_id]
        if gun.type != armory.guns[bought.upgrade.id].type or other.retired:
            continue
        if bought.on in kit.owned:
            if armory.can_mount(armory.upgrades[bought.on], other):
                yield other
        elif not bought.on and heavier_by(gun.weight, kit.soldier.weight) == 0:
            yield other


def _exchange(kit: Loadout, old: Bought, new: Upgrade, on: str, label: str) -> Remedy:
    """Replace an entry. A weapon's add-ons move to the one that takes its place."""

    def edit(draft: Draft) -> None:
        draft.set(old.path, upgrade_entry(new.id, on, old.count))
        if kit.owned.get(old.upgrade.id) == [old]:
            for add_on in kit.mounted.get(old.upgrade.id, ()):
                draft.set(f"{add_on.path}/on", new.id)

    return Remedy(label, edit)
