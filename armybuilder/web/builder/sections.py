"""The upgrades on offer to a line or a squad, under their headings, with how many are held."""

from collections import Counter

from msgspec import Struct

from armybuilder.web.builder.commands.upgrades import upgrade_title
from armybuilder.web.builder.glossary import weapon_figures
from rules.catalogue import Catalogue
from rules.force import Line, Squad
from rules.game import Choice
from rules.offers import Offer, Offers

_OPEN_UP_TO = 12


class Item(Struct, frozen=True):
    choice: Choice
    title: str
    summary: str
    held: int
    # For one more; None if it is held but no longer listed.
    offer: Offer | None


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
    known = {(choice.upgrade.id, choice.on) for choice, _ in listed}
    listed += [
        (Choice(catalogue.upgrades[name], on, "Also held"), None)
        for name, on in held
        if (name, on) not in known
    ]
    sections: dict[str, list[Item]] = {}
    for choice, offer in listed:
        title = upgrade_title(choice.upgrade.name, choice.on, catalogue)
        count = held[choice.upgrade.id, choice.on]
        item = Item(choice, title, _summary(choice, catalogue), count, offer)
        sections.setdefault(choice.section, []).append(item)
    few = len(listed) <= _OPEN_UP_TO
    return [
        Section(title, items, few or any(item.held for item in items))
        for title, items in sections.items()
    ]


def _summary(choice: Choice, catalogue: Catalogue) -> str:
    """An upgrade with no price of its own takes it from its weapon, so that is what to describe."""
    weapon = catalogue.weapons.get(choice.on)
    if weapon is None or choice.upgrade.cost is not None or not choice.counted:
        return choice.upgrade.summary
    figures = (" ".join(pair) for pair in weapon_figures(weapon, choice.section))
    return " · ".join([weapon.name, *figures])
