"""A group's type, size, units and mix."""

from collections.abc import Iterator
from functools import partial

from rules import remedies
from rules.findings import Finding, Remedy
from rules.records import GENERIC
from rules.silcore import repairs
from rules.silcore.muster import Muster, counted, listed
from rules.silcore.pricing import Model
from rules.silcore.seating import Seating, class_names, recipe, seat
from rules.silcore.stats import GroupStats
from rules.silcore.tables import BOOK
from rules.silcore.upgrades import check_upgrades


def check_group(muster: Muster) -> Iterator[Finding]:
    yield from _typed_prices(muster)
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


def _typed_prices(muster: Muster) -> Iterator[Finding]:
    for line in muster.group.lines:
        if line.unit.cost is None and line.cost is None:
            message = f"{line.label} has no price yet and counts as 0 TV. Type its Qualified TV."
            yield Finding("unpriced", message, line.path, f"{BOOK} 3.3", "typed", warning=True)


def _no_support_squad(muster: Muster) -> Iterator[Finding]:
    support = muster.support
    if support.size or support.items:
        yield Finding(
            "support-size" if support.size else "upgrade-unavailable",
            f"{muster.group.label} has a support squad, and this game has none: "
            "all of a group's units and upgrades belong in the group itself.",
            support.squad.path,
            f"{BOOK} 3.3",
            "shape",
            excess=support.size or len(support.items),
            remedies=partial(repairs.without_support, muster),
        )


def _foreign_type(muster: Muster) -> Finding:
    catalogue = muster.tables.catalogue
    own = listed((catalogue.uas[ua].name for ua in muster.tables.types_for(muster.faction)), "or")
    return Finding(
        "composition",
        f"{muster.group.label} is {muster.a_group}, which "
        f"{catalogue.factions[muster.faction].name} doesn't field."
        + (f" Choose {own}." if own else ""),
        f"{muster.path}/ua",
        f"{BOOK} 3.3",
        "shape",
        remedies=partial(repairs.other_types, muster),
    )


def _no_type(muster: Muster) -> Finding:
    label, source = muster.group.label, muster.source
    if muster.primary.size:
        message, ways = f"{label} has units but no type.", partial(repairs.other_types, muster)
        return Finding("ua-mismatch", message, f"{muster.path}/ua", source, "units", remedies=ways)
    message, ways = f"{label} has no units yet.", partial(repairs.first_units, muster)
    return Finding(
        "primary-size", message, muster.path, source, "mix", unfinished=True, remedies=ways
    )


def _misfit(muster: Muster, model: Model) -> Finding | None:
    line, catalogue = model.line, muster.tables.catalogue
    groups = muster.tables.groups_of[line.unit.id]
    if line.unit.faction not in (muster.faction, GENERIC):
        code = "unit-unavailable"
        owner, own = (catalogue.factions[key].name for key in (line.unit.faction, muster.faction))
        message = f"{line.unit.name} belongs to {owner}, and this force is {own}."
    elif muster.ua and muster.ua not in groups:
        code = "ua-mismatch"
        names = listed(catalogue.uas[ua].name for ua in groups)
        reason = f"it is listed for {names} groups" if groups else "it is in no army list"
        message = f"{line.unit.name} can't join {muster.group.label}, {muster.a_group}: {reason}."
    elif muster.ua and not model.stats.classes:
        code = "ua-mismatch"
        message = (
            f"{line.unit.name} has no place in {muster.group.label} until the catalogue gives it "
            "a class, such as Trooper."
        )
    else:
        return None
    ways = partial(repairs.replacements, muster, model)
    return Finding(
        code, message, line.path, muster.source, "units", excess=line.count, remedies=ways
    )


def _seating(muster: Muster, group: GroupStats) -> Seating:
    classes = [
        model.stats.classes
        for model in muster.primary.models
        if muster.tables.may_join(model.line.unit, muster.faction, muster.ua)
        for _ in range(model.line.count)
    ]
    return seat(group, classes)


def _wrong_size(muster: Muster, group: GroupStats) -> Finding:
    size = muster.primary.size
    message = (
        f"{muster.group.label} has {counted(size, 'unit')}; "
        f"{muster.a_group} has {group.least} to {group.most}."
    )
    # The mix isn't reported yet, but the picker must not lead a small group into a dead end.
    surplus = size - group.most if size > group.most else _seating(muster, group).surplus
    if surplus and size < group.least:
        message += f" Adding more won't be enough, as its mix must be: {recipe(group)}."
    return Finding(
        "primary-size",
        message,
        muster.path,
        muster.source,
        "mix",
        unfinished=not surplus,
        excess=surplus or group.least - size,
        remedies=partial(repairs.reshape, muster),
    )


def _mix(muster: Muster, group: GroupStats) -> Iterator[Finding]:
    seating = _seating(muster, group)
    if seating.surplus:
        fault = f"has no place for {seating.surplus} of its units"
    elif seating.missing:
        fault = "needs " + listed(
            counted(place.least - held, f"more {class_names(place.classes)} unit")
            for place, held in zip(group.places, seating.filled, strict=True)
            if held < place.least
        )
    else:
        return
    yield Finding(
        "composition",
        f"{muster.group.label} {fault}. The mix for {muster.a_group} is: {recipe(group)}.",
        muster.path,
        muster.source,
        "mix",
        unfinished=not seating.surplus,
        excess=seating.surplus or seating.missing,
        remedies=partial(repairs.reshape, muster),
    )


def _infantry_rides(muster: Muster, group: GroupStats) -> Iterator[Finding]:
    squad = muster.primary
    if not (group.mechanized and squad.count("armor")):
        return
    infantry = squad.count("infantry")
    transports = sum(item.bought.count for item in squad.items if item.stats.kind == "transport")

    def ways() -> Iterator[Remedy]:
        yield from repairs.more_transports(muster, infantry - transports)
        for model in squad.models:
            if "infantry" in model.stats.classes and not model.line.rank:
                yield remedies.drop(model.line, min(model.line.count, infantry - transports))

    if infantry > transports:
        yield Finding(
            "composition",
            f"{muster.group.label} has Armor, so each Infantry squad needs a transport; "
            f"it has {counted(infantry, 'squad')} and {counted(transports, 'transport')}.",
            muster.path,
            muster.source,
            "mix",
            unfinished=True,
            excess=infantry - transports,
            remedies=ways,
        )
