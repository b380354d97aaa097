"""The rules on one group and its units."""

from collections.abc import Iterator
from functools import partial

from rules.checking.upgrade_copies import copies
from rules.checking.wording import series, times
from rules.document.findings import Faults, Finding
from rules.games.silcore_common import shape
from rules.games.silcore_fleet import remedies
from rules.games.silcore_fleet.data import CompiledCatalogue, serves
from rules.games.silcore_fleet.fielding import FieldedGroup, Model, count
from rules.games.silcore_fleet.rulings import SOURCES

_fault = Faults(SOURCES)


def check_group(
    tables: CompiledCatalogue, faction: str, fielded: FieldedGroup
) -> Iterator[Finding]:
    for model in fielded.models:
        if not serves(model.line.unit, faction):
            yield _foreign(tables, faction, model)
        if copies(model.line.upgrades) > 1:
            yield _too_experienced(model)
    yield from shape.check_squad_upgrades(fielded.group, _fault, "experience")
    yield from shape.check_prices(fielded.group, "typed", SOURCES["typed"])


def check_squadrons(groups: list[FieldedGroup]) -> Iterator[Finding]:
    """A stand is never the only one in its group. Its remedies look at the other groups."""
    for fielded in groups:
        if count(stands := fielded.stands) == 1:
            message = (
                f"{fielded.group.label} has just one stand, {stands[0].line.one}; "
                "stands act in squadrons of two or more."
            )
            ways = partial(remedies.for_lone_stand, fielded, groups)
            at = fielded.group.primary.path
            yield _fault("squadrons", "primary-size", message, at, ways, unfinished=True)


def _foreign(tables: CompiledCatalogue, faction: str, model: Model) -> Finding:
    line, factions = model.line, tables.catalogue.factions
    owner, own = factions[line.unit.faction].name, factions[faction].name
    message = f"{line.label} belongs to {owner}, and this fleet is {own}."
    ways = partial(remedies.for_foreign, tables, faction, model)
    return _fault("units", "unit-unavailable", message, line.path, ways, line.count)


def _too_experienced(model: Model) -> Finding:
    line, held = model.line, copies(model.line.upgrades)
    names = {bought.upgrade.name: None for bought in line.upgrades}
    levels = series(names) + (f" {times(held)}" if len(names) == 1 else "")
    message = f"{line.label} is {levels}; a unit has one level of experience."
    ways, at = partial(remedies.one_experience, model), line.upgrades[-1].path
    return _fault("experience", "upgrade-limit", message, at, ways, (held - 1) * line.count)
