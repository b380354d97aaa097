"""The upgrades on offer to a line or a squad, under their headings, with how many are held."""

from collections import Counter

from msgspec import Struct

from rules.catalogue.game import Choice
from rules.catalogue.records import Record
from rules.document.force import Ruleset
from rules.document.parts import Line, Squad
from rules.editing.commands.upgrades import title_of
from rules.editing.offers import Offer, Offers

_OPEN_UP_TO = 12


class Item(Struct, frozen=True):
    choice: Choice
    title: str
    summary: str
    # Below 0 for a level that its choice's `opposite` has lowered.
    held: int
    # For one more; None if it is held but no longer listed.
    offer: Offer | None

    @property
    def level(self) -> str:
        """For a choice that is stepped."""
        return f"{self.held:+}" if self.choice.opposite and self.held else str(self.held)


class Section(Struct, frozen=True):
    title: str
    items: list[Item]
    open: bool

    @property
    def held(self) -> list[Item]:
        return [item for item in self.items if item.held]


def upgrade_sections(offers: Offers, squad: Squad, line: Line | None) -> list[Section]:
    catalogue = offers.ruleset.catalogue
    held: Counter[tuple[str, str]] = Counter()
    for bought in (line or squad).upgrades:
        held[bought.upgrade.id, bought.on] += bought.count
    listed: list[tuple[Choice, Offer | None]] = list(offers.upgrades(squad, line))
    known = {
        (upgrade.id, choice.on)
        for choice, _ in listed
        for upgrade in (choice.upgrade, choice.opposite)
        if upgrade and not choice.asks
    }
    listed += [
        (Choice(catalogue.upgrades[name], on, "Also held"), None)
        for name, on in held
        if (name, on) not in known
    ]
    sections: dict[str, list[Item]] = {}
    for choice, offer in listed:
        title = choice.title or title_of(choice.upgrade, choice.on, offers.ruleset)
        count = 0 if choice.asks else held[choice.upgrade.id, choice.on]
        count -= held[choice.opposite.id, choice.on] if choice.opposite else 0
        item = Item(choice, title, _summary(choice, offers.ruleset), count, offer)
        sections.setdefault(choice.section, []).append(item)
    few = len(listed) <= _OPEN_UP_TO
    # Levels are what a model is made of, so a list that starts with them starts open.
    first = listed[0][0].section if listed and listed[0][0].stepped else None
    return [
        Section(title, items, few or title == first or any(item.held for item in items))
        for title, items in sections.items()
    ]


def _summary(choice: Choice, ruleset: Ruleset) -> str:
    """An upgrade with no price of its own takes it from its weapon, so that is what to describe."""
    weapon = ruleset.catalogue.weapons.get(choice.on)
    if weapon is None or choice.upgrade.cost is not None or not choice.counted:
        return ruleset.summary_of(choice.upgrade)
    figures = (" ".join(pair) for pair in weapon_figures(weapon, choice.section))
    return " · ".join([weapon.id if choice.title else weapon.name, *figures])


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_cell(part)}" for key, part in value.items())
    return ", ".join(map(_cell, value)) if isinstance(value, list | tuple) else str(value)


def weapon_figures(weapon: Record, heading: str = "") -> list[tuple[str, str]]:
    """Its row of the weapon table, less the `heading` that it is already listed under."""
    return [
        (key.replace("_", " ").upper(), _cell(value))
        for key, value in weapon.stats.items()
        if key != "traits" and value not in (None, "", [], heading)
    ]
