"""One model as it is fielded. It depends on no other model, so equal ones are worked out once."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from rules.catalogue.points import Points
from rules.document.findings import Finding, Remedy
from rules.document.report import PricePart, StatLine, UpgradeReport
from rules.games.blitz_common.profiles import Profile
from rules.games.blitz_common.records import CompiledUnit, CompiledUpgrade
from rules.games.blitz_common.ua_limits import UaLimit

# An upgrade's id, its `on` and its count.
Order = tuple[str, str, int]


class Fault(Struct, frozen=True):
    """A finding that doesn't yet know its place. The text follows the name of who is at fault."""

    code: str
    text: str
    source: str
    ruling: str
    # The entries of `upgrades` that removing would cure it; the finding points at the last.
    entries: tuple[int, ...] = ()
    # For a purchase that may stay in smaller number: how many.
    keep: int = 0
    excess: int = 1
    warning: bool = False

    def finding(
        self, who: str, path: str, fix: Callable[[], Iterable[Remedy]], models: int = 1
    ) -> Finding:
        said = self.code, f"{who} {self.text}", path, self.source, self.ruling, self.warning
        return Finding(*said, excess=self.excess * models, remedies=fix)


class Model(Struct, frozen=True, eq=False, kw_only=True):
    chassis: CompiledUnit
    unit: str
    faction: str
    rank: str
    # With its own upgrades and the sub-list's bonuses, but not its squad's upgrades.
    profile: Profile
    stats: StatLine
    # Its type's first word.
    kind: str
    # The bits of the force's model selectors that it matches.
    bits: int
    # The `check_filters` that it passes.
    signs: int
    # What it counts for in a squad's size, and whether being an APC lowered that.
    actions: int
    apc: bool
    # Its mark in the squad's UA; None if it lacks that UA.
    mark: UaLimit | None
    # Whether it has that UA only through an upgrade, whose limit then stands in for the unit's.
    granted: bool
    # Its table upgrades that the squad may hold only so many of.
    limited: tuple[tuple[CompiledUpgrade, UaLimit], ...]
    # The upgrades that it has and may have.
    held: frozenset[str]
    # Every veteran upgrade on it, allowed or not.
    veteran_upgrades: frozenset[str]
    printed_vet: bool
    vet: bool
    duelist: bool
    medic: bool
    needs_veteran_squad: bool
    # Whether it takes one of the squad's places for a drone on a model with no Drone Bay.
    loose_drone: bool
    faults: tuple[Fault, ...]
    cost: Points
    # The unit's own price, as the sub-list has it.
    unit_cost: Points
    price: tuple[PricePart, ...]
    upgrades: tuple[UpgradeReport, ...]
    # What one of each held upgrade costs it.
    paid: dict[str, Points]
    # How many of its unit that `mark` lets the squad hold; None for any number.
    most: int | None = None
