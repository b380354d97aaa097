"""Small pieces of players' sentences."""

from collections.abc import Iterable

ROLE_NAMES = {"primary": "Primary Unit", "support": "Support Unit"}
_MOST_LISTED = 6


def series(items: Iterable[str], last: str = "and") -> str:
    names = list(dict.fromkeys(items))
    if len(names) > _MOST_LISTED + 1:
        names[_MOST_LISTED:] = [f"{len(names) - _MOST_LISTED} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    """ "1 action", "2 Hunter Gunners"; a name with no easy plural is "2 × Ferret Mk. 2"."""
    if number == 1:
        return f"1 {noun}"
    easy = noun[-1].isalpha() and noun[-1].islower() and not noun.endswith(tuple("sxyzhi"))
    return f"{number} {noun}s" if easy else f"{number} × {noun}"
