"""Slips in a catalogue that compile all the same: what a data keeper is told before publishing."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from rules.catalogue.game import Mismatch
from rules.catalogue.records import GENERIC, Record, Unit, Upgrade
from rules.games.silcore.data.catalogue import CHASSIS, CompiledCatalogue
from rules.games.silcore.fielding.prices import LOAD, SQUAD_PARTS


def mismatches(record: Record) -> Iterator[Mismatch]:
    if not isinstance(record, Unit):
        return
    if str(record.actions) not in ("1", str(record.stats.get("actions"))):
        text = (
            "groups count models, not actions, so leave Actions at 1. The datacard's figure is "
            "the stat of that name (stats.actions in a spreadsheet)"
        )
        yield Mismatch("actions", text, refused=True)
    subtotal = record.stats.get("subtotal")
    if subtotal is None or record.cost is None:
        return
    # A subtotal that is no number is reported by compiling.
    with suppress(ArithmeticError, ValueError):
        third = int(Decimal(str(subtotal)) // 3)
        if record.cost != third:
            text = f"it costs {record.cost}, but a third of its subtotal is {third}"
            yield Mismatch("cost", f"{text}. Designs on it are priced from the cost")


def why_unbuyable(tables: CompiledCatalogue, upgrade: Upgrade) -> str:
    if upgrade.level == "squad":
        return ""
    stats = tables.upgrades[upgrade.id]
    hosts = [
        unit
        for unit in tables.catalogue.data.units
        if not unit.retired and (not upgrade.fits or unit.id in upgrade.fits)
    ]
    if upgrade.faction not in ("", GENERIC):
        hosts = [unit for unit in hosts if unit.faction in (upgrade.faction, GENERIC)]
    if stats.kind in LOAD:
        hosts = [unit for unit in hosts if CHASSIS in unit.tags]
    if stats.kind in SQUAD_PARTS:
        hosts = [unit for unit in hosts if tables.units[unit.id].designed]
    if "typed-gear" in stats.needs:
        hosts = [unit for unit in hosts if unit.cost is None]
    if stats.is_dueling_perk:
        hosts = [unit for unit in hosts if unit.cost is None or CHASSIS in unit.tags]
    return "" if hosts else "no unit in use can carry it"
