"""Fielding one model: its upgrades settled, its stats changed, its price worked out."""

from collections.abc import Iterator
from functools import lru_cache
from operator import call

from msgspec.structs import replace

from rules.catalogue.points import Points, tidy
from rules.catalogue.records import Unit
from rules.document.parts import Bought, Line, Role, Squad
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import permissions
from rules.games.blitz_beta.fielding.allowed_upgrades import AllowedUpgrades, caveats
from rules.games.blitz_beta.fielding.check_filters import filters_for
from rules.games.blitz_beta.fielding.model import Fault, Model, Order
from rules.games.blitz_beta.fielding.prices import price_model
from rules.games.blitz_beta.sublists.selectors import SquadFacts
from rules.games.blitz_common.profiles import Changes, Trait, changed
from rules.games.blitz_common.records import DUELIST, TITLES
from rules.games.blitz_common.ua_limits import ANY

_OWN_BAY = Changes(add_traits=(Trait("Drone Bay", "1"),))
# A model or squad with more upgrades than this is no real one, and would only swell the cache.
MOST_CACHED_UPGRADES = 24


class ModelCache:
    """Remembers recent models, which recur from one force and one re-check to the next."""

    def __init__(self) -> None:
        self._remembered = lru_cache(maxsize=4096)(field_model)
        self.candidates = lru_cache(maxsize=64)(self._candidates)
        # `recall(function, *arguments)` is that call's result, kept for the next squad like it.
        self.recall = lru_cache(maxsize=1024)(call)

    def model(
        self,
        plan: ForceRules,
        unit: str,
        role: Role,
        ua: str,
        rank: str = "",
        orders: tuple[Order, ...] = (),
        with_duelist: bool = False,
        typed: Points | None = None,
    ) -> Model:
        field = self._remembered if len(orders) <= MOST_CACHED_UPGRADES else field_model
        return field(plan, unit, role, ua, rank, orders, with_duelist, typed)

    def members(
        self, plan: ForceRules, squad: Squad, with_duelist: bool
    ) -> list[tuple[Line, Model]]:
        role, ua, members = squad.role, squad.ua, []
        for line in squad.lines:
            orders = orders_of(line.upgrades) if line.upgrades else ()
            field = self._remembered if len(orders) <= MOST_CACHED_UPGRADES else field_model
            model = field(plan, line.unit.id, role, ua, line.rank, orders, with_duelist, line.cost)
            members.append((line, model))
        return members

    def _candidates(self, plan: ForceRules, role: Role, ua: str) -> tuple[Model, ...]:
        """A plain model of each unit in use that has this UA and may stand in this role."""
        given = {
            unit
            for rule in plan.availabilities
            if {ua, ANY} & rule.uas
            for unit in rule.models.units
        }
        models = (
            self.model(plan, chassis.unit.id, role, ua)
            for chassis in plan.library.units.values()
            if (ua in chassis.marks or ANY in chassis.marks or chassis.unit.id in given)
            and not chassis.unit.retired
            and (chassis.faction in plan.home or permissions.access_to(plan, chassis))
        )
        return tuple(
            model
            for model in models
            if model.mark
            and all(fault.code != "support-only" for fault in model.faults)
            and not (model.mark.commander and role == "support")
        )


def orders_of(upgrades: tuple[Bought, ...]) -> tuple[Order, ...]:
    return tuple([(bought.upgrade.id, bought.on, bought.count) for bought in upgrades])


def takes_generic_upgrades(plan: ForceRules, role: Role, with_duelist: bool) -> bool:
    return role == "primary" or with_duelist or plan.support_upgrades


def field_model(
    plan: ForceRules,
    unit: str,
    role: Role,
    ua: str,
    rank: str,
    orders: tuple[Order, ...],
    with_duelist: bool,
    typed: Points | None,
) -> Model:
    chassis, place = plan.library.units[unit], SquadFacts(role, ua)
    equipped = takes_generic_upgrades(plan, role, with_duelist)
    allowed = AllowedUpgrades(plan, chassis, rank, orders, place, equipped)
    facts, mark = allowed.facts, allowed.mark
    bill = price_model(plan, allowed, typed)

    loose_drone = bool(allowed.drones and not allowed.bay)
    profile = changed(allowed.profile, _OWN_BAY) if loose_drone else allowed.profile
    for rule in plan.modifiers:
        if rule.models.test(facts) and rule.squads.test(place):
            profile = changed(profile, rule.changes)

    actions = max(0, chassis.unit.actions + facts.act - (chassis.profile.act or 0))
    apc = "APC" in facts.traits and actions > 1
    marks = allowed.upgrade_marks if mark else {}
    model = Model(
        chassis=chassis,
        unit=unit,
        faction=chassis.faction,
        rank=rank,
        profile=profile,
        stats=plan.library.armoury.stat_line(profile),
        kind=profile.kind,
        signs=0,
        bits=sum(selector.bit for selector in plan.selectors if selector.test(facts)),
        actions=1 if apc else actions,
        apc=apc,
        mark=mark,
        most=permissions.most_of(mark, role) if mark else None,
        granted=allowed.granted_by is not None,
        limited=tuple(
            (kit, own) for kit, own in marks.items() if permissions.most_of(own, role) is not None
        ),
        held=facts.upgrades,
        veteran_upgrades=frozenset(k.upgrade.id for k in allowed.kits if k.kind == "veteran"),
        printed_vet=allowed.printed_vet,
        vet=facts.vet,
        duelist=DUELIST in facts.upgrades and not (rank and plan.duelist_commanders),
        medic="Medic" in facts.traits,
        needs_veteran_squad=any(each and each.veteran for each in (mark, *marks.values())),
        loose_drone=loose_drone,
        faults=(
            *_placement(allowed),
            *allowed.faults,
            *caveats(allowed.kits),
            *_unpriced(chassis.unit, typed),
        ),
        cost=tidy(sum(part.cost for part in bill.parts)),
        unit_cost=bill.unit_cost,
        price=bill.parts,
        upgrades=bill.upgrades,
        paid=bill.paid,
    )
    return replace(model, signs=filters_for(plan, model, role))


def _placement(allowed: AllowedUpgrades) -> Iterator[Fault]:
    """What is wrong with this model standing in this squad, whoever else is there."""
    mark, rank, primary = allowed.mark, allowed.facts.rank, allowed.place.role == "primary"
    if mark and primary and allowed.chassis.fortification:
        text = "is a fortification, which only a Support Unit may hold."
        yield Fault("support-only", text, "Beta Rules 18.3", "B18")
    elif mark and primary and mark.support_only:
        yield Fault("support-only", "may only be in a Support Unit.", "Beta Rules 5.2", "B6")
    if mark and mark.commander and not rank and not allowed.granted_by:
        text = f"is only for a commander in {allowed.place.ua} units"
        text += ", and has no rank." if primary else ", and a Support Unit has none."
        yield Fault("commander-only", text, "Beta Rules 5.2", "B7")
    if rank and not primary:
        text = f"can't be the {TITLES[rank]}: a Support Unit has no commanders."
        yield Fault("rank", text, "Beta Rules 15.1", "B9")
    elif rank and "Medic" in allowed.facts.traits:
        text = f"can't be the {TITLES[rank]}: a Medic is never a commander."
        yield Fault("rank", text, "Beta Rules 18.7", "B9")


def _unpriced(unit: Unit, typed: Points | None) -> Iterator[Fault]:
    if unit.cost is None:
        untyped = "Type one; until then it counts as 0 TV"
        counted = untyped if typed is None else f"{typed} TV is the player's"
        text = f"has no printed price. {counted}."
        yield Fault("unpriced", text, unit.source or "Catalogue", "B51", warning=True)
