"""What moving a force to the current catalogue would change."""

from collections.abc import Iterator

from msgspec import Struct

from armybuilder.forces.checking import Checked
from rules.document.report import SquadReport, StatLine


class Effect(Struct, frozen=True):
    """One figure that the update would change."""

    place: str
    what: str
    old: str
    new: str


def effects(pinned: Checked, today: Checked) -> list[Effect]:
    """Both are one document, so their figures come in the same order."""
    found = [
        Effect(place, what, old.get(what, ""), new.get(what, ""))
        for (place, old), (_, new) in zip(_figures(pinned), _figures(today), strict=True)
        for what in old | new
        if old.get(what, "") != new.get(what, "")
    ]
    return list(dict.fromkeys(found))


def _figures(checked: Checked) -> Iterator[tuple[str, dict[str, str]]]:
    force, report = checked.force, checked.report
    words = force.ruleset.game.words
    notes = {note.title: note.text for note in report.notes}
    yield words.force, {part.label: f"{part.cost} {words.points}" for part in report.price} | notes
    for group, shown in zip(force.groups, report.groups, strict=True):
        for squad, fielded in zip(group.squads, (shown.primary, shown.support), strict=True):
            fielded = fielded or SquadReport(cost=0, actions=0)
            yield group.label, {part.label: f"{part.cost} {words.points}" for part in fielded.price}
            for line, model in zip(squad.lines, fielded.models, strict=True):
                bought = (line.unit, *(one.upgrade for one in line.upgrades))
                figures = {
                    "Name": model.unit_name,
                    "Price each": f"{model.each} {words.points}",
                    "Retired": ", ".join(record.name for record in bought if record.retired),
                    **_stat_figures(model.stats),
                }
                yield f"{group.label}, {line.label}", figures


def _stat_figures(stats: StatLine) -> dict[str, str]:
    figures = {
        **stats.values,
        "Weapons": ", ".join(weapon.label for weapon in stats.weapons),
        "Traits": ", ".join(stats.traits),
    }
    for weapon in stats.weapons:
        figures |= {f"{weapon.code} {name}": value for name, value in weapon.stats.items()}
        figures[f"{weapon.code} traits"] = ", ".join(weapon.traits)
    for part, line in stats.components.items():
        figures |= {f"{part} {name}": value for name, value in _stat_figures(line).items()}
    return figures
