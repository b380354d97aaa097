"""Who may be in a squad, and how many of each (B2-B5, B10, B11, B14)."""

from collections.abc import Iterator
from functools import partial

from rules.blitz import permissions, permits, repairs
from rules.blitz.marks import Mark
from rules.blitz.model import Model
from rules.blitz.permissions import LEAST_ACTIONS
from rules.blitz.records import CGL, CO, DRONE, DUELIST, VETERAN, Chassis, Kit
from rules.blitz.signs import NUMBERED
from rules.blitz.squad import Fielded, Member
from rules.blitz.wording import ROLE_NAMES, counted, series
from rules.findings import Finding, Remedy
from rules.force import Line
from rules.records import GENERIC

MOST_LOOSE_DRONES = 2


def size(squad: Fielded, primary: Fielded) -> Finding | None:
    over = squad.counted_actions - squad.most_actions
    short = LEAST_ACTIONS - squad.actions if squad is primary else 0
    if over <= 0 and short <= 0:
        return None
    has = counted(squad.counted_actions if over > 0 else squad.actions, "action")
    if over > 0 and squad.counted_actions < squad.actions:
        has += " that count"
    if squad is not primary:
        rule = f"with {primary.actions} in the Primary Unit it may have {squad.most_actions}"
    else:
        rule = f"it may have {squad.most_actions}" if over > 0 else f"it needs {LEAST_ACTIONS}"
    apc = any(model.apc for _, model in (*squad.members, *primary.members))
    message = f"{squad.label} has {has}; {rule}." + (" An APC counts as 1 action." if apc else "")
    source, ruling = "Beta Rules A.2.0", "B2" if squad is primary else "B3"
    if squad.size_rule and over > 0:
        source, ruling = squad.size_rule.source, squad.size_rule.ruling
    elif apc:
        source, ruling = "Beta Rules A.2.0, A.3", "B49"
    remedies = partial(_shrink, squad, primary, over) if over > 0 else partial(_grow, squad, short)
    return Finding(
        f"{squad.role}-size", message, squad.path, source, ruling,
        unfinished=over <= 0, excess=max(over, short), remedies=remedies,
    )  # fmt: skip


def _grow(squad: Fielded, short: int) -> Iterator[Remedy]:
    for rank in ("",) if squad.members else (CGL, CO):
        yield from repairs.additions(squad, short, rank=rank)


def _shrink(squad: Fielded, primary: Fielded, over: int) -> Iterator[Remedy]:
    free = squad.size_rule.others.bit if squad.size_rule and squad.size_rule.others else 0
    members = [member for member in squad.members if not member[1].bits & free]
    yield repairs.drop(repairs.pick(members, over, by_actions=True))
    if squad is not primary:
        yield from repairs.additions(primary, 2 * squad.counted_actions - 1 - primary.actions)
    for line, model in members[:4]:
        if not line.rank and model.actions * line.count >= over:
            yield repairs.drop(repairs.pick([(line, model)], over, by_actions=True))
    kits = squad.plan.library.kits
    yield from repairs.sell(repairs.everyone(members), lambda b: kits[b.upgrade.id].changes.act > 0)


def shared_ua(squad: Fielded) -> Iterator[Finding]:
    if squad.members and not squad.ua:
        yield Finding(
            "ua-mismatch", f"{squad.label} has models but no UA.", squad.path, "Beta Rules 5.1",
            "B4", excess=squad.models, remedies=partial(repairs.other_uas, squad),
        )  # fmt: skip
        return
    for line, model in squad.members:
        if model.mark is None:
            uas = permits.uas_on_offer(squad.plan, model.chassis) or list(model.chassis.marks)
            kits = _granting(squad, model)
            has = series(ua for ua in uas if ua != squad.ua) or "none"
            hint = f" It can join with the {kits[0].upgrade.name} upgrade." if kits else ""
            yield Finding(
                "ua-mismatch", f"{squad.who(line)} lacks the UA {squad.ua}; it has {has}.{hint}",
                line.path, "Beta Rules 5.1", "B4", unfinished=bool(kits), excess=line.count,
                remedies=partial(_find_ua, squad, line, model),
            )  # fmt: skip


def _granting(squad: Fielded, model: Model) -> list[Kit]:
    """The upgrades that would give this model the squad's UA."""
    return [
        kit
        for kit in squad.plan.library.granting.get(model.unit, ())
        if squad.ua in kit.grants and permissions.most_of(kit.grants[squad.ua], squad.role) != 0
    ]


def _find_ua(squad: Fielded, line: Line, model: Model) -> Iterator[Remedy]:
    for kit in _granting(squad, model):
        yield from repairs.buy(squad, [(line, line.count)], kit.upgrade.id)
    yield from repairs.other_uas(squad)
    yield from repairs.eviction(squad, [(line, line.count)])


def unit_limits(squad: Fielded) -> Iterator[Finding]:
    plan, role = squad.plan, squad.role
    # Where a rule gives some models of a unit another mark, each mark is held against them all.
    held: dict[str, int] = {}
    lines = [member for member in squad.members if member[1].signs & NUMBERED]
    for line, model in squad.members:
        if model.mark is not None and not model.granted:
            held[model.unit] = held.get(model.unit, 0) + line.count
    for line, model in reversed(lines):
        mark, rule, number = model.mark, None, held.get(model.unit, 0)
        if mark is None or model.granted:
            continue
        if plan.limits:
            mark, rule = permissions.limited(plan, mark, model.bits, squad)
        most = permissions.most_of(mark, role)
        if most is None or number <= most:
            continue
        if role == "primary" and (mark.support_only or model.chassis.fortification):
            continue
        del held[model.unit]
        yield Finding(
            "ua-limit",
            f"{squad.label} has {counted(number, line.unit.name)}; {_allows(squad, mark, most)}.",
            line.path, rule.source if rule else "Beta Rules 5.2", rule.ruling if rule else "B5",
            excess=number - most, remedies=partial(_thin_out, squad, model.unit, number - most),
        )  # fmt: skip


def _allows(squad: Fielded, mark: Mark, most: int) -> str:
    marked = f" (it is {mark} in {squad.ua})" if mark.numbered else ""
    return f"a {ROLE_NAMES[squad.role]} may have {most or 'none'}{marked}"


def _thin_out(squad: Fielded, unit: str, excess: int) -> Iterator[Remedy]:
    members = [member for member in squad.members if member[1].unit == unit]
    yield from repairs.eviction(squad, repairs.pick(members, excess))
    yield from repairs.other_uas(squad)


def compulsory_units(squad: Fielded) -> Iterator[Finding]:
    """A unit marked 1+ or the like is owed by a squad that holds models of its faction."""
    for chassis, mark in squad.plan.library.compulsory.get(squad.ua, ()):
        held = sum(line.count for line, model in squad.members if model.chassis is chassis)
        short = permissions.least_of(mark, squad.role) - held
        if short > 0 and any(model.faction == chassis.faction for _, model in squad.members):
            yield Finding(
                "ua-limit",
                f"{squad.label} needs {counted(held + short, chassis.unit.name)}; it has {held}.",
                squad.path, "Beta Rules 5.2", "B5", unfinished=True, excess=short,
                remedies=partial(_enlist, squad, chassis, short),
            )  # fmt: skip


def _enlist(squad: Fielded, chassis: Chassis, short: int) -> Iterator[Remedy]:
    yield from repairs.additions(squad, short, lambda m: m.chassis is chassis, by_actions=False)
    others = [member for member in squad.members if member[1].chassis is not chassis]
    yield from repairs.swaps(squad, repairs.pick(others, short), lambda m: m.chassis is chassis)


def upgrade_limits(squad: Fielded) -> Iterator[Finding]:
    holders: dict[tuple[Kit, Mark], list[Member]] = {}
    droned = []
    for member in squad.members:
        for limit in member[1].limited:
            holders.setdefault(limit, []).append(member)
        if member[1].loose_drone:
            droned.append(member)
    for (kit, mark), members in holders.items():
        number = sum(line.count for line, _ in members)
        if number > (most := permissions.most_of(mark, squad.role) or 0):
            has = f"{counted(number, 'model')} with {kit.upgrade.name}"
            yield Finding(
                "upgrade-limit", f"{squad.label} has {has}; {_allows(squad, mark, most)}.",
                members[-1][0].path, "Beta Rules 5.3", "B11", excess=number - most,
                remedies=partial(_downgrade, squad, members, number - most, kit.upgrade.id),
            )  # fmt: skip
    if droned and (number := sum(line.count for line, _ in droned)) > MOST_LOOSE_DRONES:
        excess = number - MOST_LOOSE_DRONES
        yield Finding(
            "upgrade-limit",
            f"{squad.label} has {number} models with a drone but no Drone Bay; "
            f"it may have {MOST_LOOSE_DRONES}.",
            droned[-1][0].path, "Beta Rules A.2.2", "B14", excess=excess,
            remedies=partial(_downgrade, squad, droned, excess, DRONE),
        )  # fmt: skip


def _downgrade(squad: Fielded, members: list[Member], excess: int, name: str) -> Iterator[Remedy]:
    picks = repairs.pick(members, excess)
    yield from repairs.sell(picks, lambda b: name == b.upgrade.id or name in b.upgrade.tags)
    yield from repairs.eviction(squad, picks)


def availability(squad: Fielded) -> Iterator[Finding]:
    plan = squad.plan
    origins: dict[str, list[Member]] = {}
    for line, model in squad.members:
        denial = permissions.denial(plan, model.bits, squad)
        origin = None if denial else permissions.origin(plan, model.faction, model.bits, squad)
        if origin:
            origins.setdefault(origin, []).append((line, model))
            continue
        rule = denial or next(iter(permissions.access_to(plan, model.chassis)), None)
        yield Finding(
            "unit-unavailable",
            f"{squad.who(line)} isn't available. {rule.text if rule else _no_access(squad, model)}",
            line.path, rule.source if rule else "Beta Rules A.2.5", rule.ruling if rule else "B10",
            unfinished=not denial and _would_do_as_duelist(squad, model),
            excess=line.count, remedies=partial(_admit, squad, line, model),
        )  # fmt: skip
    origins.pop(GENERIC, None)
    if len(origins) > 1:
        sides = sorted(origins.values(), key=lambda side: -sum(line.count for line, _ in side))
        strangers = [member for side in sides[1:] for member in side]
        names = series(plan.library.catalogue.factions[origin].name for origin in origins)
        yield Finding(
            "composition", f"{squad.label} mixes {names} models; a unit comes from one faction.",
            strangers[0][0].path, "Beta Rules A.2.5", "B10",
            excess=sum(line.count for line, _ in strangers),
            remedies=partial(repairs.eviction, squad, repairs.everyone(strangers)),
        )  # fmt: skip


def _would_do_as_duelist(squad: Fielded, model: Model) -> bool:
    """A model has to be in the squad before it can buy the status that makes it available."""
    return (
        (squad.role, squad.models, model.rank, model.duelist) == ("support", 1, "", False)
        and squad.plan.may_duel(model.kind)
        and any(
            DUELIST in rule.models.upgrades and rule.squads.test(squad)
            for rule in permissions.access_to(squad.plan, model.chassis)
        )
    )


def _no_access(squad: Fielded, model: Model) -> str:
    plan = squad.plan
    faction = plan.library.catalogue.factions[model.faction].name
    if model.faction in plan.ally_choices and model.faction != plan.allies:
        return f"It is a {faction} model, and {faction} is not the force's chosen ally."
    kind = f"elite {plan.name}" if plan.elite else plan.name
    return f"It is a {faction} model, which this {kind} force can't take."


def _admit(squad: Fielded, line: Line, model: Model) -> Iterator[Remedy]:
    plan, whole = squad.plan, [(line, line.count)]
    if model.faction in plan.ally_choices and model.faction != plan.allies:
        name = plan.library.catalogue.factions[model.faction].name
        yield repairs.set_field(f"Choose {name} as allies", "/options/allies", model.faction)
    for rule in permissions.access_to(plan, model.chassis):
        for upgrade in sorted(rule.models.upgrades)[:1]:
            also = [VETERAN] if upgrade == DUELIST and not model.vet else []
            yield from repairs.buy(squad, whole, upgrade, *also)
    yield from repairs.eviction(squad, whole)
    yield from repairs.other_uas(squad)
