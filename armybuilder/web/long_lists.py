"""How much of a huge force one page shows. No real force reaches these sizes."""

from collections.abc import Iterator

from django.core.paginator import Page, Paginator
from msgspec.structs import replace

from armybuilder.rosters.sheet import Sheet, SheetGroup
from rules.document.report import Report
from rules.editing.places import Place

MOST_VIOLATIONS = 30
_LINES_A_PAGE = 200
_CARDS_A_PAGE = 300


class RosterPages:
    """A force's lines in order, cut into pages. A group or squad starts on its first line's."""

    def __init__(self, report: Report, number: int = 1, cards: int = 0) -> None:
        self._starts: dict[tuple[int, str], int] = {}
        lines = 0
        for index, group in enumerate(report.groups):
            for role, squad in (("primary", group.primary), ("support", group.support)):
                self._starts[index, role] = lines
                lines += len(squad.models) if squad else 0
        self._last_line = max(lines - 1, 0)
        count = 1 + max(self._last_line // _LINES_A_PAGE, (cards - 1) // _CARDS_A_PAGE)
        self.page: Page[int] = Paginator(range(count), 1).get_page(number)

    def number_of(self, group: int, role: str = "primary", line: int = 0) -> int:
        position = self._starts.get((group, role), 0) + line
        return 1 + min(position, self._last_line) // _LINES_A_PAGE

    def shows(self, group: int, role: str, line: int) -> bool:
        return self.number_of(group, role, line) == self.page.number

    def shows_squad(self, group: int, role: str, lines: int) -> bool:
        first, last = (self.number_of(group, role, line) for line in (0, max(lines - 1, 0)))
        return first <= self.page.number <= last

    def href(self, place: Place) -> str:
        if place.group is None:
            return f"#{place.anchor}"
        number = self.number_of(place.group, place.role or "primary", place.line or 0)
        return f"{'' if number == self.page.number else f'?page={number}'}#{place.anchor}"

    def cut(self, sheet: Sheet) -> Sheet:
        """The sheet with this page's lines and cards alone, and its first violations."""
        first_card = (self.page.number - 1) * _CARDS_A_PAGE
        errors = sheet.errors[:MOST_VIOLATIONS]
        return replace(
            sheet,
            groups=tuple(self._groups(sheet)),
            cards=sheet.cards[first_card : first_card + _CARDS_A_PAGE],
            errors=errors,
            warnings=sheet.warnings[: MOST_VIOLATIONS - len(errors)],
        )

    def _groups(self, sheet: Sheet) -> Iterator[SheetGroup]:
        for index, group in enumerate(sheet.groups):
            squads = []
            for squad in group.squads:
                if self.shows_squad(index, squad.role, len(squad.models)):
                    numbered = enumerate(squad.models)
                    models = [one for line, one in numbered if self.shows(index, squad.role, line)]
                    squads.append(replace(squad, models=tuple(models)))
            if squads:
                yield replace(group, squads=tuple(squads))
