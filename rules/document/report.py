"""The report: the one result that every page, export and API reply shows."""

from typing import Literal

from msgspec import Struct

from rules.catalogue.points import Points
from rules.document.draft import Patch


class WeaponLine(Struct, frozen=True):
    code: str
    name: str
    # As a stat line prints it, such as "LAC (Arm, Split:2)".
    label: str
    # Column heading to value, in the order shown, such as {"Range": '6-18/36"', "PEN": "6"}.
    stats: dict[str, str] = {}
    # The weapon table's traits and the mounting's together.
    traits: tuple[str, ...] = ()


class StatLine(Struct, frozen=True):
    # Column heading to value, in the order shown, such as {"MR": '5" W', "AR": "6"}.
    values: dict[str, str] = {}
    weapons: tuple[WeaponLine, ...] = ()
    traits: tuple[str, ...] = ()
    # The boxes on a data card, such as {"Hull": 5, "Structure": 1}.
    damage: dict[str, int] = {}
    # Parts with stat lines of their own, by name.
    components: dict[str, "StatLine"] = {}


class PricePart(Struct, frozen=True):
    label: str
    cost: Points


class UpgradeReport(Struct, frozen=True):
    id: str
    name: str
    on: str = ""
    count: int = 1
    cost: Points = 0


class ModelReport(Struct, frozen=True, kw_only=True):
    """One line of the document. `cost` and `actions` are for all its models together."""

    unit: str
    unit_name: str
    name: str = ""
    notes: str = ""
    count: int
    rank: str = ""
    cost: Points
    actions: int
    # One model's price, and the parts that add up to it.
    each: Points
    price: tuple[PricePart, ...]
    # Whether the player typed the price.
    typed: bool = False
    # One for each entry of the line's `upgrades`, in order.
    upgrades: tuple[UpgradeReport, ...] = ()
    stats: StatLine


class SquadReport(Struct, frozen=True, kw_only=True):
    ua: str = ""
    cost: Points
    actions: int
    # The squad's size against its bounds, in the game's words, such as "5 of 4-6 actions".
    size: str = ""
    veteran: bool = False
    upgrades: tuple[UpgradeReport, ...] = ()
    # What the squad pays or saves beyond its models' own prices.
    price: tuple[PricePart, ...] = ()
    models: tuple[ModelReport, ...] = ()


class GroupReport(Struct, frozen=True, kw_only=True):
    name: str = ""
    label: str
    notes: str = ""
    cost: Points
    actions: int
    primary: SquadReport
    # None when the group has no support squad.
    support: SquadReport | None = None


class Note(Struct, frozen=True):
    """A rule that matters only in play, or something that every roster must say."""

    title: str
    text: str
    source: str = ""


class Fix(Struct, frozen=True):
    label: str
    patch: Patch
    cost_change: Points


class Violation(Struct, frozen=True):
    code: str
    severity: Literal["error", "warning"]
    message: str
    path: str = ""
    source: str = ""
    ruling: str = ""
    fixes: tuple[Fix, ...] = ()
    # Whether more building clears it. It is an error all the same.
    unfinished: bool = False


class Report(Struct, frozen=True, kw_only=True):
    legal: bool
    cost: Points
    limit: int
    catalogue: str
    violations: tuple[Violation, ...]
    groups: tuple[GroupReport, ...]
    # What the force pays or saves beyond its groups' own costs.
    price: tuple[PricePart, ...] = ()
    notes: tuple[Note, ...] = ()

    def squads(self) -> list[SquadReport]:
        return [squad for group in self.groups for squad in (group.primary, group.support) if squad]

    @property
    def errors(self) -> list[Violation]:
        return [violation for violation in self.violations if violation.severity == "error"]

    @property
    def unfinished(self) -> bool:
        """Not legal, but only for what it still lacks."""
        return not self.legal and all(error.unfinished for error in self.errors)
