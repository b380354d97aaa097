"""What stands beside the roster when no panel is open."""

from typing import Any

from msgspec.structs import replace

from armybuilder.forces.rows import Roster
from rules.catalogue.points import tidy
from rules.document.report import Report, WeaponLine

_MOST_FLAGS = 30
_MOST_WEAPONS = 40
_MOST_COLUMNS = 4


def overview(roster: Roster) -> dict[str, Any]:
    force, report = roster.force, roster.report
    # A broken rule matters more than a step, and advice least.
    flags = sorted(roster.flags, key=lambda flag: ("error", "step", "warning").index(flag.kind))
    weapons = _weapons(report)
    headings = dict.fromkeys(heading for weapon in weapons for heading in weapon.stats)
    return {
        "flags": flags[:_MOST_FLAGS],
        "more_flags": len(flags[_MOST_FLAGS:]),
        "spare": tidy(max(report.limit - report.cost, 0)),
        "actions": sum(group.actions for group in report.groups),
        "weapons": weapons,
        "weapon_headings": list(headings)[:_MOST_COLUMNS],
        "has_sublists": any(
            each.faction == force.faction.id and not each.retired
            for each in roster.catalogue.data.sublists
        ),
    }


def _weapons(report: Report) -> list[WeaponLine]:
    """Each kind that the force carries, with only the traits that all its mountings share."""
    found: dict[str, WeaponLine] = {}
    for group in report.groups:
        for squad in filter(None, (group.primary, group.support)):
            for weapon in (each for model in squad.models for each in model.stats.weapons):
                known = found.setdefault(weapon.code, weapon)
                if known.label != weapon.label:
                    found[weapon.code] = _in_common(known, weapon)
    return [found[code] for code in found if found[code].stats][:_MOST_WEAPONS]


def _in_common(one: WeaponLine, other: WeaponLine) -> WeaponLine:
    return replace(
        one,
        label=one.name,
        traits=tuple(trait for trait in one.traits if trait in other.traits),
        stats={
            heading: value if other.stats.get(heading) == value else "varies"
            for heading, value in one.stats.items()
        },
    )
