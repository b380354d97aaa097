"""The rules on the force as a whole: the order of its groups, and who commands it."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules import remedies
from rules.draft import Draft
from rules.findings import Finding, Remedy
from rules.force import Force, Group
from rules.game import Rank
from rules.silcore import repairs
from rules.silcore.muster import Muster, a_group
from rules.silcore.pricing import QUALIFIED, VETERAN, Model
from rules.silcore.tables import BOOK, Tables
from rules.silcore.trimming import strip

COMMANDER = Rank("co", "CO", "Commander")
SECOND = Rank("2ic", "2iC", "Second in Command")
SCENARIO = "scenario"
SOURCE = f"{BOOK} 3.3"

# A line, and the group that it is in.
Post = tuple[Muster, Model]


def check_order(tables: Tables, force: Force, musters: Sequence[Muster]) -> Iterator[Finding]:
    ua = tables.factions[force.faction.id].even_groups
    if not ua or force.options.get(SCENARIO):
        return
    for muster in musters[1::2]:
        if muster.ua != ua:
            yield Finding(
                "composition",
                f"{muster.group.label} must be {a_group(tables, ua)}: every second group is, "
                "unless the players have agreed to a scenario.",
                f"{muster.path}/ua",
                SOURCE,
                "order",
                unfinished=not muster.ua,
                remedies=partial(_reorderings, musters, muster, ua),
            )


def _reorderings(musters: Sequence[Muster], muster: Muster, ua: str) -> Iterator[Remedy]:
    group = muster.group
    spare = next((other.group for other in musters[::2] if other.ua == ua), None)
    if spare:
        label = f"Let {group.label} and {spare.label} change places"
        yield Remedy(label, partial(_change_places, group, spare))
    yield repairs.retype(muster, ua)
    names, squad = repairs.starter_squad(muster.tables, muster.faction, ua)
    yield Remedy(
        f"Put {a_group(muster.tables, ua)} of {names} before {group.label}",
        lambda draft: draft.insert(group.path, {"primary": squad}),
    )


def _change_places(one: Group, other: Group, draft: Draft) -> None:
    draft.set(one.path, other.document)
    draft.set(other.path, one.document)


def check_command(musters: Sequence[Muster], officers: Sequence[Post]) -> Iterator[Finding]:
    """`officers` are the lines that have a rank."""
    commanders = [post for post in officers if post[1].line.rank == COMMANDER.id]
    seconds = [post for post in officers if post[1].line.rank == SECOND.id]
    if finding := _exactly_one("force-commander", COMMANDER, commanders, musters):
        yield finding
    else:
        yield from _fit_to_command(commanders[0], musters)
    if finding := _exactly_one("rank", SECOND, seconds, musters):
        yield finding


def _exactly_one(
    code: str, rank: Rank, holders: Sequence[Post], musters: Sequence[Muster]
) -> Finding | None:
    count = sum(model.line.count for _, model in holders)
    if count == 1:
        return None
    if not count:
        message, ways = f"The force has no {rank.name} yet.", partial(_appointments, rank, musters)
        return Finding(code, message, "/groups", SOURCE, "command", unfinished=True, remedies=ways)
    return Finding(
        code,
        f"The force has {count} units as {rank.name}; it has exactly one.",
        f"{holders[-1][1].line.path}/rank",
        SOURCE,
        "command",
        excess=count - 1,
        remedies=partial(_all_but_one, rank, holders),
    )


def _fit_to_command(post: Post, musters: Sequence[Muster]) -> Iterator[Finding]:
    muster, model = post
    who, path = f"The Commander, {model.line.label},", f"{model.line.path}/rank"
    handovers = partial(_appointments, COMMANDER, musters, model)

    def training() -> Iterator[Remedy]:
        if veteran := _veteran_crew(muster):
            label = f"Give the Commander a {muster.tables.catalogue.upgrades[veteran].name} crew"
            yield Remedy(label, lambda draft: draft.add_upgrade(_uncrewed(draft, model), veteran))
        yield from handovers()

    if "infantry" in model.stats.classes:
        message = f"Infantry can't command a force, so {model.line.label} can't be the Commander."
        yield Finding("rank", message, path, SOURCE, "command", remedies=handovers)
    if len(musters) > 1 and model.level < VETERAN:
        message = f"{who} must be Veteran or better in a force of two or more groups."
        # A Qualified crew only lacks the upgrade; a Rookie one has the wrong one.
        soon = model.level == QUALIFIED
        yield Finding(
            "veteran", message, path, SOURCE, "command", unfinished=soon, remedies=training
        )
    if muster.type and muster.type.takes("command") and "command" not in model.stats.classes:
        message = f"{who} isn't in a Command Gear, though {muster.a_group} may have one."
        yield Finding("command-gear", message, path, SOURCE, "command", warning=True)


def _veteran_crew(muster: Muster) -> str:
    tables = muster.tables
    crews = (u for u in tables.catalogue.data.upgrades if tables.upgrades[u.id].level == VETERAN)
    return next((u.id for u in crews if not u.retired and tables.offered_in(u, muster.ua)), "")


def _uncrewed(draft: Draft, model: Model) -> str:
    return strip(draft, model, 1, [item for item in model.items if item.stats.kind == "crew"])


def _unfitness(post: Post) -> tuple[bool, bool, bool]:
    model = post[1]
    classes = model.stats.classes
    return "infantry" in classes, model.level < VETERAN, "command" not in classes


def _appointments(
    rank: Rank, musters: Sequence[Muster], outgoing: Model | None = None
) -> Iterator[Remedy]:
    """Give the rank to the fittest unit. An outgoing Commander takes that unit's old rank."""
    posts = [
        (muster, model)
        for muster in musters
        for model in muster.primary.models
        if model is not outgoing and (outgoing or not model.line.rank)
    ]
    for muster, model in sorted(posts, key=_unfitness):
        untrained = rank is COMMANDER and len(musters) > 1 and model.level < VETERAN
        veteran = _veteran_crew(muster) if untrained else ""
        label = remedies.promote(model.line, rank.id, rank.name).label
        label += ", with a Veteran crew" if veteran else ""
        yield Remedy(label, partial(_appoint, rank, model, outgoing, veteran))


def _appoint(rank: Rank, model: Model, outgoing: Model | None, crew: str, draft: Draft) -> None:
    path = _uncrewed(draft, model) if crew else draft.single_out(model.line.path)
    draft.set(f"{path}/rank", rank.id)
    if crew:
        draft.add_upgrade(path, crew)
    if outgoing:
        draft.set(f"{outgoing.line.path}/rank", model.line.rank or None)


def _all_but_one(rank: Rank, holders: Sequence[Post]) -> Iterator[Remedy]:
    def keep(chosen: Model, draft: Draft) -> None:
        for _, model in holders:
            if count := model.line.count - (model is chosen):
                draft.change_models(model.line.path, count, rank=None)

    for muster, model in sorted(holders, key=_unfitness):
        label = f"Keep only one {rank.name}: {model.line.label} in {muster.group.label}"
        yield Remedy(label, partial(keep, model))
