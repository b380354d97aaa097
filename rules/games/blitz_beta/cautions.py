"""Slips in a catalogue that compile all the same: what a data keeper is told before publishing."""

from collections.abc import Iterator
from typing import Any

from rules.checking.wording import series
from rules.games.blitz_beta.data.catalogue import CompiledCatalogue
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_common.records import CompiledUpgrade
from rules.games.blitz_common.ua_limits import ANY


def why_unbuyable(library: CompiledCatalogue, kit: CompiledUpgrade) -> str:
    upgrade = kit.upgrade
    rules = [r for r in _rules_in_use(library) if not r.upgrades or upgrade.id in r.upgrades]
    allowances = [rule for rule in rules if rule.kind == "allow" and upgrade.id in rule.upgrades]
    if kit.kind == "special" and not allowances:
        return (
            "no faction or sub-list has an `allow` rule for it. Write one, tag it generic, or "
            "name the units that it fits"
        )
    if upgrade.level == "squad":
        return ""
    hosts = [one for one in library.units.values() if not (one.unit.retired or one.fortification)]
    hosts = [one for one in hosts if kit.is_for(one.unit)]
    if kit.kind == "special":
        hosts = [one for one in hosts if any(one.unit.id in r.models.units for r in allowances)]
    if not hosts:
        return "no unit in use can carry it"
    if not kit.marks or kit.grants or ANY in kit.marks:
        return ""
    # A rule may give the upgrade another UA, or give one of the upgrade's UAs to a unit.
    lent = [rule for rule in rules if rule.kind == "availability"]
    if any(upgrade.id in rule.upgrades for rule in lent):
        return ""
    uas: set[str] = set()
    for chassis in hosts:
        uas.update(chassis.marks, *(k.grants for k in library.granting.get(chassis.unit.id, ())))
        uas.update(*(rule.uas for rule in lent if chassis.unit.id in rule.models.units))
    if ANY in uas or uas & kit.marks.keys():
        return ""
    return f"it is only for {series(kit.marks, 'or')} units, and nothing that it fits can join one"


def _rules_in_use(library: CompiledCatalogue) -> Iterator[Rule[Any]]:
    catalogue = library.catalogue
    for faction in catalogue.data.factions:
        if not faction.retired:
            yield from library.faction_rules[faction.id]
    for sublist in catalogue.data.sublists:
        if not (sublist.retired or catalogue.factions[sublist.faction].retired):
            yield from library.sublist_rules[sublist.id]
