"""A whole force, and the rules that it is read against. Each type names the other.

All code outside `rules/games/` knows a game only as a `Ruleset`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rules.catalogue.game import Choice, Coverage, Game, Option
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import GENERIC, Faction, Record, Sublist, Trait, Unit, Upgrade
from rules.document.assessment import Assessment, Downgrade, Memo
from rules.document.briefing import Briefing, Command
from rules.document.draft import Document
from rules.document.findings import Finding, Remedy
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine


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
    # Whether this is a public version, which may be short of secrets.
    withheld: bool = False
    # Whether each unknown field holds models, by its key and its value's id. Such a field may be
    # most of a megabyte, which a re-check shouldn't search again.
    searched: dict[tuple[str, int], bool] = {}

    @property
    def title(self) -> str:
        """Its name, or what an unnamed force is called wherever it is shown."""
        if name := self.name.strip():
            return name
        game, factions = self.ruleset.game, self.ruleset.catalogue.data.factions
        owner = self.faction.name if sum(one.playable for one in factions) > 1 else game.name
        return f"{owner} {game.words.force.lower()}"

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

    def levels(self) -> Iterable[Choice]:
        """What a typed list may give as a name and a number, such as "Small Arms 3"."""
        return ()

    def parts(self, unit: Unit) -> Iterable[Choice]:
        """What a typed list may give this unit by the choice's title alone, such as "Lance"."""
        return ()

    def name_on(self, upgrade: Upgrade, on: str) -> str:
        """A standard `on` as players call it, where it is the id of something with a name."""
        return on

    @abstractmethod
    def savings(self, force: Force, excess: Points) -> Iterable[Remedy]:
        """Single changes that bring a force that is `excess` over its limit back under it."""

    def cheaper_units(self, force: Force, groups: Sequence[Group]) -> Iterable[Downgrade]:
        """What these groups' models could be swapped for, when a force needs several savings."""
        return ()

    def can_shrink_to(
        self, group: Group, left: Mapping[Line, int], actions: tuple[int, int]
    ) -> bool:
        """Whether a group is likely to stay legal with only so many of each line's models, which
        give its primary and support squads so many actions.
        """
        return any(left.values())

    def recruiter(self, force: Force) -> Any:
        """The Recruiter that list completion asks; None in a game with no prices."""
        return None

    def combat(self) -> Any:
        """The `rules.combat.attack.Combat` that odds ask; None in a game without them."""
        return None

    def why_unbuyable(self, upgrade: Upgrade) -> str:
        """Why no force at all could buy the upgrade, for its keeper; empty if one might."""
        if upgrade.fits and all(self.catalogue.units[unit].retired for unit in upgrade.fits):
            return "every unit that it fits is retired"
        return ""

    def briefing(self, force: "Force") -> Briefing:
        """Its Command Points, its army's rules and the game's quick reference."""
        return Briefing()

    def command(self, force: "Force", line: Line) -> Command:
        """What a model's rank brings to a game."""
        return Command()

    def summary_of(self, record: Record) -> str:
        """A faction, a sub-list or an upgrade, in one line."""
        if not isinstance(record, Upgrade):
            return self.game.summary_of(record)
        guide = self.game.guide
        effect = record.summary or guide.changes(record, self.catalogue)
        return f"{effect} {guide.prices.get(record.id, '')}".strip()

    def explain(self, trait: str) -> list[Trait]:
        """The glossary entries for a trait as a stat line prints it, such as "ECM:+2D6 (CJ)"."""
        traits = self.catalogue.traits
        found = (
            traits.find(part) or traits.find(part.partition(":")[0])
            for part in re.split(r"[(),]", trait)
            if part.strip()
        )
        return list(dict.fromkeys(entry for entry in found if entry is not None))
