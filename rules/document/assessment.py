"""What a game's rules say of a force, before the checker makes it a report."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.document.findings import Finding, Remedy
from rules.document.parts import Line
from rules.document.report import GroupReport, Note, PricePart

# Shared by the re-checks of one force. A game keeps results here under keys that hold the Group
# or the Line.
Memo = dict[Any, Any]


class Description(Struct, frozen=True):
    groups: tuple[GroupReport, ...]
    price: tuple[PricePart, ...] = ()
    notes: tuple[Note, ...] = ()


class Assessment(Struct, frozen=True):
    cost: Points
    findings: Sequence[Finding]
    # Called once for the final report, and never for a re-check.
    describe: Callable[[], Description]
    # `Ruleset.savings` for a given excess, from a game that can reuse this check's work.
    savings: Callable[[Points], Iterable[Remedy]] | None = None


# A line, a cheaper unit for it, what each swap saves, and how many of that unit there is room for.
Downgrade = tuple[Line, Unit, Points, int]
