"""Released names whose jobs are gone. Only `_moved.py` points here."""

from collections.abc import Iterable, Sequence

from rules.checking import labels
from rules.document.findings import Remedy
from rules.document.parts import Line
from rules.games.ranks import keep_one


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    names = list(words)
    return labels.listed(names, last, len(names))


def rerank_all_but_one(lines: Sequence[Line], rank: str | None, label: str) -> Remedy:
    return keep_one(lines, lines[0], label, rank, (rank or "").replace("-", " "))
