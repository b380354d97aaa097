"""One attack: who makes it and how, what a game says of it, and its odds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.catalogue.records import Unit
from rules.combat.dice import Contest, DamageRule, Pool, resolve
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.parts import Bought
from rules.document.report import StatLine, WeaponLine

Posture = Literal["combat", "braced", "top-speed"]
Cover = Literal["none", "light", "medium", "heavy"]
MOST_EXTRA_DICE = 6


class Combatant(Struct, frozen=True):
    card: StatLine
    # Boxes already lost.
    damage: int = 0
    # Whether it fights as crippled, where a token or an order overrules its damage.
    crippled: bool | None = None


class Situation(Struct, frozen=True, kw_only=True):
    # In inches; None is optimal range.
    range: float | None = None
    attacker_posture: Posture = "combat"
    target_posture: Posture = "combat"
    cover: Cover = "none"
    flank: bool = False
    elevated: bool = False
    hull_down: bool = False
    indirect: bool = False
    guided: bool = False
    airborne: bool = False
    attack_reroll: bool = False
    defence_reroll: bool = False
    # Empty for the card's first load.
    ammo: str = ""
    attack_extra: int = 0
    defence_extra: int = 0


class Attack(Struct, frozen=True):
    attacker: Combatant
    weapon: WeaponLine
    target: Combatant
    situation: Situation = Situation()


class Modifier(Struct, frozen=True):
    """`dice` is 0 for one that changes something else, which its label then says."""

    label: str
    dice: int
    source: str


class Side(Struct, frozen=True):
    dice: int
    # What the other dice need: 2 to 7, which none meets.
    skill: int
    # Added to the score.
    bonus: int
    modifiers: tuple[Modifier, ...]


class Odds(Struct, frozen=True):
    attack: Side
    defence: Side
    hit: float
    # The chance of exactly 0, 1, 2… damage, misses included.
    damage: tuple[float, ...]
    mean: float
    crippled: float | None
    destroyed: float | None
    # Traits of either model, or of the weapon, that the figures leave out.
    ignored: tuple[str, ...]


class Engagement(Struct, frozen=True):
    """An attack as a game's rules read it."""

    contest: Contest
    rule: DamageRule
    attack_modifiers: tuple[Modifier, ...] = ()
    defence_modifiers: tuple[Modifier, ...] = ()
    # The further damage that cripples the target, and that destroys it. None with no target.
    thresholds: tuple[int, int] | None = None
    ignored: tuple[str, ...] = ()


class DamageStep(Struct, frozen=True):
    """One thing that decides how much damage an attack does."""

    name: str
    effect: str
    source: str


class Overkill(Struct, frozen=True):
    # The least damage that leaves no wreck.
    damage: int
    chance: float


class Handling(Struct, frozen=True):
    """What can be told of a weapon without a target."""

    melee: bool
    # Whether it is more than a defence at arm's length.
    ranged: bool
    # The furthest that it can be used, in inches.
    reach: float
    loads: tuple[str, ...] = ()
    # How many attacks it has in a game; None for any number.
    shots: int | None = None


class TypicalTarget(Struct, frozen=True):
    # The kind that it stands for, such as "Light Gears".
    name: str
    # A unit's id.
    unit: str
    airborne: bool = False


class Combat(ABC):
    """A game's combat rules, compiled against one catalogue."""

    # What each side rolls before any modifier.
    base_dice: int
    # The fields of a Situation that the game has.
    situation_keys: tuple[str, ...]
    # Those that the catalogue has, with their cards.
    typical_targets: dict[TypicalTarget, StatLine]

    @abstractmethod
    def card(self, unit: Unit, upgrades: Sequence[Bought] = ()) -> StatLine:
        """The unit with these upgrades, applied as if allowed."""

    @abstractmethod
    def engage(self, attack: Attack) -> Engagement:
        """Raises UnreadableError, with a path into the request, for an attack that can't be."""

    @abstractmethod
    def damage_steps(self, attack: Attack) -> list[DamageStep]:
        """The damage rule of `engage`, in words and in order."""

    @abstractmethod
    def can_fly(self, card: StatLine) -> bool:
        """Whether the model is ever airborne. `engage` takes a request's word for it."""

    @abstractmethod
    def overkill_damage(self, target: Combatant) -> int: ...

    @abstractmethod
    def bare_rule(self, pen: int, armor: int) -> DamageRule:
        """Damage with no traits at all."""

    @abstractmethod
    def handling(self, weapon: WeaponLine) -> Handling: ...

    @abstractmethod
    def shooter(self, card: StatLine) -> StatLine:
        """Only as much of a card as decides an undamaged model's ranged attacks, so that models
        which shoot alike are worked out once.
        """

    @abstractmethod
    def parts(self, card: StatLine) -> dict[str, StatLine]:
        """The model under the name "", or else the components that fight in its place."""

    @abstractmethod
    def actions(self, part: StatLine) -> int: ...


def combat_of(ruleset: Ruleset) -> Combat:
    """Raises UnreadableError for a game with no odds, or a catalogue too old for them."""
    combat: Combat | None = ruleset.combat()
    if combat is None:
        raise UnreadableError.at("/game", f"There are no odds for {ruleset.game.name}.")
    return combat


def why_no_odds(ruleset: Ruleset) -> str:
    """A sentence for the player, or nothing if there are odds."""
    try:
        combat_of(ruleset)
    except UnreadableError as refusal:
        return refusal.problems[0].message
    return ""


def attack_odds(ruleset: Ruleset, attack: Attack) -> Odds:
    """Raises UnreadableError."""
    return odds_of(combat_of(ruleset).engage(attack))


def overkill_of(ruleset: Ruleset, attack: Attack, odds: Odds) -> Overkill:
    damage = combat_of(ruleset).overkill_damage(attack.target)
    return Overkill(damage, _tidy(sum(odds.damage[damage:])))


def odds_of(engagement: Engagement) -> Odds:
    contest = engagement.contest
    result = resolve(contest, engagement.rule)
    crippled = destroyed = None
    if engagement.thresholds:
        cripples, destroys = engagement.thresholds
        crippled = _tidy(sum(result.damage[cripples:destroys]))
        destroyed = _tidy(sum(result.damage[destroys:]))
    return Odds(
        _side(contest.attack, engagement.attack_modifiers),
        _side(contest.defence, engagement.defence_modifiers),
        _tidy(result.hit),
        tuple(map(_tidy, result.damage)),
        _tidy(result.mean),
        crippled,
        destroyed,
        engagement.ignored,
    )


def _side(pool: Pool, modifiers: tuple[Modifier, ...]) -> Side:
    return Side(pool.dice, pool.skill, pool.bonus, modifiers)


def _tidy(figure: float) -> float:
    """Without the last digits' noise, so that a certainty is 1."""
    return float(f"{figure:.13g}")
