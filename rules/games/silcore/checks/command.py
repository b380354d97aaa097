"""The rules on the force as a whole: the order of its groups, and who commands it."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.catalogue.game import Rank
from rules.catalogue.records import Upgrade
from rules.checking import labels, remedies
from rules.document.draft import ForceDraft
from rules.document.findings import Faults, Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Group
from rules.games.ranks import SoleRank, keep_one
from rules.games.silcore.data.catalogue import BOOK, CompiledCatalogue
from rules.games.silcore.fielding.group import FieldedGroup, a_group
from rules.games.silcore.fielding.prices import QUALIFIED, VETERAN, Model
from rules.games.silcore.remedies import reshaping
from rules.games.silcore.remedies.trimming import strip

COMMANDER = Rank(
    "co", "CO", "Commander", "Rolls Leadership for initiative and Command Points. A force has one."
)
SECOND = Rank(
    "2ic", "2iC", "Second in Command", "Takes over if the Commander is lost. A force has one."
)
SCENARIO = "scenario"
SOURCE = f"{BOOK} 3.3"
_fault = Faults({"order": SOURCE, "command": SOURCE})

# A line, and the group that it is in.
Post = tuple[FieldedGroup, Model]


def check_order(
    tables: CompiledCatalogue, force: Force, musters: Sequence[FieldedGroup]
) -> Iterator[Finding]:
    """Every second group is of the type that the faction names, outside a scenario."""
    ua = tables.factions[force.faction.id].even_groups
    if not ua or force.options.get(SCENARIO):
        return
    for fielded in (fielded for fielded in musters[1::2] if fielded.ua != ua):
        message = (
            f"{fielded.label} must be {a_group(tables, ua)}: every second group is, "
            "unless the players have agreed to a scenario."
        )
        ways, at = partial(_reorderings, musters, fielded, ua), f"{fielded.path}/ua"
        yield _fault("order", "composition", message, at, ways, unfinished=not fielded.ua)


def _reorderings(
    groups: Sequence[FieldedGroup], fielded: FieldedGroup, ua: str
) -> Iterator[Remedy]:
    group = fielded.group
    spare = next((other.group for other in groups[::2] if other.ua == ua), None)
    if spare:
        label = f"Let {group.label} and {spare.label} change places"
        yield Remedy(label, partial(_change_places, group, spare))
    yield reshaping.retype(fielded, ua)
    names, squad = reshaping.starter_squad(fielded.tables, fielded.faction, ua)
    yield Remedy(
        f"Put {a_group(fielded.tables, ua)} of {names} before {group.label}",
        lambda draft: draft.insert(group.path, {"primary": squad}),
    )
    yield Remedy(
        f"Replace {group.label}{labels.all_of(group.lines)} "
        f"with {a_group(fielded.tables, ua)} of {names}",
        lambda draft: draft.set(group.path, {"primary": squad}),
    )


def _change_places(one: Group, other: Group, draft: ForceDraft) -> None:
    draft.set(one.path, other.document)
    draft.set(other.path, one.document)


def check_command(musters: Sequence[FieldedGroup], officers: Sequence[Post]) -> Iterator[Finding]:
    """`officers` are the lines that have a rank."""
    commanders = [post for post in officers if post[1].line.rank == COMMANDER.id]
    seconds = [post for post in officers if post[1].line.rank == SECOND.id]
    findings = _exactly_one("force-commander", COMMANDER, commanders, musters)
    yield from findings or _fit_to_command(commanders[0], musters)
    yield from _exactly_one("rank", SECOND, seconds, musters)


def _exactly_one(
    code: str, rank: Rank, holders: Sequence[Post], groups: Sequence[FieldedGroup]
) -> list[Finding]:
    too_many = f"The force has {{held}} units as {rank.name}; it has exactly one."
    missing = f"The force has no {rank.name} yet."
    lines = [model.line for _, model in holders]

    def relieve() -> Iterator[Remedy]:
        for fielded, model in sorted(holders, key=_unfitness):
            label = f"Keep {model.line.one} in {fielded.label} as {rank.name}"
            yield keep_one(lines, model.line, label)

    rule = SoleRank(code, "command", SOURCE, too_many, missing, field="/rank")
    return rule.check(lines, relieve, partial(_appointments, rank, groups))


def _fit_to_command(post: Post, groups: Sequence[FieldedGroup]) -> Iterator[Finding]:
    """The Commander is not Infantry, and is Veteran or better in a force of several groups."""
    fielded, model = post
    who, path = f"The Commander, {model.line.label},", f"{model.line.path}/rank"
    handovers = partial(_appointments, COMMANDER, groups, model)

    def training() -> Iterator[Remedy]:
        if crew := fielded.tables.on_offer(fielded.ua, "crew", VETERAN):
            label = f"Give {model.line.one} a {crew.name} crew"
            yield Remedy(label, lambda draft: draft.add_upgrade(_uncrewed(draft, model), crew.id))
        yield from handovers()

    if "infantry" in model.stats.classes:
        message = f"Infantry can't command a force, so {model.line.label} can't be the Commander."
        yield _fault("command", "rank", message, path, handovers)
    if len(groups) > 1 and model.level < VETERAN:
        message = f"{who} must be Veteran or better in a force of two or more groups."
        # A Qualified crew only lacks the upgrade; a Rookie one has the wrong one.
        soon = model.level == QUALIFIED
        yield _fault("command", "veteran", message, path, training, unfinished=soon)
    if fielded.type and fielded.type.takes("command") and "command" not in model.stats.classes:
        message = f"{who} isn't in a Command Gear, though {fielded.a_group} may have one."
        yield Finding("command-gear", message, path, SOURCE, "command", warning=True)


def _uncrewed(draft: ForceDraft, model: Model) -> str:
    return strip(draft, model, 1, [item for item in model.items if item.stats.kind == "crew"])


def _unfitness(post: Post) -> tuple[bool, bool, bool]:
    model = post[1]
    classes = model.stats.classes
    return "infantry" in classes, model.level < VETERAN, "command" not in classes


def _appointments(
    rank: Rank, groups: Sequence[FieldedGroup], outgoing: Model | None = None
) -> Iterator[Remedy]:
    """Give the rank to the fittest unit. An outgoing Commander takes that unit's old rank."""
    posts = [
        (fielded, model)
        for fielded in groups
        for model in fielded.primary.models
        if model is not outgoing and (outgoing or not model.line.rank)
    ]
    for fielded, model in sorted(posts, key=_unfitness):
        untrained = rank is COMMANDER and len(groups) > 1 and model.level < VETERAN
        veteran = fielded.tables.on_offer(fielded.ua, "crew", VETERAN) if untrained else None
        label = remedies.promote(model.line, rank.id, rank.name).label
        label += f" instead of {outgoing.line.one}" if outgoing else ""
        label += ", with a Veteran crew" if veteran else ""
        yield Remedy(label, partial(_appoint, rank, model, outgoing, veteran))


def _appoint(
    rank: Rank, model: Model, outgoing: Model | None, crew: Upgrade | None, draft: ForceDraft
) -> None:
    path = _uncrewed(draft, model) if crew else draft.single_out(model.line.path)
    draft.set(f"{path}/rank", rank.id)
    if crew:
        draft.add_upgrade(path, crew.id)
    if outgoing:
        draft.set(f"{outgoing.line.path}/rank", model.line.rank or None)
