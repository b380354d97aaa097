"""What a game supplies. Everything outside a game's own package works through these classes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from rules import remedies
from rules.catalogue import Catalogue
from rules.completion.recruiting import Recruiter
from rules.findings import Finding, Remedy
from rules.force import Force, Line, Squad
from rules.points import Points
from rules.records import GENERIC, CatalogueData, Trait, Unit, Upgrade
from rules.report import GroupReport, Note, PricePart, StatLine

# Shared by the re-checks of one force. A game keeps results here under keys that hold the Group.
Memo = dict[Any, Any]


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


class Option(Struct, frozen=True):
    """A force-wide choice: true or false, or a faction's id."""

    id: str
    name: str
    kind: Literal["flag", "faction"] = "flag"
    help: str = ""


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
    status: Literal["enforced", "play note", "ruling"]
    ruling: str = ""


class Choice(Struct, frozen=True):
    """An upgrade to list in the builder. Whether it is allowed is left to the checker."""

    upgrade: Upgrade
    on: str = ""
    # The heading that it is listed under.
    section: str = "Upgrades"
    # Whether the player may buy several at once, such as rounds of ammunition.
    counted: bool = False


class Designer(Struct, frozen=True):
    """A page for designing one model from parts, for the units that have this tag."""

    title: str
    text: str
    unit_tag: str


class Description(Struct, frozen=True):
    groups: tuple[GroupReport, ...]
    price: tuple[PricePart, ...] = ()
    notes: tuple[Note, ...] = ()


class Assessment(Struct, frozen=True):
    cost: Points
    findings: Sequence[Finding]
    # Called once for the final report, and never for a re-check.
    describe: Callable[[], Description]


class Game(Struct, frozen=True, kw_only=True, eq=False):
    id: str
    name: str
    summary: str
    # Compiles a catalogue, or raises CatalogueError.
    ruleset: Callable[["Game", Catalogue], "Ruleset"]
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

    def compile(self, data: CatalogueData, version: str = "") -> "Ruleset":
        """`data` is the game's own records, after any that it borrows."""
        return self.ruleset(self, Catalogue(data, version))

    def rank(self, rank_id: str) -> Rank:
        return {rank.id: rank for rank in self.ranks}[rank_id]


class Ruleset(ABC):
    """A game's rules, compiled against one catalogue. Threads share it, so it keeps no state
    about a force, and any cache on it is bounded.
    """

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        self.game = game
        self.catalogue = catalogue

    @abstractmethod
    def assess(self, force: Force, memo: Memo) -> Assessment:
        """Price and check a force. The engine itself adds `over-limit` and `empty-force`, and
        flags retired records.
        """

    @abstractmethod
    def stat_line(self, unit: Unit) -> StatLine:
        """The unit as printed."""

    @abstractmethod
    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterable[Choice]:
        """What to list for a line, or for the squad itself, forbidden neighbours included."""

    @abstractmethod
    def coverage(self) -> Iterable[Coverage]:
        """Every named construction rule of the book."""

    def unit_choices(self, force: Force, squad: Squad) -> Iterable[Unit]:
        """Every unit that the force could have in some squad."""
        factions = (force.faction.id, GENERIC)
        return [unit for unit in self.catalogue.data.units if unit.faction in factions]

    def uas_of(self, force: Force, unit: Unit) -> Iterable[str]:
        """The UAs of the squads that a unit could join in this force."""
        return [availability.ua for availability in unit.availabilities]

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        """The ranks to try for a model being added, in order; "" is no rank."""
        return ("",)

    def option_choices(self, force: Force, option: Option) -> Sequence[str] | None:
        """The factions on offer for an option (none for a flag); None if it doesn't apply."""
        return ()

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        """The `on` of an upgrade in its standard spelling, or UnreadableError."""
        return on.strip()

    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        """Ways to bring a force that is `excess` over its limit back under it."""
        return remedies.savings(force, excess)

    def recruiter(self, force: Force) -> Recruiter | None:
        """What list completion may add to this force; None in a game with no prices."""
        return None

    def explain(self, trait: str) -> list[Trait]:
        """The glossary entries for a trait as a stat line prints it, such as "ECM:+2D6 (CJ)"."""
        traits = self.catalogue.traits
        found = (
            traits.find(part) or traits.find(part.partition(":")[0])
            for part in re.split(r"[(),]", trait)
            if part.strip()
        )
        return list(dict.fromkeys(entry for entry in found if entry is not None))
