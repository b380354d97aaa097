"""What a game says of itself: its words, ranks, options and rulings."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct

from rules.catalogue.index import Catalogue
from rules.catalogue.records import CatalogueData, Record, Sublist, Upgrade


class Words(Struct, frozen=True, kw_only=True):
    """The game's own terms, as a heading would print them."""

    points: str = "TV"
    force: str = "Force"
    group: str = "Group"
    primary: str = "Primary Unit"
    support: str = "Support Unit"
    ua: str = "UA"
    model: str = "Model"


class Rank(Struct, frozen=True):
    id: str
    # As a roster prints it, such as "CO".
    short: str
    name: str
    summary: str = ""


class Term(Struct, frozen=True):
    """A word of the game that is no record of its catalogue, such as a stat line's heading."""

    code: str
    name: str
    summary: str


class Guide(Struct, frozen=True, kw_only=True):
    """What a newcomer is told. It is kept apart from the catalogue, so every version has it."""

    terms: tuple[Term, ...] = ()
    # By id: how a faction or a sub-list plays, and why an upgrade costs what it does.
    factions: dict[str, str] = {}
    sublists: dict[str, str] = {}
    prices: dict[str, str] = {}
    # How many of a unit a printed limit, such as "0+" or none at all, allows in a squad.
    limits: Callable[[str], str] = lambda printed: printed
    # What an upgrade changes, for one with no summary of its own.
    changes: Callable[[Upgrade, Catalogue], str] = lambda upgrade, catalogue: ""


class Option(Struct, frozen=True):
    """A force-wide choice: true or false, or a faction's id."""

    id: str
    name: str
    kind: Literal["flag", "faction"] = "flag"
    help: str = ""
    # Whether it takes every player's consent, which no check can know of.
    by_agreement: bool = False


class Ruling(Struct, frozen=True):
    """How a passage of the book is read, for players. A Finding names one by its id."""

    id: str
    title: str
    text: str
    source: str = ""


class Coverage(Struct, frozen=True):
    """A row of the coverage table: what becomes of one named rule of the book."""

    section: str
    rule: str
    status: Literal["enforced", "play note", "ruling", "left out"]
    ruling: str = ""
    # Why a way of building or pricing a force is left out, and what a player can do instead.
    reason: str = ""


class Choice(Struct, frozen=True):
    """An upgrade to list in the builder. Whether it is allowed is left to the checker."""

    upgrade: Upgrade
    on: str = ""
    # The heading that it is listed under.
    section: str = "Upgrades"
    # Whether the player may buy several at once, such as rounds of ammunition.
    counted: bool = False
    # What it is called under its heading, where that is not the upgrade's name with its `on`.
    title: str = ""
    # Whether the count is a level, to be stepped up and down, such as a skill's.
    stepped: bool = False
    # For a level that may go below 0: the upgrade that takes one away.
    opposite: Upgrade | None = None
    # The label of an `on` for the player to type, where that is any text.
    asks: str = ""


class Designer(Struct, frozen=True):
    """A page for designing one model from parts, for the units that have this tag."""

    title: str
    text: str
    unit_tag: str
    # The headings of the figures that its parts change, which stay in view as they are chosen.
    live: tuple[str, ...] = ()


class Mismatch(Struct, frozen=True):
    """A figure that a record holds twice, with two values."""

    field: str
    message: str
    # Whether an edit that causes it is refused, or only warned of.
    refused: bool = False


class Game(Struct, frozen=True, kw_only=True, eq=False):
    id: str
    name: str
    summary: str
    # Compiles a catalogue to a Ruleset (a type from a later layer), or raises CatalogueError.
    ruleset: Callable[["Game", Catalogue], Any]
    words: Words = Words()
    default_limit: int = 100
    # The section of the book that sets the points limit.
    limit_source: str = ""
    limit_ruling: str = ""
    # With no ranks, `rank` is ignored; so is `ua` when the catalogue has no UAs.
    ranks: tuple[Rank, ...] = ()
    options: tuple[Option, ...] = ()
    # What the builder offers. A document may hold more, and the rules judge that.
    has_groups: bool = True
    has_support: bool = True
    rulings: tuple[Ruling, ...] = ()
    # Said on every page and roster of the game.
    notice: str = ""
    # Set when upgrades tagged "secret" are kept from all but the owner; said on what others see.
    secrecy_notice: str = ""
    # The game whose catalogue this one draws on, and the part that it takes.
    borrows: str = ""
    borrow: Callable[[CatalogueData], CatalogueData] = lambda data: data
    designer: Designer | None = None
    # Asked of a keeper's edits, and never when compiling.
    mismatches: Callable[[Record], Iterable[Mismatch]] = lambda record: ()
    edition: str = ""
    # None where the book states no year.
    year: int | None = None
    battle_size: str = ""
    guide: Guide = Guide()
    # For one of a book's ways to play: what it is called beside the others, such as "Tactical".
    scale: str = ""
    # The id of the game that it is listed under; empty for that game itself.
    scale_of: str = ""

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.guide.terms

    # How its own records alter the borrowed ones, whose ids they may share.
    adapt: Callable[[CatalogueData], CatalogueData] = lambda data: data

    def summary_of(self, record: Record) -> str:
        """How a faction or a sub-list plays. One that a keeper added is described by its notes."""
        written = self.guide.sublists if isinstance(record, Sublist) else self.guide.factions
        return written.get(record.id, record.notes)

    def compile(self, data: CatalogueData, version: str = "") -> Any:
        """`data` is the game's own records, after any that it borrows."""
        return self.ruleset(self, Catalogue(self.adapt(data), version))

    def load(self, records_of: Callable[[str], CatalogueData], version: str = "") -> Any:
        """`compile`, given a function from a game's id to its own records."""
        borrowed = self.borrow(records_of(self.borrows)) if self.borrows else CatalogueData()
        return self.compile(borrowed + records_of(self.id), version)

    def rank(self, rank_id: str) -> Rank:
        return {rank.id: rank for rank in self.ranks}[rank_id]
