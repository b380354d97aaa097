"""A force's parts as read: every id resolved, each knowing its place in the document.

Parts compare and hash by identity, so a result can be kept for a group that an edit left alone.
"""

from typing import Literal

from msgspec import Struct

from rules.catalogue.points import Points
from rules.catalogue.records import Unit, Upgrade
from rules.document.draft import Document
from rules.document.findings import Finding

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

    def some(self, count: int) -> str:
        """So many of its models, within a sentence: "2 × Hunter", or else as `one`."""
        return f"{count} × {self.label}" if count > 1 else self.one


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
    # The entries of all its `upgrades` lists.
    upgrades_listed: int = 0

    @property
    def squads(self) -> tuple[Squad, Squad]:
        return self.primary, self.support

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.primary.lines + self.support.lines
