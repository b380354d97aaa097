"""A document against the published catalogues."""

from typing import Any

from msgspec import Struct

from armybuilder.catalogue import versions
from rules.engine import check
from rules.errors import UnreadableError
from rules.force import Force
from rules.names import quoted
from rules.reader import identify, read
from rules.report import Report
from rules.secrecy import public_view


class Checked(Struct, frozen=True):
    force: Force
    report: Report
    # The game's newest catalogue version.
    current: str

    @property
    def outdated(self) -> bool:
        return self.report.catalogue != self.current


def read_document(document: Any, current: str = "") -> Force:
    """Read against the document's pin, or else the current version. Raises UnreadableError."""
    game, pin = identify(document)
    try:
        return read(document, versions.ruleset(game, pin or current))
    except versions.UnknownVersionError:
        now = versions.current_version(game)
        message = f"{game.name} has no catalogue {quoted(pin)} here. The current one is {now}."
        raise UnreadableError.at("/catalogue", message, [now]) from None


def check_document(document: Any, *, fixes: bool = True, public: bool = False) -> Checked:
    """With `public`, the force and report are those that anyone but the owner may see."""
    current = versions.current_version(identify(document)[0])
    force = read_document(document, current)
    if public:
        return Checked(*public_view(force, fixes=fixes, current=current), current)
    return Checked(force, check(force, fixes=fixes, current=current), current)


def check_today(checked: Checked, document: Any, *, public: bool = False) -> Checked | None:
    """A stored document against the current catalogue; None if that lacks something it names.

    `document` is the whole stored one, since the force in a public view may be short of secrets.
    """
    try:
        updated = {**document, "catalogue": checked.current}
        return check_document(updated, fixes=False, public=public)
    except UnreadableError:
        return None
