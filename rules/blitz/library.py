"""A whole catalogue, compiled. Everything that can be wrong with the data is found here."""

from typing import Any

from rules.blitz.armoury import Armoury
from rules.blitz.marks import Mark
from rules.blitz.records import Chassis, Kit, compile_unit, compile_upgrade
from rules.blitz.rulebook import Rule, compile_rules
from rules.blitz.rulings import RULING_IDS
from rules.blitz.selectors import Compiler
from rules.catalogue import Catalogue
from rules.errors import CatalogueError
from rules.records import Faction, Sublist

# Overlapping allowances are searched exhaustively, so a force may have only so many of a kind.
MOST_ALLOWANCES = 3


class Library:
    def __init__(self, catalogue: Catalogue) -> None:
        data = catalogue.data
        self.catalogue = catalogue
        self.armoury = armoury = Armoury(catalogue)
        self.units = {unit.id: compile_unit(unit, armoury) for unit in data.units}
        self.kits = {u.id: compile_upgrade(u, armoury, RULING_IDS) for u in data.upgrades}
        # Unit to the upgrades that give it another UA.
        self.granting: dict[str, list[Kit]] = {}
        for kit in self.kits.values():
            for unit in kit.upgrade.fits if kit.grants else ():
                self.granting.setdefault(unit, []).append(kit)
        # UA to the units that a squad of their faction must hold, such as those marked 1+.
        self.compulsory: dict[str, list[tuple[Chassis, Mark]]] = {}
        for chassis in self.units.values():
            for ua, mark in chassis.marks.items():
                if mark.least and not chassis.unit.retired:
                    self.compulsory.setdefault(ua, []).append((chassis, mark))
        compiler = Compiler(catalogue, self.units)
        self.faction_rules = {f.id: compile_rules(f, compiler, armoury) for f in data.factions}
        self.sublist_rules = {s.id: compile_rules(s, compiler, armoury) for s in data.sublists}
        # The rules of a faction that no force calls its own bind every force.
        self.shared_rules = tuple(
            rule for f in data.factions if not f.playable for rule in self.faction_rules[f.id]
        )
        for faction in data.factions:
            self._check(faction, faction, None)
        for sublist in data.sublists:
            self._check(sublist, catalogue.factions[sublist.faction], sublist)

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
