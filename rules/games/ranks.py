"""Ranks that only one model may hold: the rule, and its remedy."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from rules.checking import labels
from rules.document.draft import ForceDraft
from rules.document.findings import Finding, Remedy
from rules.document.parts import Line

_Remedies = Callable[[], Iterable[Remedy]]


def holders(lines: Iterable[Line], rank: str) -> list[Line]:
    return [line for line in lines if line.rank == rank]


def headcount(lines: Iterable[Line]) -> int:
    return sum([line.count for line in lines])


class SoleRank(Struct, frozen=True):
    """A rank that a force or a group has once. Its messages may name {owner} and {held}."""

    code: str
    ruling: str
    source: str
    too_many: str
    # Empty if the rank may be left vacant.
    missing: str = ""
    # Where in a surplus holder's line the finding points.
    field: str = ""

    def check(
        self,
        held_by: Sequence[Line],
        relieve: _Remedies,
        appoint: _Remedies | None = None,
        owner: str = "",
        path: str = "/groups",
    ) -> list[Finding]:
        """`relieve` mends too many holders and `appoint` none, which is reported at `path`."""
        held = headcount(held_by)
        if held == 1 or not (held or self.missing):
            return []
        finding = Finding(
            self.code,
            (self.too_many if held else self.missing).format(owner=owner, held=held),
            held_by[-1].path + self.field if held else path,
            self.source,
            self.ruling,
            unfinished=not held,
            excess=abs(held - 1),
            remedies=relieve if held else appoint,
        )
        return [finding]


def keep_one(
    lines: Sequence[Line], kept: Line, label: str, rank: str | None = None, title: str = ""
) -> Remedy:
    """Give all but one model of `kept` another rank, or none. `label` says who is kept."""
    others = [(line, count) for line in lines if (count := line.count - (line is kept))]

    def edit(draft: ForceDraft) -> None:
        for line, count in others:
            draft.change_models(line.path, count, rank=rank)

    whom = labels.whom(others)
    rest = f"make {whom} {title}" if rank else f"take the rank from {whom}"
    return Remedy(f"{label}, and {rest}", edit)
