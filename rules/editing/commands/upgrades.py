"""Buying and selling upgrades, for a line or a squad."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, unquote

from rules.catalogue.index import Catalogue
from rules.catalogue.records import Upgrade
from rules.checking.upgrade_copies import copies
from rules.document import values
from rules.document.draft import upgrade_entry
from rules.document.force import Ruleset
from rules.document.parts import Bought, Line, Squad
from rules.editing.commands.change import Change, Done, NotSavedError, some

_MOST_PARTS = 200


def upgrade(change: Change) -> Done:
    """Set how many are held, by `count` (0 for none) or by a `step` of 1 or -1. A step up gives
    back one of the upgrade `against` instead, if any is held.
    """
    ruleset, draft = change.force.ruleset, change.draft
    owner: Line | Squad = change.line if change.place.level == "line" else change.squad
    record = change.record(ruleset.catalogue.upgrades, "upgrade")
    on = values.text(change.text("on"), "/on")
    on = on and ruleset.read_on(record, on, "/on", change.force.faction.id)
    held = _entries(owner, record, on)
    count = _wanted(change, copies(held))
    if change.text("against") and count == copies(held) + 1:
        opposite = change.record(ruleset.catalogue.upgrades, "against")
        if cancelled := _entries(owner, opposite, on):
            record, held, count = opposite, cancelled, copies(cancelled) - 1
    before = copies(held)
    if count == before:
        return Done("", change.place)
    for bought in reversed(held[1:] if count else held):
        draft.remove(bought.path)
    if count and held:
        entry = draft.get(held[0].path)
        fields = entry if isinstance(entry, dict) else {"id": entry}
        draft.set(held[0].path, {**fields, "count": count})
    elif count:
        draft.append(f"{owner.path}/upgrades", upgrade_entry(record.id, on, count))
    name = title_of(record, on, ruleset)
    whom = some(owner, owner.count) if isinstance(owner, Line) else change.squad_title
    if not count:
        return Done(f"Removed {name} from {whom}", change.place)
    return Done(f"Gave {whom} {f'{count} × ' * (count > 1)}{name}", change.place)


def _entries(owner: Line | Squad, record: Upgrade, on: str) -> list[Bought]:
    return [bought for bought in owner.upgrades if (bought.upgrade, bought.on) == (record, on)]


def _wanted(change: Change, held: int) -> int:
    if step := change.text("step"):
        if step not in ("1", "-1"):
            raise NotSavedError("An upgrade goes up or down by one.")
        return max(held + int(step), 0)
    return change.count() if change.text("count").strip("0") else 0


def upgrade_title(name: str, on: str, catalogue: Catalogue) -> str:
    """Such as "Anti-air: MAC". Where `on` is a record's id, the record's name stands for it."""
    for index in (catalogue.upgrades, catalogue.units, catalogue.factions):
        if on in index:
            return f"{name}: {index[on].name}"
    return f"{name}: {on}" if on else name


def title_of(upgrade: Upgrade, on: str, ruleset: Ruleset) -> str:
    """`upgrade_title`, with the game's own name for the `on`."""
    return upgrade_title(upgrade.name, ruleset.name_on(upgrade, on), ruleset.catalogue)


def write_parts(upgrades: Iterable[Bought]) -> str:
    """A design's upgrades as one short value for a link, such as "weapon:LAC:1,ammo:LAC:60"."""
    return ",".join(f"{part.upgrade.id}:{quote(part.on)}:{part.count}" for part in upgrades)


def read_parts(text: str) -> list[Any]:
    parts = [part.split(":") for part in text.split(",") if part]
    if len(parts) > _MOST_PARTS or any(len(part) != 3 for part in parts):
        raise NotSavedError("The design’s parts can’t be read.")
    return [upgrade_entry(name, unquote(on), values.count(n, "/count")) for name, on, n in parts]
