"""Selectors, compiled. Each model selector has a bit, so a squad's members test as one number."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from rules.catalogue.index import Catalogue
from rules.catalogue.names import fold
from rules.document.parts import Role
from rules.games.blitz_beta.sublists.vocabulary import (
    PLACE,
    ModelSelector,
    Names,
    Numbers,
    SquadSelector,
    listed,
)
from rules.games.blitz_common.records import RANKS, CompiledUnit
from rules.games.blitz_common.stat_lines import named

_PRINTED = ("faction", "unit", "family", "word", "tag", "type", "move", "ua", "printed_act")
_FIELDED = ("trait", "cmd", "rank", "commander", "upgrade", "vet", "act")
_DEEPEST = 8

SquadKey = tuple[Role, str, str, int, int, frozenset[str], bool]


class ModelFacts(Struct):
    """What a model selector can ask about a model."""

    unit: str
    rank: str
    traits: frozenset[str]
    act: int
    vet: bool = False
    cmd: bool = False
    upgrades: frozenset[str] = frozenset()


class SquadFacts(Struct, eq=False):
    """What a squad selector can ask about a squad."""

    role: Role
    ua: str
    primary_ua: str = ""
    # The bits of the model selectors that some model matches, and that every model does.
    any: int = 0
    all: int = 0
    # The squad's own upgrades, less any that it may not have.
    held: frozenset[str] = frozenset()
    veteran: bool = False

    def key(self) -> SquadKey:
        """Equal for squads that look alike to the rules. `SquadFacts(*key)` is such a squad."""
        return self.role, self.ua, self.primary_ua, self.any, self.all, self.held, self.veteran


class Models(Struct, frozen=True, eq=False, kw_only=True):
    bit: int
    # The units that a matching model can be.
    units: frozenset[str]
    # Whether being one of them is enough.
    printed: bool
    traits: frozenset[str]
    ranks: frozenset[str]
    upgrades: frozenset[str]
    acts: frozenset[int]
    commander: bool | None
    vet: bool | None
    cmd: bool | None
    unless: "Models | None"

    def test(self, model: ModelFacts) -> bool:
        if self.printed or model.unit not in self.units:
            return model.unit in self.units
        return not (
            (self.traits and self.traits.isdisjoint(model.traits))
            or (self.ranks and model.rank not in self.ranks)
            or (self.upgrades and self.upgrades.isdisjoint(model.upgrades))
            or (self.acts and model.act not in self.acts)
            or self.commander not in (None, bool(model.rank))
            or self.vet not in (None, model.vet)
            or self.cmd not in (None, model.cmd)
            or (self.unless and self.unless.test(model))
        )


class Squads(Struct, frozen=True, eq=False, kw_only=True):
    role: Role | None = None
    uas: frozenset[str] = frozenset()
    primary_uas: frozenset[str] = frozenset()
    any: Models | None = None
    all: Models | None = None
    upgrades: frozenset[str] = frozenset()
    veteran: bool | None = None
    unless: "Squads | None" = None
    # The fields that it uses, those under `not` included.
    asks: frozenset[str] = frozenset()

    def test(self, squad: SquadFacts) -> bool:
        return not (
            (self.role and squad.role != self.role)
            or (self.uas and squad.ua not in self.uas)
            or (self.any and not squad.any & self.any.bit)
            or (self.all and not squad.all & self.all.bit)
            or (self.upgrades and self.upgrades.isdisjoint(squad.held))
            or (self.primary_uas and squad.primary_ua not in self.primary_uas)
            or (self.veteran is not None and squad.veteran != self.veteran)
            or (self.unless and self.unless.test(squad))
        )

    def admits(self, ua: str) -> bool:
        """Whether a squad of this UA could match, given the right role and members."""
        if self.asks <= PLACE:
            return self.test(SquadFacts("primary", ua)) or self.test(SquadFacts("support", ua))
        return not self.uas or ua in self.uas


class Compiler:
    """Its methods raise ValueError for a name that doesn't exist or a selector matching nothing."""

    def __init__(self, catalogue: Catalogue, units: Mapping[str, CompiledUnit]) -> None:
        self.catalogue = catalogue
        self._everyone = frozenset(units)
        self._compiled: dict[ModelSelector, Models] = {}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._spellings = {
            key: _words(f"{c.unit.name} | {key.partition('/')[2]}") for key, c in units.items()
        }
        for key, chassis in units.items():
            for entry in _entries(chassis):
                self._index[entry].add(key)
        # The selectors compiled since the caller last emptied this.
        self.used: list[Models] = []

    def models(self, selector: ModelSelector | None) -> Models:
        selector = selector or ModelSelector()
        _check_depth(selector)
        if selector not in self._compiled:
            self._compiled[selector] = self._models(selector, 1 << len(self._compiled))
        self.used.append(self._compiled[selector])
        return self._compiled[selector]

    def squads(self, selector: SquadSelector | None) -> Squads:
        if selector is None:
            return Squads()
        _check_depth(selector)
        unless = self.squads(selector.unless) if selector.unless else None
        if unless and not unless.asks:
            raise ValueError("an empty `not` leaves no squad to match")
        upgrades = self.upgrades(selector.upgrade, "squad")
        asks = {field for field, value in asdict(selector).items() if value is not None}
        return Squads(
            role=selector.role,
            uas=self.uas(selector.ua),
            primary_uas=self.uas(selector.primary_ua),
            any=self.models(selector.any) if selector.any else None,
            all=self.models(selector.all) if selector.all else None,
            upgrades=upgrades,
            veteran=selector.veteran,
            unless=unless,
            asks=frozenset(asks - {"unless"}) | (unless.asks if unless else frozenset()),
        )

    def uas(self, names: Names) -> frozenset[str]:
        return frozenset(named(self.catalogue.uas, name).id for name in listed(names))

    def factions(self, names: Names) -> tuple[str, ...]:
        return tuple(named(self.catalogue.factions, name).id for name in listed(names))

    def upgrades(self, names: Names, level: str = "") -> frozenset[str]:
        """Each name is an upgrade's id, or a tag that stands for all the upgrades that have it."""
        found: set[str] = set()
        for name in listed(names):
            matches = [u for u in self.catalogue.data.upgrades if name == u.id or name in u.tags]
            matches = matches or [named(self.catalogue.upgrades, name)]
            if level and all(upgrade.level != level for upgrade in matches):
                raise ValueError(f"{name} doesn't go on a {level}")
            found.update(upgrade.id for upgrade in matches)
        return frozenset(found)

    def ranks(self, names: Iterable[str]) -> frozenset[str]:
        ranks = frozenset(name.lower() for name in names)
        if unknown := sorted(ranks.difference(RANKS)):
            raise ValueError(f'there is no rank "{unknown[0]}": choose from {", ".join(RANKS)}')
        return ranks

    def _models(self, selector: ModelSelector, bit: int) -> Models:
        units = self._everyone
        for field in _PRINTED:
            if (value := getattr(selector, field)) is not None:
                values = value if isinstance(value, tuple) else (value,)
                units &= {unit for each in values for unit in self._having(field, str(each))}
        unless = self._models(selector.unless, 0) if selector.unless else None
        if unless and unless.printed:
            units, unless = units - unless.units, None
        if not units and self._everyone:
            raise ValueError("no unit matches all that the selector asks")
        return Models(
            bit=bit,
            units=self.catalogue.parts.same(units),
            printed=not unless and all(getattr(selector, field) is None for field in _FIELDED),
            traits=frozenset(named(self.catalogue.traits, n).id for n in listed(selector.trait)),
            ranks=self.ranks(listed(selector.rank)),
            upgrades=self.upgrades(selector.upgrade, "model"),
            acts=_numbers(selector.act),
            commander=selector.commander,
            vet=selector.vet,
            cmd=selector.cmd,
            unless=unless,
        )

    def _having(self, field: str, value: str) -> set[str]:
        if field == "unit":
            return {named(self.catalogue.units, value).id}
        if field == "faction":
            # A faction may be named before it has units of its own.
            return self._index.get((field, named(self.catalogue.factions, value).id), set())
        if field == "word":
            word = _words(value)
            found = {unit for unit, spelling in self._spellings.items() if word in spelling}
        else:
            value = named(self.catalogue.uas, value).id if field == "ua" else value
            found = self._index.get((field, value.strip().lower()), set())
        if not found or not fold(value):
            raise ValueError(f'no unit has the {field} "{value}"')
        return found


def _entries(chassis: CompiledUnit) -> Iterable[tuple[str, str]]:
    unit, profile = chassis.unit, chassis.profile
    yield from (("faction", chassis.faction), ("family", unit.family.lower()))
    yield from (("type", profile.type.strip().lower()), ("type", profile.kind.lower()))
    yield from (("move", profile.movement.lower()), ("printed_act", str(profile.act)))
    yield from (("tag", tag.lower()) for tag in unit.tags)
    yield from (("ua", ua.lower()) for ua in chassis.marks)


_BREAKS = str.maketrans("-()/,.", "      ")


def _words(text: str) -> str:
    return f" {' '.join(text.lower().translate(_BREAKS).split())} "


def _numbers(numbers: Numbers) -> frozenset[int]:
    return frozenset((numbers,) if isinstance(numbers, int) else numbers or ())


def _check_depth(selector: ModelSelector | SquadSelector | None) -> None:
    for _ in range(_DEEPEST):
        if selector is None:
            return
        selector = selector.unless
    raise ValueError("`not` nests too deeply")
