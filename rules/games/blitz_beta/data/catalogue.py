"""A whole catalogue, compiled. Everything that can be wrong with the data is found here."""

from typing import Any

from msgspec.structs import replace

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Faction, Purchase, Sublist, Upgrade
from rules.catalogue.shared_parts import digest
from rules.games.blitz_beta.rulings import RULING_IDS
from rules.games.blitz_beta.sublists.compiling import Rule, compile_rules
from rules.games.blitz_beta.sublists.selectors import Compiler
from rules.games.blitz_common.records import (
    CompiledUnit,
    CompiledUpgrade,
    Kind,
    compile_unit,
    compile_upgrade,
    shared_armoury,
)
from rules.games.blitz_common.stat_lines import StatLines
from rules.games.blitz_common.ua_limits import UaLimit

# Overlapping allowances are searched exhaustively, so a force may have only so many of a kind.
MOST_ALLOWANCES = 3

_RulesByOwner = dict[str, tuple[Rule[Any], ...]]


class CompiledCatalogue:
    def __init__(self, catalogue: Catalogue) -> None:
        data, once = catalogue.data, catalogue.parts.once
        self.catalogue = catalogue
        self.armoury = armoury = shared_armoury(catalogue)
        self.units = {u.id: once((armoury, id(u)), compile_unit, u, armoury) for u in data.units}
        self.kits = {
            u.id: once((armoury, id(u)), compile_upgrade, u, armoury, RULING_IDS)
            for u in data.upgrades
        }
        # Unit to the upgrades that give it another UA.
        self.granting: dict[str, list[CompiledUpgrade]] = {}
        for kit in self.kits.values():
            for unit in kit.upgrade.fits if kit.grants else ():
                self.granting.setdefault(unit, []).append(kit)
        # UA to the units that a squad of their faction must hold, such as those marked 1+.
        self.compulsory: dict[str, list[tuple[CompiledUnit, UaLimit]]] = {}
        for chassis in self.units.values():
            for ua, mark in chassis.marks.items():
                if mark.least and not chassis.unit.retired:
                    self.compulsory.setdefault(ua, []).append((chassis, mark))
        # No selector asks about a cost, which is all that most versions change.
        purchases = [once(id(one), _all_but_cost, one) for one in (*data.units, *data.upgrades)]
        key = armoury, tuple(map(id, (*data.factions, *data.sublists))), digest(purchases)
        self.faction_rules, self.sublist_rules = once(key, _rules, catalogue, self.units, armoury)
        # The rules of a faction that no force calls its own bind every force.
        self.shared_rules = tuple(
            rule for f in data.factions if not f.playable for rule in self.faction_rules[f.id]
        )
        for faction in data.factions:
            self._check(faction, faction, None)
        for sublist in data.sublists:
            self._check(sublist, catalogue.factions[sublist.faction], sublist)

    def upgrades_of(self, kind: Kind) -> dict[str, Upgrade]:
        return {key: kit.upgrade for key, kit in self.kits.items() if kit.kind == kind}

    def rules_for(self, faction: Faction, sublist: Sublist | None) -> list[Rule[Any]]:
        """From the most general to the most particular, less those that a later set lifts."""
        rules = list(self.shared_rules)
        for layer in self._layers(faction, sublist):
            lifted = {rule.effect for rule in layer if rule.kind == "lift"}
            rules = [rule for rule in rules if rule.name not in lifted] + list(layer)
        return rules

    def _layers(self, faction: Faction, sublist: Sublist | None) -> list[tuple[Rule[Any], ...]]:
        own = self.faction_rules[faction.id] if faction.playable else ()
        return [own, self.sublist_rules[sublist.id]] if sublist else [own]

    def _check(self, owner: Faction | Sublist, faction: Faction, sublist: Sublist | None) -> None:
        *earlier, own = self._layers(faction, sublist)
        names = {rule.name for layer in (self.shared_rules, *earlier) for rule in layer}
        for rule in own:
            if rule.kind == "lift" and (rule.effect not in names or rule.when):
                fault = "can't depend on `when`" if rule.when else "names no more general rule"
                raise CatalogueError(f"{rule.name}: `lift` {fault}", owner.id, "rules")
        kinds = [rule.kind for rule in self.rules_for(faction, sublist)]
        for kind in ("extra_veteran", "personal_veteran"):
            if kinds.count(kind) > MOST_ALLOWANCES:
                message = f"a force may have at most {MOST_ALLOWANCES} `{kind}` entries"
                raise CatalogueError(message, owner.id, "rules")


def _all_but_cost(purchase: Purchase) -> bytes:
    return digest((type(purchase).__name__, replace(purchase, cost=None)))


def _rules(
    catalogue: Catalogue, units: dict[str, CompiledUnit], armoury: StatLines
) -> tuple[_RulesByOwner, _RulesByOwner]:
    compiler, data = Compiler(catalogue, units), catalogue.data
    return (
        {faction.id: compile_rules(faction, compiler, armoury) for faction in data.factions},
        {sublist.id: compile_rules(sublist, compiler, armoury) for sublist in data.sublists},
    )
