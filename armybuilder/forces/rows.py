"""A force and its report, side by side, as the rows that a builder shows."""

from collections import defaultdict
from collections.abc import Collection
from hashlib import sha256

from msgspec import Struct

from rules.catalogue.game import Rank
from rules.catalogue.records import Ua
from rules.document.decoding import encode_json
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import (
    GroupReport,
    ModelReport,
    Report,
    SquadReport,
    UpgradeReport,
    Violation,
)
from rules.editing.commands.fixes import fix_key
from rules.editing.commands.upgrades import title_of
from rules.editing.places import Place


class Flag(Struct, frozen=True):
    """A violation at its place, with a key and a label for each of its fixes."""

    violation: Violation
    place: Place
    fixes: list[tuple[str, str]]

    @property
    def kind(self) -> str:
        """A "step" still to take, an "error" or a "warning"."""
        severity = self.violation.severity
        return "step" if self.violation.unfinished and severity == "error" else severity

    @property
    def href(self) -> str:
        if self.place.level == "force" and self.violation.path not in ("", "/groups"):
            return "?panel=settings"
        return f"#{self.place.anchor}"


class LineRow(Struct, frozen=True):
    place: Place
    line: Line
    report: ModelReport
    rank: Rank | None
    upgrades: list[str]
    flags: list[Flag]


class SquadRow(Struct, frozen=True):
    place: Place
    squad: Squad
    # None for a support squad that the group doesn't have.
    report: SquadReport | None
    title: str
    ua: Ua | None
    upgrades: list[str]
    lines: list[LineRow]
    flags: list[Flag]
    # Whether there is anything to set for the squad as a whole.
    has_settings: bool

    @property
    def started(self) -> bool:
        return bool(self.squad.ua or self.squad.lines or self.squad.upgrades or self.flags)


class GroupRow(Struct, frozen=True):
    place: Place
    report: GroupReport
    # Changes whenever the group would be drawn differently.
    digest: str
    # None when the page already shows this digest, so the group need not be drawn again.
    squads: list[SquadRow] | None
    flags: list[Flag]


class Roster:
    def __init__(self, force: Force, report: Report) -> None:
        self.force, self.report = force, report
        self.game, self.catalogue = force.ruleset.game, force.ruleset.catalogue
        self.flags = [self._flag(violation) for violation in report.violations]
        self._at: defaultdict[Place, list[Flag]] = defaultdict(list)
        self._in_group: defaultdict[int | None, list[Violation]] = defaultdict(list)
        for flag in self.flags:
            self._at[flag.place].append(flag)
            self._in_group[flag.place.group].append(flag.violation)

    def groups(self, drawn: Collection[str] = (), window: range | None = None) -> list[GroupRow]:
        """`window` keeps to some of the force's lines, counted from 0, and to their groups."""
        if window is None:
            return [self._group(group, drawn, None) for group in self.force.groups]
        rows, start = [], 0
        for group in self.force.groups:
            end = start + len(group.primary.lines) + len(group.support.lines)
            if start < window.stop and max(end - 1, start) >= window.start:
                rows.append(self._group(group, drawn, _shifted(window, start)))
            start = end
        return rows

    def squad(self, place: Place, window: range | None = None) -> SquadRow:
        squad, words = self.force.squad_at(place.path), self.game.words
        report = self._squad_report(place)
        choices = self.force.ruleset.upgrade_choices(self.force, squad, None)
        shown = [i for i in range(len(squad.lines)) if window is None or i in window]
        return SquadRow(
            place,
            squad,
            report,
            words.primary if squad.role == "primary" else words.support,
            self.catalogue.uas.get(squad.ua),
            self._titles(report.upgrades) if report else [],
            [self.line(Place(place.group, place.role, index)) for index in shown],
            self._at[place],
            bool(self.catalogue.uas or squad.upgrades or squad.role == "support" or any(choices)),
        )

    def line(self, place: Place) -> LineRow:
        line, squad = self.force.line_at(place.path), self._squad_report(place)
        assert squad is not None and place.line is not None
        report = squad.models[place.line]
        rank = self.game.rank(line.rank) if line.rank else None
        return LineRow(place, line, report, rank, self._titles(report.upgrades), self._at[place])

    def _group(self, group: Group, drawn: Collection[str], window: range | None) -> GroupRow:
        place, report = Place(group.index), self.report.groups[group.index]
        context = (self.catalogue.version, group.index, len(self.force.groups) > 1, str(window))
        content = (context, group.document, report, self._in_group[group.index])
        digest = sha256(encode_json(content)).hexdigest()[:10]
        squads = None
        if digest not in drawn:
            later = None if window is None else _shifted(window, len(group.primary.lines))
            squads = [
                self.squad(Place(group.index, "primary"), window),
                self.squad(Place(group.index, "support"), later),
            ]
            if not (self.game.has_support or squads[1].started):
                del squads[1]
        return GroupRow(place, report, digest, squads, self._at[place])

    def _squad_report(self, place: Place) -> SquadReport | None:
        group = self.report.groups[place.group or 0]
        return group.primary if place.role == "primary" else group.support

    def _titles(self, upgrades: tuple[UpgradeReport, ...]) -> list[str]:
        records, ruleset = self.catalogue.upgrades, self.force.ruleset
        return [
            title_of(records[each.id], each.on, ruleset) + f" ×{each.count}" * (each.count > 1)
            for each in upgrades
        ]

    def _flag(self, violation: Violation) -> Flag:
        fixes = [(fix_key(fix), fix.label) for fix in violation.fixes]
        return Flag(violation, Place.of(violation.path), fixes)


def _shifted(window: range, lines_before: int) -> range:
    return range(window.start - lines_before, window.stop - lines_before)
