"""One model on its own, as the designer and a unit's page price and judge it."""

from collections.abc import Mapping
from typing import Any

from rules.catalogue.game import Choice
from rules.catalogue.records import GENERIC, Unit
from rules.checking.trials import Rechecker
from rules.document import limits, values
from rules.document.draft import Document
from rules.document.errors import UnreadableError
from rules.document.force import Force, Ruleset
from rules.document.reader import read
from rules.editing.commands import upgrades
from rules.editing.offers import Offer, Offers
from rules.editing.places import Place

DESIGN = Place(0, "primary", 0)

_Options = Mapping[str, Any]
_NO_OPTIONS: _Options = {}


def designable(ruleset: Ruleset) -> list[Unit]:
    """The units that a design may start from."""
    designer, units = ruleset.game.designer, ruleset.catalogue.data.units
    return [
        unit for unit in units if designer and designer.unit_tag in unit.tags and not unit.retired
    ]


def lone_model(
    ruleset: Ruleset,
    arguments: Mapping[str, str],
    faction: str = "",
    options: _Options = _NO_OPTIONS,
) -> Force:
    """A force of just the design, so that the ordinary checker prices and judges it."""
    unit = values.record(ruleset.catalogue.units, arguments["unit"], "/unit")
    line = {"unit": unit.id, "upgrades": upgrades.read_parts(arguments.get("parts", ""))}
    squad: dict[str, Any] = {"models": [line]}
    document = _force_around(squad, ruleset, unit, faction) | {"options": dict(options)}
    force = read(document, ruleset)
    uas = [ua.id for ua in Offers(force).uas(force.groups[0].primary)]
    squad["ua"] = next(iter([*ruleset.uas_of(force, unit), *uas]), None)
    return read(document, ruleset)


def why_barred(design: Force, home: Force | None = None) -> str:
    """Why no group can take this chassis, whatever its parts; empty if one can."""
    ruleset, unit = design.ruleset, design.line_at(DESIGN.path).unit
    force = ruleset.game.words.force.lower()
    if unit.retired:
        return f"{unit.name} has been withdrawn from the catalogue."
    if not ruleset.catalogue.uas or any(ruleset.uas_of(design, unit)):
        return ""
    if home and unit.faction not in (GENERIC, home.faction.id):
        owner = ruleset.catalogue.factions[unit.faction].name
        return f"{unit.name} belongs to {owner}, and your {force} is {home.faction.name}."
    return f"{unit.name} is in no army list, so a {force} that holds it is not legal."


def caveat(
    shown: Force,
    design: Mapping[str, str],
    ruleset: Ruleset,
    faction: str,
    options: _Options = _NO_OPTIONS,
) -> str:
    """How the design differs, in a force of another catalogue, faction or options."""
    if (ruleset, faction, options) == (shown.ruleset, shown.faction.id, shown.options):
        return ""
    try:
        there = lone_model(ruleset, design, faction, options)
    except UnreadableError:
        return " (not in its catalogue)"
    if why_barred(there) and not why_barred(shown):
        return " (can’t be fielded there)"
    price, price_shown = (Rechecker(each).verdict.cost for each in (there, shown))
    return f" ({price} {ruleset.game.words.points} there)" if price != price_shown else ""


def upgrades_for(ruleset: Ruleset, unit: Unit) -> list[tuple[Choice, Offer]]:
    """What the builder would offer the unit, alone in a plain force of its own faction."""
    ua = unit.availabilities[0].ua if unit.availabilities else ""
    try:
        force = read(
            _force_around({"ua": ua, "models": [{"unit": unit.id}]}, ruleset, unit), ruleset
        )
    except UnreadableError:
        return []
    squad = force.groups[0].primary
    return Offers(force).upgrades(squad, squad.lines[0])


def _force_around(squad: Document, ruleset: Ruleset, unit: Unit, faction: str = "") -> Document:
    playable = [each.id for each in ruleset.catalogue.data.factions if each.playable]
    own = unit.faction if unit.faction in playable else next(iter(playable), "")
    return {
        "game": ruleset.game.id,
        "faction": faction or own,
        "limit": limits.LIMIT,
        # Messages name the group, and the player has put the design in none.
        "groups": [{"name": "this design", "primary": squad}],
    }
