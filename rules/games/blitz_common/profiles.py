"""A model's stats, parsed, and the changes that upgrades make to them. No construction rules."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

_DICE = re.compile(r"([+-]?[0-9]+)D6")
_NUMBER = re.compile(r"[+-]?[0-9]+")
_SKILL = re.compile(r"([0-9])\+")


class Trait(Struct, frozen=True):
    """A trait as a stat line prints it: ECM:+2D6 (CJ) is a name, a rating and a qualifier."""

    name: str
    rating: str = ""
    qualifiers: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = f"{self.name}:{self.rating}" if self.rating else self.name
        return f"{text} ({', '.join(self.qualifiers)})" if self.qualifiers else text

    @property
    def level(self) -> int | None:
        """The rating as a number, higher being better; None for a word or for no rating."""
        if skill := _SKILL.fullmatch(self.rating):
            return -int(skill[1])
        number = _NUMBER.match(self.rating)
        return int(number[0]) if number else None

    def same_as(self, other: "Trait") -> bool:
        """Rugged:Weapons and Rugged:Sensors are two traits; ECM:+1D6 and ECM:+2D6 are one."""
        if self.name != other.name:
            return False
        return self.rating == other.rating or None not in (self.level, other.level)


class Mount(Struct, frozen=True):
    """A weapon on a model, with the traits of its mounting."""

    code: str
    traits: tuple[Trait, ...] = ()

    def __str__(self) -> str:
        return f"{self.code} ({', '.join(map(str, self.traits))})" if self.traits else self.code


class Profile(Struct, frozen=True, kw_only=True, cache_hash=True):
    # Only a component has a name.
    name: str = ""
    move: str = ""
    armor: int | None = None
    damage: str = ""
    act: int | None = None
    gunnery: str = ""
    piloting: str = ""
    ew: str = ""
    type: str = ""
    height: str = ""
    weapons: tuple[Mount, ...] = ()
    traits: tuple[Trait, ...] = ()
    components: tuple["Profile", ...] = ()

    @property
    def kind(self) -> str:
        """The first word of the type: Gear, Strider, Vehicle, Infantry or Fortification."""
        return re.split(r"[\s(,]", self.type.strip())[0].title()

    @property
    def movement(self) -> str:
        """The letter of the MR, such as W."""
        moves = (part.move for part in (self, *self.components) if part.move)
        return next(moves, "").partition('"')[2].strip()

    def every_weapon(self) -> Iterator[Mount]:
        for part in (self, *self.components):
            yield from part.weapons

    def trait_names(self) -> frozenset[str]:
        return frozenset(trait.name for part in (self, *self.components) for trait in part.traits)

    def trait(self, name: str) -> Trait | None:
        traits = (trait for part in (self, *self.components) for trait in part.traits)
        return next((trait for trait in traits if trait.name == name), None)


class Refit(Struct, frozen=True, kw_only=True, eq=False):
    """A change to the weapons that qualify for it."""

    codes: frozenset[str]
    # How a message names them, such as "melee weapon".
    noun: str = "weapon"
    # A weapon whose mounting has this trait doesn't qualify.
    lacks: str = ""
    add: tuple[Trait, ...] = ()
    recode: dict[str, str] = {}
    replacement: Mount | None = None
    remove: bool = False
    # Whether a model with no such weapon may still buy the upgrade.
    optional: bool = False

    def fits(self, mount: Mount) -> bool:
        return mount.code in self.codes and all(t.name != self.lacks for t in mount.traits)

    def candidates(self, profile: Profile) -> list[str]:
        """The codes of the model's weapons that qualify, in stat line order."""
        return list(dict.fromkeys(m.code for m in profile.every_weapon() if self.fits(m)))

    def result(self, mount: Mount) -> tuple[Mount, ...]:
        if self.remove:
            return ()
        if self.replacement:
            return (Mount(self.replacement.code, _gained(mount.traits, self.replacement.traits)),)
        if mount.code in self.recode:
            return (Mount(self.recode[mount.code], mount.traits),)
        return (Mount(mount.code, _gained(mount.traits, self.add)),)


class Changes(Struct, frozen=True, kw_only=True, eq=False):
    # The changes apply only to a model with this trait.
    if_trait: str = ""
    set: dict[str, str | int] = {}
    move: int = 0
    hull: int = 0
    act: int = 0
    remove_weapons: tuple[Mount, ...] = ()
    add_weapons: tuple[Mount, ...] = ()
    remove_traits: tuple[Trait, ...] = ()
    # Where the model has the trait already, it keeps the better rating.
    add_traits: tuple[Trait, ...] = ()
    # Where the model has the trait already, the dice add up.
    stack_traits: tuple[Trait, ...] = ()
    # Trait name to a qualifier that it gains, and to the steps by which its skill improves.
    qualify_traits: dict[str, str] = {}
    improve_traits: dict[str, int] = {}
    every_weapon: Refit | None = None
    chosen_weapon: Refit | None = None
    add_components: tuple[Profile, ...] = ()


def changed(profile: Profile, changes: Changes, on: str = "", count: int = 1) -> Profile:
    """`on` is the code of the chosen weapon, and `count` the number of each added component."""
    if changes.if_trait and changes.if_trait not in profile.trait_names():
        return profile
    profile = _every_part(replace(profile, **changes.set), lambda part: _adjusted(part, changes))
    for unwanted in changes.remove_weapons:
        profile = _without(profile, unwanted)
    traits = _gained(profile.traits, changes.add_traits)
    for trait in changes.stack_traits:
        traits = _stacked(traits, trait)
    added = changes.add_components
    if count > 1:
        added = tuple(replace(part, name=f"{part.name} ×{count}") for part in added)
    profile = replace(
        profile,
        act=(profile.act or 0) + changes.act if changes.act else profile.act,
        weapons=profile.weapons + changes.add_weapons,
        traits=traits,
        components=profile.components + added,
    )
    if refit := changes.chosen_weapon:
        profile = _first_weapon(
            profile, lambda mount: refit.fits(mount) and on in ("", mount.code), refit.result
        )
    return profile


def _every_part(profile: Profile, change: Callable[[Profile], Profile]) -> Profile:
    # A component with a type of its own, such as a drone, is a separate model.
    parts = tuple(part if part.type else change(part) for part in profile.components)
    return replace(change(profile), components=parts)


def _adjusted(part: Profile, changes: Changes) -> Profile:
    weapons = part.weapons
    if refit := changes.every_weapon:
        weapons = tuple(
            new for m in weapons for new in (refit.result(m) if refit.fits(m) else (m,))
        )
    traits = tuple(
        _retuned(trait, changes)
        for trait in part.traits
        if not any(
            gone.name == trait.name and gone.rating in ("", trait.rating)
            for gone in changes.remove_traits
        )
    )
    move, damage = _shifted(part.move, changes.move), _shifted(part.damage, changes.hull)
    return replace(part, move=move, damage=damage, weapons=weapons, traits=traits)


def _shifted(text: str, by: int) -> str:
    """The leading number moved up or down, but never to 0, and never from it."""
    number = _NUMBER.match(text)
    if not (by and number and int(number[0])):
        return text
    return f"{max(1, int(number[0]) + by)}{text[number.end() :]}"


def _retuned(trait: Trait, changes: Changes) -> Trait:
    qualifier = changes.qualify_traits.get(trait.name)
    if qualifier and qualifier not in trait.qualifiers:
        trait = replace(trait, qualifiers=(*trait.qualifiers, qualifier))
    if trait.name in changes.improve_traits and (skill := _SKILL.fullmatch(trait.rating)):
        target = max(2, int(skill[1]) - changes.improve_traits[trait.name])
        trait = replace(trait, rating=f"{target}+")
    return trait


def _gained(traits: tuple[Trait, ...], gains: tuple[Trait, ...]) -> tuple[Trait, ...]:
    result = list(traits)
    for gain in gains:
        old = next((trait for trait in result if trait.same_as(gain)), None)
        if old is None:
            result.append(gain)
            continue
        better, other = (gain, old) if (gain.level or 0) > (old.level or 0) else (old, gain)
        kept = [q for q in other.qualifiers if q != "Aux" and q not in better.qualifiers]
        result[result.index(old)] = replace(better, qualifiers=(*better.qualifiers, *kept))
    return tuple(result)


def _stacked(traits: tuple[Trait, ...], gain: Trait) -> tuple[Trait, ...]:
    for index, old in enumerate(traits):
        have, more = _DICE.fullmatch(old.rating), _DICE.fullmatch(gain.rating)
        if old.name == gain.name and have and more:
            total = replace(old, rating=f"{int(have[1]) + int(more[1]):+}D6")
            return (*traits[:index], total, *traits[index + 1 :])
    return _gained(traits, (gain,))


def _without(profile: Profile, unwanted: Mount) -> Profile:
    exact = unwanted in profile.every_weapon()
    return _first_weapon(
        profile, lambda m: m == unwanted if exact else m.code == unwanted.code, lambda _: ()
    )


def _first_weapon(
    profile: Profile,
    wanted: Callable[[Mount], bool],
    result: Callable[[Mount], tuple[Mount, ...]],
) -> Profile:
    for index, mount in enumerate(profile.weapons):
        if wanted(mount):
            weapons = profile.weapons[:index] + result(mount) + profile.weapons[index + 1 :]
            return replace(profile, weapons=weapons)
    parts = profile.components
    for index, part in enumerate(parts):
        if not part.type and any(map(wanted, part.weapons)):
            refitted = _first_weapon(part, wanted, result)
            return replace(profile, components=(*parts[:index], refitted, *parts[index + 1 :]))
    return profile
