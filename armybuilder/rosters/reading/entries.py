"""The line parser. It reads every token of a line, or raises LineError."""

from msgspec.structs import replace

from armybuilder.rosters.reading.cursor import LINKS, PAUSES, Cursor, LineError, Sought, end_of
from armybuilder.rosters.reading.headings import Heading, read_heading, starts_heading
from armybuilder.rosters.reading.naming import skip_description, take_record
from armybuilder.rosters.reading.steps import Entry, Wanted
from armybuilder.rosters.reading.tokens import MOST_TOKENS_ON_A_LINE
from armybuilder.rosters.reading.upgrades import as_model, mounts_on, read_choice, shortened_upgrade
from armybuilder.rosters.reading.vocabulary import Found
from rules.names import quoted
from rules.records import Unit, Upgrade

_UPGRADED = ("upgrade", "upgraded", "upgrades")
_HAS = ("with", "is", "are", "as", "has", "have")


class LineParser:
    """`steps` holds what was read before an error too. `tied` says that the line, by its indent
    or its label, belongs to the model above.
    """

    def __init__(self, cursor: Cursor, allies: tuple[str, ...] = (), tied: bool = False) -> None:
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

    def parse(self) -> list[Heading | Entry]:
        cursor = self.cursor
        if len(cursor.tokens) > MOST_TOKENS_ON_A_LINE:
            raise LineError("The line is too long.")
        if cursor.peek().key == "/":
            raise LineError("This looks like a comment. Remove the line, or its slashes.")
        while not cursor.done:
            key = cursor.peek().key
            if self._is_filler(key):
                cursor.at += 1
                continue
            if key in PAUSES or key in LINKS:
                self.gap.append(key)
                self.tied |= key == "with"
                cursor.at += 1
                continue
            if not (self._heading() or self._part() or self._named() or self._detail()):
                raise self._unknown()
            self.gap = []
        return self.steps

    def _is_filler(self, key: str) -> bool:
        """The "a" of "with a Recon Drone", and the "upgrade" of "Headhunter upgrade"."""
        if key in ("a", "an") and not self.cursor.purchase_end():
            return bool(self.cursor.purchase_end(1))
        return key == "upgrade" and isinstance(self.last, Wanted) and not self.gap

    def _begin(self, entry: Entry) -> Entry:
        self.entry, self.host = entry, None
        self.steps.append(entry)
        return entry

    def _current(self) -> Entry:
        return self.entry or self._begin(Entry(amends=True))

    def _heading(self) -> bool:
        cursor = self.cursor
        inside = cursor.peek().bracketed or (cursor.at and not self.gap)
        if inside or not starts_heading(cursor):
            return False
        heading = Heading()
        self.steps.append(heading)
        read_heading(cursor, heading)
        self.entry, self.last, self.tied = None, None, False
        return True

    def _part(self) -> bool:
        """Some of the latest models: "one upgraded to …", "2 with …", "1 CO"."""
        cursor = self.cursor
        # The book's own example has "on Jaguar upgrade to" for "one".
        ahead = cursor.leading_count() or int(cursor.peek().key == "on")
        if not ahead or (cursor.at and not self.gap) or cursor.purchase_end():
            return False
        unit = cursor.find(self.vocabulary.units, ahead)
        verb = unit.end - cursor.at if unit else ahead
        ranked = end_of(cursor.find(self.vocabulary.ranks, verb)) > cursor.purchase_end(verb)
        key = cursor.peek(verb).key
        upgraded = key in _UPGRADED or cursor.text_of(cursor.peek(verb)).lower().startswith(
            "upgraded"
        )
        if not (upgraded or (not unit and (key in _HAS or ranked))):
            return False
        if cursor.peek().key in ("x", "×") and self.entry:
            return False
        count = 1 if cursor.take("on") else cursor.take_count()
        entry = self._begin(Entry(amends=True, count=count))
        if unit:
            entry.unit = self._take_unit(unit)
        if not ranked:
            cursor.at += 1
            for filler in (("to", "with"), ("a", "an", "the")):
                if not cursor.purchase_end():
                    cursor.take(*filler)
        self.tied, self.last = True, None
        return True

    def _named(self) -> bool:
        """A unit or an upgrade, with any count before it, or a rank."""
        cursor, vocabulary = self.cursor, self.vocabulary
        rank = cursor.find(vocabulary.ranks)
        ahead = 0 if cursor.purchase_end() or rank else cursor.leading_count()
        if ahead and self.last and not self.gap:
            return False
        unit, upgrade = (
            cursor.find(vocabulary.units, ahead),
            cursor.find(vocabulary.upgrades, ahead),
        )
        tied = self.tied or (cursor.peek().bracketed and self.entry is not None)
        if rank and rank.end >= max(end_of(unit), end_of(upgrade) + self.tied):
            self._rank(rank.meanings[0].id)
            cursor.at, self.last = rank.end, None
            return True
        if not unit and not upgrade:
            return False
        is_unit = end_of(unit) >= end_of(upgrade) + tied
        if is_unit and not self._may_start_models():
            return False
        count = cursor.take_count() if ahead else None
        self.last_start = cursor.at
        if unit and is_unit:
            taken = self._take_unit(unit)
            self._models(Entry(taken, count=count))
            skip_description(cursor, taken)
        elif upgrade:
            owner = (self.entry.unit.faction,) if self.entry and self.entry.unit else ()
            chosen = take_record(
                cursor, vocabulary.catalogue.upgrades, upgrade, owner + self.allies
            )
            span = cursor.span(self.last_start, upgrade.end)
            self._upgrade(Wanted(chosen, span, "", count or 1, count is not None, tied))
        return True

    def _may_start_models(self) -> bool:
        if self.entry is None or (self.entry.amends and self.entry.count is None):
            return True
        separated = any(key in (",", ";", "|", "+", "&", "and", "plus") for key in self.gap)
        return separated and not self.cursor.peek().bracketed

    def _take_unit(self, found: Found[Unit]) -> Unit:
        return take_record(self.cursor, self.vocabulary.catalogue.units, found, self.allies)

    def _models(self, entry: Entry) -> None:
        early = self.entry
        if early and early.amends and early.count is None and (not early.upgrades or not self.gap):
            # What came first describes these models: "CO: Hunter", "Veteran Hunter".
            self.steps.pop()
            bare = [figure for figure in early.figures if figure.kind == "bare"]
            if bare and bare[0].amount != 1 and entry.count is None:
                raise LineError(f'Is {bare[0].amount} a count? If so, write "{bare[0].amount}x".')
            entry.figures += [figure for figure in early.figures if figure.kind != "bare"]
            entry.rank, entry.name = early.rank, early.name
            for wanted in early.upgrades:
                if wanted.counted_first:
                    entry.count, wanted.count, wanted.counted_first = wanted.count, 1, False
                wanted.tied = True
            entry.upgrades[:0] = early.upgrades
        self._begin(entry)
        self.tied, self.last = False, entry.unit

    def _upgrade(self, wanted: Wanted) -> None:
        wanted.shared = "plus" in self.gap
        apart = self.entry is None or (wanted.counted_first and self.gap)
        loose = apart and not (wanted.tied or wanted.shared) and wanted.upgrade.fits
        if loose and (wanted.counted_first or self._rank_ahead()):
            self._models(as_model(wanted, self.vocabulary.catalogue))
            return
        wanted.tied |= wanted.shared or "+" in self.gap
        wanted.on = read_choice(self.cursor, wanted.upgrade)
        if not (self.cursor.tokens[self.last_start].bracketed or "with" in self.gap):
            self.host = wanted.upgrade
        elif self.host and not wanted.on and mounts_on(self.cursor, wanted.upgrade, self.host):
            wanted.on = self.host.id
        elif not self.cursor.tokens[self.last_start].bracketed:
            self.host = wanted.upgrade
        self._current().upgrades.append(wanted)
        self.last = wanted

    def _rank_ahead(self) -> bool:
        return any(self.cursor.find(self.vocabulary.ranks, ahead) for ahead in range(5))

    def _rank(self, rank: str) -> None:
        entry = self._current()
        if entry.rank not in ("", rank):
            raise LineError("A model has one rank at most.")
        entry.rank = rank

    def _detail(self) -> bool:
        """A trailing count, a price, a name in quotes or a UA."""
        cursor = self.cursor
        if (
            cursor.leading_count() == 2
            and cursor.peek().bracketed
            and cursor.peek(2).kind == "number"
        ):
            return self._working()
        if cursor.leading_count() == 2 and self.entry:
            self._trailing_count(self.entry)
            return True
        if cursor.take_size():
            return True
        if (cursor.peek().key, cursor.peek(1).key) == ("no", "price"):
            self._current().unpriced, cursor.at = True, cursor.at + 2
        elif figure := cursor.take_figure():
            # "+2 TV" is an upgrade's price, and no use even on a model that the player prices.
            if "+" not in self.gap:
                self._current().figures.append(figure)
        elif not (self.entry and self.entry.name) and (name := cursor.take_quoted()) is not None:
            self._current().name = name
        elif self.entry and (ua := cursor.find(self.vocabulary.uas)) and self._bracketed(ua.end):
            self.entry.ua, cursor.at = ua.meanings[0].id, ua.end
        else:
            return self._shortened() or self._named_by_player()
        self.last = None
        return True

    def _working(self) -> bool:
        """Such as "(2 x 6 = 12)": the count again, and one model's price."""
        entry, count = self._current(), self.cursor.take_count()
        figure = self.cursor.take_figure()
        if figure is None or entry.amends or entry.count not in (None, count):
            raise LineError("The line gives two counts for one thing.")
        entry.count = count
        entry.figures.append(replace(figure, kind="each"))
        return True

    def _bracketed(self, end: int) -> bool:
        return (
            self.cursor.peek().bracketed and self.cursor.peek(end - self.cursor.at).kind != "word"
        )

    def _trailing_count(self, entry: Entry) -> None:
        cursor = self.cursor
        after = cursor.peek(2)
        leads = after.kind == "word" and (self.gap or cursor.peek().kind == "number")
        if leads and not cursor.find(self.vocabulary.ranks, 2) and after.key not in LINKS:
            raise self._unknown()
        bracketed, count = cursor.peek().bracketed, cursor.take_count()
        last = self.last
        closed = ")" in self.gap and not bracketed and self.cursor.tokens[self.last_start].bracketed
        if isinstance(last, Wanted) and last.count == 1 and not closed:
            if entry.amends and not last.tied and last.upgrade.fits and len(entry.upgrades) == 1:
                last.count = count
                entry.upgrades.clear()
                self._models(as_model(last, self.vocabulary.catalogue))
                return
            last.count = count
            if entry.count is None and not entry.amends:
                entry.assumptions.append(f"x{count} is taken to count the {last.upgrade.name}")
        elif entry.count is None and not entry.amends:
            entry.count = count
        else:
            raise LineError("The line gives two counts for one thing.")

    def _shortened(self) -> bool:
        """The "Thunder" of "one Jaguar upgraded to Thunder"."""
        if not self.entry or not self.entry.unit or not (self.tied or self.cursor.peek().bracketed):
            return False
        wanted = shortened_upgrade(self.cursor, self.entry.unit)
        if wanted:
            self.entry.upgrades.append(wanted)
            self.last = wanted
        return wanted is not None

    def _named_by_player(self) -> bool:
        """Such as "4x Hunter (Gear)", where the unit is a kind that players name and price."""
        cursor, start = self.cursor, self.cursor.at
        if self.entry:
            return False
        cursor.at += cursor.leading_count()
        first, end = cursor.at, cursor.phrase_end()
        unit = cursor.find(self.vocabulary.units, end + 1 - first)
        opens = cursor.peek(end - first).key == "("
        cursor.at = start
        if not (opens and unit and unit.meanings[0].cost is None and end - first < 20):
            return False
        count = cursor.take_count() if first > start else None
        name, cursor.at = cursor.text(first, end)[:200], end + 1
        self._models(Entry(self._take_unit(unit), count=count, name=name))
        return True

    def _unknown(self) -> LineError:
        cursor = self.cursor
        counted = cursor.leading_count()
        if counted and cursor.peek(counted).kind == "word":
            cursor.at += counted
        start, end = cursor.at, cursor.phrase_end()
        sought: Sought = "either"
        if self.last and not self.gap and not counted:
            start = self.last_start
            tied = isinstance(self.last, Wanted) and self.last.tied
            sought = "upgrade" if tied else "unit"
        elif self.tied or (self.entry and (cursor.peek().bracketed or "+" in self.gap)):
            sought = "upgrade"
        elif counted:
            sought = "unit"
        text = quoted(cursor.text(start, end))
        if cursor.tokens[start].kind != "word":
            return LineError(f"{text} is not understood here.")
        if sought == "upgrade" and end_of(cursor.find(self.vocabulary.units)) >= end:
            return LineError(f"{text} is a unit, so it needs a line of its own.")
        noun = "unit or upgrade" if sought == "either" else sought
        return LineError(f"There is no {noun} {text}.", cursor.span(start, end), sought)
