"""Small pieces of players' sentences."""

from collections.abc import Iterable

from rules.checking.labels import listed

ROLE_NAMES = {"primary": "Primary Unit", "support": "Support Unit"}
_MOST_LISTED = 6


def series(items: Iterable[str], last: str = "and") -> str:
    """A short list, with no repeats."""
    return listed(dict.fromkeys(items), last, _MOST_LISTED)


def counted(number: int, noun: str, zero: str = "0") -> str:
    """ "1 action", "2 Hunter Gunners"; a name with no easy plural is "2 × Ferret Mk. 2"."""
    if number == 1:
        return f"1 {noun}"
    easy = noun[-1].isalpha() and noun[-1].islower() and not noun.endswith(tuple("sxyzhi"))
    return f"{number or zero} {noun}s" if easy else f"{number} × {noun}"


def within(number: int, noun: str, least: int, most: int) -> str:
    """A squad's size beside the sizes allowed, such as "5 actions (4 to 6 allowed)"."""
    allowed = str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"
    return f"{counted(number, noun)} ({allowed} allowed)"


def times(number: int) -> str:
    return "twice" if number == 2 else f"{number} times"
