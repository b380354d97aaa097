"""Reading a text roster from its first line to its last."""

from itertools import groupby

from armybuilder.rosters.reading.assembly import Assembly
from armybuilder.rosters.reading.availability import assume_uas
from armybuilder.rosters.reading.cursor import Cursor, LineError
from armybuilder.rosters.reading.entries import LineParser
from armybuilder.rosters.reading.front import Front, is_limit
from armybuilder.rosters.reading.headings import Heading
from armybuilder.rosters.reading.labels import SPENT, Labelled, read_label
from armybuilder.rosters.reading.setting import Setting
from armybuilder.rosters.reading.steps import Entry
from armybuilder.rosters.reading.titles import has_marks_of_a_model, may_be_title, stands_apart
from armybuilder.rosters.reading.tokens import Allowance, Source
from armybuilder.rosters.reading.unread import UnreadLines
from armybuilder.rosters.reading.vocabulary import vocabulary_of
from armybuilder.rosters.results import Assumed, Imported
from armybuilder.rosters.sheet import figure
from rules import limits
from rules.draft import Document
from rules.errors import UnreadableError
from rules.reader import read
from rules.trials import Bench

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

    def read(self, lines: list[Source], limit: int | None) -> Imported:
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            label = read_label(line, self.game.options)
            if label and label.kind not in ("upgrades", "squad upgrades"):
                self._labelled(line, label)
            else:
                self._body(line, label, following)
        if not (self.is_roster or self.assembly.models):
            raise UnreadableError.at(
                "", 'This is not a roster: no line names a model, as "2x Hunter" does.'
            )
        return self._finish(limit)

    def _labelled(self, line: Source, label: Labelled) -> None:
        self.is_roster |= label.kind in ("game", "faction")
        begun = self.assembly.groups or self.assembly.adrift
        try:
            if label.kind == "credit":
                self.front.note(line.body)
            elif label.kind == "notes":
                (self.assembly.note if begun else self.front.note)(label.words)
            elif begun and label.kind == "points" and not SPENT.search(label.value[:200]):
                return  # A group's own cost.
            elif label.kind != "report":
                self.front.read(label)
        except LineError as error:
            self.unread.add(line, error, _PATHS.get(label.kind, f"/{label.kind}"))

    def _body(self, line: Source, label: Labelled | None, following: Source | None) -> None:
        cursor = Cursor(line, self.vocabulary, self.setting.faction.id)
        self.allowance.spend(len(cursor.tokens))
        if label:
            cursor.tokens = [token for token in cursor.tokens if token.start >= label.start]
        indented = self.assembly.latest is not None and line.indent > self.model_indent
        allies = tuple(value for value in self.front.options.values() if isinstance(value, str))
        parser = LineParser(cursor, allies, bool(label) or indented or "+" in line.margin)
        failure = None
        try:
            parser.parse()
        except LineError as error:
            failure = error
        steps = parser.steps
        if not label and self._took_title(cursor, steps, failure, following):
            return
        try:
            self._apply(line, steps, failure, label is not None and label.kind == "squad upgrades")
        except LineError as error:
            names_model = any(isinstance(step, Entry) and not step.amends for step in steps)
            self.is_roster = self.is_roster or names_model or has_marks_of_a_model(cursor)
            on_its_own = error.sought == "upgrade" and not names_model
            path = self.assembly.next_path(upgrade=on_its_own)
            self.unread.add(
                line, error, f"{self.assembly.squad_path}/ua" if error.sought == "ua" else path
            )
            self.assembly.adrift |= not on_its_own and (
                self.is_roster or bool(self.assembly.groups)
            )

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
                    self.model_indent = line.indent
        if failure:
            raise failure

    def _head(self, line: Source, heading: Heading) -> None:
        groups = self.assembly.groups
        starts_group = heading.names_group or (heading.name and not heading.role)
        bare = len(groups) == 1 and groups[0].untouched and groups[0].notes is None
        if self.loose_heading and starts_group and bare and "name" not in self.front.fields:
            self.front.title(self.loose_heading.body)
            groups.clear()
        self.loose_heading = line if heading.loose and not groups else None
        self.assembly.head(heading)

    def _finish(self, limit: int | None) -> Imported:
        setting, front, assembly = self.setting, self.front, self.assembly
        assumed, words = list(setting.assumed), self.game.words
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
            "sublist": front.fields.get("sublist"),
            "options": front.options,
            "catalogue": setting.pin,
        }
        document: Document = {key: value for key, value in fields.items() if value}
        document |= {"limit": limit, "groups": assembly.documents()}
        if self.game.has_groups and assembly.groups and assembly.groups[0].heading is None:
            group = words.group.lower()
            message = f"The models under no heading are taken to be one {group}. "
            message += f'A line such as "{words.group} 2" starts another.'
            assumed.append(Assumed("groups", len(assembly.groups), message))
        assumed += assume_uas(document, assembly.squads_without_ua(), self.ruleset)
        force, warnings = read(document, self.ruleset), setting.warnings
        # A list that a chat cut short would otherwise pass for a smaller, legal one.
        if front.total is not None and not self.unread.lines:
            cost = Bench(force).verdict.cost
            if cost != front.total:
                warnings.append(
                    f"The roster says that it costs {figure(front.total)} {words.points}, but what "
                    f"was read comes to {figure(cost)}. Check that all of it is here."
                )
        assumed += assembly.assumed
        return Imported(document, self.unread.in_order(), tuple(assumed), tuple(warnings))
