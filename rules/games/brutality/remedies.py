"""The remedies that Brutality's rules propose, best first."""

from collections.abc import Iterator

from rules.catalogue.records import Upgrade
from rules.checking.upgrade_copies import sell_copies
from rules.document.draft import ForceDraft, upgrade_entry
from rules.document.findings import Remedy
from rules.document.parts import Bought
from rules.games.brutality.data import ADD_ON, heavier_by
from rules.games.brutality.fielding import Loadout


def sell(kit: Loadout, sold: dict[Bought, int]) -> Remedy:
    """Sell these copies, and whatever they would leave without a weapon to go on."""
    sold, before = dict(sold), 0
    while len(sold) > before:
        before = len(sold)
        for host, entries in kit.mounted.items():
            if all(sold.get(weapon) == weapon.count for weapon in kit.owned[host]):
                sold |= {bought: bought.count for bought in entries}
    return sell_copies(sold)


def ways_to_allow(kit: Loadout, bought: Bought, ruling: str) -> Iterator[Remedy]:
    armory, upgrade = kit.armory, bought.upgrade
    if armory.kinds[upgrade.id] == ADD_ON:
        for host in list(kit.owned)[:3]:
            label = f"Fit the {upgrade.name} to the {armory.upgrades[host].name}"
            yield _exchange(kit, bought, upgrade, host, label)
    elif ruling in ("weight", "underslung"):
        for other in _right_weight(kit, bought):
            label = f"Swap the {upgrade.name} for the {other.name}"
            yield _exchange(kit, bought, other, bought.on, label)
    yield sell(kit, {bought: bought.count})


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

    def edit(draft: ForceDraft) -> None:
        draft.set(old.path, upgrade_entry(new.id, on, old.count))
        if kit.owned.get(old.upgrade.id) == [old]:
            for add_on in kit.mounted.get(old.upgrade.id, ()):
                draft.set(f"{add_on.path}/on", new.id)

    return Remedy(label, edit)
