"""A force and its report, side by side, in the shape that the roster's templates walk."""

from collections import defaultdict
from collections.abc import Collection
from hashlib import sha256

from msgspec import Struct

from armybuilder.web.builder.commands.fixes import fix_key
from armybuilder.web.builder.commands.upgrades import upgrade_title
from armybuilder.web.builder.places import Place
from rules.decoding import encode_json
from rules.force import Force, Group, Line, Squad
from rules.game import Rank
from rules.records import Ua
from rules.report import GroupReport, ModelReport, Report, SquadReport, UpgradeReport, Violation


class Flag(Struct, frozen=True):
    """A violation at its place, with a key and a label for each of its fixes."""

    violation: Violation
    place: Place
    fixes: list[tuple[str, str]]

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

    def groups(self, drawn: Collection[str] = ()) -> list[GroupRow]:
        return [self._group(group, drawn) for group in self.force.groups]

    def squad(self, place: Place) -> SquadRow:
        squad, words = self.force.squad_at(place.path), self.game.words
        report = self._squad_report(place)
        choices = self.force.ruleset.upgrade_choices(self.force, squad, None)
        return SquadRow(
            place,
            squad,
            report,
            words.primary if squad.role == "primary" else words.support,
            self.catalogue.uas.get(squad.ua),
            self._titles(report.upgrades) if report else [],
            [self.line(Place(place.group, place.role, index)) for index in range(len(squad.lines))],
            self._at[place],
            bool(self.catalogue.uas or squad.upgrades or squad.role == "support" or any(choices)),
        )

    def line(self, place: Place) -> LineRow:
        line, squad = self.force.line_at(place.path), self._squad_report(place)
        assert squad is not None and place.line is not None
        report = squad.models[place.line]
        rank = self.game.rank(line.rank) if line.rank else None
        return LineRow(place, line, report, rank, self._titles(report.upgrades), self._at[place])

    def _group(self, group: Group, drawn: Collection[str]) -> GroupRow:
        place, report = Place(group.index), self.report.groups[group.index]
        context = (self.catalogue.version, group.index, len(self.force.groups) > 1)
        content = (context, group.document, report, self._in_group[group.index])
        digest = sha256(encode_json(content)).hexdigest()[:10]
        squads = None
        if digest not in drawn:
            squads = [self.squad(Place(group.index, squad.role)) for squad in group.squads]
            if not (self.game.has_support or squads[1].started):
                del squads[1]
        return GroupRow(place, report, digest, squads, self._at[place])

    def _squad_report(self, place: Place) -> SquadReport | None:
        group = self.report.groups[place.group or 0]
        return group.primary if place.role == "primary" else group.support

    def _titles(self, upgrades: tuple[UpgradeReport, ...]) -> list[str]:
        return [
            upgrade_title(each.name, each.on, self.catalogue) + f" ×{each.count}" * (each.count > 1)
            for each in upgrades
        ]

    def _flag(self, violation: Violation) -> Flag:
        fixes = [(fix_key(fix), fix.label) for fix in violation.fixes]
        return Flag(violation, Place.of(violation.path), fixes)
