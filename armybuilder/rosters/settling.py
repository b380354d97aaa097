"""What a player does about a roster's unread lines: skip, correct or retype each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from armybuilder.rosters.results import Unread


def questions(unread: Sequence[Unread]) -> list[tuple[list[Unread], list[str]]]:
    """Each line to settle: its reasons, and the lines that follow its fate."""
    reasons: defaultdict[int, list[Unread]] = defaultdict(list)
    followers: defaultdict[int, dict[int, str]] = defaultdict(dict)
    leading = {one.line for one in unread if not one.belongs_to}
    for one in unread:
        if one.belongs_to in leading:
            followers[one.belongs_to][one.line] = one.text.strip()
        else:
            reasons[one.line].append(one)
    return [(found, list(followers[number].values())) for number, found in reasons.items()]


def with_followers(unread: Iterable[Unread], chosen: Collection[int]) -> list[Unread]:
    """Those lines, and what belongs to them, which would otherwise pass to a neighbour."""
    return [one for one in unread if one.line in chosen or one.belongs_to in chosen]


def settle(
    text: str, to_skip: Iterable[Unread], rewrites: Mapping[int, str], typed: Mapping[int, str]
) -> tuple[str, list[str]]:
    """The text with these choices made, and the lines that it skipped.

    Both mappings are by line number. A rewrite is the whole line; what is typed keeps its indent.
    """
    skips = {one.line: one for one in to_skip}
    kept, skipped = [], []
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        retyped = typed.get(number, "").strip()
        if number in skips:
            skipped.append(line.strip())
            # Without its heading, the models below would join the squad above.
            kept += [f"{heading}\n" for heading in skips[number].headings]
        elif number in rewrites:
            kept.append(f"{rewrites[number]}\n")
        elif retyped not in ("", line.strip()):
            kept.append(f"{line[: len(line) - len(line.lstrip())]}{retyped}\n")
        else:
            kept.append(line)
    return "".join(kept), skipped
