"""What each of the builder's panels shows."""

from collections.abc import Callable
from typing import Any

from armybuilder.forces.rows import Roster
from armybuilder.web.builder import picker
from armybuilder.web.builder.screen import Screen
from rules.catalogue.game import Coverage
from rules.document.force import Force
from rules.editing.commands.fields import OPTION
from rules.editing.offers import Offers
from rules.editing.picking import ua_choices
from rules.editing.places import Place, squad_title
from rules.editing.upgrade_sections import upgrade_sections

Context = dict[str, Any]


def model(roster: Roster, screen: Screen) -> Context:
    force, row = roster.force, roster.line(screen.place)
    offers, squad = Offers(force, bounded=True), force.squad_at(screen.place.path)
    return {
        "row": row,
        "title": squad_title(force, squad),
        "ranks": offers.ranks(row.line),
        "sections": upgrade_sections(offers, squad, row.line),
        "has_variants": bool(roster.catalogue.siblings(row.line.unit)),
        "destinations": [
            (Place.of(other.path), squad_title(force, other))
            for other in force.squads()
            if other is not squad and (other.role == "primary" or roster.game.has_support)
        ],
    }


def squad(roster: Roster, screen: Screen) -> Context:
    offers, row = Offers(roster.force, bounded=True), roster.squad(screen.place)
    return {
        "row": row,
        "title": roster.force.group_at(screen.place.path).label,
        "uas": ua_choices(offers, row.squad),
        "sections": upgrade_sections(offers, row.squad, None),
    }


def group(roster: Roster, screen: Screen) -> Context:
    found = roster.force.group_at(screen.place.path)
    return {"group": found, "is_last": found is roster.force.groups[-1]}


def settings(roster: Roster, screen: Screen) -> Context:
    """Whatever is chosen stays on offer, even if it no longer fits, so that it is never dropped."""
    force, data = roster.force, roster.catalogue.data
    return {
        "factions": [
            each
            for each in data.factions
            if each is force.faction or (each.playable and not each.retired)
        ],
        "sublists": [
            each
            for each in data.sublists
            if each is force.sublist or (each.faction == force.faction.id and not each.retired)
        ],
        "sublist_rules": _sublist_rules(force),
        "options": _options(force),
        "flags": [flag for flag in roster.flags if flag.href == screen.href],
    }


def _sublist_rules(force: Force) -> list[Coverage]:
    """The coverage table's rows for the force's sub-list."""
    if force.sublist is None:
        return []
    heading = f": {force.sublist.name}"
    return [row for row in force.ruleset.coverage() if row.section.endswith(heading)]


def _options(force: Force) -> list[Context]:
    options = []
    for option in force.ruleset.game.options:
        choices, value = force.ruleset.option_choices(force, option), force.options.get(option.id)
        if choices is None and not value:
            continue
        ids = [*(choices or ()), value]
        factions = [each for each in force.ruleset.catalogue.data.factions if each.id in ids]
        field = OPTION + option.id
        options.append({"option": option, "field": field, "value": value, "factions": factions})
    return options


# Each has a template of its name. None means that there is nothing to show.
PANELS: dict[str, Callable[[Roster, Screen], Context | None]] = {
    "add": picker.picker,
    "compare": picker.comparison,
    "model": model,
    "squad": squad,
    "group": group,
    "settings": settings,
}
