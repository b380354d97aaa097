"""A huge roster is shown a part at a time. Any usual force is one part."""

from msgspec import Struct

from rules.document.force import Force
from rules.editing.places import Place

_LINES = 200


class Part(Struct, frozen=True):
    number: int
    # How many lines the whole force has.
    lines: int

    @classmethod
    def showing(cls, force: Force, place: Place, asked: int) -> "Part | None":
        """The part that holds the place or else the one asked for; None if there is only one."""
        lines = sum(len(squad.lines) for squad in force.squads())
        if lines <= _LINES:
            return None
        if place.group is not None and place.is_in(force):
            before = [squad for group in force.groups[: place.group] for squad in group.squads]
            before += [force.groups[place.group].primary] * (place.role == "support")
            asked = (sum(len(squad.lines) for squad in before) + (place.line or 0)) // _LINES + 1
        return cls(max(min(asked, (lines - 1) // _LINES + 1), 1), lines)

    @property
    def first(self) -> int:
        return (self.number - 1) * _LINES + 1

    @property
    def last(self) -> int:
        return min(self.number * _LINES, self.lines)

    @property
    def window(self) -> range:
        # The last part also takes the empty groups after the last line.
        return range(self.first - 1, self.last + (self.last == self.lines))
