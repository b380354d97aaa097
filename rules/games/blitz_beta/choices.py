"""What the builder lists. Whether a choice is allowed is left to the checker."""

from collections.abc import Iterator, Sequence

from rules.catalogue.game import Choice
from rules.catalogue.records import Unit
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding.allowed_upgrades import offered
from rules.games.blitz_beta.fielding.upgrading import ModelCache, orders_of
from rules.games.blitz_common.records import (
    CGL,
    CO,
    DRONE,
    DUELIST,
    LEADERS,
    SECOND,
    VETERAN,
    XO,
    CompiledUpgrade,
)

_SECTIONS = {
    "table": "Model upgrades",
    "special": "Faction and sub-list upgrades",
    "generic": "Generic upgrades",
    "status": "Veterans",
    "veteran": "Veterans",
    "duelist": "Duelists",
}
_ORDER = list(dict.fromkeys(_SECTIONS.values()))


def upgrade_choices(
    plan: ForceRules, depot: ModelCache, squad: Squad, line: Line | None
) -> list[Choice]:
    level = "model" if line else "squad"
    kits = [k for k in plan.library.kits.values() if k.upgrade.level == level and offered(plan, k)]
    if line is None:
        choices = [Choice(kit.upgrade, section=_section(kit)) for kit in kits]
    else:
        choices = list(_for_line(plan, depot, squad, line, kits))
    statuses = (VETERAN, DUELIST)
    return sorted(choices, key=lambda c: (_ORDER.index(c.section), c.upgrade.id not in statuses))


def _for_line(
    plan: ForceRules, cache: ModelCache, squad: Squad, line: Line, kits: list[CompiledUpgrade]
) -> Iterator[Choice]:
    unit = line.unit
    table = tuple(o for o in orders_of(line.upgrades) if plan.library.kits[o[0]].kind == "table")
    profile = cache.model(plan, unit.id, squad.role, squad.ua, line.rank, table).profile
    for kit in kits:
        upgrade, refit = kit.upgrade, kit.changes.chosen_weapon
        if kit.is_for(unit) and (kit.kind != "special" or _could_concern(plan, kit, unit)):
            for weapon in (refit.candidates(profile) if refit else []) or [""]:
                yield Choice(upgrade, weapon, _section(kit), counted=DRONE in upgrade.tags)


def _could_concern(plan: ForceRules, kit: CompiledUpgrade, unit: Unit) -> bool:
    """A shared upgrade for other factions' models would be noise on every model of most forces."""
    rules = [rule for rule in plan.allowances if kit.upgrade.id in rule.upgrades]
    return any(
        rule not in plan.library.shared_rules or unit.id in rule.models.units for rule in rules
    )


def _section(kit: CompiledUpgrade) -> str:
    return _SECTIONS["duelist" if kit.upgrade.id == DUELIST else kit.kind]


def ranks_for_new(
    plan: ForceRules, depot: ModelCache, force: Force, squad: Squad, unit: Unit
) -> Sequence[str]:
    if squad.role != "primary":
        return ("",)
    model = depot.model(plan, unit.id, squad.role, squad.ua)
    if model.medic or model.chassis.fortification or (squad.ua and not model.mark):
        return ("",)
    if not any(line.rank in LEADERS for line in squad.lines):
        has_co = any(line.rank == CO for group in force.groups for line in group.primary.lines)
        return (CGL,) if has_co else (CO, CGL)
    return (SECOND, XO) if model.mark and model.mark.commander else ("",)
