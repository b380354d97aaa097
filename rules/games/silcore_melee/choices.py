"""What the builder and the designer list for a figure, in the order that one is made."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.catalogue.game import Choice
from rules.catalogue.records import Upgrade
from rules.games.silcore_melee.data import (
    ATTRIBUTES,
    RATED,
    VALUED,
    WEAPON_TABLES,
    CompiledCatalogue,
    Kind,
)
from rules.games.silcore_melee.fielding import Figure

_ATTRIBUTE_SUMMARIES = {
    "bod": "Body: close combat, MD, DT and Move.",
    "awr": "Awareness: most shooting, and initiative.",
    "spi": "Spirit: Leadership, DT and Shock.",
}


def choices_for(figure: Figure) -> Iterator[Choice]:
    return (choice for choice in _all(figure) if figure.is_offered(choice.upgrade, choice.on))


def levels(tables: CompiledCatalogue) -> Iterator[Choice]:
    """Everything whose count is a level or a rating."""
    yield from _attributes_and_skills(tables)
    yield from _jog(tables)
    for one in tables.catalogue.data.upgrades:
        if _is_counted(tables, one):
            yield Choice(one)


def _is_counted(tables: CompiledCatalogue, upgrade: Upgrade) -> bool:
    return tables.kinds[upgrade.id] == "ability" or RATED in upgrade.tags or VALUED in upgrade.tags


def _attributes_and_skills(tables: CompiledCatalogue) -> Iterator[Choice]:
    for one in ATTRIBUTES.values():
        summary = _ATTRIBUTE_SUMMARIES[one.id]
        yield from _stepper(tables, "attribute", "Attributes", one.name, one.id, summary)
    for skill in tables.skills.values():
        if not skill.retired:
            yield from _stepper(tables, "skill", "Skills", skill.name, skill.id, skill.summary)


def _jog(tables: CompiledCatalogue) -> Iterator[Choice]:
    return _stepper(tables, "speed", "Movement", "Jog", "", "MU more or less than BOD gives.")


def _all(figure: Figure) -> Iterator[Choice]:
    yield from _plain(figure, "Card options", "training", "no-kit")
    yield from _attributes_and_skills(figure.tables)
    for one in figure.tables.of_kind("specialization"):
        trained = (skill for skill in figure.tables.skills.values() if figure.skill(skill.id))
        yield from (Choice(one, skill.id, "Specializations", title=skill.name) for skill in trained)
    yield from _weapons(figure)
    yield from _plain(figure, "Grenades", "grenade")
    yield from _plain(figure, "Armor", "armor")
    yield from _plain(figure, "Equipment", "equipment")
    yield from _plain(figure, "Perks", "perk")
    yield from _plain(figure, "Flaws", "flaw")
    yield from _plain(figure, "Cyberwear", "cyberwear")
    yield from _jog(figure.tables)
    yield from _plain(figure, "Movement", "movement")
    yield from _plain(figure, "Abilities", "ability")


def _stepper(
    tables: CompiledCatalogue, kind: Kind, section: str, title: str, on: str, summary: str
) -> Iterator[Choice]:
    """One stepper for the upgrade that raises a level, and any that lowers it."""

    def lowers(upgrade: Upgrade) -> bool:
        return tables.effects[upgrade.id].step + tables.effects[upgrade.id].jog < 0

    upgrades = [one for one in tables.of_kind(kind) if not one.retired]
    opposite = next(filter(lowers, upgrades), None)
    for one in upgrades:
        if not lowers(one):
            described = replace(one, summary=summary)
            yield Choice(described, on, section, True, title, stepped=True, opposite=opposite)


def _weapons(figure: Figure) -> Iterator[Choice]:
    tables = figure.tables
    weapons = tables.of_kind("weapon")
    for table in (*WEAPON_TABLES, "other"):
        for weapon in weapons:
            if table == next((tag for tag in WEAPON_TABLES if tag in weapon.tags), "other"):
                yield Choice(weapon, section=f"{table.title()} weapons")
    for weapon in weapons:
        if figure.held[weapon.id, ""] and tables.effects[weapon.id].reload is not None:
            yield from (Choice(one, weapon.id, "Reloads") for one in tables.of_kind("reload"))


def _plain(figure: Figure, section: str, *kinds: Kind) -> Iterator[Choice]:
    tables = figure.tables
    for one in tables.of_kind(*kinds):
        choice = tables.effects[one.id].choice
        if choice == "text":
            held = (on for name, on in figure.entries if name == one.id)
            yield from (Choice(one, on, section, counted=True) for on in held)
            yield Choice(one, section=section, title=f"New {one.name.lower()}", asks="Name")
        elif choice:
            hosts = (host for host in tables.choices[choice] if figure.held[host, ""])
            yield from (Choice(one, host, section, counted=True) for host in hosts)
        else:
            yield Choice(one, section=section, counted=_is_counted(tables, one))
