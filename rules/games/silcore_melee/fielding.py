"""A figure as fielded: what it has, what it may not have, and its price."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from rules.catalogue.points import Points, tidy
from rules.catalogue.records import Upgrade
from rules.document.parts import Bought, Line
from rules.games.silcore_melee.data import (
    CARDS_ONLY,
    CUSTOM,
    FEARLESS,
    KIT,
    MORALE,
    NEEDS_AGREEMENT,
    ONE_ARMED,
    SURPRISE,
    SURPRISE_ONLY,
    TWO_HANDED,
    CompiledCatalogue,
    Effects,
    Key,
)

_FEARLESS_FACTOR = Decimal("1.5")


class Figure:
    """One model of a line. Nothing here depends on the order of its upgrades but `paid`."""

    def __init__(self, tables: CompiledCatalogue, line: Line, options: Mapping[str, Any]) -> None:
        self.tables, self.line, self.options = tables, line, options
        self.card = tables.cards[line.unit.id]
        self.custom = CUSTOM in line.unit.tags
        self.entries: dict[Key, list[Bought]] = {}
        for bought in line.upgrades:
            self.entries.setdefault((bought.upgrade.id, bought.on), []).append(bought)
        # What is unavailable, and so does nothing: each with the reason's name.
        self.void: dict[Key, str] = {}
        # The copies that take effect: those bought, and those with the printed kit.
        self.bought: Counter[Key] = Counter()
        self.held: Counter[Key] = Counter()
        self._sort_out()
        self.paid = dict(self._prices())
        self.base: Points = line.unit.cost or line.cost or 0
        self.subtotal = self.base + sum(self.paid.values())
        self.fearless = FEARLESS in line.unit.tags or self.has(FEARLESS)
        self.factor: Points = 1
        if options.get(MORALE) and self.fearless and line.unit.cost is not None:
            self.factor = _FEARLESS_FACTOR
        self.each = tidy(max(self.subtotal, 0) * self.factor)

    def has(self, tag: str) -> bool:
        upgrades = self.tables.upgrades.by_id
        return any(tag in upgrades[name].tags for name, _ in self.held)

    def holdings(self) -> Iterator[tuple[Upgrade, str, int, Effects]]:
        """Each upgrade that takes effect, with its `on` and its count."""
        for (name, on), count in self.held.items():
            yield self.tables.upgrades.by_id[name], on, count, self.tables.effects[name]

    def in_effect(self) -> list[Bought]:
        """Its available entries, in the document's order."""
        return [b for b in self.line.upgrades if (b.upgrade.id, b.on) in self.bought]

    def level(self, attribute: str) -> int:
        """How far its upgrades move the attribute."""
        return sum([n * _step(e, on, attribute) for _, on, n, e in self.holdings()])

    def skill(self, skill: str) -> int:
        kinds = self.tables.kinds
        levels = (n for (key, on), n in self.held.items() if on == skill and kinds[key] == "skill")
        return self.card.skills.get(skill, 0) + sum(levels)

    @property
    def jog(self) -> int | None:
        """Below 0 if it has been slowed too much; None where the card has none."""
        change = sum([count * effects.jog for _, _, count, effects in self.holdings()])
        if self.custom:
            return max(1, 4 + (self.card.bod or 0) + self.level("bod")) + change
        return None if self.card.jog is None else self.card.jog + self.level("bod") + change

    @cached_property
    def optional(self) -> list[Key]:
        """What it has bought that all the players must agree to."""
        tables = self.tables
        return [
            (name, on)
            for name, on in self.bought
            if NEEDS_AGREEMENT in tables.upgrades.by_id[name].tags
            or (on in tables.skills_to_agree and tables.effects[name].choice == "skill")
        ]

    def is_offered(self, upgrade: Upgrade, on: str = "") -> bool:
        """Whether its unit may ever buy this."""
        kind = self.tables.kinds[upgrade.id]
        if upgrade.fits and self.line.unit.id not in upgrade.fits:
            return False
        if self.custom:
            return kind not in CARDS_ONLY
        if kind == "skill":
            return on in self.card.trains
        return (kind in KIT or kind in CARDS_ONLY) and self.card.bare_tv is not None

    def _sort_out(self) -> None:
        tables = self.tables
        offered: Counter[Key] = Counter()
        for key, entries in self.entries.items():
            if not key[1] and tables.effects[key[0]].choice in tables.choices:
                self.void[key] = "no-choice"
            elif not self.is_offered(entries[0].upgrade, key[1]):
                self.void[key] = "not-offered"
            else:
                offered[key] = sum([bought.count for bought in entries])
        self.stripped = any(tables.kinds[name] == "no-kit" for name, _ in offered)
        printed = Counter[Key]() if self.stripped else tables.kits[self.line.unit.id]
        self.held = printed + offered
        # One that goes may have been what another needed.
        while lacking := {key: why for key in offered if (why := self._lack(key))}:
            self.void |= lacking
            for key in lacking:
                del offered[key]
            self.held = printed + offered
        self.bought = offered

    def _lack(self, key: Key) -> str:
        (name, on), tables = key, self.tables
        kind, effects = tables.kinds[name], tables.effects[name]
        if kind == "reload" and tables.effects[on].reload is None:
            return "no-price"
        if effects.choice in ("weapon", "transmitter") and (on, "") not in self.held:
            return "no-host"
        if effects.needs and (effects.needs, "") not in self.held:
            return "no-host"
        if kind == "specialization" and not self.skill(on):
            return "unskilled"
        if TWO_HANDED in tables.upgrades.by_id[name].tags and self.has(ONE_ARMED):
            return "one-armed"
        return ""

    def _prices(self) -> Iterator[tuple[Bought, Points]]:
        """An attribute's levels are priced in turn, so that they add up to its net level's TV."""
        tables, card = self.tables, self.card
        levels = {"bod": card.bod or 0, "awr": card.awr or 0, "spi": card.spi or 0}
        kit_tv = (self.line.unit.cost or 0) - (card.bare_tv or 0)
        for bought in self.line.upgrades:
            upgrade, why = bought.upgrade, self.void.get((bought.upgrade.id, bought.on))
            kind, effects = tables.kinds[upgrade.id], tables.effects[upgrade.id]
            price = (upgrade.cost or 0) * bought.count
            attribute = bought.on if kind == "attribute" else effects.raises
            dormant = SURPRISE_ONLY in upgrade.tags and not self.options.get(SURPRISE)
            if why == "no-choice" or dormant:
                price = 0
            elif kind == "reload":
                price = (tables.effects[bought.on].reload or 0) * bought.count
            elif kind == "no-kit" and not why:
                price, kit_tv = -kit_tv, 0
            elif attribute and self.custom and not why:
                before = levels[attribute]
                levels[attribute] += bought.count * _step(effects, bought.on, attribute)
                price += card.attribute_tv(levels[attribute]) - card.attribute_tv(before)
            yield bought, price


def _step(effects: Effects, on: str, attribute: str) -> int:
    chosen = effects.choice == "attribute" and on == attribute
    return effects.step * chosen + (effects.raises == attribute)
