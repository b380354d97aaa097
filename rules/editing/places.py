"""A position in a force, written in a command's arguments as "0", "0-primary" or "0-primary-2"."""

import re
from typing import Any, Literal

from msgspec import Struct

from rules.document.draft import Document
from rules.document.force import Force
from rules.document.parts import Squad

Level = Literal["force", "group", "squad", "line"]

_SPELLING = re.compile(r"([0-9]{1,4})(?:-(primary|support)(?:-([0-9]{1,4}))?)?")
_POINTER = re.compile(r"/groups/([0-9]+)(?:/(primary|support)\b(?:/models/([0-9]+))?)?")


class Place(Struct, frozen=True):
    """With no group, the force itself."""

    group: int | None = None
    role: str = ""
    line: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Place":
        return cls._from(_SPELLING.fullmatch(text))

    @classmethod
    def of(cls, pointer: str) -> "Place":
        """The line, squad or group that a JSON Pointer leads into."""
        return cls._from(_POINTER.match(pointer))

    @classmethod
    def _from(cls, match: re.Match[str] | None) -> "Place":
        if match is None:
            return cls()
        group, role, line = match.groups()
        return cls(int(group), role or "", None if line is None else int(line))

    def __str__(self) -> str:
        steps = (self.group, self.role or None, self.line)
        return "-".join(str(step) for step in steps if step is not None)

    @property
    def level(self) -> Level:
        if self.group is None:
            return "force"
        return "line" if self.line is not None else "squad" if self.role else "group"

    @property
    def path(self) -> str:
        path = "" if self.group is None else f"/groups/{self.group}"
        path += f"/{self.role}" if self.role else ""
        return path if self.line is None else f"{path}/models/{self.line}"

    @property
    def anchor(self) -> str:
        """The id of its element in the roster."""
        return f"at-{str(self) or 'force'}"

    @property
    def parent(self) -> "Place":
        if self.line is not None:
            return Place(self.group, self.role)
        return Place(self.group) if self.role else Place()

    def is_in(self, force: Force) -> bool:
        if self.group is None:
            return True
        if self.group >= len(force.groups):
            return False
        return self.line is None or self.line < len(force.squad_at(self.path).lines)

    def part_of(self, document: Document) -> Any:
        """What a written document holds here. A squad that it leaves out is an empty one."""
        part = document if self.group is None else document["groups"][self.group]
        part = part.get(self.role, {}) if self.role else part
        return part if self.line is None else part["models"][self.line]


def squad_title(force: Force, squad: Squad) -> str:
    """Such as "Alpha, Support Unit"."""
    game, group = force.ruleset.game, force.group_at(squad.path)
    if squad.role == "support":
        return f"{group.label}, {game.words.support}"
    return group.label if game.has_groups or len(force.groups) > 1 else game.words.force
