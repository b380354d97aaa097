"""A game's `briefing.toml`: its commanders' figures, its armies' rules and its quick reference."""

import pkgutil
from functools import cache

import msgspec
from msgspec import Struct

from rules.document.briefing import Briefing, Command, Topic
from rules.document.force import Force
from rules.document.parts import Line
from rules.document.report import Note


class _Commander(Struct, forbid_unknown_fields=True):
    """Every row that a model matches applies, each over those before it."""

    ranks: list[str]
    sublist: str = ""
    upgrade: str = ""
    figures: dict[str, str] = {}
    points: int | None = None
    remark: str = ""


class _Topic(Struct, forbid_unknown_fields=True):
    title: str
    rules: dict[str, str]
    source: str = ""


class _File(Struct, forbid_unknown_fields=True):
    # `{points}` stands for the commanders' sum, and `{groups}` for the number of groups.
    command_points: str
    reference: list[_Topic]
    commanders: list[_Commander] = []
    cells: dict[str, str] = {}
    blank_values: tuple[str, ...] = ()
    blank_weapon: tuple[str, ...] = ()
    # A faction's or sub-list's id, then a rule's name, to what the rule does.
    armies: dict[str, dict[str, str]] = {}


def command_of(module: str, force: Force, line: Line) -> Command:
    """Here and below, from the file beside this module."""
    sublist = force.sublist.id if force.sublist else ""
    bought = {"", *(entry.upgrade.id for entry in line.upgrades)}
    command = Command()
    for row in _read(module).commanders:
        if line.rank in row.ranks and row.sublist in ("", sublist) and row.upgrade in bought:
            points = command.points if row.points is None else row.points
            command = Command(command.figures | row.figures, points, row.remark or command.remark)
    return command


def briefing_of(module: str, force: Force) -> Briefing:
    file = _read(module)
    leaders = [line for line in force.lines() if line.rank]
    points = sum(command_of(module, force, line).points * line.count for line in leaders)
    groups = sum(bool(group.lines) for group in force.groups)
    return Briefing(
        command_points=_flowed(file.command_points).format(points=points, groups=groups),
        reference=_reference(module),
        cells=file.cells,
        blank_values=file.blank_values,
        blank_weapon=file.blank_weapon,
    )


def rule_summary(module: str, army: str, rule: str) -> str:
    """Empty for a rule that a data keeper has added."""
    return _flowed(_read(module).armies.get(army, {}).get(rule, ""))


@cache
def _read(module: str) -> _File:
    return msgspec.toml.decode(pkgutil.get_data(module, "briefing.toml") or b"", type=_File)


@cache
def _reference(module: str) -> tuple[Topic, ...]:
    return tuple(
        Topic(t.title, tuple(Note(name, _flowed(text)) for name, text in t.rules.items()), t.source)
        for t in _read(module).reference
    )


def _flowed(text: str) -> str:
    return " ".join(text.split())
