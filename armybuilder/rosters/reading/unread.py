"""The lines that were not understood, each with what it may have meant."""

from armybuilder.rosters.reading.words.cursor import LineError
from armybuilder.rosters.reading.words.tokens import Source
from armybuilder.rosters.reading.words.vocabulary import Names, Vocabulary, nearest
from armybuilder.rosters.results import Unread
from armybuilder.rosters.spelling import spell
from rules.catalogue.records import Purchase, Unit, Upgrade
from rules.document.errors import UnreadableError

MOST_UNREAD = 500
MOST_SEARCHES = 100
LONGEST_SHOWN = 6000


class UnreadLines:
    def __init__(self, vocabulary: Vocabulary, faction: str, units_only: bool = False) -> None:
        self.units_only = units_only
        self.vocabulary = vocabulary
        self.faction = faction
        self.lines: list[Unread] = []

    def add(
        self,
        line: Source,
        error: LineError,
        path: str = "",
        belongs_to: int = 0,
        headings: tuple[str, ...] = (),
    ) -> None:
        if len(self.lines) == MOST_UNREAD:
            first = self.lines[0]
            raise UnreadableError.at(
                "",
                f"More than {MOST_UNREAD} lines are not understood, so this can't be a list of "
                f"models. Line {first.line} is the first: {first.reason}",
            )
        start, end = error.span
        options = error.options
        if error.sought and len(self.lines) < MOST_SEARCHES:
            found = self._search(line.text[start:end], error.sought)
            options = (*options, *(new for new in found if new[0] not in dict(options)))[:3]
        options = tuple(option for option in options if option[1] != line.text[start:end])
        short = len(line.raw) <= LONGEST_SHOWN
        rewrites = [_rewritten(line, start, end, text) for _, text in options if short]
        self.lines.append(
            Unread(
                line.number,
                line.raw.strip() if short else f"{line.raw[:LONGEST_SHOWN]}…",
                error.reason,
                tuple(found for found, _ in options),
                path,
                tuple(rewrites),
                belongs_to,
                headings,
            )
        )

    def in_order(self) -> tuple[Unread, ...]:
        return tuple(sorted(self.lines, key=lambda unread: unread.line))

    def _search(self, text: str, sought: str) -> tuple[tuple[str, str], ...]:
        vocabulary = self.vocabulary
        if sought == "ua":
            ranked = sorted(vocabulary.uas.similar(text), key=lambda pair: -pair[0])
            return tuple(dict.fromkeys((ua.id, ua.id) for _, ua in ranked))[:3]
        # Players name some models by their upgrade, so a unit's search takes those in as well.
        tables: list[Names[Unit] | Names[Upgrade]] = [vocabulary.upgrades]
        if self.units_only and sought != "upgrade":
            tables = [vocabulary.units]
        elif sought != "upgrade":
            tables.append(vocabulary.units)
        found = nearest(text, self.faction, tables, models_only=sought == "unit")
        options = [(record.id, self._spell(record)) for record in found]
        if sought != "unit" and not self.units_only:
            ranks = {
                rank.id: rank.short for score, rank in vocabulary.ranks.similar(text) if score > 70
            }
            options[:0] = ranks.items()
        return tuple(options[:3])

    def _spell(self, record: Purchase) -> str:
        catalogue = self.vocabulary.catalogue
        if isinstance(record, Unit):
            return spell(catalogue.units, record, catalogue, self.faction)
        assert isinstance(record, Upgrade)
        return spell(catalogue.upgrades, record, catalogue, self.faction)


def _rewritten(line: Source, start: int, end: int, text: str) -> str:
    """The line as it was typed, where a layout has left these words in it, and else as restated."""
    old = line.text[start:end]
    pieces = line.typed.split(old) if old else []
    place = line.text.count(old, 0, start) + 1
    if len(pieces) - 1 == line.text.count(old):
        return old.join(pieces[:place]) + text + old.join(pieces[place:])
    return line.text[:start] + text + line.text[end:]
