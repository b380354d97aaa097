"""A document against the published catalogues."""

from typing import Any

from msgspec import Struct

from armybuilder.catalogue import versions
from armybuilder.slow_views import weigh
from rules.catalogue.game import Game
from rules.catalogue.names import quoted
from rules.checking.checker import check
from rules.checking.secrecy import public_view
from rules.document.errors import UnreadableError
from rules.document.force import Force, Ruleset
from rules.document.reader import check_upgrade_limit, identify, read
from rules.document.report import Report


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
    weigh(document)
    return read(document, pinned_ruleset(game, pin or current))


def pinned_ruleset(game: Game, version: str) -> Ruleset:
    """The game at this version, or at the current one. Raises UnreadableError."""
    try:
        return versions.ruleset(game, version)
    except versions.UnknownVersionError:
        now = versions.current_version(game)
        message = f"{game.name} has no catalogue {quoted(version)} here. The current one is {now}."
        raise UnreadableError.at("/catalogue", message, [now]) from None


def check_document(document: Any, *, fixes: bool = True, public: bool = False) -> Checked:
    """With `public`, the force and report are those that anyone but the owner may see."""
    current = versions.current_version(identify(document)[0])
    force = read_document(document, current)
    if public:
        return Checked(*public_view(force, fixes=fixes, current=current), current)
    return Checked(force, check(force, fixes=fixes, current=current), current)


def check_sent(document: Any, *, fixes: bool = True) -> Checked:
    """As `check_document`, within the limits that only a stored force may be past."""
    current = versions.current_version(identify(document)[0])
    force = read_document(document, current)
    check_upgrade_limit(force)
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


def lacking_today(checked: Checked) -> list[str]:
    """What the force has and the current catalogue lacks, by name. A public view gives no secret
    away, since it holds none.
    """
    force = checked.force
    today = versions.ruleset(force.ruleset.game, checked.current)
    catalogue, found = today.catalogue, []
    if force.faction.id not in catalogue.factions:
        found.append(f"the faction {force.faction.name}")
    if force.sublist and force.sublist.id not in catalogue.sublists:
        found.append(f"the sub-list {force.sublist.name}")
    for group in force.groups:
        lines = list(group.lines)
        names = [line.unit.name for line in lines if line.unit.id not in catalogue.units]
        bought = [one.upgrade for squad in group.squads for one in squad.upgrades]
        bought += [one.upgrade for line in lines for one in line.upgrades]
        names += [upgrade.name for upgrade in bought if upgrade.id not in catalogue.upgrades]
        found += [f"{name}, in {group.label}" for name in dict.fromkeys(names)]
    try:
        read(force.document, today)
    except UnreadableError as refusal:
        # The reader's own words cover the rest, such as a UA or an upgrade's weapon.
        return found or [problem.message for problem in refusal.problems]
    return found
