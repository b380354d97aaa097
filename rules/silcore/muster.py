"""A priced group with all that its checks need to know."""

from collections.abc import Iterable

from msgspec import Struct

from rules.force import Group
from rules.silcore.pricing import PricedSquad, price_squad
from rules.silcore.stats import GroupStats
from rules.silcore.tables import BOOK, Tables


class Muster(Struct, frozen=True, eq=False):
    tables: Tables
    faction: str
    group: Group
    primary: PricedSquad
    # The game has no support squads, but a document may hold one.
    support: PricedSquad
    # None until the group has a type.
    type: GroupStats | None

    @property
    def ua(self) -> str:
        return self.group.primary.ua

    @property
    def path(self) -> str:
        return self.group.primary.path

    @property
    def source(self) -> str:
        section = self.type.factions.get(self.faction) if self.type else None
        return f"{BOOK} {section or '3.3'}"

    @property
    def a_group(self) -> str:
        """Its type, as in "an Elite group"."""
        return a_group(self.tables, self.ua)


def muster_of(tables: Tables, faction: str, group: Group) -> Muster:
    primary, support = (price_squad(tables, faction, squad) for squad in group.squads)
    return Muster(tables, faction, group, primary, support, tables.types.get(group.primary.ua))


def a_group(tables: Tables, ua: str) -> str:
    name = tables.catalogue.uas[ua].name
    return f"{'an' if name[:1].upper() in 'AEIOU' else 'a'} {name} group"


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
