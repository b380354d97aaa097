"""What reading a roster or a shelf gives back."""

from typing import Any

from msgspec import Struct

from rules.document.draft import Document


class Unread(Struct, frozen=True):
    """A line that was not understood. None of its models or upgrades is in the result."""

    # Counted from 1, as `str.splitlines` does.
    line: int
    text: str
    reason: str
    # The ids that it may have meant, best first.
    nearest: tuple[str, ...] = ()
    # A JSON Pointer to where it would go, such as "/groups/0/primary/models/2".
    path: str = ""
    # The whole line, corrected to each of `nearest`. Put one in its place and read again.
    rewrites: tuple[str, ...] = ()
    # The number of the unread line that this one describes, or 0. Skip them together.
    belongs_to: int = 0
    # The line's headings, a line each. To skip it, put these in its place.
    headings: tuple[str, ...] = ()


class Assumed(Struct, frozen=True):
    """Something that neither the roster nor the caller said."""

    # "game", "faction", "limit", "name" or "groups", or a JSON Pointer for what is inside a group.
    field: str
    value: Any
    message: str


class Imported(Struct, frozen=True):
    """A readable force document. With anything in `unread` it is not the player's whole list."""

    document: Document
    unread: tuple[Unread, ...] = ()
    assumed: tuple[Assumed, ...] = ()
    warnings: tuple[str, ...] = ()


class Shelf(Struct, frozen=True):
    owned: dict[str, int]
    unread: tuple[Unread, ...] = ()
