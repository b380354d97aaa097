"""A force as read: every id resolved, every part knowing its place in the document.

Parts compare and hash by identity, so a result can be kept for a group that an edit left alone.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from rules.draft import Document
from rules.findings import Finding
from rules.points import Points
from rules.records import Faction, Sublist, Unit, Upgrade

if TYPE_CHECKING:
    from rules.game import Ruleset

Role = Literal["primary", "support"]


class Bought(Struct, frozen=True, eq=False):
    """An upgrade on a model or a squad."""

    path: str
    upgrade: Upgrade
    on: str = ""
    count: int = 1


class Line(Struct, frozen=True, eq=False):
    """`count` identical models."""

    path: str
    unit: Unit
    count: int = 1
    rank: str = ""
    upgrades: tuple[Bought, ...] = ()
    # Typed by the player; always None on a unit that has a printed price.
    cost: Points | None = None
    name: str = ""
    notes: str = ""

    @property
    def label(self) -> str:
        return self.name or self.unit.name

    @property
    def one(self) -> str:
        """One of its models, within a sentence: "one Hunter", "the Hunter" or "Captain Arden"."""
        return f"one {self.label}" if self.count > 1 else self.name or f"the {self.label}"


class Squad(Struct, frozen=True, eq=False):
    path: str
    role: Role
    ua: str = ""
    lines: tuple[Line, ...] = ()
    upgrades: tuple[Bought, ...] = ()


class Group(Struct, frozen=True, eq=False):
    """A squad that the document leaves out is read as an empty one."""

    path: str
    index: int
    primary: Squad
    support: Squad
    name: str
    notes: str
    # What messages call it: its name, or "Group 2".
    label: str
    models: int
    findings: tuple[Finding, ...]
    document: Document

    @property
    def squads(self) -> tuple[Squad, Squad]:
        return self.primary, self.support

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.primary.lines + self.support.lines


class Force(Struct, frozen=True, eq=False):
    ruleset: "Ruleset"
    faction: Faction
    sublist: Sublist | None
    limit: int
    options: dict[str, Any]
    groups: tuple[Group, ...]
    name: str
    notes: str
    models: int
    # What reading noticed outside the groups: unknown fields, a retired sub-list.
    findings: tuple[Finding, ...]
    document: Document

    def squads(self) -> Iterator[Squad]:
        for group in self.groups:
            yield from group.squads

    def lines(self) -> Iterator[Line]:
        for group in self.groups:
            yield from group.lines

    def group_at(self, path: str) -> Group:
        """The group that holds this path. The `_at` methods raise LookupError."""
        return self.groups[_index(path, 2)]

    def squad_at(self, path: str) -> Squad:
        group = self.group_at(path)
        return {"primary": group.primary, "support": group.support}[path.split("/")[3]]

    def line_at(self, path: str) -> Line:
        return self.squad_at(path).lines[_index(path, 5)]


def _index(path: str, step: int) -> int:
    text = path.split("/")[step]
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise LookupError(path)
    return int(text)
