"""What has been read of a line so far, which each phrase adds to."""

from armybuilder.rosters.reading.lines.headings import Heading
from armybuilder.rosters.reading.lines.naming import take_record
from armybuilder.rosters.reading.lines.slips import unknown_words
from armybuilder.rosters.reading.lines.steps import TWO_COUNTS, Entry, Wanted
from armybuilder.rosters.reading.words.cursor import Cursor, LineError, Sought
from armybuilder.rosters.reading.words.vocabulary import Found
from rules.catalogue.records import Unit, Upgrade

SEPARATORS = frozenset({",", ";", "|", "+", "&", "and", "plus"})


class LineState:
    """`steps` holds what was read before an error too. `tied` says that the line, by its indent
    or its label, belongs to the model above. `label` is a line such as "2iC:" just above it,
    and `above` the unit of the latest model.
    """

    def __init__(
        self,
        cursor: Cursor,
        allies: tuple[str, ...] = (),
        tied: bool = False,
        label: Entry | None = None,
        on_shelf: bool = False,
        above: Unit | None = None,
    ) -> None:
        self.cursor = cursor
        self.vocabulary = cursor.vocabulary
        self.allies = allies
        self.steps: list[Heading | Entry] = []
        self.entry: Entry | None = None
        self.tied = tied
        # The marks and linking words since the last phrase.
        self.gap: list[str] = []
        # The last phrase, if it was a unit or an upgrade, and where it began.
        self.last: Unit | Wanted | None = None
        self.last_start = 0
        # The upgrade that the next may be mounted on, as in "M.AR (Scope)".
        self.host: Upgrade | None = None
        # The last part named bare, which the next upgrade may be for, as in "LAC (60 ammo)".
        self.part: Wanted | None = None
        self.on_shelf = on_shelf
        # The unit that an upgrade would go to, whether this line names it or an earlier one.
        self.subject = above
        if label:
            self.begin(label)
            self.tied, self.gap = False, [":"]

    @property
    def unit(self) -> Unit | None:
        return self.entry.unit if self.entry else None

    def begin(self, entry: Entry) -> Entry:
        self.entry, self.host, self.part = entry, None, None
        self.subject = entry.unit or self.subject
        self.steps.append(entry)
        return entry

    def current(self) -> Entry:
        return self.entry or self.begin(Entry(amends=True))

    def early_label(self) -> Entry | None:
        """What came first, if it describes the next models: "CO: Hunter", "Veteran Hunter"."""
        early = self.entry
        if not early or not early.amends or early.count is not None:
            return None
        joined = SEPARATORS.isdisjoint(self.gap) and "with" not in self.gap
        return early if joined or not early.upgrades else None

    def take_unit(self, found: Found[Unit]) -> Unit:
        return take_record(self.cursor, self.vocabulary.catalogue.units, found, self.allies)

    def begin_models(self, entry: Entry) -> None:
        if early := self.early_label():
            self.steps.pop()
            entry.figures += early.figures
            entry.rank, entry.name, entry.ua = early.rank, early.name or entry.name, early.ua
            entry.assumptions += early.assumptions
            for wanted in early.upgrades:
                if wanted.counted_first:
                    if entry.count:
                        raise LineError(TWO_COUNTS)
                    entry.count, wanted.count, wanted.counted_first = wanted.count, 1, False
                wanted.tied = True
            entry.upgrades[:0] = early.upgrades
        self.begin(entry)
        self.tied, self.last = False, entry.unit

    def unknown(self) -> LineError:
        cursor = self.cursor
        counted = cursor.leading_count()
        if counted and cursor.peek(counted).kind == "word":
            cursor.at += counted
        start, end = cursor.at, cursor.phrase_end()
        sought: Sought = "either"
        like_a_unit = self.vocabulary.units.resembles(cursor.text(start, end))
        marked = self.entry and (self.tied or cursor.peek().bracketed or "+" in self.gap)
        follows = self.tied or (self.unit and not counted)
        if self.last and not self.gap and not counted:
            start = self.last_start
            tied = isinstance(self.last, Wanted) and self.last.tied
            sought = "upgrade" if tied else "unit"
        elif marked or (follows and not like_a_unit):
            sought = "upgrade"
        elif counted:
            sought = "unit"
        after = self.unit if start == cursor.at and not counted else None
        return unknown_words(cursor, start, end, sought, after)
