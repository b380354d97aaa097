"""The rules on a squad and its models, and on what a force has only one of."""

from collections.abc import Iterator
from functools import partial

from rules.blitz.wording import counted, series
from rules.brigands import repairs
from rules.brigands.library import DRONE
from rules.brigands.model import Model
from rules.brigands.ranks import CGL, CO, LEADERS, SECOND, XO
from rules.brigands.rulings import SOURCES, fault
from rules.brigands.squad import SIZES, Fielded, heads
from rules.copies import by_upgrade, copies
from rules.findings import Finding
from rules.force import Bought

STANDARD_LIMIT = 2
# The tag of the upgrades that Beta keeps for allied squads, which Brigands doesn't have.
_FOR_ALLIES = "utopia-apes"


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
    if not commanders:
        candidates = [model for squad in squads if squad.primary for model in squad.models]
        message = "The force needs a Force Commander in one of its Primary Units."
        ways = partial(repairs.appoint, candidates, CO)
        yield fault("leaders", "force-commander", message, "/groups", ways, unfinished=True)
    yield from _just_one("leaders", "force-commander", "The force", "Force Commanders", commanders)
    officers = [model for model in notables if model.line.rank == XO]
    yield from _just_one("ranks", "rank", "The force", "Executive Officers", officers)
    duelists = [model for model in notables if model.duelist]
    if (held := heads(duelists)) > 1:
        message, last = f"The force has {held} duelists; it may have one.", duelists[-1]
        ways = partial(repairs.end_duel, last)
        yield fault("duelist", "duelist", message, last.line.path, ways, held - 1)


def _just_one(
    ruling: str, code: str, owner: str, titles: str, models: list[Model]
) -> Iterator[Finding]:
    if (held := heads(models)) > 1:
        message = f"{owner} has {held} {titles}; it may have one."
        ways = partial(repairs.one_holder, models, CGL if code == "force-commander" else SECOND)
        yield fault(ruling, code, message, models[-1].line.path, ways, held - 1)


def _size(squad: Fielded) -> Iterator[Finding]:
    least, most = SIZES[squad.squad.role]
    if least <= squad.actions <= most:
        return
    short = squad.actions < least
    gap = least - squad.actions if short else squad.actions - most
    bound = f"it needs at least {least}" if short else f"it may have {most}"
    yield fault(
        "size",
        f"{squad.squad.role}-size",
        f"{squad.label} has {counted(squad.actions, 'action')}; {bound}.",
        squad.squad.path,
        partial(repairs.fill if short else repairs.trim, squad, gap),
        gap,
        unfinished=short,
    )


def _membership(squad: Fielded) -> Iterator[Finding]:
    ua = squad.squad.ua
    if squad.models and not ua:
        message, ways = f"{squad.label} needs a UA.", partial(repairs.common_ua, squad)
        yield fault("ua", "ua-mismatch", message, squad.squad.path, ways)
    members: dict[str, list[Model]] = {}
    for model in squad.models:
        line = model.line
        if not squad.may_field(line.unit):
            faction = squad.library.catalogue.factions[squad.faction].name
            message = f"{line.unit.name} is neither a {faction} model nor a fortification."
            ways = partial(repairs.replace_or_drop, squad, [model], line.count)
            yield fault("faction", "unit-unavailable", message, line.path, ways, line.count)
        elif ua and model.mark is None:
            has = series(model.chassis.marks) or "no UA"
            message = f"{squad.label} is {ua}, but {line.unit.name} has {has}."
            ways = partial(repairs.match_ua, squad, model)
            yield fault("ua", "ua-mismatch", message, line.path, ways, line.count)
        elif ua:
            members.setdefault(line.unit.id, []).append(model)
            if not (line.rank or model.duelist) and (marked := marked_cmd(model)):
                message = f"{marked} is CMD in {ua}, so this {line.label} needs a rank."
                ways = partial(repairs.command, squad, model)
                yield fault("cmd", "commander-only", message, line.path, ways, line.count)
    for models in members.values():
        if (excess := heads(models) - STANDARD_LIMIT) > 0 and not all(map(unlimited, models)):
            held = counted(heads(models), models[0].line.unit.name)
            message = f"{squad.label} has {held}; it may have {STANDARD_LIMIT}."
            ways = partial(repairs.replace_or_drop, squad, models, excess)
            yield fault("copies", "ua-limit", message, models[-1].line.path, ways, excess)


def unlimited(model: Model) -> bool:
    return model.mark is not None and model.mark.numbered and model.mark.most is None


def marked_cmd(model: Model) -> str:
    """The name of the unit or upgrade that is CMD in the squad's UA, if any is."""
    if model.mark and model.mark.commander:
        return model.line.unit.name
    return next((bought.upgrade.name for bought in model.command_upgrades()), "")


def _command(squad: Fielded) -> Iterator[Finding]:
    for model in squad.models:
        if model.line.rank and (not squad.primary or "Medic" in model.traits):
            where = "is a Medic" if squad.primary else "is in a Support Unit"
            message = f"{model.line.label} {where}, so it can't hold a rank."
            ways = partial(repairs.unrank, squad, model)
            yield fault("ranks", "rank", message, model.line.path, ways, model.line.count)
    if not (squad.primary and squad.models):
        return
    leaders = squad.ranked(*LEADERS)
    if not leaders:
        message, ways = (
            f"{squad.label} needs a leader.",
            partial(repairs.appoint, squad.models, CGL),
        )
        yield fault("leaders", "group-leader", message, squad.squad.path, ways, unfinished=True)
    yield from _just_one("leaders", "group-leader", squad.label, "leaders", leaders)
    yield from _just_one("ranks", "rank", squad.label, "Seconds-in-Command", squad.ranked(SECOND))


def _squad_upgrades(squad: Fielded) -> Iterator[Finding]:
    for bought in squad.squad.upgrades:
        if bought.upgrade.level != "squad":
            message = f"{bought.upgrade.name} goes on a model, not on {squad.label}."
            ways = partial(repairs.sell, [bought])
            yield fault("who-may-buy", "upgrade-unavailable", message, bought.path, ways)
    if squad.veteran and not squad.primary:
        message = f"{squad.label} can't be a Veteran Unit; only a Primary Unit can."
        ways = partial(repairs.sell, squad.veteran)
        yield fault("veterans", "veteran", message, squad.veteran[0].path, ways)
    yield from _once_each(squad.label, squad.veteran)


def _model_upgrades(model: Model) -> Iterator[Finding]:
    label = model.line.label
    for bought, ruling, reason in model.refused:
        message = f"{label} can't take {bought.upgrade.name}: {reason}."
        ways = partial(repairs.allow, model, bought)
        yield fault(ruling, "upgrade-unavailable", message, bought.path, ways, bought.count)
    yield from _once_each(label, [b for b in model.allowed if DRONE not in b.upgrade.tags])
    drones = model.drones()
    if drones and (held := copies(drones)) > (room := model.drone_room):
        limit = f"it may have {room}" if room else "its Drone Bay is already full"
        message, ways = (
            f"{label} buys {counted(held, 'drone')}; {limit}.",
            partial(repairs.keep, drones, room),
        )
        yield fault("how-often", "upgrade-limit", message, drones[-1].path, ways, held - room)
    for bought in model.allowed:
        if _FOR_ALLIES in bought.upgrade.tags:
            message = f"Beta keeps {bought.upgrade.name} for Utopia's allies, so ask your opponent."
            yield Finding("for-allies", message, bought.path, "Beta Rules", "beta-models", True)


def _once_each(owner: str, entries: list[Bought]) -> Iterator[Finding]:
    for alike in by_upgrade(entries).values():
        if (held := copies(alike)) > 1:
            message = f"{owner} buys {alike[0].upgrade.name} {held} times; once is the most."
            ways = partial(repairs.keep, alike, 1)
            yield fault("how-often", "upgrade-limit", message, alike[-1].path, ways, held - 1)


def _duelist(squad: Fielded, model: Model) -> Iterator[Finding]:
    needs = {
        "be a Gear": model.profile.kind == "Gear",
        "be alone in a Support Unit": not squad.primary and heads(squad.models) == 1,
        "have no rank": not model.line.rank,
        "have nothing marked CMD": not marked_cmd(model),
    }
    if unmet := [need for need, met in needs.items() if not met]:
        message = f"To be a duelist, {model.line.label} must {series(unmet)}."
        ways = partial(repairs.suit_duelist, squad, model)
        yield fault("duelist", "duelist", message, model.line.path, ways, len(unmet))
