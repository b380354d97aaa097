"""Reading a text roster from its first line to its last."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from armybuilder.rosters.reading.force.assembly import Assembly
from armybuilder.rosters.reading.force.availability import assume_uas
from armybuilder.rosters.reading.force.front import Front, is_limit
from armybuilder.rosters.reading.force.setting import Setting
from armybuilder.rosters.reading.force.totals import Tally
from armybuilder.rosters.reading.layouts import plain_lines
from armybuilder.rosters.reading.layouts.builders import Export
from armybuilder.rosters.reading.lines.entries import LineParser
from armybuilder.rosters.reading.lines.headings import Heading
from armybuilder.rosters.reading.lines.steps import DUELIST, Entry
from armybuilder.rosters.reading.lines.titles import (
    has_marks_of_a_model,
    may_be_title,
    stands_apart,
)
from armybuilder.rosters.reading.unread import UnreadLines
from armybuilder.rosters.reading.words.cursor import Cursor, LineError
from armybuilder.rosters.reading.words.labels import SPENT, Labelled, misspelt_label, read_label
from armybuilder.rosters.reading.words.tokens import Allowance, Source
from armybuilder.rosters.reading.words.vocabulary import vocabulary_of
from armybuilder.rosters.results import Assumed, Imported
from rules.catalogue.names import quoted
from rules.checking.trials import Rechecker
from rules.document import limits
from rules.document.draft import Document
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import check_upgrade_limit, read

_MOST_TITLE_LINES = 8
_LONGEST_TITLE = 400
_PATHS = {"army": "/faction", "option": "/options", "total": "/limit", "points": "/limit"}


class RosterReader:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.ruleset = setting.ruleset
        self.game = setting.ruleset.game
        self.vocabulary = vocabulary_of(setting.ruleset)
        self.front = Front(setting)
        self.assembly = Assembly(setting.ruleset)
        self.unread = UnreadLines(self.vocabulary, setting.faction.id)
        self.allowance = Allowance()
        # Whether anything, read or not, shows that this is a roster at all.
        self.is_roster = False
        self.titles = 0
        self.model_indent = 0
        # A first heading such as "The Wolves:", which is the title if a group follows at once.
        self.loose_heading: Source | None = None
        # A line such as "2iC:", which waits for its model.
        self._label: tuple[Source, Entry] | None = None
        # By group, a heading with no word to say that it is one. With nothing under it, it wasn't.
        self._doubtful_headings: dict[int, Source] = {}
        # By line, the headings that took effect; and by group, the line that heads its support.
        self._headings: dict[int, list[Heading]] = {}
        self._support_headings: dict[int, Source] = {}
        self._model_margin = ""
        self._unread_model = 0
        self._unmatched: list[str] = []
        self._tally = Tally()

    def read(self, lines: list[Source], limit: int | None) -> Imported:
        export = plain_lines(lines, self.vocabulary)
        for line, following in zip_longest(export.lines, export.lines[1:]):
            label = read_label(line, self.game.options)
            if label and label.kind not in ("upgrades", "squad upgrades"):
                self._labelled(line, label)
            else:
                self._body(line, label, following)
        self._drop_label()
        self._check_headings()
        if not (self.is_roster or self.assembly.models):
            raise UnreadableError.at(
                "", 'This is not a roster: no line names a model, as "2x Hunter" does.'
            )
        return self._finish(limit, export)

    def _labelled(self, line: Source, label: Labelled) -> None:
        self.is_roster |= label.kind in ("game", "faction")
        begun = self.assembly.groups or self.assembly.adrift
        try:
            if label.kind in ("limit", "total", "points") or line.body.lower().startswith("subt"):
                self._check_names_no_model(line, label)
            if label.kind == "credit":
                self.front.note(line.body)
            elif label.kind == "notes":
                (self.assembly.note if begun else self.front.note)(label.words)
            elif begun and label.kind == "points" and not SPENT.search(label.value[:200]):
                return  # A group's own cost.
            elif label.kind != "report":
                self.front.read(label)
            elif line.body.startswith("Adjustment"):
                self._tally.charge(label.value)
        except LineError as error:
            owner = self._unread_model if label.kind == "notes" and self.assembly.adrift else 0
            self.unread.add(line, error, _PATHS.get(label.kind, f"/{label.kind}"), owner)

    def _check_names_no_model(self, line: Source, label: Labelled) -> None:
        cursor = Cursor(line, self.vocabulary, self.setting.faction.id)
        self.allowance.spend(len(cursor.tokens))
        if any(cursor.find(self.vocabulary.units, at) for at in range(len(cursor.tokens))):
            raise LineError(f"{quoted(label.value)} is not a number of {self.game.words.points}.")

    def _body(self, line: Source, label: Labelled | None, following: Source | None) -> None:
        cursor = Cursor(line, self.vocabulary, self.setting.faction.id)
        self.allowance.spend(len(cursor.tokens))
        if label:
            cursor.tokens = [token for token in cursor.tokens if token.start >= label.start]
        above = self.assembly.latest is not None or self.assembly.adrift
        indented = above and line.indent > self.model_indent
        added = "+" in line.margin and "+" not in self._model_margin
        allies = tuple(value for value in self.front.options.values() if isinstance(value, str))
        waiting = self._label[1] if self._label else None
        tied = bool(label) or indented or added
        parser = LineParser(cursor, allies, tied, waiting, above=self.assembly.latest_unit)
        failure = None
        try:
            parser.parse()
        except LineError as error:
            failure = error
        steps = parser.steps
        if failure and (slip := misspelt_label(line)) and not has_marks_of_a_model(cursor):
            options = ((slip[1].lower(), slip[1]),)
            self.unread.add(line, LineError(f'Is this "{slip[1]}"?', slip[0], "", options))
            return
        if waiting and steps[0] is waiting:
            steps.pop(0)
            failure = failure or (None if steps else LineError("A model should follow the label."))
        elif not failure:
            self._label = None
        if not (label or waiting) and self._took_title(cursor, steps, failure, following):
            return
        for step in steps:
            if isinstance(step, Entry):
                step.level = step.amends and not indented
        for_squad = label is not None and label.kind == "squad upgrades"
        try:
            if not (failure or label) and (new := self._take_label(cursor, steps, following)):
                self._apply(line, steps, None, for_squad)
                self._drop_label()
                self._label = line, new
            else:
                self._apply(line, steps, failure, for_squad)
                self._drop_label()
        except LineError as error:
            self._leave_unread(cursor, steps, error)

    def _take_label(
        self, cursor: Cursor, steps: list[Heading | Entry], following: Source | None
    ) -> Entry | None:
        """Take off the line's last step if it is a label for the model on the next line."""
        last, line = steps[-1] if steps else None, cursor.line
        if not isinstance(last, Entry) or not last.may_be_label:
            return None
        first = self.assembly.latest is None and not self.assembly.adrift
        heads = (
            first or len(steps) > 1 or last.ua or any(mark in line.margin for mark in ("#", "**"))
        )
        if cursor.tokens[-1].key == ":" or (heads and (last.rank or last.is_duelist)):
            last.figures.clear()
            last.assumptions.append(
                f"{quoted(line.body.strip('*'))} above is taken to describe this model"
            )
            steps.pop()
            return last
        loose = line.margin == self._model_margin and cursor.tokens[0].kind != "mark"
        if (last.rank or last.is_duelist) and loose and not line.single:
            below = Cursor(following or line, self.vocabulary, cursor.faction)
            if below.find(self.vocabulary.units, below.leading_count()):
                meant = last.rank or DUELIST
                options = ((meant, f"{line.body}:"), (meant, f"w/ {line.body}"))
                span = (len(line.margin), len(line.text.rstrip()))
                raise LineError("Is this for the model below, or the one above?", span, "", options)
            last.assumptions.append(f"{quoted(line.body)} is taken to describe the model above")
        return None

    def _drop_label(self, belongs_to: int = 0) -> None:
        if self._label:
            reason = "its model was not understood" if belongs_to else "no model follows it"
            error = LineError(f"This is a label, but {reason}.")
            self.unread.add(self._label[0], error, self.assembly.next_path(False), belongs_to)
            self._label = None

    def _leave_unread(self, cursor: Cursor, steps: list[Heading | Entry], error: LineError) -> None:
        line, assembly = cursor.line, self.assembly
        names_model = any(isinstance(step, Entry) and not step.amends for step in steps)
        self.is_roster = self.is_roster or names_model or has_marks_of_a_model(cursor)
        on_its_own = error.sought == "upgrade" and not names_model
        amends = bool(steps) and all(isinstance(step, Entry) and step.amends for step in steps)
        describes = on_its_own or (amends and not error.sought)
        path = assembly.next_path(upgrade=on_its_own)
        if error.sought == "ua":
            path = f"{assembly.squad_path}/ua"
        elif error.sought:
            self._unmatched.append(quoted(line.text[slice(*error.span)]))
        owner = self._unread_model if describes and assembly.adrift else 0
        headings = [f"{h.text}:" for h in self._headings.get(line.number, ()) if h.text]
        self.unread.add(line, error, path, owner, tuple(headings))
        self._drop_label(line.number)
        if not on_its_own and not (describes and assembly.adrift):
            assembly.adrift |= self.is_roster or bool(assembly.groups)
            self._unread_model = line.number
            if not describes:
                self.model_indent, self._model_margin = line.indent, line.margin

    def _check_headings(self) -> None:
        paths = {unread.path.partition("/primary")[0] for unread in self.unread.lines}
        numbers = {unread.line for unread in self.unread.lines}
        for index, line in self._doubtful_headings.items():
            group = self.assembly.groups[index]
            lost = f"/groups/{index}" in paths or line.number in numbers
            if not (group.primary.models or group.support.models or lost):
                reason = f"There is no unit {quoted(line.body)}, and no model under it to head."
                error = LineError(reason, (len(line.margin), len(line.text.rstrip())), "unit")
                self.unread.add(line, error, f"/groups/{index}/primary/models/0")

    def _empty_supports(self) -> Iterator[Assumed]:
        paths = {
            unread.path.partition("/models")[0].removesuffix("/ua") for unread in self.unread.lines
        }
        for index, line in self._support_headings.items():
            path = f"/groups/{index}/support"
            if not self.assembly.groups[index].support.models and path not in paths:
                guess = f"{quoted(line.body)} has no model under it, and is taken to head none"
                yield Assumed(path, None, f"Line {line.number}: {guess}.")

    def _took_title(
        self,
        cursor: Cursor,
        steps: list[Heading | Entry],
        failure: LineError | None,
        following: Source | None,
    ) -> bool:
        line = cursor.line
        if len(line.text) > _LONGEST_TITLE:
            return False
        if not SPENT.fullmatch(line.body):
            if self.assembly.groups or self.assembly.adrift or self.titles == _MOST_TITLE_LINES:
                return False
            for step in steps:
                if isinstance(step, Heading):
                    if not failure or step.number or step.role or step.ua is not None:
                        return False
                elif not failure and (step.unit or step.upgrades or step.rank):
                    return False
            if not may_be_title(cursor, following):
                return False
        named = "name" in self.front.fields
        try:
            self.front.title(line.body)
        except LineError:
            return False
        self.titles += 1
        name = self.front.fields.get("name")
        if name and not named and not stands_apart(cursor, following):
            message = f"Line {line.number} is taken to be the title, not a model."
            self.setting.assumed.append(Assumed("name", name, message))
        return True

    def _apply(
        self, line: Source, steps: list[Heading | Entry], failure: LineError | None, for_squad: bool
    ) -> None:
        """A heading counts even on a line that fails, so that the lines below it land rightly."""
        for is_heading, run in groupby(steps, lambda step: isinstance(step, Heading)):
            found = list(run)
            for heading in [step for step in found if isinstance(step, Heading)]:
                self._head(line, heading)
            if not is_heading and not failure:
                entries = [step for step in found if isinstance(step, Entry)]
                self.assembly.add(entries, line.number, for_squad)
                if not all(entry.amends for entry in entries):
                    self.model_indent, self._model_margin = line.indent, line.margin
                for entry in () if for_squad else entries:
                    self._tally.add(entry)
        if failure:
            raise failure
        if for_squad:
            self._tally.charge(line.text)
        if line.guess:
            self.assembly.assume(line.number, line.guess)

    def _head(self, line: Source, heading: Heading) -> None:
        groups = self.assembly.groups
        starts_group = heading.names_group or (heading.name and not heading.role)
        bare = len(groups) == 1 and groups[0].untouched and groups[0].notes is None
        if self.loose_heading and starts_group and bare and "name" not in self.front.fields:
            self.front.title(self.loose_heading.body)
            groups.clear()
            self._doubtful_headings.clear()
            self.assembly.assumed.clear()
        self.loose_heading = line if heading.loose and not groups else None
        self.assembly.head(heading)
        index, group = len(groups) - 1, self.game.words.group.lower()
        if groups[-1].heading is heading and (heading.loose or heading.only_ua):
            self._doubtful_headings[index] = line
        own = groups[-1].heading.number if groups[-1].heading else ""
        if heading.role == "support" and own and heading.number not in ("", own):
            self.assembly.assume(line.number, f"this is taken to belong to the {group} just above")
        self._headings.setdefault(line.number, []).append(heading)
        if heading.role == "support":
            self._support_headings[index] = line
        if heading.rival:
            guess = f"{quoted(heading.text)} is taken to be a heading, not {heading.rival}"
            self.assembly.assume(line.number, guess)
        if heading.loose:
            message = f"Line {line.number}: {quoted(heading.name)} is taken to name a {group}."
            self.assembly.assumed.append(Assumed(f"/groups/{index}/name", heading.name, message))

    def _finish(self, limit: int | None, export: Export) -> Imported:
        setting, front, assembly = self.setting, self.front, self.assembly
        assumed, words = list(setting.assumed), self.game.words
        if self.game.has_support and not export.own:
            assembly.seat_duelists()
            assembly.assumed += self._empty_supports()
        limit = front.fields.get("limit", limit)
        if limit is None:
            limit = int(front.figure or 0) if is_limit(front.figure) else self.game.default_limit
            assumed.append(
                Assumed("limit", limit, f"The limit is taken to be {limit} {words.points}.")
            )
        fields = {
            "format": limits.FORMAT,
            "game": self.game.id,
            "name": front.fields.get("name"),
            "notes": front.notes,
            "faction": setting.faction.id,
            "sublist": front.fields.get("sublist", setting.sublist),
            "options": front.options,
            "catalogue": setting.pin,
            "unchecked": front.fields.get("unchecked"),
            "secrets_withheld": front.fields.get("secrets_withheld"),
        }
        document: Document = {key: value for key, value in fields.items() if value}
        document |= {"limit": limit, "groups": assembly.documents()}
        if self.game.has_groups and assembly.groups and assembly.groups[0].heading is None:
            group = words.group.lower()
            message = f"The models under no heading are taken to be one {group}. "
            message += f'A line such as "{words.group} 2" starts another.'
            assumed.append(Assumed("groups", len(assembly.groups), message))
        assumed += assume_uas(document, assembly.squads_without_ua(), self.ruleset)
        check_upgrade_limit(force := read(document, self.ruleset))
        warnings = [*setting.warnings, *self._repricing(force, export.tool)]
        assumed += assembly.assumed
        return Imported(document, self.unread.in_order(), tuple(assumed), tuple(warnings))

    def _repricing(self, force: Force, tool: str) -> Iterator[str]:
        name, total = self.game.name, self.front.total
        if tool:
            yield (
                f"This is a {tool} list, and may be for another edition. Its own prices are "
                f"ignored: it was repriced for {name}."
            )
            if unmatched := list(dict.fromkeys(self._unmatched)):
                yield f"{name} has no match for {', '.join(unmatched)}."
        if total is not None and not self.unread.lines:
            version = self.ruleset.catalogue.version
            repriced = bool(tool) or self.front.fields.get("catalogue", version) != version
            if (cost := Rechecker(force).verdict.cost) != total:
                yield self._tally.warning(total, cost, self.game.words.points, repriced)
