"""The attacker's and the target's parts of the calculator's form."""

from functools import lru_cache

from django.http import QueryDict
from msgspec import Struct

from armybuilder.web.odds.addresses import read_loadout
from armybuilder.web.pages import inputs
from rules.catalogue.records import Faction, Unit
from rules.combat.attack import Combatant, combat_of
from rules.combat.loadouts import Loadout
from rules.document.force import Ruleset
from rules.document.report import StatLine


class Side(Struct, frozen=True):
    # "attacker" or "target", which begins the name of each of its fields.
    role: str
    loadout: Loadout
    combatant: Combatant
    factions: list[Faction]
    # Those of its faction.
    units: list[Unit]
    # The component that fights, and all of them. Both are empty for a model that is one piece.
    part: str
    parts: list[str]

    @property
    def name(self) -> str:
        return f"{self.loadout.unit.name} {self.part}".rstrip()

    @property
    def damages(self) -> range:
        return range(sum(self.combatant.card.damage.values()))


def read_side(fields: QueryDict, role: str, ruleset: Ruleset, default: str) -> Side:
    """Raises UnreadableError. The form says which unit and component it `was` showing, since the
    upgrades and damage that it sends are theirs.
    """
    loadout = read_loadout(",".join(fields.getlist(role)) or default, ruleset)
    damage = inputs.number(fields, f"{role}_damage") or 0
    by_faction = _fighters(ruleset, armed=role == "attacker")
    faction = inputs.text(fields, f"{role}_faction")
    if faction != loadout.unit.faction and faction in by_faction:
        loadout, damage = Loadout(by_faction[faction][0]), 0
    elif inputs.text(fields, f"{role}_was") not in ("", loadout.unit.id):
        loadout, damage = Loadout(loadout.unit), 0
    unit, parts = loadout.unit, combat_of(ruleset).parts(loadout.card(ruleset))
    part = inputs.text(fields, f"{role}_part")
    if part not in parts:
        part = _carrier(parts, inputs.text(fields, "weapon") if role == "attacker" else "")
    if inputs.text(fields, f"{role}_part_was") not in ("", part):
        damage = 0
    units = by_faction.get(unit.faction, [])
    return Side(
        role,
        loadout,
        Combatant(parts[part], damage),
        [f for f in ruleset.catalogue.data.factions if f.id in by_faction or f.id == unit.faction],
        units if unit in units else [unit, *units],
        part,
        list(filter(None, parts)),
    )


def _carrier(parts: dict[str, StatLine], weapon: str) -> str:
    """The component that has this weapon, or else the first."""
    code = weapon.partition(" (")[0]
    return max(parts, key=lambda name: any(each.code == code for each in parts[name].weapons))


@lru_cache(maxsize=8)
def _fighters(ruleset: Ruleset, *, armed: bool) -> dict[str, list[Unit]]:
    found: dict[str, list[Unit]] = {}
    for unit in sorted(ruleset.catalogue.data.units, key=lambda unit: unit.name.casefold()):
        parts = combat_of(ruleset).parts(ruleset.stat_line(unit)).values()
        if any(part.damage and (part.weapons or not armed) for part in parts) and not unit.retired:
            found.setdefault(unit.faction, []).append(unit)
    return found
