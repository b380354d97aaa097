"""The line parser. It reads every token of a line, or raises LineError."""

from armybuilder.rosters.reading.lines.accounting import account_for
from armybuilder.rosters.reading.lines.details import read_detail
from armybuilder.rosters.reading.lines.headings import Heading, read_heading, starts_heading
from armybuilder.rosters.reading.lines.levels import read_level
from armybuilder.rosters.reading.lines.naming import skip_description, take_record
from armybuilder.rosters.reading.lines.parts import implied_choice, read_part
from armybuilder.rosters.reading.lines.state import SEPARATORS, LineState
from armybuilder.rosters.reading.lines.steps import DUELIST, Entry, Wanted
from armybuilder.rosters.reading.lines.upgrades import as_model, mounts_on, read_choice
from armybuilder.rosters.reading.lines.wordings import later_variant, loose_name, take_variant
from armybuilder.rosters.reading.words.cursor import LINKS, PAUSES, LineError, end_of
from armybuilder.rosters.reading.words.tokens import MOST_TOKENS_ON_A_LINE
from rules.catalogue.names import quoted
from rules.catalogue.records import Unit

_UPGRADED = ("upgrade", "upgraded", "upgrades")
_HAS = ("with", "is", "are", "as", "has", "have")


class LineParser(LineState):
    def parse(self) -> list[Heading | Entry]:
        cursor = self.cursor
        if len(cursor.tokens) > MOST_TOKENS_ON_A_LINE:
            raise LineError("The line is too long.")
        if cursor.line.fault:
            raise LineError(cursor.line.fault)
        if cursor.peek().key == "/":
            raise LineError("This looks like a comment. Remove the line, or its slashes.")
        while not cursor.done:
            key = cursor.peek().key
            if self._is_filler(key):
                cursor.at += 1
                continue
            if cursor.at == 0 and key == "(" and self._heading():
                continue
            if key in PAUSES or key in LINKS:
                self.gap.append(key)
                self.tied |= key == "with"
                cursor.at += 1
                continue
            phrases = (self._variant, self._heading, self._part, self._named)
            known = read_level(self) or read_part(self)
            if not (known or any(read() for read in phrases) or read_detail(self)):
                raise self.unknown()
            self.gap = []
        account_for(cursor, self.steps, self.on_shelf)
        return self.steps

    def _is_filler(self, key: str) -> bool:
        """The "a" of "with a Recon Drone", and the "upgrade" of "Headhunter upgrade"."""
        if key in ("a", "an") and not self.cursor.purchase_end():
            return bool(self.cursor.purchase_end(1))
        return key == "upgrade" and isinstance(self.last, Wanted) and not self.gap

    def _heading(self) -> bool:
        cursor = self.cursor
        inside = cursor.at and (cursor.peek().bracketed or not self.gap)
        if inside or not starts_heading(cursor):
            return False
        heading = Heading()
        self.steps.append(heading)
        start = cursor.at
        read_heading(cursor, heading)
        leads = heading.inline or heading.ua or heading.number or cursor.tokens[-1].key == ":"
        if self.unit and not leads:
            self.steps.pop()
            text = quoted(cursor.text(start, cursor.at))
            raise LineError(f"If {text} is a heading, put it before its models.")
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
        key, spelt = cursor.peek(verb).key, cursor.text_of(cursor.peek(verb)).lower()
        upgraded = key in _UPGRADED or spelt.startswith("upgraded")
        if not (upgraded or (not unit and (key in _HAS or ranked))):
            return False
        if cursor.peek().key in ("x", "×") and self.entry:
            return False
        count = 1 if cursor.take("on") else cursor.take_count()
        entry = self.begin(Entry(amends=True, count=count))
        if unit:
            entry.unit = self.take_unit(unit)
        if not ranked:
            cursor.use(cursor.at + 1)
            for filler in (("to", "with"), ("a", "an", "the")):
                if not cursor.purchase_end():
                    cursor.take(*filler)
        self.tied, self.last = True, None
        return True

    def _variant(self) -> bool:
        entry = self.entry
        if not entry or not entry.unit or entry.amends:
            return False
        if found := later_variant(self.cursor, entry.unit, self.gap):
            take_variant(self.cursor, found, entry, self.allies)
            self.last = None
        return found is not None

    def _count_ahead(self) -> int:
        """How many tokens a count takes here, with any marks after it, as in "(2x) Hunter"."""
        ahead = self.cursor.leading_count()
        return self.cursor.after_pauses(ahead) if ahead == 2 and not self.unit else ahead

    def _named(self) -> bool:
        """A unit or an upgrade, with any count before it, or a rank."""
        cursor, vocabulary = self.cursor, self.vocabulary
        rank = cursor.find(vocabulary.ranks)
        ahead = 0 if cursor.purchase_end() or rank else self._count_ahead()
        if ahead and self.last and not self.gap:
            return False
        unit = cursor.find(vocabulary.units, ahead)
        upgrade = cursor.find(vocabulary.upgrades, ahead)
        variant = loose_name(cursor, ahead, may_ask=not (ahead or self.on_shelf))
        if not (unit or variant):
            self._open_label(max(end_of(rank), end_of(upgrade)))
        tied = self.tied or (cursor.peek().bracketed and self.entry is not None)
        unit_end = end_of(variant) or end_of(unit)
        if rank and rank.end >= max(unit_end, end_of(upgrade) + self.tied):
            self._rank(rank.meanings[0].id)
            cursor.use(rank.end)
            self.last = None
            return True
        if not unit_end and not upgrade:
            return False
        is_unit = unit_end >= end_of(upgrade) + tied or variant is not None
        if is_unit and not self._may_start_models():
            return False
        start = cursor.at + ahead
        count = cursor.take_count() if ahead else None
        self.last_start = cursor.at = start
        if is_unit:
            entry = Entry(count=count, span=cursor.span(start, unit_end))
            if variant:
                take_variant(cursor, variant, entry, self.allies)
            elif unit:
                entry.unit = self.take_unit(unit)
            assert entry.unit is not None
            entry.plural = not self.on_shelf and cursor.is_plural(start, unit_end)
            self.begin_models(entry)
            skip_description(cursor, entry.unit)
        elif upgrade:
            friends = (self.unit.faction, *self.allies) if self.unit else self.allies
            chosen = take_record(cursor, vocabulary.catalogue.upgrades, upgrade, friends)
            span = cursor.span(self.last_start, upgrade.end)
            wanted = Wanted(chosen, span, "", count or 1, count is not None, tied)
            wanted.plural = cursor.is_plural(start, upgrade.end)
            self._upgrade(wanted)
        return True

    def _open_label(self, end: int) -> None:
        """The "2iC:" of "3x Hunter, 2iC: Jaguar" is for the model after it."""
        cursor, ahead = self.cursor, end - self.cursor.at
        if not (end and self.unit and cursor.peek(ahead).key == ":"):
            return
        if not self.gap or "with" in self.gap or cursor.peek().bracketed or cursor.line.single:
            return
        start, cursor.at = cursor.at, end + 1
        count = cursor.leading_count()
        upgrade = cursor.find(self.vocabulary.upgrades, count)
        model = upgrade.meanings[0].fits if upgrade else cursor.purchase_end(count)
        if model or cursor.done:
            self.begin(Entry(amends=True))
            self.tied = False
        cursor.at = start

    def _may_start_models(self) -> bool:
        if self.entry is None or (self.entry.amends and self.entry.count is None):
            return True
        separated = not SEPARATORS.isdisjoint(self.gap)
        return separated and not (self.cursor.peek().bracketed or self.cursor.line.single)

    def _upgrade(self, wanted: Wanted) -> None:
        wanted.shared = "plus" in self.gap
        apart = self.entry is None or (wanted.counted_first and self.gap)
        loose = apart and not (wanted.tied or wanted.shared) and wanted.upgrade.fits
        early = self.early_label() if wanted.upgrade.fits else None
        labelled = early and early.may_be_label and (":" in self.gap or not self.tied)
        if labelled or (loose and (wanted.counted_first or self._rank_ahead())):
            self.begin_models(as_model(wanted, self.vocabulary.catalogue))
            return
        wanted.tied |= wanted.shared or "+" in self.gap
        wanted.listed = self.cursor.line.single
        wanted.on = read_choice(self.cursor, wanted.upgrade) or implied_choice(self, wanted.upgrade)
        entry = self.current()
        self._mount(wanted, entry)
        if self.subject and not self.cursor.line.single and self._comes_with(self.subject, wanted):
            guess = f"is taken to be bought, beside the one that the {self.subject.name} comes with"
            entry.assumptions.append(f"{wanted.upgrade.name} {guess}")
        if not (wanted.upgrade.id == DUELIST and entry.is_duelist and self.cursor.line.single):
            entry.upgrades.append(wanted)
        self.last = wanted

    def _mount(self, wanted: Wanted, entry: Entry) -> None:
        """Put it on the upgrade before, as in "M.AR (Scope)" or "Radio + 1 ECCM"."""
        host, bracketed = self.host, self.cursor.tokens[self.last_start].bracketed
        said = bracketed or "with" in self.gap
        may_mount = (said or wanted.counted_first) and not wanted.on
        if host and may_mount and mounts_on(self.cursor, wanted.upgrade, host):
            wanted.on = host.id
            if not said:
                entry.assumptions.append(
                    f"{wanted.upgrade.name} is taken to be for the {host.name}"
                )
        elif not bracketed:
            self.host = wanted.upgrade

    def _comes_with(self, unit: Unit, wanted: Wanted) -> bool:
        """Whether it may only repeat a weapon of the card. A price on the line settles that."""
        weapons = self.vocabulary.ruleset.stat_line(unit).weapons
        return any(weapon.code == wanted.upgrade.id for weapon in weapons) and not any(
            self.cursor.find(self.vocabulary.points, ahead)
            for ahead in range(len(self.cursor.tokens) - self.cursor.at)
        )

    def _rank_ahead(self) -> bool:
        return any(self.cursor.find(self.vocabulary.ranks, ahead) for ahead in range(5))

    def _rank(self, rank: str) -> None:
        entry = self.current()
        if entry.rank not in ("", rank):
            raise LineError("A model has one rank at most.")
        entry.rank = rank
