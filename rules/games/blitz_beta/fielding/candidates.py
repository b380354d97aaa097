"""The units that a squad could take, each with its limit and price.

Fixes and list completion draw their candidates from here. It is the checker's own answer for one
plain model; what depends on the rest of the force is in `ForceRules.counts` and its neighbours.
"""

from msgspec import Struct

from rules.catalogue.records import Unit
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import permissions
from rules.games.blitz_beta.fielding.model import Model
from rules.games.blitz_beta.fielding.upgrading import ModelCache
from rules.games.blitz_beta.sublists.selectors import SquadFacts
from rules.games.blitz_common.records import CompiledUnit
from rules.games.blitz_common.ua_limits import ANY, UaLimit


class Candidate(Struct, frozen=True):
    unit: Unit
    # With no rank and no upgrades: its `cost`, `actions`, `bits` and `printed_vet`.
    model: Model
    mark: UaLimit
    # The most that the squad may hold; None for any number.
    most: int | None
    # The faction that it counts as, for the rule that a squad comes from one.
    origin: str


def units_on_offer(plan: ForceRules) -> list[CompiledUnit]:
    """Every unit that some squad could hold: the force's own first, the generic ones last."""
    home, own = plan.home, plan.faction.id
    found = [
        chassis
        for chassis in plan.library.units.values()
        if chassis.faction in home
        or (permissions.access_to(plan, chassis) and uas_on_offer(plan, chassis))
    ]
    found.sort(key=lambda c: (c.faction != own, c.faction != plan.allies, c.faction in home))
    return found


def uas_on_offer(plan: ForceRules, chassis: CompiledUnit) -> list[str]:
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


def candidates_for(plan: ForceRules, depot: ModelCache, place: SquadFacts) -> list[Candidate]:
    """`place` is a fielded squad, or just `SquadFacts(role, ua)` for an empty one."""
    found = []
    for model in depot.candidates(plan, place.role, place.ua):
        origin = permissions.origin(plan, model.faction, model.bits, place)
        if origin and model.mark and not permissions.denial(plan, model.bits, place):
            mark, _ = permissions.limited(plan, model.mark, model.bits, place)
            most = permissions.most_of(mark, place.role)
            if most != 0:
                found.append(Candidate(model.chassis.unit, model, mark, most, origin))
    return found
