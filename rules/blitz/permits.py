"""The units that a squad could take, each with its limit and price.

Fixes and list completion draw their candidates from here. It is the checker's own answer for one
plain model; what depends on the rest of the force is in `Plan.counts` and its neighbours.
"""

from msgspec import Struct

from rules.blitz import permissions
from rules.blitz.fielding import Depot
from rules.blitz.marks import ANY, Mark
from rules.blitz.model import Model
from rules.blitz.plan import Plan
from rules.blitz.records import Chassis
from rules.blitz.selectors import Place
from rules.records import Unit


class Permit(Struct, frozen=True):
    unit: Unit
    # With no rank and no upgrades: its `cost`, `actions`, `bits` and `printed_vet`.
    model: Model
    mark: Mark
    # The most that the squad may hold; None for any number.
    most: int | None
    # The faction that it counts as, for the rule that a squad comes from one.
    origin: str


def units_on_offer(plan: Plan) -> list[Chassis]:
    """Every unit that some squad could hold: the force's own first, the generic ones last."""
    found = [
        chassis
        for chassis in plan.library.units.values()
        if chassis.faction in plan.home or permissions.access_to(plan, chassis)
    ]
    return sorted(
        (
            chassis
            for chassis in found
            if uas_on_offer(plan, chassis) or chassis.faction in plan.home
        ),
        key=lambda c: (
            c.faction != plan.faction.id,
            c.faction != plan.allies,
            c.faction in plan.home,
        ),
    )


def uas_on_offer(plan: Plan, chassis: Chassis) -> list[str]:
    """The UAs of the squads that the unit could join, perhaps with an upgrade or in company."""
    unit = chassis.unit.id
    uas = [*chassis.marks, *(plan.usual_uas if ANY in chassis.marks else ())]
    for rule in plan.availabilities:
        if unit in rule.models.units and not rule.upgrades:
            uas += plan.usual_uas if ANY in rule.uas else sorted(rule.uas)
    uas += [ua for kit in plan.library.granting.get(unit, ()) for ua in kit.grants]
    if chassis.faction not in plan.home:
        rules = permissions.access_to(plan, chassis)
        uas = [ua for ua in uas if any(rule.squads.admits(ua) for rule in rules)]
    return list(dict.fromkeys(uas))


def permits(plan: Plan, depot: Depot, place: Place) -> list[Permit]:
    """`place` is a fielded squad, or just `Place(role, ua)` for an empty one."""
    found = []
    for model in depot.candidates(plan, place.role, place.ua):
        origin = permissions.origin(plan, model.faction, model.bits, place)
        if origin and model.mark and not permissions.denial(plan, model.bits, place):
            mark, _ = permissions.limited(plan, model.mark, model.bits, place)
            most = permissions.most_of(mark, place.role)
            if most != 0:
                found.append(Permit(model.chassis.unit, model, mark, most, origin))
    return found
