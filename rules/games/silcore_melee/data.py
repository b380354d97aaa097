"""The catalogue's stats and tags as types, validated once when it compiles."""

from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Rank
from rules.catalogue.index import Catalogue, Index
from rules.catalogue.records import Record, Trait, Unit, Upgrade
from rules.games.compiling import refuse_faction_rules, stats_by_id

AGREED, MORALE, SURPRISE = "agreed", "morale", "surprise"
COMMANDER = Rank(
    "co",
    "CO",
    "Commander",
    "Rolls Leadership for Command Points and Combat Sense for initiative. A band has one.",
)

_Attribute = Literal["bod", "awr", "spi"]
ATTRIBUTES = Index(
    "attribute",
    (
        Record(id="bod", name="BOD", aliases=("Body",)),
        Record(id="awr", name="AWR", aliases=("Awareness", "AWA")),
        Record(id="spi", name="SPI", aliases=("Spirit",)),
    ),
)

# An upgrade has one of these tags as its kind.
Kind = Literal[
    "attribute",
    "skill",
    "specialization",
    "speed",
    "movement",
    "ability",
    "perk",
    "flaw",
    "cyberwear",
    "weapon",
    "grenade",
    "reload",
    "armor",
    "equipment",
    "no-kit",
    "training",
]
KIT: frozenset[Kind] = frozenset({"weapon", "grenade", "reload", "armor", "equipment"})
CARDS_ONLY: frozenset[Kind] = frozenset({"no-kit", "training"})

# A unit that is designed, and one that takes damage as Tactical vehicles do.
CUSTOM, VEHICLE = "custom", "vehicle"
# On a unit or an upgrade: morale never affects it, and it pays for that.
FEARLESS = "fearless"
ONE_HANDED, TWO_HANDED, ONE_ARMED, DURASKIN = "one-handed", "two-handed", "one-armed", "duraskin"
NEEDS_AGREEMENT, SURPRISE_ONLY, _TRANSMITTER = "needs-agreement", "surprise-only", "transmitter"
# The count is a rating, or an agreed TV, and not a number of copies.
RATED, VALUED = "rated", "valued"
WEAPON_TABLES = ("melee", "ranged", "heavy")
# What play mode keeps track of.
ONE_USE, ONCE_A_GAME, STIMULANT = "one-use", "once-a-game", "stimulant"
PREGAME, TWITCHY, JOG_ONLY = "pregame", "twitchy", "jog-only"
_UPGRADE_TAGS = {
    *(FEARLESS, ONE_HANDED, TWO_HANDED, ONE_ARMED, DURASKIN, NEEDS_AGREEMENT, SURPRISE_ONLY),
    *(_TRANSMITTER, RATED, VALUED, *WEAPON_TABLES),
    *(ONE_USE, ONCE_A_GAME, STIMULANT, PREGAME, TWITCHY, JOG_ONLY),
}
# What each kind must be `on`. Equipment may be on a transmitter.
_CHOICES: dict[Kind, str] = {
    "attribute": "attribute",
    "skill": "skill",
    "specialization": "skill",
    "reload": "weapon",
}
_PRICED_ELSEWHERE = ("attribute", "reload", "no-kit")

_Count = Annotated[int, Meta(ge=0, le=100_000)]
_Change = Annotated[int, Meta(ge=-1000, le=1000)]

# An upgrade's id and its `on`.
Key = tuple[str, str]


class Card(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A unit's stats. None is a figure that the book lacks."""

    bare_tv: _Count | None = None
    bod: _Change | None = None
    awr: _Change | None = None
    spi: _Change | None = None
    md: _Count | None = None
    heavy: _Count | None = None
    shock: _Count | None = None
    jog: _Count | None = None
    armor: _Count = 0
    skills: dict[str, _Count] = {}
    # The skills that it may buy levels of.
    trains: tuple[str, ...] = ()
    kit: tuple[str, ...] = ()
    # Each natural weapon's DM.
    attacks: dict[str, str] = {}
    traits: tuple[str, ...] = ()
    tv_at_zero: _Count = 0
    tv_per_level: _Count = 0
    tv_below_zero: tuple[_Count, ...] = ()

    def attribute_tv(self, level: int) -> int:
        if level >= 0:
            return self.tv_at_zero + self.tv_per_level * level
        return self.tv_below_zero[:-level][-1]


class Effects(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An upgrade's stats. What it changes is for each copy."""

    # What its `on` names; "text" is anything, or nothing.
    choice: Literal["", "attribute", "skill", "weapon", "transmitter", "text"] = ""
    most: _Count | None = None
    needs: str = ""
    # Levels of the attribute that it is on.
    step: _Change = 0
    raises: _Attribute | None = None
    jog: _Change = 0
    heavy: _Change = 0
    armor: _Count = 0
    encumbrance: _Count = 0
    # For two or more.
    paired_md: _Change = 0
    fuel: _Count = 0
    acc: _Change | None = None
    dm: int | str | None = None
    reach: str | None = None
    range: int | str | None = None
    rof: _Change | None = None
    ammo: _Count | str | None = None
    area: int | str | None = None
    reload: _Count | None = None
    traits: tuple[str, ...] = ()


class _TraitStats(Struct, frozen=True, forbid_unknown_fields=True):
    skill: bool = False
    needs_agreement: bool = False


class CompiledCatalogue:
    """Raises CatalogueError."""

    def __init__(self, catalogue: Catalogue) -> None:
        data = catalogue.data
        for record in (*data.sublists, *data.uas, *data.weapons):
            message = "Melee has no sub-lists or UAs, and its weapons are upgrades"
            raise CatalogueError(message, record.id, "id")
        refuse_faction_rules(data, "Melee")
        self.catalogue, self.upgrades = catalogue, catalogue.upgrades
        self.cards = stats_by_id(data.units, Card)
        self.effects = stats_by_id(data.upgrades, Effects)
        self.kinds = {upgrade.id: self._kind(upgrade) for upgrade in data.upgrades}
        traits = stats_by_id(data.traits, _TraitStats)
        self.skills = Index[Trait]("skill", (t for t in data.traits if traits[t.id].skill))
        self.skills_to_agree = {key for key, stats in traits.items() if stats.needs_agreement}
        # What an `on` may be, by `Effects.choice`.
        self.choices: dict[str, Index[Record]] = {
            "attribute": ATTRIBUTES,
            "skill": Index("skill", self.skills.values()),
            "weapon": Index("weapon", self.of_kind("weapon")),
            "transmitter": Index(
                "radio or comm set", (one for one in data.upgrades if _TRANSMITTER in one.tags)
            ),
        }
        self.kits = {unit.id: self._kit(unit) for unit in data.units}
        for unit in data.units:
            self._check_card(unit)

    def of_kind(self, *kinds: Kind) -> list[Upgrade]:
        return [one for one in self.catalogue.data.upgrades if self.kinds[one.id] in kinds]

    def name_on(self, upgrade: Upgrade, on: str) -> str:
        index = self.choices.get(self.effects[upgrade.id].choice)
        return index[on].name if index and on in index else on

    def title(self, key: Key) -> str:
        """Such as "Skill: Small Arms"."""
        upgrade, on = self.upgrades[key[0]], key[1]
        return f"{upgrade.name}: {self.name_on(upgrade, on)}" if on else upgrade.name

    def _kind(self, upgrade: Upgrade) -> Kind:
        def refuse(message: str, field: str) -> CatalogueError:
            return CatalogueError(message, upgrade.id, field)

        kinds: list[Kind] = [kind for kind in get_args(Kind) if kind in upgrade.tags]
        if len(kinds) != 1:
            raise refuse(f"it needs exactly one of {', '.join(get_args(Kind))}", "tags")
        kind, effects = kinds[0], self.effects[upgrade.id]
        for tag in set(upgrade.tags) - _UPGRADE_TAGS - {kind}:
            raise refuse(f"{tag} is not one of {', '.join(sorted(_UPGRADE_TAGS))}", "tags")
        if kind == "weapon" and (ONE_HANDED in upgrade.tags) == (TWO_HANDED in upgrade.tags):
            raise refuse(f"a weapon is either {ONE_HANDED} or {TWO_HANDED}", "tags")
        if upgrade.level != "model":
            raise refuse("only figures buy things in Melee", "level")
        if upgrade.cost is None and kind not in _PRICED_ELSEWHERE:
            raise refuse("it needs a TV", "cost")
        if upgrade.cost is not None and kind in _PRICED_ELSEWHERE:
            raise refuse("its unit or its weapon sets its TV, so leave this empty", "cost")
        allowed = [_CHOICES[kind]] if kind in _CHOICES else ["", "text", "transmitter"]
        if effects.choice not in allowed:
            raise refuse(f"it must be {' or '.join(filter(None, allowed))}", "stats.choice")
        if effects.needs and effects.needs not in self.upgrades:
            raise refuse(f"no upgrade {effects.needs}", "stats.needs")
        return kind

    def _kit(self, unit: Unit) -> Counter[Key]:
        kit: Counter[Key] = Counter()
        for entry in self.cards[unit.id].kit:
            name, _, on = entry.partition(" on ")
            upgrade = self.upgrades.find(name)
            if upgrade is None or self.kinds[upgrade.id] not in KIT:
                raise CatalogueError(f"no kit {name}", unit.id, "stats.kit")
            index = self.choices.get(self.effects[upgrade.id].choice)
            host = index.find(on) if index else None
            if host is None and (on or index):
                message = f'{entry} should be like "sword" or "reload on shotgun"'
                raise CatalogueError(message, unit.id, "stats.kit")
            kit[upgrade.id, host.id if host else ""] += 1
        return kit

    def _check_card(self, unit: Unit) -> None:
        card, tags = self.cards[unit.id], (CUSTOM, FEARLESS, VEHICLE)
        if not set(tags).issuperset(unit.tags):
            raise CatalogueError(f"the tags are {', '.join(tags)}", unit.id, "tags")
        for field, skills in (("skills", card.skills), ("trains", card.trains)):
            for skill in skills:
                if skill not in self.skills:
                    raise CatalogueError(f"no skill {skill}", unit.id, f"stats.{field}")
        if CUSTOM in unit.tags and not card.tv_below_zero:
            message = "a custom unit needs its attributes' prices"
            raise CatalogueError(message, unit.id, "stats.tv_below_zero")
        if unit.cost is None and (card.bare_tv is not None or CUSTOM in unit.tags):
            raise CatalogueError("a unit that may buy upgrades needs a TV", unit.id, "cost")
