"""A priced group with all that its checks need to know."""

from msgspec import Struct

from rules.document.findings import Faults
from rules.document.parts import Group
from rules.games.silcore.data.catalogue import BOOK, CompiledCatalogue
from rules.games.silcore.data.schema import GroupStats
from rules.games.silcore.fielding.prices import PricedSquad, price_squad


class FieldedGroup(Struct, frozen=True, eq=False):
    tables: CompiledCatalogue
    faction: str
    group: Group
    primary: PricedSquad
    # The game has no support squads, but a document may hold one.
    support: PricedSquad
    # None until the group has a type.
    type: GroupStats | None

    @property
    def label(self) -> str:
        return self.group.label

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

    @property
    def fault(self) -> Faults:
        """Makes errors that cite the army list of its type."""
        return Faults(dict.fromkeys(("units", "mix", "crew", "offers", "counts"), self.source))


def field_group(tables: CompiledCatalogue, faction: str, group: Group) -> FieldedGroup:
    primary, support = (price_squad(tables, faction, squad) for squad in group.squads)
    kind = tables.types.get(group.primary.ua)
    return FieldedGroup(tables, faction, group, primary, support, kind)


def a_group(tables: CompiledCatalogue, ua: str) -> str:
    name = tables.catalogue.uas[ua].name
    return f"{'an' if name[:1].upper() in 'AEIOU' else 'a'} {name} group"
