"""What a model's weapons do to the game's typical targets, in the open and at combat speed."""

from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.combat.attack import Attack, Combat, Combatant, Situation
from rules.combat.dice import mean_damage
from rules.document.errors import UnreadableError
from rules.document.report import StatLine


class Shot(Struct, frozen=True):
    code: str
    # The weapon's label, and its best load if it has any.
    weapon: str
    ammo: str
    mean: float
    # How many attacks the weapon has in a game; None for any number.
    shots: int | None = None


def ranked_shots(
    combat: Combat, card: StatLine, inches: float | None = None
) -> tuple[tuple[Shot, ...], ...]:
    """For each typical target, the ranged weapons that reach it, best first. With no `inches`,
    each is at its optimal range.
    """
    # Cards and weapons hold dicts, so their bytes are the keys.
    return _ranked(combat, msgspec.msgpack.encode(card), inches)


@lru_cache(maxsize=512)
def _ranked(combat: Combat, packed: bytes, inches: float | None) -> tuple[tuple[Shot, ...], ...]:
    card = msgspec.msgpack.decode(packed, type=StatLine)
    shooter = combat.shooter(card)
    each_weapon = [
        _shots(combat, msgspec.msgpack.encode(replace(shooter, weapons=(weapon,))), inches)
        for weapon in card.weapons
    ]
    return tuple(
        tuple(sorted(filter(None, (shots[index] for shots in each_weapon)), key=_worst_last))
        for index in range(len(combat.typical_targets))
    )


@lru_cache(maxsize=1024)
def _shots(combat: Combat, packed: bytes, inches: float | None) -> list[Shot | None]:
    """For a card with one weapon: its best load's attack on each typical target."""
    attacker = Combatant(msgspec.msgpack.decode(packed, type=StatLine))
    (weapon,) = attacker.card.weapons
    handling = combat.handling(weapon)
    out_of_reach = not handling.ranged or (inches or 0) > handling.reach
    found = []
    for typical, card in combat.typical_targets.items():
        tried = []
        for load in () if out_of_reach else handling.loads or ("",):
            situation = Situation(range=inches, airborne=typical.airborne, ammo=load)
            try:
                engaged = combat.engage(Attack(attacker, weapon, Combatant(card), situation))
            except UnreadableError:
                continue
            mean = mean_damage(engaged.contest, engaged.rule)
            tried.append(Shot(weapon.code, weapon.label, load, mean, handling.shots))
        found.append(min(tried, key=_worst_last, default=None))
    return found


def _worst_last(shot: Shot) -> float:
    return -shot.mean
