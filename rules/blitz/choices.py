"""What the builder lists. Whether a choice is allowed is left to the checker."""

from collections.abc import Iterator, Sequence

from rules.blitz.fielding import Depot, orders_of
from rules.blitz.outfit import offered
from rules.blitz.plan import Plan
from rules.blitz.records import CGL, CO, DRONE, DUELIST, LEADERS, SECOND, VETERAN, XO, Kit
from rules.force import Force, Line, Squad
from rules.game import Choice
from rules.records import Unit

_SECTIONS = {
    "table": "Model upgrades",
    "special": "Faction and sub-list upgrades",
    "generic": "Generic upgrades",
    "status": "Veterans",
    "veteran": "Veterans",
    "duelist": "Duelists",
}
_ORDER = list(dict.fromkeys(_SECTIONS.values()))


def upgrade_choices(plan: Plan, depot: Depot, squad: Squad, line: Line | None) -> list[Choice]:
    level = "model" if line else "squad"
    kits = [k for k in plan.library.kits.values() if k.upgrade.level == level and offered(plan, k)]
    if line is None:
        choices = [Choice(kit.upgrade, section=_section(kit)) for kit in kits]
    else:
        choices = list(_for_line(plan, depot, squad, line, kits))
    statuses = (VETERAN, DUELIST)
    return sorted(choices, key=lambda c: (_ORDER.index(c.section), c.upgrade.id not in statuses))


def _for_line(
    plan: Plan, depot: Depot, squad: Squad, line: Line, kits: list[Kit]
) -> Iterator[Choice]:
    unit = line.unit
    table = tuple(o for o in orders_of(line.upgrades) if plan.library.kits[o[0]].kind == "table")
    profile = depot.model(plan, unit.id, squad.role, squad.ua, line.rank, table).profile
    for kit in kits:
        upgrade, refit = kit.upgrade, kit.changes.chosen_weapon
        fits = unit.id in upgrade.fits if upgrade.fits else upgrade.faction in ("", unit.faction)
        if fits and (kit.kind != "special" or _could_concern(plan, kit, unit)):
            for weapon in (refit.candidates(profile) if refit else []) or [""]:
                yield Choice(upgrade, weapon, _section(kit), counted=DRONE in upgrade.tags)


def _could_concern(plan: Plan, kit: Kit, unit: Unit) -> bool:
    """A shared upgrade for other factions' models would be noise on every model of most forces."""
    rules = [rule for rule in plan.allowances if kit.upgrade.id in rule.upgrades]
    return any(
        rule not in plan.library.shared_rules or unit.id in rule.models.units for rule in rules
    )


def _section(kit: Kit) -> str:
    return _SECTIONS["duelist" if kit.upgrade.id == DUELIST else kit.kind]


def ranks_for_new(
    plan: Plan, depot: Depot, force: Force, squad: Squad, unit: Unit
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
