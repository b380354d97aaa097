"""The rules on a squad and its models, and on what a force has only one of."""

from collections.abc import Iterator
from functools import partial

from rules.checking.upgrade_copies import by_upgrade, copies, sell_entries
from rules.checking.wording import counted, series, times
from rules.document.findings import Finding, Remedy
from rules.document.parts import Bought, Line
from rules.games.brigands import remedies
from rules.games.brigands.data.catalogue import DRONE
from rules.games.brigands.fielding.model import Model
from rules.games.brigands.fielding.squad import SIZES, STANDARD_LIMIT, Fielded, heads
from rules.games.brigands.ranks import CGL, CO, LEADERS, SECOND, XO
from rules.games.brigands.rulings import SOURCES, fault
from rules.games.ranks import SoleRank

# The tag of the upgrades that Beta keeps for allied squads, which Brigands doesn't have.
_FOR_ALLIES = "utopia-apes"

_ONE_COMMANDER = SoleRank(
    "force-commander",
    "leaders",
    SOURCES["leaders"],
    too_many="The force has {held} Force Commanders; it may have one.",
    missing="The force needs a Force Commander in one of its Primary Units.",
)
_ONE_LEADER = SoleRank(
    "group-leader",
    "leaders",
    SOURCES["leaders"],
    too_many="{owner} has {held} leaders; it may have one.",
    missing="{owner} needs a leader.",
)
_deputy = partial(SoleRank, "rank", "ranks", SOURCES["ranks"])
_ONE_XO = _deputy("The force has {held} Executive Officers; it may have one.")
_ONE_SECOND = _deputy("{owner} has {held} Seconds-in-Command; it may have one.")


def check_squad(squad: Fielded) -> Iterator[Finding]:
    if squad.absent:
        return
    yield from _size(squad)
    yield from _membership(squad)
    yield from _command(squad)
    if squad.squad.upgrades:
        yield from _squad_upgrades(squad)
    for model in squad.models:
        if model.line.upgrades:
            yield from _model_upgrades(model)
        if model.duelist:
            yield from _duelist(squad, model)
        if model.line.unit.cost is None and model.line.cost is None:
            message = f"{model.line.label} has no price yet, and counts as 0."
            yield Finding("unpriced", message, model.line.path, SOURCES["cost"], "cost", True)


def check_force(squads: list[Fielded], notables: list[Model]) -> Iterator[Finding]:
    """`notables` are the models with a rank, and the duelists."""
    commanders = [m for m in notables if m.line.rank == CO and m.squad.role == "primary"]
    yield from _ONE_COMMANDER.check(
        *_holding(commanders, CGL),
        lambda: remedies.appoint([m for s in squads if s.primary for m in s.models], CO),
    )
    yield from _ONE_XO.check(*_holding([m for m in notables if m.line.rank == XO], SECOND))
    duelists = [model for model in notables if model.duelist]
    if (held := heads(duelists)) > 1:
        message, last = f"The force has {held} duelists; it may have one.", duelists[-1]
        ways = partial(remedies.end_duel, last)
        yield fault("duelist", "duelist", message, last.line.path, ways, held - 1)


def _holding(models: list[Model], instead: str) -> tuple[list[Line], partial[Iterator[Remedy]]]:
    """A rank's holders, and the ways to give all but one of them `instead`."""
    return [model.line for model in models], partial(remedies.one_holder, models, instead)


def _size(squad: Fielded) -> Iterator[Finding]:
    least, most = SIZES[squad.squad.role]
    if least <= squad.actions <= most:
        return
    short = squad.actions < least
    gap = least - squad.actions if short else squad.actions - most
    bound = f"it needs at least {least}" if short else f"it may have {most}"
    message = f"{squad.label} has {counted(squad.actions, 'action')}; {bound}."
    ways = partial(remedies.fill if short else remedies.trim, squad, gap)
    yield fault("size", f"{squad.squad.role}-size", message, squad.squad.path, ways, gap, short)


def _membership(squad: Fielded) -> Iterator[Finding]:
    """Models are of the faction and the squad's UA, ranked if CMD, and two of a kind at most."""
    ua = squad.squad.ua
    if squad.models and not ua:
        message, ways = f"{squad.label} needs a UA.", partial(remedies.common_ua, squad)
        yield fault("ua", "ua-mismatch", message, squad.squad.path, ways)
    members: dict[str, list[Model]] = {}
    for model in squad.models:
        line = model.line
        if not squad.may_field(line.unit):
            faction = squad.library.catalogue.factions[squad.faction].name
            message = f"{line.unit.name} is neither a {faction} model nor a fortification."
            ways = partial(remedies.replace_or_drop, squad, [model], line.count)
            yield fault("faction", "unit-unavailable", message, line.path, ways, line.count)
        elif ua and model.mark is None:
            has = series(model.chassis.marks) or "no"
            message = f"{squad.label} is {ua}, but {line.unit.name} is listed for {has} units."
            ways = partial(remedies.match_ua, squad, model)
            yield fault("ua", "ua-mismatch", message, line.path, ways, line.count)
        elif ua:
            members.setdefault(line.unit.id, []).append(model)
            if not (line.rank or model.duelist) and (marked := marked_cmd(model)):
                message = (
                    f"{marked} is for commanders in {ua} units, so this {line.label} needs a rank."
                )
                ways = partial(remedies.command, squad, model)
                yield fault("cmd", "commander-only", message, line.path, ways, line.count)
    for models in members.values():
        if (excess := heads(models) - STANDARD_LIMIT) > 0 and not all(map(unlimited, models)):
            held = counted(heads(models), models[0].line.unit.name)
            message = f"{squad.label} has {held}; it may have {STANDARD_LIMIT}."
            ways = partial(remedies.replace_or_drop, squad, models, excess)
            yield fault("copies", "ua-limit", message, models[-1].line.path, ways, excess)


def unlimited(model: Model) -> bool:
    return model.mark is not None and model.mark.numbered and model.mark.most is None


def marked_cmd(model: Model) -> str:
    """The name of the unit or upgrade that is CMD in the squad's UA, if any is."""
    if model.mark and model.mark.commander:
        return model.line.unit.name
    return next((bought.upgrade.name for bought in model.command_upgrades()), "")


def _command(squad: Fielded) -> Iterator[Finding]:
    """A Primary Unit has one leader and at most one 2iC. Medics and support hold no rank."""
    for model in squad.models:
        if model.line.rank and (not squad.primary or "Medic" in model.traits):
            where = "is a Medic" if squad.primary else "is in a Support Unit"
            message = f"{model.line.label} {where}, so it can't hold a rank."
            ways = partial(remedies.unrank, squad, model)
            yield fault("ranks", "rank", message, model.line.path, ways, model.line.count)
    if squad.primary and squad.models:
        leaders = _holding(squad.ranked(*LEADERS), SECOND)
        appoint = partial(remedies.appoint, squad.models, CGL)
        yield from _ONE_LEADER.check(*leaders, appoint, squad.label, squad.squad.path)
        yield from _ONE_SECOND.check(*_holding(squad.ranked(SECOND), SECOND), owner=squad.label)


def _squad_upgrades(squad: Fielded) -> Iterator[Finding]:
    for bought in squad.squad.upgrades:
        if bought.upgrade.level != "squad":
            message = f"{bought.upgrade.name} goes on a model, not on {squad.label}."
            ways = partial(sell_entries, [bought])
            yield fault("who-may-buy", "upgrade-unavailable", message, bought.path, ways)
    if squad.veteran and not squad.primary:
        message = f"{squad.label} can't be a Veteran Unit; only a Primary Unit can."
        ways = partial(sell_entries, squad.veteran)
        yield fault("veterans", "veteran", message, squad.veteran[0].path, ways)
    yield from _once_each(squad.label, squad.veteran)


def _model_upgrades(model: Model) -> Iterator[Finding]:
    label = model.line.label
    for bought, ruling, reason in model.refused:
        message = f"{label} can't take {bought.upgrade.name}: {reason}."
        ways = partial(remedies.allow, model, bought)
        yield fault(ruling, "upgrade-unavailable", message, bought.path, ways, bought.count)
    yield from _once_each(label, [b for b in model.allowed if DRONE not in b.upgrade.tags])
    drones = model.drones()
    if drones and (held := copies(drones)) > (room := model.drone_room):
        limit = f"it may have {room}" if room else "its Drone Bay is already full"
        message = f"{label} buys {counted(held, 'drone')}; {limit}."
        ways = partial(remedies.keep, drones, room)
        yield fault("how-often", "upgrade-limit", message, drones[-1].path, ways, held - room)
    for bought in model.allowed:
        if _FOR_ALLIES in bought.upgrade.tags:
            message = f"Beta keeps {bought.upgrade.name} for Utopia's allies, so ask your opponent."
            yield Finding("for-allies", message, bought.path, "Beta Rules", "beta-models", True)


def _once_each(owner: str, entries: list[Bought]) -> Iterator[Finding]:
    for alike in by_upgrade(entries).values():
        if (held := copies(alike)) > 1:
            message = f"{owner} buys {alike[0].upgrade.name} {times(held)}; it may buy it once."
            ways = partial(remedies.keep, alike, 1)
            yield fault("how-often", "upgrade-limit", message, alike[-1].path, ways, held - 1)


def _duelist(squad: Fielded, model: Model) -> Iterator[Finding]:
    """A duelist is a Gear, alone in a Support Unit, with no rank and nothing CMD."""
    needs = {
        "be a Gear": model.profile.kind == "Gear",
        "be alone in a Support Unit": not squad.primary and heads(squad.models) == 1,
        "have no rank": not model.line.rank,
        "have nothing that is only for commanders": not marked_cmd(model),
    }
    if unmet := [need for need, met in needs.items() if not met]:
        message = f"To be a duelist, {model.line.label} must {series(unmet)}."
        ways = partial(remedies.suit_duelist, squad, model)
        yield fault("duelist", "duelist", message, model.line.path, ways, len(unmet))
