"""The rules on the fleet's landships: how many of each, and a carrier for air stands."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.checking.wording import counted, series
from rules.document.findings import Faults, Finding
from rules.document.force import Force
from rules.games.silcore_fleet import remedies
from rules.games.silcore_fleet.data import CompiledCatalogue, serves
from rules.games.silcore_fleet.fielding import Model, count
from rules.games.silcore_fleet.rulings import SOURCES

AGREED = "agreed"

_fault = Faults(SOURCES)


def check_organization(
    tables: CompiledCatalogue, force: Force, models: Sequence[Model]
) -> Iterator[Finding]:
    """Another faction's units are reported as that, and left out here."""
    own = [model for model in models if serves(model.line.unit, force.faction.id)]
    if not force.options.get(AGREED):
        yield from _classes(tables, force, own)
    if tables.factions[force.faction.id].needs_carrier:
        yield from _carrier(tables, force, own)


def _classes(tables: CompiledCatalogue, force: Force, own: list[Model]) -> Iterator[Finding]:
    escorts = count(model for model in own if model.stats.escort)
    classes: dict[str, list[Model]] = {}
    for model in own:
        classes.setdefault(model.line.unit.id, []).append(model)
    for ships in classes.values():
        allowed = ships[0].stats.allowed(escorts)
        if allowed is not None and count(ships) > allowed:
            yield _too_many(tables, force, ships, allowed, escorts)


def _too_many(
    tables: CompiledCatalogue, force: Force, ships: list[Model], allowed: int, escorts: int
) -> Finding:
    line, stats, held = ships[-1].line, ships[-1].stats, count(ships)
    has, extra = f"The fleet has {counted(held, line.unit.name)}", held - allowed
    if stats.escorts_each is None or allowed == stats.most:
        ways = partial(remedies.fewer, ships, extra)
        message = f"{has}; it may have {allowed}."
        return _fault("organization", "composition", message, line.path, ways, extra)
    kinds = [u for u in tables.units_for(force.faction.id) if tables.units[u.id].escort]
    needed = (held - stats.unescorted) * stats.escorts_each
    rule = f"{stats.unescorted}, and 1 more" if stats.unescorted else "1"
    message = (
        f"{has} and {counted(escorts, 'escort', 'no')}; it may have {rule} for every "
        f"{stats.escorts_each} escorts ({series((unit.name for unit in kinds), 'or')})."
    )
    caps = [tables.units[unit.id].most for unit in kinds]
    reachable = None in caps or needed <= sum(filter(None, caps))
    short = needed - escorts
    ways = partial(remedies.for_unescorted, ships, extra, kinds if reachable else [], short)
    return _fault("organization", "composition", message, line.path, ways, short, reachable)


def _carrier(tables: CompiledCatalogue, force: Force, own: list[Model]) -> Iterator[Finding]:
    aircraft = [model for model in own if model.stats.kind == "air"]
    if not aircraft or any(model.stats.carrier for model in own):
        return
    carriers = [u for u in tables.units_for(force.faction.id) if tables.units[u.id].carrier]
    names = series((unit.name for unit in carriers), "or")
    message = f"The fleet has {counted(count(aircraft), 'air stand')} and no carrier ({names})."
    ways, at = partial(remedies.for_grounded, aircraft, carriers), aircraft[0].line.path
    yield _fault("carriers", "faction-rule", message, at, ways, unfinished=True)
