"""What a command is given, what it returns, and the two ways it can fail."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from msgspec import Struct

from rules.catalogue.index import Index
from rules.catalogue.records import Record
from rules.document import values
from rules.document.draft import ForceDraft
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.editing.places import Level, Place, squad_title

R = TypeVar("R", bound=Record)


class NotSavedError(Exception):
    """`typed` is the player's input, by field, to be shown again."""

    def __init__(self, message: str, typed: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.typed = dict(typed or {})


class ConflictError(NotSavedError):
    def __init__(self, typed: Mapping[str, str] | None = None) -> None:
        message = "That was changed in another tab or on another device. This is the latest list."
        super().__init__(message, typed)


class Change(Struct, frozen=True, kw_only=True):
    # The newest revision, the target's place in it, and its document to edit.
    force: Force
    place: Place
    draft: ForceDraft
    # The revision that the player was looking at, and the target's place there.
    base: Force
    base_place: Place
    arguments: Mapping[str, str]
    # Whether someone else has edited the force since `base`.
    contested: bool = False
    # Fields that the player set, even if to the value that `base` has.
    touched: Collection[str] = ()

    @property
    def group(self) -> Group:
        return self.force.group_at(self.place.path)

    @property
    def squad(self) -> Squad:
        return self.force.squad_at(self.place.path)

    @property
    def line(self) -> Line:
        return self.force.line_at(self.place.path)

    @property
    def squad_title(self) -> str:
        return squad_title(self.force, self.squad)

    def text(self, name: str) -> str:
        return self.arguments.get(name, "").strip()

    def count(self) -> int:
        return values.count(self.text("count"), "/count")

    def record(self, index: Index[R], name: str) -> R:
        return values.record(index, self.text(name), f"/{name}")


class Done(Struct, frozen=True):
    # The revision's label.
    label: str
    # Where the target, or what was made from it, is now; None leaves that to be worked out.
    place: Place | None = None
    # A panel to open on that place.
    panel: str = ""


class Command(Struct, frozen=True):
    run: Callable[[Change], Done]
    levels: tuple[Level, ...]
    # True if it can overwrite nothing, or itself refuses to, so its target may have changed.
    merges: bool = False


def some(line: Line, count: int) -> str:
    return f"{count} × {line.label}" if count > 1 else line.label
