"""Counting copies of upgrades however their entries are split, and selling the surplus."""

from collections.abc import Iterable, Iterator, Mapping

from rules.document.draft import ForceDraft
from rules.document.findings import Remedy
from rules.document.parts import Bought


def copies(entries: Iterable[Bought]) -> int:
    return sum([bought.count for bought in entries])


def by_upgrade(entries: Iterable[Bought]) -> dict[str, list[Bought]]:
    found: dict[str, list[Bought]] = {}
    for bought in entries:
        found.setdefault(bought.upgrade.id, []).append(bought)
    return found


def surplus(entries: Iterable[Bought], keep: int) -> dict[Bought, int]:
    """How many copies of each entry come after the first `keep`."""
    extra = {}
    for bought in entries:
        if bought.count > keep:
            extra[bought] = bought.count - keep
        keep = max(0, keep - bought.count)
    return extra


def sell_copies(sold: Mapping[Bought, int], label: str = "") -> Remedy:
    """Remove that many copies of each entry. The entries belong to one line or one squad."""

    def edit(draft: ForceDraft) -> None:
        for bought in sorted(sold, key=lambda bought: -int(bought.path.rpartition("/")[2])):
            if (left := bought.count - sold[bought]) > 0:
                draft.set(f"{bought.path}/count", left if left > 1 else None)
            else:
                draft.remove(bought.path)

    names = ", ".join(dict.fromkeys(bought.upgrade.name for bought in sold))
    return Remedy(label or f"Remove {names}", edit)


def sell_entries(entries: Iterable[Bought]) -> Iterator[Remedy]:
    yield sell_copies(surplus(entries, 0))


def keep_only(entries: Iterable[Bought], keep: int = 1) -> Remedy:
    """For entries of one upgrade."""
    sold = surplus(entries, keep)
    return sell_copies(sold, f"Keep just {keep} × {next(iter(sold)).upgrade.name}")
