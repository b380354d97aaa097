"""Finding, in a later revision, what a place held in an earlier one.

Documents carry no keys, so parts are paired by content: first those that are the same, then
those that are alike.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

import msgspec

from rules.document.draft import Document
from rules.editing.places import Place

# Parts with equal keys are taken to be one part. None matches nothing.
Key = Callable[[Document], Hashable | None]
_ROLES = ("primary", "support")


def follow(place: Place, before: Document, after: Document) -> Place | None:
    """Where it is now, changed or not; None if it is gone. Both documents are `write`'s."""
    if place.group is None or before is after:
        return place
    groups = _pair_groups(before["groups"], after["groups"])
    group = groups.get(place.group)
    if place.line is None:
        return None if group is None else Place(group, place.role)
    if group is not None:
        squad = Place(group, place.role)
        lines = _pair(_lines(place.parent, before), _lines(squad, after), _LINE_KEYS)
        if place.line in lines:
            return Place(group, place.role, lines[place.line])
    return _moved_line(place.part_of(before), before, after, groups)


def _moved_line(
    line: Document, before: Document, after: Document, groups: dict[int, int]
) -> Place | None:
    """The one squad that has gained a line just like this."""
    origins = {new: old for old, new in groups.items()}
    found = []
    for group in range(len(after["groups"])):
        for role in _ROLES:
            had = _lines(Place(origins[group], role), before) if group in origins else []
            copies = [i for i, new in enumerate(_lines(Place(group, role), after)) if new == line]
            found += [Place(group, role, index) for index in copies[had.count(line) :]]
    return found[0] if len(found) == 1 else None


def _lines(squad: Place, document: Document) -> list[Document]:
    lines: list[Document] = squad.part_of(document).get("models", [])
    return lines


def _pair_groups(old: Sequence[Document], new: Sequence[Document]) -> dict[int, int]:
    def still_in_place(index: int) -> bool:
        # A group with no models yet has little content to be known by.
        return index < len(new) and not (_units(old[index]) and _units(new[index]))

    return _pair(old, new, _GROUP_KEYS, still_in_place if len(new) >= len(old) else None)


def _pair(
    old: Sequence[Document],
    new: Sequence[Document],
    keys: Sequence[Key],
    still_in_place: Callable[[int], bool] | None = None,
) -> dict[int, int]:
    pairs = {}
    if len(old) == len(new):
        pairs = {index: index for index, part in enumerate(old) if part == new[index]}
    for key in (_content, *keys):
        taken = set(pairs.values())
        free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, part in enumerate(new):
            if index not in taken and (value := key(part)) is not None:
                free[value].append(index)
        for index, part in enumerate(old):
            if index not in pairs and (candidates := free.get(key(part))):
                pairs[index] = candidates.popleft()
    if still_in_place:
        taken = set(pairs.values())
        loose = (i for i in range(len(old)) if i not in pairs and i not in taken)
        pairs |= {index: index for index in loose if still_in_place(index)}
    # When one of several identical parts has gone, there is no telling which.
    lost = {_content(part) for index, part in enumerate(old) if index not in pairs}
    return {index: to for index, to in pairs.items() if _content(old[index]) not in lost}


def _content(part: Document) -> bytes:
    return msgspec.json.encode(part, order="sorted")


def _units(group: Document) -> tuple[str, ...]:
    return tuple(line["unit"] for role in _ROLES for line in group.get(role, {}).get("models", ()))


_GROUP_KEYS: tuple[Key, ...] = (
    lambda group: group.get("name"),
    lambda group: _units(group) or None,
    lambda group: _units(group)[:1] or None,
    lambda group: _units(group)[-1:] or None,
)
_LINE_KEYS: tuple[Key, ...] = (
    lambda line: _content({**line, "count": 1}),
    lambda line: (line["unit"], line.get("rank"), line.get("name")),
    lambda line: line["unit"],
)
