"""The closed vocabulary in which factions and sub-lists state their rules (docs/sub-lists.md)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.document.parts import Role
from rules.games.blitz_common.schema import ChangeStats, Small, Strict

Names = str | Annotated[tuple[str, ...], Meta(min_length=1)] | None
Numbers = Small | Annotated[tuple[Small, ...], Meta(min_length=1)] | None
Percent = Annotated[int, Meta(ge=0, le=100)]
Code = Literal[
    "faction-rule",
    "composition",
    "veteran",
    "duelist",
    "rank",
    "ua-limit",
    "upgrade-limit",
    "unit-unavailable",
    "upgrade-unavailable",
]


class ModelSelector(Strict, frozen=True, kw_only=True):
    """Fields are ANDed and lists ORed."""

    # As the unit is printed.
    faction: Names = None
    unit: Names = None
    family: Names = None
    word: Names = None
    tag: Names = None
    type: Names = None
    move: Names = None
    ua: Names = None
    printed_act: Numbers = None
    # With its table upgrades.
    trait: Names = None
    cmd: bool | None = None
    # As it is fielded.
    rank: Names = None
    commander: bool | None = None
    upgrade: Names = None
    vet: bool | None = None
    act: Numbers = None
    unless: "ModelSelector | None" = field(default=None, name="not")


class SquadSelector(Strict, frozen=True, kw_only=True):
    role: Role | None = None
    ua: Names = None
    primary_ua: Names = None
    any: ModelSelector | None = None
    all: ModelSelector | None = None
    upgrade: Names = None
    veteran: bool | None = None
    unless: "SquadSelector | None" = field(default=None, name="not")


# What a squad selector may ask grows as the squad is worked out, phase by phase.
PLACE = frozenset({"role", "ua"})
MEMBERS = PLACE | {"primary_ua", "any", "all"}
EQUIPMENT = MEMBERS | {"upgrade"}
EVERYTHING = EQUIPMENT | {"veteran"}


class Effect(Strict, frozen=True, kw_only=True):
    sees: ClassVar[frozenset[str]] = EVERYTHING


class OnSquads(Effect, frozen=True, kw_only=True):
    squads: SquadSelector | None = None


class OnModels(OnSquads, frozen=True, kw_only=True):
    models: ModelSelector | None = None


class Access(OnModels, frozen=True, kw_only=True):
    """Makes other factions' units available."""

    choose: Names = None
    counts_as: str = ""


class Deny(OnModels, frozen=True, kw_only=True):
    """Makes units unavailable, whatever else gives them."""


class Availability(OnModels, frozen=True, kw_only=True):
    """Gives units, or table upgrades, a UA or a new mark in one."""

    sees = PLACE
    upgrades: Names = None
    ua: str | Annotated[tuple[str, ...], Meta(min_length=1)]
    limit: str = ""


class Limit(OnModels, frozen=True, kw_only=True):
    """Changes the number in units' marks."""

    to: str
    keep: Names = None


class Allow(OnModels, frozen=True, kw_only=True):
    """Opens upgrades that are otherwise closed; at most `max` different ones for each model."""

    sees = MEMBERS
    upgrades: str | Annotated[tuple[str, ...], Meta(min_length=1)]
    max: Small | None = None


class Forbid(OnModels, frozen=True, kw_only=True):
    sees = MEMBERS
    upgrades: str | Annotated[tuple[str, ...], Meta(min_length=1)]


class Price(OnModels, frozen=True, kw_only=True):
    """Reprices upgrades, ranks or, with neither named, the unit itself."""

    upgrades: Names = None
    ranks: Names = None
    to: Small | None = None
    less: Small | None = None
    more: Small | None = None
    percent: Percent | None = None
    per_action: bool = False
    floor: Small = 0
    # Only the one purchase that saves most.
    once: Literal["model", "squad"] | None = None


class Budget(Effect, frozen=True, kw_only=True):
    """Makes units free up to a share of the force's limit."""

    models: ModelSelector
    percent: Percent


class Size(OnSquads, frozen=True, kw_only=True):
    max: Small | None = None
    uncounted: ModelSelector | None = None


class NeedsVeteran(OnSquads, frozen=True, kw_only=True):
    sees = EQUIPMENT
    # Whether the builder may let the squad come about first and turn veteran afterwards.
    later: bool = False


class PersonalVeteran(OnModels, frozen=True, kw_only=True):
    """Lets models, at most `max` in a squad, buy Veteran without making the squad veteran."""

    sees = EQUIPMENT
    max: Small | None = None


class ExtraVeteran(OnSquads, frozen=True, kw_only=True):
    """Lets `max` more squads be veteran, paying `price` a model for Veteran if that is given."""

    max: Annotated[int, Meta(ge=1, le=5)] = 1
    price: Small | None = None


class SharedVeteran(Effect, frozen=True, kw_only=True):
    """Counts a group that holds such a model as one veteran squad."""

    models: ModelSelector


class Count(OnModels, frozen=True, kw_only=True):
    of: Literal["models", "actions", "squads", "groups"] = "models"
    per: Literal["squad", "force"] = "force"
    min: Small = 0
    max: Small | None = None
    # The least share of the `among` squads.
    percent: Percent = 0
    among: SquadSelector | None = None


class Apart(Effect, frozen=True, kw_only=True):
    """No group, or no force, holds both."""

    models: ModelSelector
    others: ModelSelector
    per: Literal["group", "force"]


class Modify(OnModels, frozen=True, kw_only=True):
    sees = PLACE
    stats: ChangeStats


class Settings(Effect, frozen=True, kw_only=True):
    elite: Literal["always", "never"] | None = None
    support_upgrades: bool | None = None
    support_veterans: bool | None = None
    xo_per: Literal["force", "squad"] | None = None
    rank_costs: dict[str, Small] | None = None
    duelists: Small | Literal["any"] | None = None
    # Whether commanders count as duelists already, so that the status changes nothing for them.
    duelist_commanders: bool | None = None
    # Types other than Gear, and how many duelists may be of each.
    duelist_types: dict[str, Small] | None = None


class Entry(Strict, frozen=True, kw_only=True):
    """One effect, with what a violation says about it."""

    access: Access | None = None
    deny: Deny | None = None
    availability: Availability | None = None
    limit: Limit | None = None
    allow: Allow | None = None
    forbid: Forbid | None = None
    price: Price | None = None
    budget: Budget | None = None
    size: Size | None = None
    needs_veteran: NeedsVeteran | None = None
    personal_veteran: PersonalVeteran | None = None
    extra_veteran: ExtraVeteran | None = None
    shared_veteran: SharedVeteran | None = None
    count: Count | None = None
    apart: Apart | None = None
    modify: Modify | None = None
    set: Settings | None = None
    check: Literal["combined-arms", "family-ties"] | None = None
    lift: str | None = None
    note: Annotated[str, Meta(min_length=1)] | None = None

    when: Literal["elite", "not-elite"] | None = None
    text: str = ""
    code: Code = "faction-rule"
    ruling: str = ""
    source: str = ""


EFFECTS = Entry.__struct_fields__[: Entry.__struct_fields__.index("when")]


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names or ()
