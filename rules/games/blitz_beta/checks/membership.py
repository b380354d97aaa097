"""Who may be in a squad, and how many of each (B2-B5, B10, B11, B14)."""

from collections.abc import Iterator
from functools import partial

from rules.catalogue.records import GENERIC, Upgrade
from rules.checking.wording import ROLE_NAMES, counted, series
from rules.document.findings import Finding, Remedy
from rules.document.parts import Line
from rules.games.blitz_beta import remedies
from rules.games.blitz_beta.checks.citations import Citation
from rules.games.blitz_beta.fielding import candidates, permissions
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.fielding.permissions import LEAST_ACTIONS
from rules.games.blitz_beta.fielding.squad import Fielded, Member, headcount
from rules.games.blitz_common.records import (
    CGL,
    CO,
    DRONE,
    DUELIST,
    VETERAN,
    CompiledUnit,
    CompiledUpgrade,
)
from rules.games.blitz_common.ua_limits import UaLimit

MOST_LOOSE_DRONES = 2

_PRIMARY_SIZE = Citation("primary-size", "Beta Rules A.2.0", "B2")
_SUPPORT_SIZE = Citation("support-size", "Beta Rules A.2.0", "B3")
_SHARED_UA = Citation("ua-mismatch", "Beta Rules 5.1", "B4")
_UNIT_LIMIT = Citation("ua-limit", "Beta Rules 5.2", "B5")
_UPGRADE_LIMIT = Citation("upgrade-limit", "Beta Rules 5.3", "B11")
_DRONE_LIMIT = Citation("upgrade-limit", "Beta Rules A.2.2", "B14")
_AVAILABLE = Citation("unit-unavailable", "Beta Rules A.2.5", "B10")
_ONE_FACTION = Citation("composition", "Beta Rules A.2.5", "B10")


def size(squad: Fielded, primary: Fielded) -> Finding | None:
    """A primary squad has 4 to 6 actions, and its support squad at most half as many."""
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
    citation = _PRIMARY_SIZE if squad is primary else _SUPPORT_SIZE
    if apc:
        citation = Citation(citation.code, "Beta Rules A.2.0, A.3", "B49")
    if over > 0:
        fix, excess = partial(_shrink, squad, primary, over), max(over, short)
        return citation.changed_by(squad.size_rule).error(message, squad.path, fix, excess)
    return citation.error(message, squad.path, partial(_grow, squad, short), short, unfinished=True)


def _grow(squad: Fielded, short: int) -> Iterator[Remedy]:
    for rank in ("",) if squad.members else (CGL, CO):
        yield from remedies.additions(squad, short, rank=rank)


def _shrink(squad: Fielded, primary: Fielded, over: int) -> Iterator[Remedy]:
    free = squad.size_rule.others.bit if squad.size_rule and squad.size_rule.others else 0
    members = squad.having(lambda model: not model.bits & free)
    yield remedies.drop(remedies.pick(members, over, by_actions=True))
    if squad is not primary:
        yield from remedies.additions(primary, 2 * squad.counted_actions - 1 - primary.actions)
    for line, model in members[:4]:
        if not line.rank and model.actions * line.count >= over:
            yield remedies.drop(remedies.pick([(line, model)], over, by_actions=True))
    kits = squad.plan.library.kits
    yield from remedies.sell(
        remedies.everyone(members), lambda b: kits[b.upgrade.id].changes.act > 0
    )


def shared_ua(squad: Fielded) -> Iterator[Finding]:
    """A squad names one UA, and every model in it has that UA."""
    if squad.members and not squad.ua:
        message, fix = f"{squad.label} has models but no UA.", partial(remedies.other_uas, squad)
        yield _SHARED_UA.error(message, squad.path, fix, excess=squad.models)
        return
    for line, model in squad.having(lambda model: model.mark is None):
        uas = candidates.uas_on_offer(squad.plan, model.chassis) or list(model.chassis.marks)
        others = series((ua for ua in uas if ua != squad.ua), "or")
        instead = f"; it can join {others} units" if others else ""
        granting = _granting(squad, model)
        hint = f" It can join with the {granting[0].name} upgrade." if granting else ""
        message = f"{squad.who(line)} isn't listed for {squad.ua} units{instead}.{hint}"
        fix = partial(_find_ua, squad, line, model)
        yield _SHARED_UA.error(message, line.path, fix, line.count, unfinished=bool(granting))


def _granting(squad: Fielded, model: Model) -> list[Upgrade]:
    """The upgrades that would give this model the squad's UA."""
    return [
        kit.upgrade
        for kit in squad.plan.library.granting.get(model.unit, ())
        if squad.ua in kit.grants and permissions.most_of(kit.grants[squad.ua], squad.role) != 0
    ]


def _find_ua(squad: Fielded, line: Line, model: Model) -> Iterator[Remedy]:
    for upgrade in _granting(squad, model):
        yield from remedies.buy(squad, [(line, line.count)], upgrade.id)
    yield from remedies.other_uas(squad)
    yield from remedies.eviction(squad, [(line, line.count)])


def unit_limits(squad: Fielded) -> Iterator[Finding]:
    """A squad holds no more of a unit than its mark in the squad's UA allows."""
    # Where a rule gives some models of a unit another mark, each mark is held against them all.
    held: dict[str, int] = {}
    for line, model in squad.members:
        if model.mark and not model.granted:
            held[model.unit] = held.get(model.unit, 0) + line.count
    for line, model in reversed(squad.members):
        mark, most, rule = model.mark, model.most, None
        if mark is None or model.granted:
            continue
        if squad.plan.limits:
            mark, rule = permissions.limited(squad.plan, mark, model.bits, squad)
            most = permissions.most_of(mark, squad.role)
        if most is None or held.get(model.unit, 0) <= most:
            continue
        # That is a `support-only` error already.
        if squad.role == "primary" and (mark.support_only or model.chassis.fortification):
            continue
        number = held.pop(model.unit)
        has = counted(number, line.unit.name)
        message = f"{squad.label} has {has}; {_allows(squad, mark, most)}."
        fix = partial(_fewer_of, squad, model.unit, number - most)
        yield _UNIT_LIMIT.changed_by(rule).error(message, line.path, fix, excess=number - most)


def _allows(squad: Fielded, mark: UaLimit, most: int) -> str:
    marked = f" (the book lists it as {mark} in {squad.ua} units)" if mark.numbered else ""
    return f"a {ROLE_NAMES[squad.role]} may have {most or 'none'}{marked}"


def _fewer_of(squad: Fielded, unit: str, excess: int) -> Iterator[Remedy]:
    members = squad.having(lambda model: model.unit == unit)
    yield from remedies.eviction(squad, remedies.pick(members, excess))
    yield from remedies.other_uas(squad)


def compulsory_units(squad: Fielded) -> Iterator[Finding]:
    """A unit marked 1+ or the like is owed by a squad that holds models of its faction."""
    for chassis, mark in squad.plan.library.compulsory.get(squad.ua, ()):
        held = sum(line.count for line, model in squad.members if model.chassis is chassis)
        short = permissions.least_of(mark, squad.role) - held
        if short > 0 and any(model.faction == chassis.faction for _, model in squad.members):
            needed = counted(held + short, chassis.unit.name)
            message = f"{squad.label} needs {needed}; it has {held}."
            fix = partial(_more_of, squad, chassis, short)
            yield _UNIT_LIMIT.error(message, squad.path, fix, excess=short, unfinished=True)


def _more_of(squad: Fielded, chassis: CompiledUnit, short: int) -> Iterator[Remedy]:
    yield from remedies.additions(squad, short, lambda m: m.chassis is chassis, by_actions=False)
    others = squad.having(lambda model: model.chassis is not chassis)
    yield from remedies.swaps(squad, remedies.pick(others, short), lambda m: m.chassis is chassis)


def upgrade_limits(squad: Fielded) -> Iterator[Finding]:
    """A table upgrade's mark limits how many models have it. Two may have a drone but no bay."""
    holders: dict[tuple[CompiledUpgrade, UaLimit], list[Member]] = {}
    for line, model in squad.members:
        for limit in model.limited:
            holders.setdefault(limit, []).append((line, model))
    for (kit, mark), members in holders.items():
        number, most = headcount(members), permissions.most_of(mark, squad.role) or 0
        if number > most:
            has = f"{counted(number, 'model')} with {kit.upgrade.name}"
            message = f"{squad.label} has {has}; {_allows(squad, mark, most)}."
            fix = partial(_fewer_with, squad, members, number - most, kit.upgrade.id)
            yield _UPGRADE_LIMIT.error(message, members[-1][0].path, fix, excess=number - most)
    members = squad.having(lambda model: model.loose_drone)
    if members and (excess := headcount(members) - MOST_LOOSE_DRONES) > 0:
        has = f"{headcount(members)} models with a drone but no Drone Bay"
        message = f"{squad.label} has {has}; it may have {MOST_LOOSE_DRONES}."
        fix = partial(_fewer_with, squad, members, excess, DRONE)
        yield _DRONE_LIMIT.error(message, members[-1][0].path, fix, excess)


def _fewer_with(squad: Fielded, members: list[Member], excess: int, name: str) -> Iterator[Remedy]:
    picks = remedies.pick(members, excess)
    yield from remedies.sell(picks, lambda b: name == b.upgrade.id or name in b.upgrade.tags)
    yield from remedies.eviction(squad, picks)


def availability(squad: Fielded) -> Iterator[Finding]:
    """Each model is the force's own or one that a rule gives it. A squad is of one faction."""
    plan = squad.plan
    origins: dict[str, list[Member]] = {}
    for line, model in squad.members:
        denial = permissions.denial(plan, model.bits, squad)
        origin = None if denial else permissions.origin(plan, model.faction, model.bits, squad)
        if origin:
            origins.setdefault(origin, []).append((line, model))
            continue
        rule = denial or next(iter(permissions.access_to(plan, model.chassis)), None)
        yield _AVAILABLE.changed_by(rule).error(
            f"{squad.who(line)} isn't available. {rule.text if rule else _no_access(squad, model)}",
            line.path,
            partial(_admit, squad, line, model),
            excess=line.count,
            unfinished=not denial and _would_do_as_duelist(squad, model),
        )
    origins.pop(GENERIC, None)
    if len(origins) > 1:
        _, *minorities = sorted(origins.values(), key=headcount, reverse=True)
        others = [member for side in minorities for member in side]
        names = series(plan.library.catalogue.factions[origin].name for origin in origins)
        message = f"{squad.label} mixes {names} models; a unit comes from one faction."
        fix = partial(remedies.eviction, squad, remedies.everyone(others))
        yield _ONE_FACTION.error(message, others[0][0].path, fix, excess=headcount(others))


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
        yield remedies.choose_allies(plan, model.faction)
    for rule in permissions.access_to(plan, model.chassis):
        for upgrade in sorted(rule.models.upgrades)[:1]:
            also = [VETERAN] if upgrade == DUELIST and not model.vet else []
            yield from remedies.buy(squad, whole, upgrade, *also)
    yield from remedies.eviction(squad, whole)
    yield from remedies.other_uas(squad)
