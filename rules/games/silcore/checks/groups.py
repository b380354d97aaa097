"""A group's type, size, units and mix."""

from collections.abc import Iterator
from functools import partial

from rules.catalogue.records import GENERIC
from rules.checking import remedies
from rules.checking.labels import listed
from rules.checking.wording import counted
from rules.document.findings import Faults, Finding, Remedy
from rules.games.silcore.checks.upgrades import DUELING_PERKS, check_upgrades
from rules.games.silcore.data.catalogue import BOOK
from rules.games.silcore.data.schema import GroupStats
from rules.games.silcore.fielding.group import FieldedGroup
from rules.games.silcore.fielding.prices import Model
from rules.games.silcore.fielding.seating import Seating, class_names, recipe, seat
from rules.games.silcore.remedies import reshaping

_FORCE_LISTS = f"{BOOK} 3.3"
_fault = Faults({"shape": _FORCE_LISTS})


def check_group(muster: FieldedGroup) -> Iterator[Finding]:
    yield from _typed_prices(muster)
    yield from _typed_perks(muster)
    yield from _no_support_squad(muster)
    if muster.ua and muster.ua not in muster.tables.types_for(muster.faction):
        yield _foreign_type(muster)
        return
    misfits = [found for model in muster.primary.models if (found := _misfit(muster, model))]
    yield from misfits
    if muster.type is None:
        yield _no_type(muster)
    elif not muster.type.least <= muster.primary.size <= muster.type.most:
        yield _wrong_size(muster, muster.type)
    elif not misfits:
        yield from _mix(muster, muster.type)
        yield from _infantry_rides(muster, muster.type)
    yield from check_upgrades(muster)


def _typed_prices(fielded: FieldedGroup) -> Iterator[Finding]:
    for line in fielded.group.lines:
        if line.unit.cost is None and line.cost is None:
            message = f"{line.label} has no price yet and counts as 0 TV. Type its Qualified TV."
            yield Finding("unpriced", message, line.path, _FORCE_LISTS, "typed", warning=True)


def _typed_perks(fielded: FieldedGroup) -> Iterator[Finding]:
    for model in (*fielded.primary.models, *fielded.support.models):
        if model.stats.subtotal is None or any(i.stats.kind == "perk-tv" for i in model.items):
            continue
        if any(item.stats.is_dueling_perk for item in model.items):
            line = model.line
            message = (
                f"The book gives no price for the dueling perks on {line.label}, so they count as "
                "0 TV. Add what you agree they are worth as Perk TV."
            )
            yield Finding("unpriced", message, line.path, DUELING_PERKS, "dueling-perks", True)


def _no_support_squad(fielded: FieldedGroup) -> Iterator[Finding]:
    support = fielded.support
    if support.size or support.items:
        code = "support-size" if support.size else "upgrade-unavailable"
        message = (
            f"{fielded.label} has a support squad, and this game has none: "
            "all of a group's units and upgrades belong in the group itself."
        )
        ways = partial(reshaping.without_support, fielded)
        excess = support.size or len(support.items)
        yield _fault("shape", code, message, support.squad.path, ways, excess)


def _foreign_type(fielded: FieldedGroup) -> Finding:
    catalogue = fielded.tables.catalogue
    faction = catalogue.factions[fielded.faction].name
    message = f"{fielded.label} is {fielded.a_group}, which {faction} doesn't field."
    if own := [catalogue.uas[ua].name for ua in fielded.tables.types_for(fielded.faction)]:
        message += f" Choose {listed(own, 'or')}."
    ways, at = partial(reshaping.other_types, fielded), f"{fielded.path}/ua"
    return _fault("shape", "composition", message, at, ways)


def _no_type(fielded: FieldedGroup) -> Finding:
    if fielded.primary.size:
        message = f"{fielded.label} has units but no type."
        ways = partial(reshaping.other_types, fielded)
        return fielded.fault("units", "ua-mismatch", message, f"{fielded.path}/ua", ways)
    message, ways = f"{fielded.label} has no units yet.", partial(reshaping.first_units, fielded)
    return fielded.fault("mix", "primary-size", message, fielded.path, ways, unfinished=True)


def _misfit(fielded: FieldedGroup, model: Model) -> Finding | None:
    """A unit is of the force's faction, and listed for its group's type."""
    line, catalogue = model.line, fielded.tables.catalogue
    groups = fielded.tables.groups_of[line.unit.id]
    if line.unit.faction not in (fielded.faction, GENERIC):
        code = "unit-unavailable"
        owner, own = (catalogue.factions[key].name for key in (line.unit.faction, fielded.faction))
        message = f"{line.unit.name} belongs to {owner}, and this force is {own}."
    elif fielded.ua and fielded.ua not in groups:
        code = "ua-mismatch"
        names = listed(catalogue.uas[ua].name for ua in groups)
        reason = f"it is listed for {names} groups" if groups else "it is in no army list"
        message = f"{line.unit.name} can't join {fielded.label}, {fielded.a_group}: {reason}."
    elif fielded.ua and not model.stats.classes:
        code = "ua-mismatch"
        message = (
            f"{line.unit.name} has no place in {fielded.label} until the catalogue gives it "
            "a class, such as Trooper."
        )
    else:
        return None
    ways = partial(reshaping.replacements, fielded, model)
    return fielded.fault("units", code, message, line.path, ways, line.count)


def _seating(fielded: FieldedGroup, group: GroupStats) -> Seating:
    classes = [
        model.stats.classes
        for model in fielded.primary.models
        if fielded.tables.may_join(model.line.unit, fielded.faction, fielded.ua)
        for _ in range(model.line.count)
    ]
    return seat(group, classes)


def _wrong_size(fielded: FieldedGroup, group: GroupStats) -> Finding:
    size = fielded.primary.size
    held = counted(size, "unit", zero="no")
    message = f"{fielded.label} has {held}; {fielded.a_group} has {group.least} to {group.most}."
    # The mix isn't reported yet, but the picker must not lead a small group into a dead end.
    surplus = size - group.most if size > group.most else _seating(fielded, group).surplus
    if surplus and size < group.least:
        message += f" Adding more won't be enough, as its mix must be: {recipe(group)}."
    ways, excess = partial(reshaping.reshape, fielded), surplus or group.least - size
    return fielded.fault("mix", "primary-size", message, fielded.path, ways, excess, not surplus)


def _mix(fielded: FieldedGroup, group: GroupStats) -> Iterator[Finding]:
    """Every unit has a place in its type's mix, and every required place is filled."""
    surplus, missing, filled = _seating(fielded, group)
    if surplus:
        fault = f"has no place for {surplus} of its units"
    elif missing:
        fault = "needs " + listed(
            counted(place.least - held, f"more {class_names(place.classes)} unit")
            for place, held in zip(group.places, filled, strict=True)
            if held < place.least
        )
    else:
        return
    message = f"{fielded.label} {fault}. The mix for {fielded.a_group} is: {recipe(group)}."
    ways, excess = partial(reshaping.reshape, fielded), surplus or missing
    yield fielded.fault("mix", "composition", message, fielded.path, ways, excess, not surplus)


def _infantry_rides(fielded: FieldedGroup, group: GroupStats) -> Iterator[Finding]:
    """In a mechanized group with Armor, each Infantry squad has a transport."""
    squad = fielded.primary
    if not (group.mechanized and squad.count("armor")):
        return
    infantry = squad.count("infantry")
    transports = sum(item.bought.count for item in squad.items if item.stats.kind == "transport")
    short = infantry - transports

    def ways() -> Iterator[Remedy]:
        yield from reshaping.more_transports(fielded, short)
        for model in squad.models:
            if "infantry" in model.stats.classes and not model.line.rank:
                yield remedies.drop(model.line, min(model.line.count, short))

    if short > 0:
        message = (
            f"{fielded.label} has Armor, so each Infantry squad needs a transport; "
            f"it has {counted(infantry, 'squad')} and {counted(transports, 'transport', 'no')}."
        )
        yield fielded.fault(
            "mix", "composition", message, fielded.path, ways, short, unfinished=True
        )
